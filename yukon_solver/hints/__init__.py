"""Help during a game and after it. See docs/hints.md."""

from yukon_solver.hints.next_move import Hint, hint
from yukon_solver.hints.review import LosingMove, losing_move, move_verdicts

__all__ = ["Hint", "LosingMove", "hint", "losing_move", "move_verdicts"]
