"""Solving a position's arrangements: all of them if they are few, or else a seeded sample."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from yukon_solver.analysis.arrangements import Arrangements, every_order
from yukon_solver.analysis.chances.shares import Share, share_of
from yukon_solver.engine import Limit, Limits, Verdict, ordered_map, resolve_jobs
from yukon_solver.engine.rearranging import Finding, Rearranged, shuffled_orders
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move
from yukon_solver.support.numbers import whole_number

DEFAULT_SAMPLES = 1100
"""Enough for a 95% interval of ±3 points, whatever the share."""
DEFAULT_NODES = 100_000
MOST_SAMPLES = 1_000_000

Line = tuple[Move, ...]
Progress = Callable[[int, int], None]

_LAST_SEED = 2**32 - 1
_CHUNK_SIZE = 100
_WON = Finding(Verdict.WINNABLE)


@dataclass(frozen=True, slots=True)
class Effort:
    """`limits.max_seconds` is for all the work, and the other limits for each solve."""

    samples: int
    seed: int
    limits: Limits
    jobs: int | None

    def __post_init__(self) -> None:
        object.__setattr__(self, "samples", whole_number(self.samples, "samples", 1, MOST_SAMPLES))
        object.__setattr__(
            self, "seed", whole_number(self.seed, "the sample's seed", 0, _LAST_SEED)
        )
        object.__setattr__(self, "jobs", resolve_jobs(self.jobs))


class Clock:
    """What is left of a time limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._end = time.monotonic() + (limits.max_seconds or 0)

    def limits(self, part: float = 1) -> Limits:
        """With that part of the time left."""
        if self._limits.max_seconds is None:
            return self._limits
        return replace(self._limits, max_seconds=part * max(0, self._end - time.monotonic()))

    @property
    def has_run_out(self) -> bool:
        return self.limits().max_seconds == 0


class Survey(NamedTuple):
    position: Share
    after: list[Share]
    """After each of the lines, on the same arrangements."""
    limit: Limit | None
    """One that left an arrangement undecided or untried."""


def count_orders(unseen: Sequence[Card]) -> int:
    copies = Counter(unseen).values()
    return math.factorial(len(unseen)) // math.prod(map(math.factorial, copies))


def orders_of(unseen: Sequence[Card], most: int, seed: int) -> Iterator[bytes]:
    """Every order of the cards if there are at most `most`, or else that many at random.

    Either way, those that come first are a fair sample.
    """
    if count_orders(unseen) <= most:
        import random

        orders = list(every_order(unseen))
        random.Random(seed).shuffle(orders)
        yield from orders
        return
    # Far from the seeds that people play, whose decks would give the true order away.
    first = 2**63 + seed * MOST_SAMPLES
    for start in range(0, most, _CHUNK_SIZE):
        seeds = range(first + start, first + min(start + _CHUNK_SIZE, most))
        yield from shuffled_orders(unseen, seeds)


def survey(
    boards: Arrangements, lines: Sequence[Line], effort: Effort, progress: Progress | None = None
) -> Survey:
    """The shares now and after each line, of which only the last move may turn up a card."""
    clock, ways = Clock(effort.limits), count_orders(boards.unseen)
    start, ends = boards.after(), list(map(boards.after, lines))

    def judge(orders: list[bytes]) -> list[list[Finding]]:
        before = start.solve(orders, clock.limits())
        rows = [_judge_after(end, orders, before, clock) for end in ends]
        for place, found in enumerate(before):
            if found.limit and any(row[place].verdict is Verdict.WINNABLE for row in rows):
                before[place] = _WON
        return [before, *rows]

    total = min(ways, effort.samples)
    orders = orders_of(boards.unseen, effort.samples, effort.seed)
    # Each solve of a chunk gets all the time that is left, so under a clock there is just one.
    size = _CHUNK_SIZE if effort.limits.max_seconds is None else 1
    chunks = iter(lambda: list(islice(orders, size)), [])
    counts: list[Counter[Verdict]] = [Counter() for _ in range(len(lines) + 1)]
    limit: Limit | None = None
    with closing(ordered_map(judge, chunks, jobs=effort.jobs if total > size else 1)) as results:
        for rows in results:
            for count, row in zip(counts, rows, strict=True):
                count.update(found.verdict for found in row)
                limit = limit or next((found.limit for found in row if found.limit), None)
            if progress:
                progress(counts[0].total(), total)
            if clock.has_run_out and counts[0].total() < total:
                limit = "seconds"
                break
    position, *after = (share_of(count, exact=count.total() == ways) for count in counts)
    return Survey(position, after, limit)


def _judge_after(
    end: Rearranged, orders: Sequence[bytes], before: Sequence[Finding], clock: Clock
) -> list[Finding]:
    """A loss stays a loss, and a win's line often still wins. Only the rest need solving."""
    open_places = [
        place
        for place, found in enumerate(before)
        if found.verdict is Verdict.UNKNOWN
        or (found.verdict is Verdict.WINNABLE and not end.is_won_by(orders[place], found.line))
    ]
    after = list(before)
    solved = end.solve([orders[place] for place in open_places], clock.limits())
    for place, found in zip(open_places, solved, strict=True):
        after[place] = found
    return after
