"""A calendar as the periods that an index of shards records: a new one begins as the pool grows."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, NamedTuple

from yukon_solver.errors import InputError
from yukon_solver.support.json_lines import whole_number

EPOCH = date(1970, 1, 1)
"""Without a calendar, a day's position is the days since this one, modulo the count."""


class Period(NamedTuple):
    """From `start`, the days take the first `size` deals in turn, beginning at `position`."""

    start: date
    position: int
    size: int


@dataclass(frozen=True, slots=True)
class Calendar:
    periods: tuple[Period, ...]
    is_ramped: bool = False
    """Whether its deals climb from Monday to Sunday, as those that join them then will."""

    @classmethod
    def from_json(cls, entries: Any, is_ramped: bool = False) -> "Calendar":
        """Raises `ValueError` or `TypeError` unless `to_json` could have written `entries`."""
        periods = tuple(
            Period(
                date.fromisoformat(entry.get("from", "")),
                whole_number(entry, "position"),
                whole_number(entry, "count"),
            )
            for entry in map(dict, entries)
        )
        if not periods or any(period.position >= period.size for period in periods):
            raise ValueError("no such calendar")
        return cls(periods, is_ramped)

    @property
    def day_one(self) -> date:
        return self.periods[0].start

    def to_json(self) -> list[dict[str, object]]:
        return [
            {"from": start.isoformat(), "position": position, "count": size}
            for start, position, size in self.periods
        ]

    def first_day_of(self, position: int) -> date:
        period = next(period for period in self.periods if position < period.size)
        return add_days(period.start, (position - period.position) % period.size)

    def extended(self, size: int, published_until: date | None) -> "Calendar":
        """With `size` deals. The new ones begin on the first unpublished day that would repeat."""
        *earlier, last = self.periods
        if size == last.size:
            return self
        unseen = last.size - (earlier[-1].size if earlier else 0)
        used_up = add_days(last.start, unseen)
        start = max(used_up, add_days(published_until, 1)) if published_until else used_up
        if start == used_up and last.position + unseen == last.size:
            return replace(self, periods=(*earlier, last._replace(size=size)))
        return replace(self, periods=(*self.periods, Period(start, last.size, size)))


def add_days(day: date, days: int) -> date:
    try:
        return day + timedelta(days)
    except OverflowError:
        raise InputError(f"the calendar would run past the year {date.max.year}") from None
