"""How many of a position's arrangements can be won."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from yukon_solver.engine import Verdict
from yukon_solver.support.intervals import rate_interval


@dataclass(frozen=True, slots=True, kw_only=True)
class Share:
    """The arrangements of the unseen cards that a solver can win. Shares run from 0 to 1."""

    arrangements: int
    """How many were solved."""
    exact: bool
    """Whether that was all of them."""
    winnable: float
    unknown: float
    """The share that reached a limit, and counts neither as won nor as lost."""
    interval: tuple[float, float]
    """Holds the true share whichever way the unknowns go: surely if exact, or else at 95%."""
    verdict: Verdict
    """`unknown` unless one verdict is proved for every arrangement, solved or not."""

    def to_json(self) -> dict[str, Any]:
        return {
            "arrangements": self.arrangements,
            "exact": self.exact,
            "winnable": self.winnable,
            "unknown": self.unknown,
            "interval": list(self.interval),
            "verdict": self.verdict.value,
        }


def share_of(verdicts: Counter[Verdict], exact: bool) -> Share:
    won, unknown, count = verdicts[Verdict.WINNABLE], verdicts[Verdict.UNKNOWN], verdicts.total()
    commonest = max(verdicts, key=verdicts.__getitem__)
    return Share(
        arrangements=count,
        exact=exact,
        winnable=won / count,
        unknown=unknown / count,
        interval=interval_of(won, unknown, count, exact),
        verdict=commonest if exact and verdicts[commonest] == count else Verdict.UNKNOWN,
    )


def proved_lost(share: Share) -> Share:
    return Share(
        arrangements=share.arrangements,
        exact=share.exact,
        winnable=0.0,
        unknown=0.0,
        interval=(0.0, 0.0),
        verdict=Verdict.UNWINNABLE,
    )


def interval_of(won: int, unknown: int, count: int, exact: bool) -> tuple[float, float]:
    return (won / count, (won + unknown) / count) if exact else rate_interval(won, unknown, count)


def percent(share: float) -> str:
    """With one decimal. Only none is ``0%``, and only all is ``100%``."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"
