"""The next move, with or without sight of the hidden cards."""

from dataclasses import dataclass, replace
from typing import Any

from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limit,
    Limits,
    Verdict,
    advise,
    require_board,
)
from yukon_solver.engine.studies import is_certainly_lost, knows_stock
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.moves import Move


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and why to play it, or why there is none."""

    move: Move | None
    reason: str
    verdict: Verdict | None
    """`winnable` holds for the position after the move too. None for a hint that did not peek."""
    limit: Limit | None = None
    """The limit that was reached before a move was found, if one was."""

    def to_json(self) -> dict[str, Any]:
        """The object that `hint --json` prints."""
        return {
            "move": None if self.move is None else str(self.move),
            "reason": self.reason,
            "verdict": None if self.verdict is None else self.verdict.value,
            "limit": self.limit,
        }


def hint(
    board: Board | PartialBoard,
    *,
    no_peek: bool = False,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> Hint:
    """A move that keeps the game winnable. Playing one hint after another never loops.

    With `no_peek`, or on a board with ``??``, it is instead the best guess from what a player can
    see, and has no verdict. The limits then matter only once no card is hidden. The reason says so
    if the game is proved lost however those cards lie.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    no_peek = no_peek or isinstance(board, PartialBoard)
    whole = _board_to_guess_on(board)
    verdict, limit, route, reason = advise(whole, limits, peeks=not no_peek)
    is_guess = no_peek and route and verdict is Verdict.UNKNOWN
    if is_guess and is_certainly_lost(board):
        reason += ", but the game is lost however the unseen cards lie"
    return Hint(route[0] if route else None, reason, None if no_peek else verdict, limit)


def _board_to_guess_on(position: Board | PartialBoard) -> Board:
    """The position with cards in place of its ``??``."""
    if isinstance(position, PartialBoard):
        return replace(position.filled(), seen_stock=knows_stock(position))
    return require_board(position)
