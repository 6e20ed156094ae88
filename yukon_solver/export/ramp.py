"""A calendar that climbs through the week, from an easy Monday to a hard Sunday."""

from array import array
from collections.abc import Iterable, Sequence

from yukon_solver.errors import InputError
from yukon_solver.export.periods import Calendar
from yukon_solver.pool import PoolDeal

_WEEK = 7


def comparable_scores(deals: Iterable[PoolDeal]) -> "array[float]":
    scores, versions = array("d"), set()
    for deal in deals:
        if deal.difficulty is None:
            raise InputError(f"a ramp needs graded deals: grade the {_cure(deal)}")
        scores.append(deal.difficulty)
        versions.add(deal.difficulty_version)
        if len(versions) > 1:
            raise InputError(f"a ramp needs one difficulty version: regrade the {_cure(deal)}")
    return scores


def ramped(
    order: Sequence[int], scores: Sequence[float], calendar: Calendar, free: Iterable[int]
) -> Sequence[int]:
    """`order`, with the deals at the `free` positions moved to the weekdays of their sevenths.

    A seventh has as many deals as its weekday has days, and they keep their order.
    """
    positions = array("Q", free)
    days = [array("Q") for _ in range(_WEEK)]
    for position in positions:
        days[calendar.first_day_of(position).weekday()].append(position)
    by_score = sorted(positions, key=lambda position: scores[order[position]])
    new_order, start = array("Q", order), 0
    for slots in days:
        seventh = sorted(by_score[start : start + len(slots)])
        for slot, position in zip(slots, seventh, strict=True):
            new_order[slot] = order[position]
        start += len(slots)
    return new_order


def _cure(deal: PoolDeal) -> str:
    return f"{deal.game} pool with pool --regrade, or give --no-ramp"
