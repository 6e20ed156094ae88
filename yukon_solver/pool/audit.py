"""The quick checks on a pool's records: their order, their counts and their own consistency."""

import json
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter

from yukon_solver.engine import check_line
from yukon_solver.engine.checking import line_checker
from yukon_solver.engine.grades import CutOffs
from yukon_solver.errors import quote
from yukon_solver.pool.records import (
    Header,
    PoolDeal,
    PoolError,
    PoolSummary,
    Stage,
    read_counts,
    read_stage,
    read_summary,
)
from yukon_solver.support.json_lines import Record, whole_number

_COUNTS = ("tried", "unknown", "surplus", "duplicates", "unwinnable")
_counts = attrgetter(*_COUNTS)
# Each deal that is read needs this, and a pool has one game.
_checker_of = lru_cache(line_checker)


class Audit:
    """Takes each record after the header, and raises `PoolError` for one that does not follow.

    It stays usable after an error, so that one bad line does not condemn the rest.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        self.deals = 0
        self.counts = PoolSummary()
        self.tiers: Counter[str | None] = Counter()
        self.stage = header.stage
        self.finished = False
        self._last_seed = -1

    def skip_deal(self) -> None:
        """Count a line that cannot be read as the deal that it probably was."""
        self.deals += 1

    def check_deal(self, record: Record, deal: PoolDeal) -> None:
        self.deals += 1
        self.tiers[deal.tier] += 1
        earlier, self.counts = self.counts, read_counts(record, self.counts.kept + 1)
        if deal.seed is not None:
            last_seed, self._last_seed = self._last_seed, deal.seed
            if deal.seed <= last_seed:
                raise PoolError(f"seed {deal.seed} is out of order: it follows seed {last_seed}")
        self._follow_stage(record)
        check_record(record, deal, self.header, self.stage)
        if self.header.dealer is None and earlier.surplus and earlier.tried == self.counts.tried:
            # Higher quotas, or none, took back a deal that the old ones had turned away.
            earlier = replace(earlier, surplus=earlier.surplus - 1, kept=earlier.kept + 1)
        self._check_growth(earlier)

    def check_summary(self, record: Record) -> None:
        self.finished = True
        summary = read_summary(record, self.deals)
        earlier, self.counts = self.counts, summary
        self._follow_stage(record)
        if earlier.kept != summary.kept:
            return  # Some deals were unreadable, and their counts with them.
        self._check_growth(earlier)
        for tier, quota in (self.stage.quotas or {}).items():
            if self.tiers[tier] > quota:
                raise PoolError(
                    f"the file holds {self.tiers[tier]:,} deals of tier {quote(tier)}, "
                    f"but the {'summary' if 'tiers' in record else 'header'}'s quota is {quota:,}"
                )

    def _follow_stage(self, record: Record) -> None:
        earlier, self.stage = self.stage, read_stage(record, self.header)
        if self.stage is earlier:
            return
        for name in ("search_version", "difficulty_version"):
            before, now = getattr(earlier, name), getattr(self.stage, name)
            if (before is None) != (now is None) or (before or 0) > (now or 0):
                raise PoolError(f"{name} {json.dumps(now)} cannot follow {json.dumps(before)}")

    def _check_growth(self, earlier: PoolSummary) -> None:
        for name, before, now in zip(_COUNTS, _counts(earlier), _counts(self.counts), strict=True):
            if now < before:
                raise PoolError(
                    f"the counts do not follow from the line before: {name} would fall "
                    f"from {before:,} to {now:,}"
                )


def check_record(record: Record, deal: PoolDeal, header: Header, stage: Stage) -> None:
    """Raise if a deal's fields contradict each other or the header."""
    if deal.seed is not None and header.first_seed is not None:
        tried = whole_number(record, "tried")
        if deal.seed != header.first_seed + tried - 1:
            raise PoolError(
                f"seed {deal.seed} does not agree with the count of {tried:,} tried "
                f"from seed {header.first_seed}"
            )
    if "moves" in record and whole_number(record, "moves") != deal.moves:
        raise PoolError(f'"moves" is {quote(record["moves"])}, but the line has {deal.moves}')
    if deal.difficulty_version is not None:
        _check_grade(deal, stage.cut_offs)


def _check_grade(deal: PoolDeal, cut_offs: CutOffs | None) -> None:
    if deal.difficulty is None or deal.tier is None:
        raise PoolError("the pool is graded, but this deal lacks its difficulty or its tier")
    if cut_offs and deal.tier != (tier := cut_offs.tier_of(deal.difficulty)):
        raise PoolError(f"difficulty {deal.difficulty} is {tier}, not {quote(deal.tier)}")


def require_win(deal: PoolDeal) -> None:
    """Replay the line with the compiled checker, which is fast enough for every read."""
    deck = deal.deck
    # The second call is for a line in another spelling.
    if not (
        _checker_of(deal.game)(deck, deal.line_text) or check_line(deck, deal.game, deal.line_text)
    ):
        raise PoolError("the line does not win the deal (verify says why)")
