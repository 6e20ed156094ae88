"""`rate`: a first pass over the deals, or a retry of a saved pass's unknowns."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from yukon_solver.cluster import count_threads, map_chunks
from yukon_solver.dealers import DEFAULT_DEALER
from yukon_solver.engine import SEARCH_VERSION, Limits, resolve_jobs
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import DealList
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.json_lines import Record
from yukon_solver.rates import records, settings
from yukon_solver.rates.blocks import block_size, solve_block
from yukon_solver.rates.files import SavedRate, appending, branch, read_rate_file
from yukon_solver.rates.plot import check_plot_file, plot_rate
from yukon_solver.rates.result import Pass, Rate
from yukon_solver.rates.samples import Chunker, Sample, list_sample, seed_sample
from yukon_solver.seeds import Seeds
from yukon_solver.storage import single_writer, to_path

if TYPE_CHECKING:
    from distributed import Client

FileName = str | os.PathLike[str]

# Blocks are saved in order, and one with a hard deal can take as long as a hundred others.
# The other workers run this far ahead of it meanwhile, which is cheap because blocks are small.
_BLOCKS_AHEAD_PER_THREAD = 128


def rate(
    seeds: Seeds | Iterable[int] | str | int | None = None,
    *,
    deals: DealList | None = None,
    by_rows: bool = False,
    game: str | None = None,
    dealer: str | None = None,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    max_memory_mb: int | None = None,
    jobs: int | None = None,
    out: FileName | None = None,
    retry: FileName | None = None,
    plot: FileName | None = None,
    client: Client | None = None,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> Rate:
    """Solve `seeds`, or `deals` (a list's file name, or deal codes), and count the verdicts.

    `out` saves the run as it goes, and the same call carries on from there after a kill.
    `retry` names such a file: its unknown deals are tried at higher limits, and the result is
    added to it, or to a copy at `out`. `plot` draws the verdicts against effort. With a Dask
    `client` the work is done on its cluster. `progress(done, total)` is called as it goes,
    and `note` with each remark on how a list was read.
    """
    if seeds is not None and deals is not None:
        raise InputError("give seeds or a list of deals, not both")
    if deals is not None and dealer is not None:
        raise InputError("a list of deals has no dealer")
    if by_rows and deals is None:
        raise InputError("only a list of deals can be dealt by rows")
    out_path, retry_path = (None if name is None else to_path(name) for name in (out, retry))
    if plot is not None:
        check_plot_file(to_path(plot), keep=[path for path in (out_path, retry_path) if path])
    runner = _Runner(resolve_jobs(jobs), client, progress)
    asked = settings.AskedLimits(max_nodes, max_seconds, max_memory_mb)

    with ExitStack() as stack:

        def open_sample(usual_game: str, usual_dealer: str | None) -> tuple[Sample, Chunker] | None:
            name = get_game(usual_game if game is None else game).name
            if deals is not None:
                return stack.enter_context(list_sample(deals, name, by_rows, note))
            if seeds is None:
                return None
            numbering = (usual_dealer or DEFAULT_DEALER) if dealer is None else dealer
            return seed_sample(Seeds.of(seeds), name, numbering)

        if written := out_path or retry_path:
            stack.enter_context(single_writer(written))
        if retry_path is None:
            limits = asked.over(Limits())
            opened = open_sample(DEFAULT_GAME, DEFAULT_DEALER)
            if opened is None:
                raise InputError("a rate needs seeds, a list of deals, or a saved file to retry")
            result = _first_pass(*opened, limits, out_path, runner)
        else:
            saved = read_rate_file(retry_path)
            sample = saved.last_finished().sample
            opened = open_sample(sample.game, sample.dealer)
            wanted = opened[0] if opened else settings.with_names(sample, game, dealer)
            settings.require_same(saved, replace(saved.passes[0], sample=wanted))
            result = _retry(saved, asked, out_path, runner)
    if plot is not None:
        plot_rate(result, to_path(plot))
    return result


def load_rate(path: FileName, *, plot: FileName | None = None) -> Rate:
    """The result in a saved file, its finished retries included. Nothing is solved."""
    file = to_path(path)
    if plot is not None:
        check_plot_file(to_path(plot), keep=[file])
    result = read_rate_file(file).last_finished().rate()
    if plot is not None:
        plot_rate(result, to_path(plot))
    return result


@dataclass(frozen=True, slots=True)
class _Runner:
    jobs: int
    client: Client | None
    progress: Callable[[int, int], object] | None

    def finish(self, current: Pass, chunks: Chunker, save: Callable[[Record], None]) -> None:
        """Solve what `current` has not yet tried, and hand each new line of its file to `save`."""
        sample = current.sample
        blocks = map_chunks(
            partial(solve_block, game=sample.game, dealer=sample.dealer, limits=current.limits),
            chunks(block_size(current.deals), current.tried),
            jobs=self.jobs,
            client=self.client,
            window=_BLOCKS_AHEAD_PER_THREAD * count_threads(self.jobs, self.client),
        )
        self._report(current)
        with closing(blocks):
            for block in blocks:
                current.add(block)
                save(records.block_record(block))
                self._report(current)
        save(records.summary_record(current))

    def finish_saved(self, saved: SavedRate, current: Pass, chunks: Chunker) -> Rate:
        """Like `finish`, for a pass that `saved` holds or that is to follow those it holds."""
        if current.complete and current is not saved.passes[-1]:
            return current.rate()
        with appending(saved) as save:
            if not saved.passes:
                save(records.header_record(current))
            elif current is not saved.passes[-1]:
                save(records.retry_record(current))
            if not current.complete:
                self.finish(current, chunks, save)
        return current.rate()

    def _report(self, current: Pass) -> None:
        if self.progress is not None:
            self.progress(current.tried, current.deals)


def _first_pass(
    sample: Sample, chunks: Chunker, limits: Limits, out: Path | None, runner: _Runner
) -> Rate:
    first = Pass(sample, limits, SEARCH_VERSION, sample.deals)
    if out is None:
        runner.finish(first, chunks, save=lambda record: None)
        return first.rate()
    saved = read_rate_file(out) if out.exists() else SavedRate(out)
    if saved.passes:
        settings.require_same(saved, first)
        first = saved.passes[0]
    return runner.finish_saved(saved, first, chunks)


def _retry(
    saved: SavedRate, asked: settings.AskedLimits, out: Path | None, runner: _Runner
) -> Rate:
    if out is not None and os.path.realpath(out) != os.path.realpath(saved.path):
        finished = [earlier for earlier in saved.passes if earlier.complete]
        if not out.exists():  # a refusal must not leave a copy behind
            settings.choose_retry(replace(saved, passes=finished), asked)
        branch(saved, out)
        saved = read_rate_file(out)
    index, current = settings.choose_retry(saved, asked)
    return runner.finish_saved(saved, current, partial(saved.unknown_chunks, index - 1))
