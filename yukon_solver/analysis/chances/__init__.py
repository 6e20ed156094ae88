"""The chances of a player who cannot see every card. See docs/hints.md."""

from yukon_solver.analysis.chances.position import NoPeekChance, Odds, odds
from yukon_solver.analysis.chances.reviewing import review
from yukon_solver.analysis.chances.reviews import Review, ReviewedMove, Setback
from yukon_solver.analysis.chances.shares import Share

__all__ = ["NoPeekChance", "Odds", "Review", "ReviewedMove", "Setback", "Share", "odds", "review"]
