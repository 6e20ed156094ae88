import json

import pytest
from support.boards import SEED_1_CODE, SEED_1_TEXT
from support.hinting import as_seen

import yukon_solver as ys


@pytest.fixture(autouse=True)
def seed_1_in_several_forms(tmp_path):
    (tmp_path / "board.txt").write_text(SEED_1_TEXT)
    (tmp_path / "deals.txt").write_text(f"{SEED_1_CODE}\n{SEED_1_CODE}\n")
    for game in ("yukon", "whitehorse"):
        (tmp_path / f"{game}.txt").write_text(str(as_seen(ys.deal(1, game))))


def test_a_hint_as_text_and_as_json(cli):
    hint = ys.hint(ys.deal(1))
    assert cli("hint board.txt") == (0, f"{hint.move}: {hint.reason}.\n", "")
    assert json.loads(cli("hint --seeds 1 --json")[1]) == {
        "game": "yukon",
        "seed": 1,
        "seed_text": "1",
        "id": None,
        "dealer": "default",
        "move": str(hint.move),
        "reason": hint.reason,
        "verdict": "winnable",
        "limit": None,
    }


def test_no_hint_is_still_a_result(cli):
    status, out, _ = cli("hint board.txt --max-nodes 1")
    assert (status, out) == (
        0,
        "No hint: the node limit was reached before a safe move was found.\n",
    )
    record = json.loads(cli("hint --seeds 390 --game whitehorse --json")[1])
    assert (record["move"], record["verdict"]) == (None, "unwinnable")


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_no_peek_takes_unseen_cards(cli, game):
    record = json.loads(cli(f"hint {game}.txt --no-peek --json")[1])
    assert record["move"] == str(ys.hint(ys.deal(1, game), no_peek=True).move)
    assert record["verdict"] is None
    status, unasked, note = cli(f"hint {game}.txt --json")
    assert (status, json.loads(unasked)) == (0, record)
    assert "the hint is a guess" in note


def test_each_move_is_judged_after_the_moves_played(cli):
    verdicts = ys.move_verdicts(ys.deal(1).play("TC-2"))
    record = json.loads(cli("hint board.txt --played TC-2 --each-move --json")[1])
    assert record["each_move"] == {str(move): verdict for move, verdict in verdicts.items()}
    rows = cli("hint board.txt --played TC-2 --each-move")[1].splitlines()[2:]
    assert dict(map(str.split, rows)) == record["each_move"]


def test_the_losing_move(cli):
    command = 'hint --seeds 5 --played "4S-6 QD-2" --losing-move'
    assert cli(command)[1].splitlines() == [
        "No hint: the game is lost: no line wins from here.",
        "Moves played: the game could be won until move 2, QD-2.",
    ]
    found = json.loads(cli(f"{command} --json")[1])["losing_move"]
    assert (found["move"], found["number"]) == ("QD-2", 2)


def test_difficulty(cli):
    assert cli("difficulty board.txt") == (0, "easy (0.0093)\n", "")
    assert cli("difficulty --seeds 5,1")[1] == "Seed 5: hard (0.7230)\nSeed 1: easy (0.0093)\n"
    assert (
        cli("difficulty --deals deals.txt")[1] == "Deal 1: easy (0.0093)\nDeal 2: easy (0.0093)\n"
    )
    assert json.loads(cli("difficulty --seeds 2 --game whitehorse --json")[1]) == {
        "game": "whitehorse",
        "seed": 2,
        "seed_text": "2",
        "id": None,
        "dealer": "default",
        "difficulty": 0.487894,
        "tier": "medium",
        "difficulty_version": 2,
        "verdict": "winnable",
    }
    assert cli("difficulty --seeds 47")[:2] == (0, "unwinnable\n")
    assert json.loads(cli("difficulty --seeds 47 --json")[1])["verdict"] == "unwinnable"
    assert "if it can be won at all" in cli("difficulty --seeds 47 --max-nodes 0")[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("hint", "give one of"),
        ("hint board.txt --seeds 1", "give one of"),
        ("hint yukon.txt --no-peek --played TC-2", "name what you saw"),
        ("hint board.txt --no-peek --each-move", "cannot go with --no-peek"),
        ("hint board.txt --losing-move", "needs --played"),
        ("hint board.txt --played 'TC-2 TC-2'", "at move 2"),
        ("hint board.txt --played nonsense", "is not a move"),
        ("hint board.txt --dealer default", "needs --seeds"),
        ("hint --seeds 1 --format text", "needs a FILE"),
        ("difficulty --seeds 1 --by-rows", "cannot go with --seeds"),
        ("difficulty yukon.txt", "cannot see"),
        ("difficulty missing.txt", "missing.txt"),
    ],
)
def test_bad_input_gets_one_sentence(cli, command, cause):
    status, out, err = cli(command)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
