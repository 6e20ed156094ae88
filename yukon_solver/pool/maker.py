"""`make_pool`: try deals in order, and write the winnable ones."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from yukon_solver.cluster import count_threads, map_chunks
from yukon_solver.dealers import DEFAULT_DEALER, get_dealer
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES, Limits, Verdict
from yukon_solver.errors import InputError, counted
from yukon_solver.formats.deal_lists import DealList
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.grading import DIFFICULTY_VERSION
from yukon_solver.json_lines import Record
from yukon_solver.pool.files import to_path
from yukon_solver.pool.records import (
    PoolDeal,
    PoolError,
    PoolSummary,
    deal_record,
    read_header,
    running_fields,
    summary_record,
)
from yukon_solver.pool.resume import Start, find_start
from yukon_solver.pool.settings import Settings, to_count, to_quotas
from yukon_solver.pool.solving import Chunk, Outcome, chunk_size, try_deals
from yukon_solver.pool.sources import DeckList, SeedRange, Source
from yukon_solver.pool.writer import PoolWriter
from yukon_solver.storage import single_writer

if TYPE_CHECKING:
    from distributed import Client

DEFAULT_FIRST_SEED = 1

# One hard deal can take as long as dozens of ordinary chunks; the other threads go on meanwhile.
_CHUNKS_PER_THREAD = 32
_HOPELESS_UNKNOWNS = 10_000


def make_pool(
    path: str | os.PathLike[str],
    count: int | None = None,
    *,
    game: str = DEFAULT_GAME,
    dealer: str = DEFAULT_DEALER,
    first_seed: int = DEFAULT_FIRST_SEED,
    deals: DealList | None = None,
    by_rows: bool = False,
    tiers: Mapping[str, int] | str | None = None,
    grade: bool = True,
    short: bool = False,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    jobs: int | None = None,
    client: Client | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> PoolSummary:
    """Write `count` winnable deals to `path`, each with a checked line, and return the counts.

    The deals are the dealer's from `first_seed` on, or else `deals`: a file, or deal codes. With
    `deals`, no `count` means all the winnable ones. `tiers` gives a quota for each tier in place
    of `count`. If the deals run out, the pool is finished with fewer: see `kept`.

    An earlier run's file is carried on or extended, to the same bytes as an unbroken run. Any
    other file raises `PoolError` and stays as it is, unless `overwrite` is set. The work runs on
    `jobs` threads or on a Dask `client`. `progress(done, total)` is called as it goes, and
    `note(text)` with remarks for a person.
    """
    file = to_path(path)
    quotas = None if tiers is None else to_quotas(tiers)
    if quotas and not grade:
        raise InputError("quotas for tiers need grading, which is switched off")
    goal = _goal(count, quotas, has_list=deals is not None)
    threads = count_threads(jobs, client)
    settings = Settings(
        game=get_game(game).name,
        dealer=get_dealer(dealer, game).name if deals is None else None,
        first_seed=get_dealer(dealer, game).check(first_seed) if deals is None else None,
        limits=Limits(max_nodes=max_nodes, max_memory_mb=max_memory_mb),
        short=bool(short),
        difficulty_version=DIFFICULTY_VERSION if grade else None,
        quotas=quotas,
    )
    source: Source
    if deals is None:
        if by_rows:
            raise InputError("dealing by rows applies only to a list of deals")
        source = SeedRange(int(first_seed), get_dealer(dealer, game).last_seed)
    else:
        if (dealer, first_seed) != (DEFAULT_DEALER, DEFAULT_FIRST_SEED):
            raise InputError("a list of deals takes the place of a dealer and a first seed")
        source = DeckList(deals, settings.game, by_rows, note)
        if isinstance(deals, str | os.PathLike) and _is_same_file(file, deals):
            raise InputError(f"{file} is the list of deals: write the pool to another file")

    header = settings.header_record()
    with single_writer(file):
        start = _start(file, header, source, goal, overwrite)
        run = _Run(settings, source, goal, start, progress)
        if start.finished and run.is_done:
            note(f"{file} is already complete.")
        else:
            if start.counts.kept:
                note(f"Carrying on from the {counted(start.counts.kept, 'deal')} in {file}.")
            with closing(PoolWriter(file, header, start)) as writer:
                run.fill(writer, threads, client)
    if goal is not None and run.counts.kept < goal:
        note(f"The deals ran out: the pool has {run.counts.kept:,} of the {goal:,} asked for.")
    return run.counts


def _is_same_file(one: Path, other: str | os.PathLike[str]) -> bool:
    return os.path.exists(one) and os.path.exists(other) and one.samefile(other)


def _goal(count: int | None, quotas: Mapping[str, int] | None, *, has_list: bool) -> int | None:
    """How many deals to keep; None for every winnable one of a list."""
    if count is not None:
        count = to_count(count, "the count", least=1)
    if quotas:
        total = sum(quotas.values())
        if count not in (None, total):
            raise InputError(f"the count is {count:,}, but the tiers' quotas add up to {total:,}")
        return total
    if count is None and not has_list:
        raise InputError("a pool needs a count, quotas for tiers or a list of deals")
    return count


def _start(path: Path, header: Record, source: Source, goal: int | None, overwrite: bool) -> Start:
    try:
        start = find_start(path, header, source)
        if goal is not None and start.counts.kept > goal:
            held = counted(start.counts.kept, "deal")
            raise PoolError(f"{path} already holds {held}, more than the {goal:,} asked for")
    except PoolError as error:
        if overwrite:
            return Start()
        raise type(error)(f"{error}; write to another file, or use --overwrite") from None
    # An unfinished file is carried on even so: it may be what this very command left.
    return Start() if overwrite and start.finished else start


class _Run:
    """The state of a pool as it fills. Outcomes arrive in order, so threads cannot affect it."""

    def __init__(
        self,
        settings: Settings,
        source: Source,
        goal: int | None,
        start: Start,
        progress: Callable[[int, int], object] | None,
    ) -> None:
        self.counts = start.counts
        self._tiers = start.tiers
        self._settings = settings
        self._header = read_header(settings.header_record())
        self._source = source
        self._goal = goal
        self._progress = progress

    @property
    def is_done(self) -> bool:
        return self.counts.kept == self._goal or self.counts.tried == self._source.size

    def fill(self, writer: PoolWriter, threads: int, client: Client | None) -> None:
        self._save(writer)
        window = _CHUNKS_PER_THREAD * threads
        chunks = self._chunks(threads)
        with closing(
            map_chunks(try_deals, chunks, jobs=threads, client=client, window=window)
        ) as results:
            for outcomes in results:
                for outcome in outcomes:
                    if not self.is_done and (deal := self._take(outcome)):
                        writer.add(self._with_counts(deal_record(deal)))
                self._save(writer)
                if self.is_done:
                    break
                self._require_hope()
        writer.finish(self._with_counts(summary_record(self.counts)))

    def _chunks(self, threads: int) -> Iterator[Chunk]:
        position, largest = self.counts.tried, chunk_size(self._settings)
        while position < self._source.size and not self.is_done:
            # Chunks shrink towards the end: all threads stay busy, and the last chunk is
            # unlikely to wait for a hard deal that the pool does not need.
            size = max(1, min(largest, (self._likely_end() - position) // (2 * threads)))
            full = frozenset(filter(self._is_full, self._settings.quotas or ()))
            yield Chunk(self._settings, self._source.take(position, position + size), full)
            position += size

    def _require_hope(self) -> None:
        """Seeds hardly run out, so limits that allow no win would keep the run going for ever."""
        counts = self.counts
        if counts.unknown >= _HOPELESS_UNKNOWNS and not counts.kept + counts.surplus:
            raise InputError(
                f"none of the first {counts.tried:,} deals was won within the limits: "
                "raise --max-nodes or --max-memory-mb, and use --overwrite"
            )

    def _likely_end(self) -> int:
        if self._goal is None:
            return self._source.size
        tried, kept = self.counts.tried, self.counts.kept
        return min(self._source.size, tried + (self._goal - kept) * (tried + 1) // (kept + 1))

    def _take(self, outcome: Outcome) -> PoolDeal | None:
        """Count the next deal, and return it if the pool keeps it."""
        counts = self.counts
        counts.tried += 1
        if self._source.is_duplicate(counts.tried - 1):
            counts.duplicates += 1
        elif isinstance(outcome, Verdict):
            counts.unknown += outcome == Verdict.UNKNOWN
        elif outcome.tier and self._is_full(outcome.tier):
            counts.surplus += 1
        else:
            counts.kept += 1
            self._tiers[outcome.tier] += 1
            return outcome
        return None

    def _is_full(self, tier: str) -> bool:
        quotas = self._settings.quotas
        return quotas is not None and self._tiers[tier] >= quotas[tier]

    def _with_counts(self, record: Record) -> Record:
        list_crc = self._source.checksum(self.counts.tried)
        return {**record, **running_fields(self._header, self.counts, list_crc)}

    def _save(self, writer: PoolWriter) -> None:
        writer.flush()
        if self._progress and self._goal is None:
            self._progress(self.counts.tried, self._source.size)
        elif self._progress and self._goal is not None:
            self._progress(self.counts.kept, self._goal)
