import json

import pytest
from support.boards import endgame
from support.games import FIRST_GAMES

from yukon_solver import deal, replay, solve
from yukon_solver.cli.app import run


@pytest.mark.parametrize("game", list(FIRST_GAMES))
@pytest.mark.parametrize("flag", ["--short", "--optimal"])
def test_json_has_the_shorter_line_and_its_bound(capsys, game, flag):
    assert run(f"solve --seeds 1-2 --game {game} --max-nodes 30000 --json {flag}".split()) == 0
    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [result["seed"] for result in results] == [1, 2]
    for result in results:
        board = deal(result["seed"], game=game)
        assert replay(board, result["line"]).is_won
        assert result["lower_bound"] < len(result["line"].split()) < len(solve(board).line)
        assert result["optimal"] is False


def test_text_says_whether_the_line_is_proved_shortest(capsys, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(endgame("QS KS")))
    assert run(["solve", str(path), "--optimal"]) == 0
    assert "winnable in 3 moves, the fewest possible" in capsys.readouterr().out
    assert run(["solve", "--seeds", "1", "--short", "--max-nodes", "30000"]) == 0
    assert "; lower bound 65, stopped by --max-nodes" in capsys.readouterr().out
