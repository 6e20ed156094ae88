"""A caller's options, turned into a rate for each game."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yukon_solver.certificates import require_certifiable
from yukon_solver.dealing.dealers import DEFAULT_DEALER
from yukon_solver.engine import Limits, resolve_jobs
from yukon_solver.engine.cluster import connect
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import DealList, open_list
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.rates import settings
from yukon_solver.rates.blocks import Method
from yukon_solver.rates.files import RateFileError, SavedRate, read_rate_file
from yukon_solver.rates.outputs import FileName, Outputs
from yukon_solver.rates.result import AnyRate
from yukon_solver.rates.run import Runner
from yukon_solver.rates.samples import Chunker, Sample, SomeSeeds, list_sample, seed_sample
from yukon_solver.rates.table import Source
from yukon_solver.support.storage import single_writer

if TYPE_CHECKING:
    from distributed import Client


class Entry(NamedTuple):
    """One game of a request, and its files."""

    game: str | Rules | None
    out: Path | None
    retry: Path | None


class _Opened(NamedTuple):
    entry: Entry
    saved: SavedRate | None
    """The file to retry."""
    sample: Sample
    chunks: Chunker | None
    """None for a retry that was given no deals."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """The options of `rate`, but for those of an `Entry`."""

    seeds: SomeSeeds | None = None
    deals: DealList | None = None
    by_rows: bool = False
    encoding: str | None = None
    dealer: str | None = None
    no_peek: bool = False
    certify: bool = False
    max_nodes: int | None = None
    max_seconds: float | None = None
    max_memory_mb: int | None = None
    jobs: int | None = None
    plot: FileName | None = None
    table: FileName | None = None
    deadlocks: bool = False
    overwrite: bool = False
    client: Client | str | None = None
    progress: Callable[[int, int], object] | None = None
    note: Note = ignore_note

    def __post_init__(self) -> None:
        if self.seeds is not None and self.deals is not None:
            raise InputError("give seeds or a list of deals, not both")
        if self.deals is not None and self.dealer is not None:
            raise InputError("a list of deals has no dealer")
        if self.by_rows and self.deals is None:
            raise InputError("only a list of deals can be dealt by rows")
        if self.no_peek and (self.certify or self.deadlocks):
            raise InputError("a game lost without peeking has no certificate and no deadlock")

    def run(self, entries: Sequence[Entry]) -> list[AnyRate]:
        """Every entry's deals are read and checked before any is solved."""
        outputs = Outputs(
            self.plot,
            self.table,
            own_files=[self.deals, *(path for entry in entries for path in entry[1:])],
            overwrite=self.overwrite,
            deadlocks=self.deadlocks,
        )
        jobs = resolve_jobs(self.jobs)
        asked = settings.AskedLimits(self.max_nodes, self.max_seconds, self.max_memory_mb)
        limits = asked.over(Limits())
        rates, sources = [], []
        with ExitStack() as stack:
            opened = [self._open(entry, stack) for entry in entries]
            for each in opened if self.certify else ():
                require_certifiable(each.sample.game)
            settings.require_comparable([each.saved for each in opened if each.saved])
            client = stack.enter_context(connect(self.client, note=self.note))
            for number, (entry, saved, sample, chunks) in enumerate(opened):
                runner = Runner(
                    jobs=jobs,
                    client=client,
                    details=outputs.details,
                    progress=self._share_of_progress(number, len(opened)),
                    note=self.note,
                )
                file = entry.out or entry.retry
                if outputs.table and not file:
                    file = Path(stack.enter_context(tempfile.TemporaryDirectory()), "rate")
                if saved:
                    index, done = runner.retry(saved, asked, file)
                elif chunks:
                    index, done = 0, runner.first_pass(sample, chunks, self._method, limits, file)
                rates.append(done.rate())
                if outputs.table and file and chunks:
                    sources.append(Source(read_rate_file(file), index, chunks))
            outputs.write(rates, sources, self.note)
        return rates

    @property
    def _method(self) -> Method:
        return Method(no_peek=bool(self.no_peek), certify=bool(self.certify))

    def _open(self, entry: Entry, stack: ExitStack) -> _Opened:
        if written := entry.out or entry.retry:
            stack.enter_context(single_writer(written))
        if entry.retry is None:
            given = self._given_deals(entry.game, DEFAULT_DEALER, stack)
            if given is None:
                raise InputError("a rate needs seeds, a list of deals, or a saved file to retry")
            return _Opened(entry, None, *given)

        saved = read_rate_file(entry.retry)
        sample, first = saved.last_finished().sample, saved.passes[0]
        given = self._given_deals(entry.game or sample.game, sample.dealer or DEFAULT_DEALER, stack)
        wanted = given[0] if given else settings.with_names(sample, entry.game, self.dealer)
        method = self._method if self.no_peek or self.certify else first.method
        settings.require_same(saved, replace(first, sample=wanted, method=method))
        if given is None and self.table is not None:
            return _Opened(entry, saved, sample, saved_deals(saved))
        return _Opened(entry, saved, sample, given[1] if given else None)

    def _given_deals(
        self, game: str | Rules | None, usual_dealer: str, stack: ExitStack
    ) -> tuple[Sample, Chunker] | None:
        if self.deals is not None:
            listed = open_list(self.deals, game, self.by_rows, self.note, encoding=self.encoding)
            return stack.enter_context(list_sample(*listed))
        if self.seeds is None:
            return None
        name = get_game(DEFAULT_GAME if game is None else game).name
        return seed_sample(self.seeds, name, usual_dealer if self.dealer is None else self.dealer)

    def _share_of_progress(self, number: int, games: int) -> Callable[[int, int], object] | None:
        """Each game counts for as much of the whole as the one in hand."""
        if (progress := self.progress) is None:
            return None
        return lambda done, total: progress(number * total + done, games * total)


def saved_deals(saved: SavedRate) -> Chunker:
    """The deals of a file, for its table. A file holds its seeds, but not the whole of a list."""
    sample = saved.passes[0].sample
    if sample.seeds is None or sample.dealer is None:
        raise InputError(
            f"a table of {saved.path} needs its list: add --deals to --retry, or --table to the "
            "command that made it, which solves nothing again"
        )
    wanted, chunks = seed_sample(sample.seeds, sample.game, sample.dealer)
    if wanted.deals != sample.deals:
        raise RateFileError(f"the seeds in {saved.path} are not its {sample.deals:,} deals")
    return chunks
