"""Ids, files of seeds, and every game through the commands that read boards."""

import json
import re

import pytest
from support.boards import INPUTS, SEED_1_CODE, SEED_1_TEXT, endgame

import yukon_solver as ys
from yukon_solver.model.rules import GAMES, RECOGNISED

COMMANDS = ["deal", "solve --max-nodes 5000", "hint --max-nodes 5000", "difficulty"]


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_id_stays_with_its_deal_and_is_harmless_on_a_terminal(cli, command):
    name = "[red]\x1b[2J\n007"
    row = json.dumps({"id": name, "game": "whitehorse", "code": SEED_1_CODE})
    (record,) = objects(cli(f"{command} --deals in.txt --json", row)[1])
    assert (record["id"], record["game"], record["seed"]) == (name, "whitehorse", None)
    _, out, notes = cli(f"{command} --deals in.txt", row)
    assert r"[red]\x1b[2J\n007" in out
    assert "whitehorse" in out + notes or command.startswith("hint")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("game", [*RECOGNISED, "Klondike:redeals=2,draw=1", "yukon:cells=1"])
def test_every_command_takes_every_game(cli, command, game):
    status, out, _ = cli(f"{command} --seeds 9007199254740993 --game {game} --json")
    (record,) = objects(out)
    assert (status, record["game"]) == (0, str(ys.Rules.parse(game)))
    assert record["seed_text"] == "9007199254740993"


def test_deal_shows_how_a_list_is_laid_out(cli):
    deck = ys.deal(1).to_text("deck-rows").replace("\n", " ")
    _, out, _ = cli("deal --deals in.txt --by-rows", f"id,deck\nmine,{deck}")
    assert out == f"# Deal mine\n{SEED_1_TEXT}\n"


def test_a_titled_list_needs_its_game(cli):
    text = (INPUTS / "titled-whitehorse.txt").read_text()
    status, out, message = cli("solve --deals in.txt", text)
    assert (status, out, "'Whitehorse deals'" in message) == (2, "", True)
    assert (
        "1 deal of whitehorse: 1 winnable" in cli("solve --deals in.txt --game whitehorse", text)[2]
    )


@pytest.mark.parametrize(
    "text", ["3\n9-10\n1\n", "seed\r\n3, 9 - 10 # mine\r\n\r\n#1\r\n3", "[3, 9, 10, 1]"]
)
def test_seeds_from_a_file(cli, text):
    assert [one["seed"] for one in objects(cli("deal --seeds @in.txt --json", text)[1])] == [
        3,
        9,
        10,
        1,
    ]


def test_what_may_be_thousands_gets_a_note_with_the_count(cli):
    assert "--seeds 1-2,500 is 3 deals" in cli("deal --seeds 1-2,500")[2]
    assert cli("deal --seeds 1-2,50")[2] == ""


def test_pysolfcs_numbers_of_both_kinds_in_one_run(cli):
    out = cli("solve --dealer pysolfc --seeds '#ms973,ms40000,50000000000000000000' --json")[1]
    origins = [(one["dealer"], one["seed"]) for one in objects(out)]
    assert origins == [("pysolfc", 973), ("pysolfc-ms", 40000), ("pysolfc", 5 * 10**19)]


@pytest.mark.parametrize("source", ["--seeds 1", "--seeds 1-2", "--deals in.txt"])
def test_freecells_notations(cli, source):
    board = ys.deal(1, "freecell")
    command = f"solve {source} --game freecell --card-by-card --notation standard"
    record = objects(cli(f"{command} --json", SEED_1_CODE)[1])[0]
    singles = ys.card_by_card(board, ys.solve(board).line)
    assert record["line"].split() == list(map(str, singles))
    assert record["standard_line"] == ys.standard_notation(board, singles)
    assert record["standard_line"] in " ".join(cli(command, SEED_1_CODE)[1].split())


def test_the_games_command(cli):
    rows = [line.split() for line in cli("games")[1].splitlines()]
    assert [
        "freecell",
        "-",
        "card",
        "alternate",
        "down",
        "card",
        "any",
        "no",
        "-",
        "-",
        "4",
    ] in rows
    assert [one["game"] for one in objects(cli("games --json")[1])] == list(GAMES)
    (record,) = objects(cli("games --game yukon:build=suit --json")[1])
    assert (record["game"], record["rules"]["build"], record["stock"]) == ("russian", "suit", 0)


def test_moves_on_a_board_with_unseen_cards(cli):
    def seen(board):
        return re.sub("<..>", "??", str(board))

    command = "hint in.txt --played '5D-5 TC-2=8C' --no-peek --json"
    after = ys.replay(ys.deal(1), "5D-5 TC-2")
    assert objects(cli(command, seen(ys.deal(1)))[1])[0]["move"] == str(
        ys.hint(after, no_peek=True).move
    )
    ending = seen(endgame("KS KH | QS", "QH", "KC"))
    _, out, note = cli("hint in.txt --each-move --json", ending)
    assert objects(out)[0]["each_move"]["QS-F"] == "winnable"
    assert "however the 2 unseen cards lie" in note
    # The last unseen card is deduced, so the hint need not guess.
    (record,) = objects(cli("hint in.txt --played QS-F=KH --losing-move --json", ending)[1])
    assert (record["verdict"], record["losing_move"]["last_winnable"]) == ("winnable", 1)


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        ("deal --seeds 1 --game klondike:turn=1", "", "build, direction, lift"),
        ("deal --seeds 1 --game yukon:lift=all", "", "choose pile, run, card or suit-run"),
        ("deal --seeds 1 --game yukon:draw=1", "", "Yukon has no stock"),
        ("deal --seeds 1 --dealer microsoft", "", "deals only freecell"),
        ("deal --seeds @in.txt", "1\n2\nthree", "in.txt: line 3"),
        ("deal --seeds @in.txt", "", "has no seeds"),
        ("deal --seeds @none.txt", "", "cannot read none.txt"),
        ("solve --seeds 1 --notation fancy", "", "choose cards or standard"),
        ("solve --seeds 1 --card-by-card", "", "like FreeCell"),
        ("solve --seeds 1 --game klondike --notation standard", "", "from the stock"),
        ("solve '\x1b[31mred.txt'", "", r"\x1b[31mred.txt"),
        ("solve --deals '\x1b]0;x\x07'", "", r"\x1b]0;x\x07"),
        ("solve '--\x1b[2J'", "", r"\x1b[2J"),
    ],
    ids=ascii,
)
def test_bad_input_gets_one_harmless_line(cli, command, file, cause):
    status, out, message = cli(command, file)
    assert (status, out, cause in message) == (2, "", True)
    assert message.removesuffix("\n").isprintable()
