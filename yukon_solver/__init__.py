"""A fast solver for Yukon and Whitehorse solitaire."""

from yukon_solver.board import Board
from yukon_solver.cards import Card
from yukon_solver.dealers import deal
from yukon_solver.engine import Batch, Result, Verdict, solve, solve_many
from yukon_solver.errors import BoardError, IllegalMoveError, InputError, MoveError
from yukon_solver.moves import Move
from yukon_solver.pool import Pool, PoolDeal, PoolError

__version__ = "0.1.0"

__all__ = [
    "Batch",
    "Board",
    "BoardError",
    "Card",
    "IllegalMoveError",
    "InputError",
    "Move",
    "MoveError",
    "Pool",
    "PoolDeal",
    "PoolError",
    "Result",
    "Verdict",
    "deal",
    "solve",
    "solve_many",
]
