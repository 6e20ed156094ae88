"""When a run to a given precision looks at its intervals, and when it stops."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

from yukon_solver.errors import InputError, quote
from yukon_solver.rates.blocks import Method, block_size
from yukon_solver.rates.result import AnyRate
from yukon_solver.support.intervals import Z, difference_interval, rate_interval

_FINEST, _COARSEST = 0.0001, 50
_FIRST_LOOK = 100
_PADDING = 4
# An estimate from few deals is rough, and every look costs a pause and a copy of the file.
_MOST_GROWTH, _LEAST_GROWTH = 2, 1.01
_FURTHEST_ESTIMATE = 10**15
# Blocks are no larger than those of so many deals, since a rare event needs few deals.
_DEALS_OF_LARGEST_BLOCK = 64_000


class PrecisionError(InputError):
    """More deals cannot bring the precision that was asked for. `rates` is what was measured."""

    def __init__(self, message: str, rates: Sequence[AnyRate] = ()) -> None:
        super().__init__(message)
        self.rates = list(rates)


class Tally(NamedTuple):
    """What an interval rests on: it is ``interval(*counts, deals)``."""

    interval: Callable[..., tuple[float, float]]
    counts: tuple[int, ...]
    deals: int
    unknown: int
    """Each of these verdicts widens the interval by one deal's share."""
    padding: tuple[int, ...]
    """Imagined deals of each rare kind, without which a run that meets few would stop too soon."""

    @classmethod
    def of_rate(cls, won: int, unknown: int, deals: int) -> "Tally":
        return cls(rate_interval, (won, unknown), deals, unknown, (_PADDING, 0))

    @classmethod
    def of_difference(cls, counts: tuple[int, int, int, int], deals: int) -> "Tally":
        gained, lost, most_gained, most_lost = counts
        unknown = most_gained - gained + most_lost - lost
        return cls(difference_interval, counts, deals, unknown, (_PADDING // 2,) * 4)

    @property
    def half_width(self) -> float:
        return self._half_width_of(self.counts, self.deals)

    def cautious_half_width(self, deals: int) -> float:
        """At so many deals, if the shares stay as they are: with or without the padding."""
        counts = [count * deals / self.deals for count in self.counts]
        shrink = deals / (deals + 2 * _PADDING)
        padded = [(count + more) * shrink for count, more in zip(counts, self.padding, strict=True)]
        return max(self._half_width_of(each, deals) for each in (counts, padded))

    def _half_width_of(self, counts: Sequence[float], deals: int) -> float:
        low, high = self.interval(*counts, deals)
        return (high - low) / 2


def tallies_of(rates: Sequence[AnyRate]) -> list[Tally]:
    """Of one game's rate, or of a comparison's differences."""
    deals, counts = rates[0].deals, rates[0].counts
    if len(rates) == 1:
        return [Tally.of_rate(next(iter(counts.values())), counts.get("unknown", 0), deals)]
    return [Tally.of_difference(rate.difference.counts, deals) for rate in rates if rate.difference]


@dataclass(frozen=True, slots=True)
class Goal:
    """Every choice follows from the counts so far, so none depends on jobs or interruptions."""

    half_width: float
    """As a share."""
    block: int
    """The deals in each block. Looks come between blocks."""

    @classmethod
    def of(cls, points: object, method: Method) -> "Goal":
        is_flag = isinstance(points, bool)
        number = float(points) if isinstance(points, Real) and not is_flag else math.nan
        if not _FINEST <= number <= _COARSEST:
            raise InputError(
                f"a precision is from {_FINEST} to {_COARSEST} percentage points, "
                f"not {quote(points)}"
            )
        half_width = number / 100
        deals = min(_needed_at_even_odds(half_width), _DEALS_OF_LARGEST_BLOCK)
        return cls(half_width, block_size(deals, method))

    def first_look(self) -> int:
        return self._whole_blocks(_FIRST_LOOK)

    def is_met(self, tallies: Sequence[Tally]) -> bool:
        return all(self._suffice(tally, tally.deals) for tally in tallies)

    def is_out_of_reach(self, tally: Tally) -> bool:
        """Whether the unknowns alone are too wide, and not by the bad luck of a few deals."""
        allowed = 2 * self.half_width * tally.deals
        is_clear = _clearly_exceeds(tally.unknown, allowed)
        from_sampling = tally.half_width - tally.unknown / tally.deals / 2
        return tally.unknown >= allowed and (is_clear or from_sampling <= self.half_width)

    def is_slowed(self, tally: Tally) -> bool:
        """Whether the unknowns clearly take half the width, which costs four times the deals."""
        return _clearly_exceeds(tally.unknown, self.half_width * tally.deals)

    def estimate(self, tallies: Sequence[Tally]) -> int:
        """The deals that the goal needs if the shares stay as they are."""
        if not tallies:
            return _needed_at_even_odds(self.half_width)
        return max(map(self._needed, tallies))

    def next_look(self, tallies: Sequence[Tally]) -> int:
        deals = tallies[0].deals
        wanted = max(self.estimate(tallies), _LEAST_GROWTH * deals)
        return self._whole_blocks(min(wanted, _MOST_GROWTH * deals))

    def _suffice(self, tally: Tally, deals: int) -> bool:
        return tally.cautious_half_width(deals) <= self.half_width

    def _needed(self, tally: Tally) -> int:
        most = tally.deals
        while not self._suffice(tally, most):
            most *= 2
            if most > _FURTHEST_ESTIMATE:  # The unknowns so far leave no room.
                return _MOST_GROWTH * tally.deals
        candidates = range(max(most // 2, 1), most, self.block)
        place = bisect_left(candidates, True, key=lambda deals: self._suffice(tally, deals))
        return candidates[place] if place < len(candidates) else most

    def _whole_blocks(self, deals: float) -> int:
        return math.ceil(deals / self.block) * self.block


def _clearly_exceeds(count: int, bound: float) -> bool:
    """By three standard errors."""
    return count - 3 * math.sqrt(count) > bound


def _needed_at_even_odds(half_width: float) -> int:
    return math.ceil((Z / 2 / half_width) ** 2)
