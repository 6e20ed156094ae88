"""Playing move by move: the engine's side of hints."""

from typing import NamedTuple

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.engine.results import LIMITS, VERDICTS, Limit, Verdict
from yukon_solver.model.board import Board
from yukon_solver.model.encoding import decode_line, encode_board, encode_rules
from yukon_solver.model.moves import Move

# Mirrors `Sight` in `_native/door/hints/hinting.pxd`.
_FACE_UP, _EVERY_CARD, _FACE_UP_AND_STOCK = range(3)


def quick_wins(board: Board, playouts: int) -> int:
    """How many of its first `playouts` seeded games the quick player wins from `board`."""
    return _core.quick_wins(encode_rules(board.game), encode_board(board), playouts)


class Advice(NamedTuple):
    verdict: Verdict
    limit: Limit | None
    """The limit that prevented a verdict or a route."""
    route: tuple[Move, ...]
    """The move to hint, and those that follow it up to the first real step forward."""
    reason: str


def advise(
    board: Board, limits: Limits, methods: Method = ALL_METHODS, *, peeks: bool = True
) -> Advice:
    """A route that keeps the game winnable, or else the best guess from the cards in sight."""
    sight = _EVERY_CARD if peeks else _FACE_UP_AND_STOCK if board.seen_stock else _FACE_UP
    outcome, halt, line, reason = _core.find_route(
        encode_rules(board.game), encode_board(board), allowance_for(limits), methods, sight
    )
    return Advice(VERDICTS[outcome], LIMITS[halt], decode_line(line), reason)


def play_without_peeking(board: Board, limits: Limits) -> tuple[Move, ...]:
    """The moves of a whole game by the no-peek hints, won or not.

    If a look through the stock costs nothing and shows every card, the game begins with that.
    """
    rules, position = encode_rules(board.game), encode_board(board)
    line = _core.play_without_peeking(rules, position, allowance_for(limits), board.seen_stock)
    return decode_line(line)
