"""What a review finds."""

from dataclasses import dataclass
from typing import Any, Literal

from yukon_solver.analysis.chances.shares import Share
from yukon_solver.engine import Limit, Verdict
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move, format_line

Kind = Literal["mistake", "bad luck"]


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedMove:
    number: int
    """The move's place in the game, from 1."""
    move: Move
    turned_up: tuple[Card, ...]
    """The cards that it showed for the first time."""
    chosen: Share
    """The odds with the move made, but those cards not yet seen."""
    after: Share

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "move": str(self.move),
            "turned_up": list(map(str, self.turned_up)),
            "chosen": self.chosen.to_json(),
            "after": self.after.to_json(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class Setback:
    """A fall in the odds that the choice of a move explains, or the cards that it turned up."""

    kind: Kind
    number: int
    move: Move
    turned_up: tuple[Card, ...]
    before: float
    """The odds with the better move, or before the cards were seen."""
    after: float
    better: tuple[Move, ...]
    """For a mistake, the better move, after any moves that can be undone and prepare it."""
    board: Board | PartialBoard
    """The position before the move, as the player knew it."""

    @property
    def cost(self) -> float:
        return self.before - self.after

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "number": self.number,
            "move": str(self.move),
            "turned_up": list(map(str, self.turned_up)),
            "before": self.before,
            "after": self.after,
            "cost": self.cost,
            "better": format_line(self.better) or None,
            "board": str(self.board),
        }


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Review:
    """Every share is a ceiling, as in `Odds`."""

    start: Share
    moves: tuple[ReviewedMove, ...]
    setbacks: tuple[Setback, ...]
    """The costliest first."""
    won: bool
    losing_move: int | None
    """The number of the move that lost the game as the cards lay, if every card is known. Unlike a
    mistake, the player may have had no way to tell."""
    lost_from: int | None
    """The fewest moves after which it was proved lost as they lay; 0 for a lost deal."""
    limit: Limit | None
    """One that left an arrangement undecided or untried."""

    @property
    def curve(self) -> tuple[Share, ...]:
        """The odds at the start, and after each move."""
        return (self.start, *(move.after for move in self.moves))

    @property
    def first_lost(self) -> int | None:
        """The fewest moves after which the game was proved lost however the unseen cards lay."""
        verdicts = [share.verdict for share in self.curve]
        return verdicts.index(Verdict.UNWINNABLE) if Verdict.UNWINNABLE in verdicts else None

    def to_json(self) -> dict[str, Any]:
        """The object that `review --json` prints."""
        return {
            "start": self.start.to_json(),
            "moves": [move.to_json() for move in self.moves],
            "setbacks": [setback.to_json() for setback in self.setbacks],
            "won": self.won,
            "first_lost": self.first_lost,
            "losing_move": self.losing_move,
            "lost_from": self.lost_from,
            "limit": self.limit,
        }

    def __repr__(self) -> str:
        return f"<Review of {len(self.moves)} moves, with {len(self.setbacks)} setbacks>"
