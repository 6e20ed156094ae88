import json

import pytest
from support.boards import endgame
from support.games import FIRST_GAMES

from yukon_solver import deal, replay, solve, solve_many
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


@pytest.mark.parametrize("game", ["yukon", "whitehorse", "freecell"])
def test_the_node_limit_is_not_blamed_with_nodes_left(cli, game):
    command = f"solve --seeds 1 --game {game} --short --max-nodes 300000"
    record = json.loads(cli(f"{command} --json")[1])
    assert (record["limit"], record["nodes"] < 300_000) == ("effort", True)
    assert f"; lower bound {record['lower_bound']}, after the planned effort (" in cli(command)[1]


def test_a_table_names_the_same_cause():
    batch = solve_many([1, 2, 4, 5, 6, 7], short=True, max_nodes=30_000)
    causes = ["nodes" if nodes == 30_000 else "effort" for nodes in batch.nodes]
    assert batch.to_columns()["limit"] == [result.limit for result in batch] == causes
    assert set(causes) == {"nodes", "effort"}


def test_the_node_limit_is_named_when_it_is_reached(cli):
    _, out, _ = cli("solve --seeds 1 --optimal --max-nodes 30000")
    assert ", stopped by --max-nodes (30,000 nodes" in out
