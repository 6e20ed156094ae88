"""A pool as it fills. Outcomes are taken in order, so threads cannot affect the file."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from yukon_solver.engine import Verdict
from yukon_solver.engine.cluster import map_chunks
from yukon_solver.errors import join_words
from yukon_solver.formats.words import Note
from yukon_solver.pool.patience import Patience
from yukon_solver.pool.records import PoolDeal, deal_record, running_fields, summary_record
from yukon_solver.pool.resume import Start
from yukon_solver.pool.settings import Settings
from yukon_solver.pool.solving import Chunk, Outcome, Tried, chunk_size, try_deals
from yukon_solver.pool.sources import DeckList, Source
from yukon_solver.support.journal import Appender
from yukon_solver.support.json_lines import Record

if TYPE_CHECKING:
    from distributed import Client

# One hard deal can take as long as dozens of ordinary chunks; the other threads go on meanwhile.
_CHUNKS_PER_THREAD = 32
_SMALLEST_CHUNK = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    settings: Settings
    source: Source
    goal: int | None
    """How many deals to keep; None for every winnable one of a list."""
    give_up_after: int | None
    threads: int
    client: Client | None
    progress: Callable[[int, int], object] | None
    note: Note


class Filling:
    def __init__(self, job: Job, start: Start) -> None:
        self._job = job
        self._start = start
        self._source = job.source
        self._stage = job.settings.stage
        self._tiers = start.tiers
        # A new stage begins right after the last deal, as it would if it were killed and rerun.
        # So does the taking back of a surplus, in a pool that has lost its quotas.
        has_lost_quotas = start.counts.surplus and self._stage.quotas is None
        is_same_stage = start.stage == self._stage and not (
            has_lost_quotas and isinstance(job.source, DeckList)
        )
        self.counts = replace((is_same_stage and start.summary) or start.counts)
        self._patience = Patience(self.counts, job.give_up_after, job.note)
        self._began = time.monotonic()
        self._solved = 0

    def fill(self, writer: Appender) -> None:
        self._save(writer)
        self._take_back_surplus(writer)
        with closing(self._outcomes(self._new_chunks())) as results:
            for _, outcomes in results:
                for outcome in outcomes:
                    if not self._is_done and (deal := self._take(outcome)):
                        self._keep(deal, self.counts.tried - 1, writer)
                self._save(writer)
                if self._is_done:
                    break
                self._patience.check(self._wanted())
        writer.finish(self._with_counts(summary_record(self.counts)))

    @property
    def _is_done(self) -> bool:
        return self.counts.kept == self._job.goal or self.counts.tried == self._source.size

    def _take_back_surplus(self, writer: Appender) -> None:
        """A list runs out, so higher quotas, or none, first get the deals that were turned away."""
        source, counts = self._source, self.counts
        quotas = self._stage.quotas
        has_new_room = quotas is None or quotas != self._start.header.stage.quotas
        if not (isinstance(source, DeckList) and has_new_room and counts.surplus):
            return
        held, size = set(self._start.held), chunk_size(self._job.settings)
        left = [at for at in range(counts.tried) if at not in held and not source.is_duplicate(at)]
        chunks = (self._chunk(left[at : at + size]) for at in range(0, len(left), size))
        with closing(self._outcomes(chunks)) as results:
            for positions, outcomes in results:
                for position, deal in zip(positions, outcomes, strict=True):
                    is_wanted = counts.surplus and counts.kept != self._job.goal
                    if is_wanted and isinstance(deal, PoolDeal) and self._has_room(deal.tier):
                        counts.surplus -= 1
                        self._keep(deal, position, writer)
                self._save(writer)
                if counts.kept == self._job.goal:
                    break

    def _outcomes(self, chunks: Iterator[Chunk]) -> Generator[Tried, None, None]:
        job = self._job
        window = _CHUNKS_PER_THREAD * job.threads
        return map_chunks(try_deals, chunks, jobs=job.threads, client=job.client, window=window)

    def _new_chunks(self) -> Iterator[Chunk]:
        position, threads = self.counts.tried, self._job.threads
        while position < self._source.size and not self._is_done:
            # A chunk of a slow game is kept to about a second. Chunks also shrink towards the end:
            # all threads stay busy, and the last is unlikely to wait for a hard deal in vain.
            a_second = int(self._solved / threads / max(time.monotonic() - self._began, 1e-3))
            size = min(
                chunk_size(self._job.settings),
                max(_SMALLEST_CHUNK, a_second),
                max(1, (self._likely_end() - position) // (2 * threads)),
            )
            yield self._chunk(range(position, min(position + size, self._source.size)))
            position += size

    def _chunk(self, positions: Sequence[int]) -> Chunk:
        full = frozenset(tier for tier in self._stage.quotas or () if not self._has_room(tier))
        return Chunk(self._job.settings, positions, self._source.take(positions), full)

    def _likely_end(self) -> int:
        goal, tried, kept = self._job.goal, self.counts.tried, self.counts.kept
        if goal is None:
            return self._source.size
        return min(self._source.size, tried + (goal - kept) * (tried + 1) // (kept + 1))

    def _take(self, outcome: Outcome) -> PoolDeal | None:
        """Count the next deal, and return it if the pool should keep it."""
        counts = self.counts
        counts.tried += 1
        self._solved += 1
        if self._source.is_duplicate(counts.tried - 1):
            counts.duplicates += 1
        elif isinstance(outcome, Verdict):
            counts.unknown += outcome == Verdict.UNKNOWN
        elif self._has_room(outcome.tier):
            return outcome
        else:
            counts.surplus += 1
        return None

    def _keep(self, deal: PoolDeal, position: int, writer: Appender) -> None:
        self.counts.kept += 1
        self._tiers[deal.tier] += 1
        self._patience.renew()
        writer.add(self._with_counts(deal_record(deal, self._source.id_at(position))))

    def _has_room(self, tier: str | None) -> bool:
        quotas = self._stage.quotas
        return quotas is None or tier is None or self._tiers[tier] < quotas[tier]

    def _wanted(self) -> str:
        tiers = list(filter(self._has_room, self._stage.quotas or ()))
        return f"winnable {join_words(tiers, 'or')} deal" if tiers else "winnable deal"

    def _with_counts(self, record: Record) -> Record:
        list_crc = self._source.checksum(self.counts.tried)
        return {**record, **running_fields(self._start.header, self._stage, self.counts, list_crc)}

    def _save(self, writer: Appender) -> None:
        writer.flush()
        goal, progress = self._job.goal, self._job.progress
        if progress and goal is None:
            progress(self.counts.tried, self._source.size)
        elif progress and goal is not None:
            progress(self.counts.kept, goal)
