"""Playing move by move: the engine's side of hints and difficulty."""

from yukon_solver import _core
from yukon_solver.board import Board
from yukon_solver.engine.encoding import GAME_NUMBERS, encode_board


def quick_wins(board: Board, playouts: int) -> int:
    """How many of its first `playouts` seeded games the quick player wins from `board`."""
    return _core.quick_wins(GAME_NUMBERS[board.game], encode_board(board), playouts)
