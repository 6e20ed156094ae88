"""A first pass over the deals, more deals for a finished one, or a retry of its unknowns."""

from __future__ import annotations

import glob
import hashlib
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from yukon_solver.engine import SEARCH_VERSION, Limits
from yukon_solver.engine.cluster import count_threads, map_chunks
from yukon_solver.formats.words import Note
from yukon_solver.rates import records, settings
from yukon_solver.rates.blocks import Details, Method, block_size, solve_block
from yukon_solver.rates.files import JOURNAL, SavedRate, branch, read_rate_file, saved_so_far
from yukon_solver.rates.merging import limits_of, write_joined
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Chunker, Sample, chunker_of
from yukon_solver.support.journal import Appender
from yukon_solver.support.processes import process_map
from yukon_solver.support.storage import is_same_file, replacing

if TYPE_CHECKING:
    from distributed import Client

# Blocks are saved in order, and one with a hard deal can take as long as a hundred others.
# The other workers run this far ahead of it meanwhile, which is cheap because blocks are small.
_BLOCKS_AHEAD_PER_THREAD = 128
# The checker is plain Python, so only processes let it use several cores.
_CERTIFIED_DEALS_PER_CHILD = 200


def new_pass(sample: Sample, method: Method, limits: Limits) -> Pass:
    return Pass(sample, method, limits, SEARCH_VERSION, sample.deals)


@dataclass(frozen=True, slots=True, kw_only=True)
class Runner:
    jobs: int
    client: Client | None
    details: Details
    progress: Callable[[int, int], object] | None
    note: Note
    block: int | None = None
    """The deals in a block, if they are not to depend on the number of deals."""
    earlier_deals: int = 0
    """Those that a file held before it was extended, which count as progress."""

    def first_pass(self, first: Pass, chunks: Chunker, out: Path | None) -> Pass:
        """Finish the new pass `first`, with the help of whatever `out` holds."""
        if out is None:
            self._finish(first, chunks, None)
            return first
        saved = saved_so_far(out)
        if rest := settings.deals_to_add(saved, first, chunks):
            self._extend(saved, replace(first, sample=rest, deals=rest.deals), chunks, first.sample)
            return read_rate_file(out).passes[0]
        first = saved.passes[0] if saved.passes else first
        self._finish_saved(saved, first, chunks)
        return first

    def retry(
        self, saved: SavedRate, asked: settings.AskedLimits, out: Path | None
    ) -> tuple[int, Pass]:
        """The finished retry, and its place among the passes."""
        if out is not None and not is_same_file(out, saved.path):
            finished = [earlier for earlier in saved.passes if earlier.complete]
            if not out.exists():  # a refusal must not leave a copy behind
                settings.choose_retry(replace(saved, passes=finished), asked)
            branch(saved, out)
            saved = read_rate_file(out)
        index, current = settings.choose_retry(saved, asked)
        self._finish_retry(saved, index, current)
        return index, current

    def _extend(self, saved: SavedRate, rest: Pass, chunks: Chunker, whole: Sample) -> None:
        """Take the new deals through all of a file's passes, in a file of their own; then join.

        So the finished file is never at risk, and can be read meanwhile.
        """
        path, limits, held = saved.path, limits_of(saved), saved.passes[0].deals
        name = hashlib.sha256(repr((rest.sample, rest.method, limits)).encode()).hexdigest()[:8]
        part = path.with_name(f"{path.name}.{name}.part")
        replace(self, earlier_deals=held).first_pass(
            rest, lambda size, skip: chunks(size, held + skip), part
        )
        retrier = replace(self, progress=None, block=None)
        for index in range(1, len(limits)):
            added = read_rate_file(part)
            fresh = added.passes[index - 1].retry(limits[index], SEARCH_VERSION)
            retrier._finish_retry(added, index, [*added.passes, fresh][index])
        with replacing(path) as scratch:
            write_joined([saved, read_rate_file(part)], whole, scratch)
        # Extensions that were given up no longer fit the file.
        for spent in path.parent.glob(f"{glob.escape(path.name)}.{'[0-9a-f]' * 8}.part"):
            with suppress(OSError):
                spent.unlink()

    def _finish_retry(self, saved: SavedRate, index: int, current: Pass) -> None:
        unknowns = partial(saved.unknown_deals, index - 1)
        self._finish_saved(saved, current, partial(chunker_of, unknowns))

    def _finish(self, current: Pass, chunks: Chunker, file: Appender | None) -> None:
        """Solve what `current` has not yet tried, and add it to any `file`."""
        work = partial(
            solve_block,
            game=current.sample.game,
            dealer=current.sample.dealer,
            limits=current.limits,
            method=current.method,
            details=self.details,
        )
        parts = chunks(self.block or block_size(current.deals, current.method), current.tried)
        window = _BLOCKS_AHEAD_PER_THREAD * count_threads(self.jobs, self.client)
        if current.method.certify and self.client is None:
            jobs = min(self.jobs, (current.deals - current.tried) // _CERTIFIED_DEALS_PER_CHILD)
            blocks = process_map(work, parts, jobs=jobs, window=window)
        else:
            blocks = map_chunks(work, parts, jobs=self.jobs, client=self.client, window=window)
        if current.search_version != SEARCH_VERSION:
            self.note(f"Carrying on with search version {SEARCH_VERSION}, as the file will record.")
        self._report(current)
        with closing(blocks):
            for block in blocks:
                new_version = None if current.search_version == SEARCH_VERSION else SEARCH_VERSION
                current.add(block)
                current.search_version = SEARCH_VERSION
                if file:
                    file.add(records.block_record(block, current.method, new_version))
                    file.flush()
                self._report(current)
        if file:
            file.finish(records.summary_record(current))

    def _finish_saved(self, saved: SavedRate, current: Pass, chunks: Chunker) -> None:
        """Like `_finish`, for a pass that `saved` holds or that is to follow those it holds."""
        if current.complete and current is not saved.passes[-1]:
            return
        with JOURNAL.appending(saved.path, saved.size) as file:
            if not saved.passes:
                file.add(records.header_record(current))
            elif current is not saved.passes[-1]:
                file.add(records.retry_record(current))
            file.flush()
            if not current.complete:
                self._finish(current, chunks, file)

    def _report(self, current: Pass) -> None:
        if self.progress is not None:
            self.progress(self.earlier_deals + current.tried, self.earlier_deals + current.deals)
