"""Positions as their player sees them."""

from collections.abc import Iterable
from typing import cast

from yukon_solver.model.board import Board, PartialBoard, steps
from yukon_solver.model.moves import Move


def follow_game(
    start: Board | PartialBoard, played: Iterable[Move | str] | str
) -> tuple[list[Move], list[Board | PartialBoard]]:
    """The moves, and the start and each later position as far as the player knew it by then.

    What a partial start names is known.
    """
    line = list(steps(start, played))
    moves, positions = [move for move, _ in line], [start, *(after for _, after in line)]
    if isinstance(start, Board):
        positions = [cast(Board, board).as_seen() for board in positions]
    return moves, positions
