"""How hard a deal is for a player who neither peeks nor undoes. See docs/hints.md."""

from dataclasses import dataclass
from typing import Any

from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    Verdict,
    require_board,
    solve_chunk,
)
from yukon_solver.engine.grades import DIFFICULTY_VERSION, Tier, tier_cut_offs
from yukon_solver.errors import InputError
from yukon_solver.model.board import Board, PartialBoard


@dataclass(frozen=True, slots=True)
class Difficulty:
    """A model's measure of a deal, which has not been compared with people's results."""

    score: float
    """About the share of its games that the quick player loses. Only a proved loss scores 1."""
    tier: Tier
    version: int = DIFFICULTY_VERSION
    verdict: Verdict = Verdict.WINNABLE

    def to_json(self) -> dict[str, Any]:
        """What `difficulty --json` prints, beside the deal."""
        return {
            "difficulty": self.score,
            "tier": self.tier,
            "difficulty_version": self.version,
            "verdict": self.verdict.value,
        }

    def __repr__(self) -> str:
        return (
            f"Difficulty(score={self.score}, tier={self.tier!r}, version={self.version}, "
            f"verdict={str(self.verdict)!r})"
        )


def difficulty(
    board: Board,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> Difficulty:
    """Grade a deal, or any position. The limits are on the search for its verdict."""
    if isinstance(board, PartialBoard):
        raise InputError("a difficulty needs every card, but this board has ?? for some of them")
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    batch = solve_chunk([require_board(board)], game=board.game, limits=limits, grade=True)
    [score] = batch._scores or ()
    return Difficulty(score, tier_cut_offs(board.game).tier_of(score), verdict=batch[0].verdict)
