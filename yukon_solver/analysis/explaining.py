"""Why a position is lost, for a player."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limit,
    Limits,
    Verdict,
    require_board,
)
from yukon_solver.engine.losses import find_deadlock
from yukon_solver.model.board import Board
from yukon_solver.model.cards import Card

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult


@dataclass(frozen=True, slots=True)
class Explanation:
    """A verdict, and the cause of a loss. A terminal or a notebook shows it as a marked board."""

    board: Board = field(repr=False)
    verdict: Verdict
    cards: tuple[Card, ...]
    """The cards that deadlock, lowest rank first. Empty unless the position is lost."""
    text: str
    limit: Limit | None
    """The limit that was reached, if one was. After a loss, some `cards` may then be needless."""

    def to_json(self) -> dict[str, Any]:
        """The object that `explain --json` prints."""
        return {
            "verdict": self.verdict.value,
            "cards": [str(card) for card in self.cards],
            "text": self.text,
            "limit": self.limit,
        }

    def __str__(self) -> str:
        return self.text

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from rich.text import Text

        from yukon_solver.drawing import terminal

        yield terminal.draw(self.board, symbols=not options.ascii_only, marked=self.cards)
        yield Text("\n").join(Text(self.text).wrap(console, options.max_width))

    def _repr_html_(self) -> str:
        from html import escape

        return f"{self._repr_svg_()}<p>{escape(self.text)}</p>"

    def _repr_svg_(self) -> str:
        from yukon_solver.drawing import svg

        return svg.draw(self.board, marked=self.cards)


def explain(
    board: Board,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> Explanation:
    """Decide `board`, and if it is lost, find a few cards that deadlock and say how.

    The limits hold once for the verdict, and once more for the deadlock.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    verdict, limit, text, cards = find_deadlock(require_board(board), limits)
    return Explanation(board, verdict, cards, text, limit)
