"""Which deal each day gets. The order is promised for ever, so it rests on SHA-256 alone."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import count

from yukon_solver.errors import InputError, counted, quote
from yukon_solver.export.chosen import ChosenDeals
from yukon_solver.export.earlier import CalendarError, Earlier
from yukon_solver.export.periods import EPOCH, Calendar, Period, add_days
from yukon_solver.export.ramp import comparable_scores, ramped
from yukon_solver.pool import Pool, PoolDeal
from yukon_solver.pool.repeats import DealIndex


def arrange(
    pool: Pool | ChosenDeals,
    *,
    daily: bool = False,
    daily_key: str | None = None,
    day_one: date | str | None = None,
    earlier: Earlier | None = None,
    published_until: date | str | None = None,
    ramp: bool | None = None,
    is_calendar: bool = False,
) -> tuple[Iterator[PoolDeal], Calendar | None]:
    """The deals in the order of an export, and their days if a day one was ever chosen.

    The deals of an `earlier` export keep their places and their days, and the
    others follow them. `is_calendar` says that the deals go out day by day even with no day one,
    as those of a site do. Without a word on `ramp`, a calendar keeps the one it has.
    """
    if daily_key is not None and not isinstance(daily_key, str):
        raise InputError(f"the daily key is text, not {quote(daily_key)}")
    first_day, last_day = _to_date(day_one, "day one"), _to_date(published_until, "the last day")
    if last_day and earlier is None:
        raise InputError("the last published day matters only to a calendar that is extended")
    order: Sequence[int] = range(len(pool))
    if is_shuffled := daily or daily_key is not None:
        order = _daily_order(pool.codes(), daily_key or "")
    calendar = Calendar((Period(first_day, 0, len(pool)),)) if first_day and pool else None
    kept = array("Q")
    if earlier is not None:
        kept = _places_of(earlier, pool)
        taken = set(kept)
        order = array("Q", (place for place in order if place not in taken))
        if is_calendar and not (earlier.calendar or first_day):
            # Without a day one, the days count from the epoch. That needs saying only if it grows.
            published = _calendar_of(earlier, EPOCH) if kept and order else None
        else:
            published = _calendar_of(earlier, first_day) if kept else None
        if published:
            # A table has no rule for the days after its last row, so none of them is published.
            calendar = published.extended(len(pool), _until(last_day) if earlier.wraps else None)
    has_ramp = calendar is not None and calendar.is_ramped
    ramp = has_ramp if ramp is None else bool(ramp)
    if ramp and pool and (calendar is None or calendar.day_one == EPOCH):
        raise InputError("a ramp follows the days of the week, so it needs a --day-one")
    if (calendar or is_calendar) and not is_shuffled and (tiers := pool._tiers_of_quotas()):
        order = _evenly_mixed(order, list(tiers))
    if kept:
        order = kept + array("Q", order)
    if calendar:
        calendar.first_day_of(len(pool) - 1)  # It raises if the years run out.
        calendar = replace(calendar, is_ramped=ramp)
    if calendar and ramp:
        free: Sequence[int] = range(len(kept), len(pool))
        if kept and not has_ramp:  # A new ramp begins as soon as it can.
            until = _until(last_day)
            free = [
                at for at in range(len(pool)) if at in free or calendar.first_day_of(at) > until
            ]
        if free:
            order = ramped(order, comparable_scores(pool._unplayed()), calendar, free)
    deals = iter(pool) if isinstance(order, range) else pool._in_order(order)
    return deals, calendar


def _daily_order(codes: Iterable[str], key: str) -> Sequence[int]:
    """By the first eight bytes of the hash of `key` and then the deal's code."""
    import numpy as np

    try:
        prefix = key.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        raise InputError(f"the daily key is text, not {quote(key)}") from None
    ranks = b"".join(hashlib.sha256(prefix + code.encode()).digest()[:8] for code in codes)
    return array("Q", np.frombuffer(ranks, ">u8").argsort(kind="stable").astype("u8").tobytes())


def _evenly_mixed(places: Sequence[int], tiers: Sequence[str | None]) -> Sequence[int]:
    """Each tier spread over the whole, in its own order. Filling quotas leaves the rarest last."""
    sizes = Counter(tiers[place] for place in places)
    ranks = {tier: count() for tier in sizes}
    return sorted(places, key=lambda place: next(ranks[tiers[place]]) / sizes[tiers[place]])


def _places_of(earlier: Earlier, pool: Pool | ChosenDeals) -> "array[int]":
    """Where the pool has each deal of the earlier export."""
    if earlier.game not in (None, pool.game):
        raise CalendarError(
            f"{earlier.path} is for {quote(earlier.game)}, but the pool is for {pool.game}"
        )
    index = DealIndex()
    for name in (str(deal.seed) for deal in pool) if earlier.has_seeds else pool.codes():
        index.add(name.encode())
    places = [index.find(name.encode(errors="replace")) for name in earlier.names]
    if None in places:
        raise CalendarError(
            f"these deals lack {counted(places.count(None), 'deal')} of {earlier.path}, the first "
            f"at position {places.index(None):,}: give the same pool, or an extension of it"
        )
    if len(set(places)) < len(places):
        raise CalendarError(f"{earlier.path} holds a deal twice, so it is not as it was exported")
    return array("Q", (place for place in places if place is not None))


def _calendar_of(earlier: Earlier, day_one: date | None) -> Calendar | None:
    size = len(earlier.names)
    if earlier.calendar:
        if day_one not in (None, earlier.calendar.day_one):
            raise CalendarError(
                f"day one of {earlier.path} is {earlier.calendar.day_one}, not {day_one}: "
                "another would change its published days"
            )
        return earlier.calendar
    if not earlier.wraps:
        return Calendar((Period(day_one, 0, size),)) if day_one else None
    if day_one is None:
        raise CalendarError(
            f"{earlier.path} has no day one, so it is not known which of its deals were published: "
            "give the date on which its calendar began, with --day-one"
        )
    return Calendar((Period(day_one, (day_one - EPOCH).days % size, size),))


def _until(last_day: date | None) -> date:
    """By default the latest date that it is anywhere on Earth."""
    return last_day or add_days(datetime.now(UTC).date(), 1)


def _to_date(value: date | str | None, name: str) -> date | None:
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise InputError(f"{name} is a date like 2027-01-31, not {quote(value)}") from None
