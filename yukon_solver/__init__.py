"""A fast solver for Yukon and Whitehorse solitaire."""

from yukon_solver.board import Board, replay
from yukon_solver.cards import Card
from yukon_solver.dealers import deal
from yukon_solver.engine import Batch, Result, Verdict, solve, solve_many
from yukon_solver.errors import BoardError, IllegalMoveError, InputError, MoveError
from yukon_solver.export import export_pool
from yukon_solver.grading import Difficulty, difficulty
from yukon_solver.hints import Hint, LosingMove, hint, losing_move, move_verdicts
from yukon_solver.moves import Move
from yukon_solver.pool import Pool, PoolDeal, PoolError, make_pool, verify
from yukon_solver.rates import Rate, load_rate, rate
from yukon_solver.site import make_site

__version__ = "0.1.0"

__all__ = [
    "Batch",
    "Board",
    "BoardError",
    "Card",
    "Difficulty",
    "Hint",
    "IllegalMoveError",
    "InputError",
    "LosingMove",
    "Move",
    "MoveError",
    "Pool",
    "PoolDeal",
    "PoolError",
    "Rate",
    "Result",
    "Verdict",
    "deal",
    "difficulty",
    "export_pool",
    "hint",
    "load_rate",
    "losing_move",
    "make_pool",
    "make_site",
    "move_verdicts",
    "rate",
    "replay",
    "solve",
    "solve_many",
    "verify",
]
