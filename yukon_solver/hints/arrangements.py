"""Verdicts that hold however a board's unseen cards lie."""

from collections.abc import Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from yukon_solver.board import Board, PartialBoard, replay
from yukon_solver.engine import Limit, Limits, Verdict, require_board, solve_chunk
from yukon_solver.moves import Move

MOST_UNSEEN = 6
"""Each of their 720 arrangements is solved. With more, no verdict is tried."""


class Judgement(NamedTuple):
    verdict: Verdict
    obstacle: Limit | Literal["depends", "too many"] | None = None
    """Why the verdict is `unknown`."""


def arrangements(position: Board | PartialBoard) -> list[Board]:
    """Every board that looks like this, or none if more than `MOST_UNSEEN` cards are unseen."""
    if not isinstance(position, PartialBoard):
        return [require_board(position)]
    unseen = position.unseen
    return [] if unseen[MOST_UNSEEN:] else list(map(position.filled, permutations(unseen)))


def judge(boards: Sequence[Board], line: Sequence[Move], limits: Limits) -> Judgement:
    """The verdict that all of these arrangements share after the line."""
    if not boards:
        return Judgement(Verdict.UNKNOWN, "too many")
    verdicts = set()
    for board in boards:
        result = solve_chunk([replay(board, line)], game=board.game, limits=limits)[0]
        verdicts.add(result.verdict)
        if result.verdict is Verdict.UNKNOWN or len(verdicts) > 1:
            return Judgement(Verdict.UNKNOWN, result.limit or "depends")
    return Judgement(verdicts.pop())
