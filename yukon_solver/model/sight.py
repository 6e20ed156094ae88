"""Positions as their player sees them."""

from collections.abc import Iterable
from typing import cast

from yukon_solver.model.board import Board, PartialBoard, fields_as_seen, steps
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move


def hidden_cards(board: Board) -> list[Card]:
    """Those that lie face down, and the stock unless it has been seen."""
    piles = zip(board.columns, board.face_down, strict=True)
    face_down = [card for column, hidden in piles for card in column[:hidden]]
    return face_down if board.seen_stock else [*face_down, *board.stock]


def as_player_sees(board: Board) -> Board | PartialBoard:
    """The board with ``??`` for its hidden cards, unless there is just one, which is no secret."""
    hidden = set(hidden_cards(board))
    return board if len(hidden) < 2 else PartialBoard(**fields_as_seen(board, hidden))


def follow_game(
    start: Board | PartialBoard, played: Iterable[Move | str] | str
) -> tuple[list[Move], list[Board | PartialBoard]]:
    """The moves, and the start and each later position as far as the player knew it by then.

    What a partial start names is known.
    """
    line = list(steps(start, played))
    moves, positions = [move for move, _ in line], [start, *(after for _, after in line)]
    if isinstance(start, Board):
        positions = [as_player_sees(cast(Board, board)) for board in positions]
    return moves, positions
