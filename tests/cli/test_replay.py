"""`replay` checks a submitted game."""

import json

import pytest

import yukon_solver as ys
from yukon_solver.export.steps import steps_of

FIELDS = ("won", "legal", "moves")
GAMES = ["yukon", "klondike", "freecell", "eight-off", "spider:suits=1", "double-yukon"]


def win_of(game="yukon"):
    result = next(result for result in ys.solve_many("1-9", game=game, jobs=1) if result.line)
    return ys.deal(result.seed, game), result.line_text


def replayed(cli, *rows):
    status, out, _ = cli("replay --deals in.txt --json", "\n".join(map(json.dumps, rows)))
    return status, [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize(
    ("count", "more", "status", "expected"),
    [(None, "", 0, "Won in"), (3, "", 1, "Unfinished after 3"), (3, " KS-F", 1, "at move 4")],
)
def test_a_board_and_its_moves(cli, count, more, status, expected):
    board, line = win_of()
    moves = line.split()[:count]
    command = f"replay in.txt --played '{' '.join(moves)}{more}'"
    code, out, err = cli(command, str(board))
    assert (code, err) == (status, "")
    assert expected in out
    answer = json.loads(cli(f"{command} --json", str(board))[1])
    assert [answer[name] for name in FIELDS] == [status == 0, not more, len(moves)]
    assert (answer["error"] is None) == (not more)


def test_what_is_no_move_is_bad_input(cli):
    status, out, err = cli("replay --seeds 1 --played 'TC-2 hello'")
    assert (status, out) == (2, "")
    assert "'hello' is not a move" in err


def test_an_illegal_move_in_the_standard_notation_is_counted(cli):
    status, out, _ = cli("replay --seeds 1 --game freecell --played '1a 2b 3b' --json")
    assert (status, json.loads(out)["moves"], json.loads(out)["legal"]) == (1, 2, False)


@pytest.mark.parametrize("game", GAMES)
def test_steps_replay_with_their_moves_their_piles_or_both(cli, tmp_path, game):
    board, line = win_of(game)
    steps = json.loads(steps_of(board, line).text)
    deal = {"game": game, "code": board.to_text("code")}
    piles = [{key: step[key] for key in ("from", "to", "count")} for step in steps]
    mixed = [piles[at] if at % 3 else {"move": step["move"]} for at, step in enumerate(steps)]
    forms = [{"steps": steps}, {"steps": piles}, {"played": mixed}, {"played": line.split()}]
    status, answers = replayed(cli, *(deal | form for form in [*forms, {"line": line}]))
    assert status == 0
    assert [answer["moves"] for answer in answers] == [len(steps)] * 5
    (tmp_path / "steps.json").write_text(json.dumps(deal | {"steps": steps}, indent=1))
    assert cli("replay in.txt --played @steps.json", str(board))[0] == 0


@pytest.mark.parametrize(
    "change", [{"count": 9}, {"to": "column-8"}, {"from": "cell-1"}, {"move": "KS-F"}]
)
def test_a_step_that_contradicts_itself_is_illegal(cli, change):
    board, line = win_of()
    steps = json.loads(steps_of(board, line).text)
    steps[4] |= change
    status, [answer] = replayed(cli, {"code": board.to_text("code"), "steps": steps})
    assert (status, [answer[name] for name in FIELDS]) == (1, [False, False, 4])


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_an_export_replays_and_is_still_a_list_of_fresh_deals(cli, format):
    cli("pool --out pool.jsonl --count 3 --no-grade --jobs 1")
    assert cli(f"export pool.jsonl --steps --format {format} --out deals.{format}")[0] == 0
    status, out, _ = cli(f"replay --deals deals.{format}")
    assert (status, out.count("Won in")) == (0, 3)
    assert "No hint" not in cli(f"hint --deals deals.{format}")[1]
