"""`Rate` and `NoPeekRate`, and the passes over the deals that add up to one."""

import copy
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import NamedTuple

from yukon_solver.engine import Limits
from yukon_solver.rates.blocks import Block, Effort, Method, steps_below
from yukon_solver.rates.samples import Sample
from yukon_solver.support.intervals import difference_interval, rate_interval


class EffortPoint(NamedTuple):
    """How many deals were decided within `nodes` nodes each."""

    nodes: int
    winnable: int
    unwinnable: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """How a game differs from the game `against`, on the same deals."""

    against: str
    deals: int
    gained: int
    """The deals won in this game and lost in the other."""
    lost: int
    most_gained: int
    """`gained`, and every deal that its unknown verdicts could add."""
    most_lost: int

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return self.gained, self.lost, self.most_gained, self.most_lost

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of this game's share won less the other's, whatever the unknowns are."""
        return difference_interval(*self.counts, self.deals)

    def to_json(self) -> dict[str, object]:
        return {
            "against": self.against,
            "gained": self.gained,
            "lost": self.lost,
            "interval": list(self.interval),
        }


@dataclass(frozen=True, slots=True)
class Rate:
    """How many deals can be won. After a retry, the limits and the version are the retry's."""

    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    game: str
    dealer: str | None
    """None, like `seeds`, for deals from a list."""
    seeds: str | None
    max_nodes: int
    max_seconds: float | None
    max_memory_mb: int
    search_version: int
    effort: tuple[EffortPoint, ...] = field(repr=False)
    """The counts at rising node limits; the last point is at `max_nodes`."""
    certified: int | None = None
    """The losses whose certificate was made and checked. None unless that was asked for."""
    difference: Difference | None = field(default=None, compare=False)
    """In a comparison, from the first game."""

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval: unknowns count as lost at its low end, won at its high end."""
        return rate_interval(self.winnable, self.unknown, self.deals)

    @property
    def counts(self) -> dict[str, int]:
        """The deals of each verdict, from best to worst."""
        return {"winnable": self.winnable, "unknown": self.unknown, "unwinnable": self.unwinnable}

    def to_json(self) -> dict[str, object]:
        """The object that ``rate --json`` prints."""
        return {
            "deals": self.deals,
            "winnable": self.winnable,
            "unwinnable": self.unwinnable,
            "unknown": self.unknown,
            "interval": list(self.interval),
            "game": self.game,
            "dealer": self.dealer,
            "seeds": self.seeds,
            "max_nodes": self.max_nodes,
            "max_seconds": self.max_seconds,
            "max_memory_mb": self.max_memory_mb,
            "search_version": self.search_version,
            **({} if self.certified is None else {"certified": self.certified}),
            **_difference_field(self.difference),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class NoPeekRate:
    """How many deals the no-peek player wins, in one game each. A lost one may be winnable."""

    deals: int
    won: int
    lost: int
    game: str
    dealer: str | None
    """None, like `seeds`, for deals from a list."""
    seeds: str | None
    max_nodes: int
    max_seconds: float | None
    max_memory_mb: int
    search_version: int
    difference: Difference | None = field(default=None, compare=False)
    """In a comparison, from the first game."""

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the share won."""
        return rate_interval(self.won, 0, self.deals)

    @property
    def counts(self) -> dict[str, int]:
        return {"won": self.won, "lost": self.lost}

    def to_json(self) -> dict[str, object]:
        """The object that ``rate --no-peek --json`` prints."""
        start = {"deals": self.deals, **self.counts, "interval": list(self.interval)}
        plain = {name: value for name, value in asdict(self).items() if name != "difference"}
        return start | plain | _difference_field(self.difference)


def _difference_field(difference: Difference | None) -> dict[str, object]:
    return {"difference": difference.to_json()} if difference else {}


AnyRate = Rate | NoPeekRate


@dataclass(slots=True)
class Pass:
    """One go at some deals: the first at the whole sample, or a retry of the unknown ones."""

    sample: Sample
    method: Method
    limits: Limits
    search_version: int
    """That of the latest block: a later release may carry on a pass."""
    deals: int
    tried: int = 0
    unknown: int = 0
    lost: int = 0
    """Like `uncertified` and `effort`, of this pass and the earlier ones together."""
    uncertified: int = 0
    effort: Effort = field(default_factory=Effort)
    complete: bool = False

    @staticmethod
    def total(passes: Sequence["Pass"], sample: Sample) -> "Pass":
        """The sum of finished passes with one method and the same limits, over all of `sample`."""
        counts = ("deals", "tried", "unknown", "lost", "uncertified")
        total = replace(passes[-1], sample=sample, effort=Effort())
        for name in counts:
            setattr(total, name, sum(getattr(each, name) for each in passes))
        for each in passes:
            total.effort.add(each.effort)
        return total

    def add(self, block: Block) -> None:
        self.tried += block.deals
        self.unknown += len(block.unknown)
        self.lost += len(block.lost)
        self.uncertified += len(block.uncertified)
        self.effort.add(block.effort)

    def retry(self, limits: Limits, search_version: int) -> "Pass":
        """The pass that takes up what this one left unknown."""
        fresh = replace(self, deals=self.unknown, tried=0, unknown=0, complete=False)
        effort = copy.deepcopy(self.effort)
        return replace(fresh, limits=limits, search_version=search_version, effort=effort)

    def rate(self) -> AnyRate:
        """The result so far, in which deals not yet tried are unknown."""
        if self.method.no_peek:
            return NoPeekRate(
                deals=self.sample.deals,
                won=self.tried - self.lost,
                lost=self.lost,
                game=self.sample.game,
                dealer=self.sample.dealer,
                seeds=self.sample.seeds,
                search_version=self.search_version,
                **asdict(self.limits),
            )
        winnable, unwinnable = self.effort.winnable.total(), self.effort.unwinnable.total()
        points = [
            EffortPoint(step, *self.effort.within(step))
            for step in steps_below(self.limits.max_nodes)
        ]
        return Rate(
            deals=self.sample.deals,
            winnable=winnable,
            unwinnable=unwinnable,
            unknown=self.sample.deals - winnable - unwinnable,
            game=self.sample.game,
            dealer=self.sample.dealer,
            seeds=self.sample.seeds,
            **asdict(self.limits),
            search_version=self.search_version,
            effort=(*points, EffortPoint(self.limits.max_nodes, winnable, unwinnable)),
            certified=self.lost - self.uncertified if self.method.certify else None,
        )
