"""Wins so narrow that one slip in a rule of the Yukon engine misses them.

Each position was found by breaking a rule on purpose, and then made as small as would still show
it. Random positions seldom do: most have a second way to win.
"""

from pathlib import Path

import pytest
from support.boards import endgame
from support.judging import judged

from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method

POSITIONS = Path(__file__).parents[1] / "data" / "yukon-sharp-positions.txt"

# Each search also runs alone, since the first to win would hide a fault in the other.
METHOD_SETS = [
    Method.ORDERING,
    Method.DEPTH_FIRST,
    Method.DEPTH_FIRST | Method.SAFE_PROMOTIONS | Method.DEAD_ENDS,
    ALL_METHODS,
]


def read_positions():
    for line in POSITIONS.read_text().splitlines():
        if not line.startswith("#"):
            rule, columns = line.split(":")
            yield pytest.param(endgame(*columns.split("/")), id=rule)


each_position = pytest.mark.parametrize("board", list(read_positions()))


def solve_with(methods, board, limits):
    methods |= Method.TUNED_ENGINES  # or the general engine would be the one tested
    return solve_chunk([board], game="yukon", limits=limits, methods=methods)[0]


@each_position
def test_every_search_finds_the_win(board):
    for methods in METHOD_SETS:
        result = solve_with(methods, board, Limits())
        assert result.verdict == "winnable", f"with {methods!r}:\n{board}"
        assert judged(board, result.line).is_won


@each_position
def test_an_ordering_search_cut_short_gives_no_verdict(board):
    needed = solve_with(Method.ORDERING, board, Limits()).nodes
    for max_nodes in range(needed - 1, -1, -(needed // 6 + 1)):
        result = solve_with(Method.ORDERING, board, Limits(max_nodes))
        assert (result.verdict, result.limit, result.nodes) == ("unknown", "nodes", max_nodes)
