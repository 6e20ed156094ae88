"""What a solve returns."""

from dataclasses import dataclass, field
from enum import StrEnum
from struct import Struct
from typing import Any, Literal

from yukon_solver.dealing.seeds import seed_fields
from yukon_solver.model.moves import Move, format_line

Limit = Literal["nodes", "memory", "seconds"]


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


# `Report` in `door/solver.pxd`; then `Outcome` and `Halt` in `search/budget.pxd`, by number.
REPORT_FIELDS = [
    ("nodes", "q"),
    ("seconds", "d"),
    ("moves", "I"),
    ("lower_bound", "H"),
    ("outcome", "B"),
    ("halt", "B"),
]
REPORT = Struct("=" + "".join(code for _, code in REPORT_FIELDS))
VERDICTS = (Verdict.UNKNOWN, Verdict.WINNABLE, Verdict.UNWINNABLE)
LIMITS: tuple[Limit | None, ...] = (None, "nodes", "memory", "seconds")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """The verdict on one position."""

    game: str
    verdict: Verdict
    line: tuple[Move, ...]
    """The moves that win, replayed by the checker. Empty unless the verdict is `winnable`."""
    nodes: int
    """The effort spent, which is the same on every machine."""
    seconds: float
    """Elapsed time. A thread's CPU clock takes 1.5 µs to read, too much beside a Yukon deal."""
    limit: Limit | Literal["effort"] | None
    """The limit that ended the search for a verdict, or for a shorter line, if one did.

    It is ``effort`` when the search for a shorter line did all that it planned, with nodes left.
    """
    seed: int | None = None
    dealer: str | None = None
    id: str | None = None
    """What the deal was called in its list."""
    optimal: bool | None = None
    """Whether no shorter line exists, by proof. None unless a short line was asked for."""
    lower_bound: int | None = None
    """No line is shorter than this. None unless a short line was asked for and found."""
    each_move: dict[Move, Verdict] | None = field(default=None, hash=False)
    """The verdict after each legal move, if that was asked for."""

    @property
    def line_text(self) -> str | None:
        return format_line(self.line) if self.verdict is Verdict.WINNABLE else None

    def to_json(self) -> dict[str, Any]:
        """The object that `solve --json` prints."""
        fields: dict[str, Any] = {
            "game": self.game,
            **seed_fields(self.seed),
            "dealer": self.dealer,
            "id": self.id,
            "verdict": self.verdict.value,
            "line": self.line_text,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "limit": self.limit,
        }
        if self.optimal is not None:
            fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        if self.each_move is not None:
            fields["each_move"] = {str(move): after.value for move, after in self.each_move.items()}
        return fields

    def __repr__(self) -> str:
        moves = f" in {len(self.line)} moves" if self.verdict is Verdict.WINNABLE else ""
        limit = f", limited by {self.limit}" if self.limit else ""
        return f"<Result: {self.verdict}{moves}, {self.nodes} nodes{limit}>"
