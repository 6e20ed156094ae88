"""How many of a position's arrangements can be won."""

from dataclasses import dataclass
from typing import Any

from yukon_solver.engine import Verdict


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


def share_fields(record: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a `Share`, from an object that has the fields of `to_json`."""
    fields = {name: record[name] for name in Share.__slots__}
    return fields | {"interval": tuple(record["interval"]), "verdict": Verdict(record["verdict"])}


def percent(share: float) -> str:
    """With one decimal. Only none is ``0%``, and only all is ``100%``."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.001), 0.999):.1%}"
