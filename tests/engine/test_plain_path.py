"""A processor without the newer instructions gets the same results, node for node."""

import json
import os
import subprocess
import sys

from yukon_solver import _core

PROGRAM = """
import json, yukon_solver as ys
from yukon_solver import _core
from yukon_solver.engine import Limits
from yukon_solver.engine.playing import play_without_peeking

def solved(deals, **options):
    batch = ys.solve_many(deals, jobs=1, **options)
    return [(one.verdict, one.nodes, one.line_text) for one in batch]

def graded(game):
    return [ys.difficulty(ys.deal(seed, game), max_nodes=0).score for seed in range(10)]

board, mid_games = ys.deal(2153364), []
for move in ys.solve(board).line:
    board = board.play(move)
    mid_games.append(board)
print(json.dumps([
    _core.is_accelerated(),
    solved(range(1500)),
    solved(mid_games),
    solved(range(2), optimal=True, max_nodes=60_000),
    solved(range(300), game="whitehorse"),
    solved(range(100), game="freecell"),
    graded("yukon"),
    graded("whitehorse"),
    [str(move) for move in play_without_peeking(ys.deal(1), Limits())],
]))
"""


def results_with(**variables):
    command = [sys.executable, "-c", PROGRAM]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, check=True)
    return json.loads(done.stdout)


def test_the_plain_path_gives_the_same_results():
    is_accelerated, *plain = results_with(YUKON_SOLVER_PLAIN="1")
    assert not is_accelerated
    is_accelerated, *usual = results_with()
    assert is_accelerated == _core.is_accelerated()
    assert plain == usual
