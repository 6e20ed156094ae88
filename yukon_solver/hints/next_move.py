"""The next move, with or without sight of the hidden cards."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from yukon_solver.board import UNSEEN, Board, PartialBoard
from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limit,
    Limits,
    Verdict,
    advise,
    require_board,
)
from yukon_solver.errors import BoardError
from yukon_solver.moves import REDEAL, Move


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

    With `no_peek` it is instead the best guess from what a player can see, and the board may have
    ``??`` for the rest. The limits then matter only once no card is hidden.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    if isinstance(board, PartialBoard):
        if not no_peek:
            raise BoardError(
                f"the board has {UNSEEN} for cards that you cannot see, so ask with no_peek=True"
            )
        sees_stock = board.seen_stock and None not in (*board.stock, *board.waste)
        board = replace(board.filled(), seen_stock=sees_stock)
    verdict, limit, route, reason = advise(require_board(board), limits, peeks=not no_peek)
    return Hint(route[0] if route else None, reason, None if no_peek else verdict, limit)


def play_without_peeking(board: Board, limits: Limits) -> tuple[Move, ...]:
    """The moves of the whole game that the no-peek hints play, won or not.

    The player remembers the stock from the first redeal, unless that would leave nothing hidden in
    a game that deals every column face up.
    """
    line = []
    while move := hint(board, no_peek=True, **asdict(limits)).move:
        line.append(move)
        board = board.play(move)
        if move == REDEAL and any(board.rules.face_down) and not board.seen_stock:
            board = replace(board, seen_stock=True)
    return tuple(line)
