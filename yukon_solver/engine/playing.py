"""Playing move by move: the engine's side of hints and difficulty.

A *route* is the move to hint, and the moves that follow it up to the first real step forward.
"""

from yukon_solver import _core
from yukon_solver.board import Board
from yukon_solver.engine.encoding import decode_line, encode_board, encode_rules
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.engine.results import LIMITS, VERDICTS, Limit, Verdict
from yukon_solver.games import Rules
from yukon_solver.moves import Move

Route = tuple[Move, ...]


def quick_wins(board: Board, playouts: int) -> int:
    """How many of its first `playouts` seeded games the quick player wins from `board`."""
    return _core.quick_wins(encode_rules(board.game), encode_board(board), playouts)


def quick_wins_of_deck(deck: bytes, game: str | Rules, playouts: int) -> int:
    """The same for a fresh deal, with no `Board` to build."""
    rules = encode_rules(game)
    return _core.quick_wins(rules, _core.deal_positions(rules, deck), playouts)


def route_to_progress(
    board: Board, limits: Limits, methods: Method = ALL_METHODS
) -> tuple[Verdict, Limit | None, Route]:
    """The verdict, the limit that prevented one, and a route that keeps the game winnable."""
    outcome, halt, line = _find_route(board, limits, methods, peeks=True)
    return VERDICTS[outcome], LIMITS[halt], decode_line(line)


def route_without_peeking(board: Board) -> Route:
    """The sampling player's route, empty if it has none. It takes a small, bounded effort."""
    _, halt, line = _find_route(board, Limits(), ALL_METHODS, peeks=False)
    if LIMITS[halt]:  # It needs a few kilobytes, so only the allocator can have refused.
        raise MemoryError
    return decode_line(line)


def _find_route(
    board: Board, limits: Limits, methods: Method, *, peeks: bool
) -> tuple[int, int, bytes]:
    return _core.find_route(
        encode_rules(board.game), encode_board(board), allowance_for(limits), methods, peeks
    )
