"""`Rate`, and the passes over the deals that add up to one."""

import copy
from dataclasses import dataclass, field
from typing import NamedTuple

from yukon_solver.engine import Limits
from yukon_solver.rates.blocks import Block, Effort, steps_below
from yukon_solver.rates.interval import rate_interval
from yukon_solver.rates.samples import Sample


class EffortPoint(NamedTuple):
    """How many deals were decided within `nodes` nodes each."""

    nodes: int
    winnable: int
    unwinnable: int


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

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval: unknowns count as lost at its low end, won at its high end."""
        return rate_interval(self.winnable, self.unknown, self.deals)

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
        }


@dataclass(slots=True)
class Pass:
    """One go at some deals: the first at the whole sample, or a retry of the unknown ones."""

    sample: Sample
    limits: Limits
    search_version: int
    deals: int
    tried: int = 0
    unknown: int = 0
    effort: Effort = field(default_factory=Effort)
    """Of this pass and the earlier ones together."""
    complete: bool = False

    def add(self, block: Block) -> None:
        self.tried += block.deals
        self.unknown += len(block.unknown)
        self.effort.add(block.effort)

    def retry(self, limits: Limits, search_version: int) -> "Pass":
        """The pass that takes up what this one left unknown."""
        effort = copy.deepcopy(self.effort)
        return Pass(self.sample, limits, search_version, self.unknown, effort=effort)

    def rate(self) -> Rate:
        """The result so far, in which deals not yet tried are unknown."""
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
            max_nodes=self.limits.max_nodes,
            max_seconds=self.limits.max_seconds,
            max_memory_mb=self.limits.max_memory_mb,
            search_version=self.search_version,
            effort=(*points, EffortPoint(self.limits.max_nodes, winnable, unwinnable)),
        )
