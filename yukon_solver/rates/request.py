"""A caller's options, turned into a rate for each game."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yukon_solver.certificates import require_certifiable
from yukon_solver.dealing.dealers import DEFAULT_DEALER, choose_first_seed
from yukon_solver.dealing.seeds import DEFAULT_FIRST_SEED
from yukon_solver.engine import Limits, resolve_jobs
from yukon_solver.engine.cluster import connect
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import DealList, open_list
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.rates import settings
from yukon_solver.rates.blocks import Method
from yukon_solver.rates.files import Measure, SavedRate, Source, read_rate_file, saved_so_far
from yukon_solver.rates.outputs import FileName, Outputs
from yukon_solver.rates.pairs import rates_of
from yukon_solver.rates.precision import Goal, PrecisionError
from yukon_solver.rates.result import AnyRate, Pass
from yukon_solver.rates.rounds import Series, run_to_goal
from yukon_solver.rates.run import Runner, new_pass
from yukon_solver.rates.samples import Chunker, Sample, SomeSeeds, list_sample, seed_sample
from yukon_solver.rates.table import deals_of
from yukon_solver.support.storage import single_writer

if TYPE_CHECKING:
    from distributed import Client


class Entry(NamedTuple):
    """One game of a request, and its files."""

    game: str | Rules | None
    out: Path | None
    retry: Path | None


class _Opened(NamedTuple):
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
    precision: float | None = None
    first_seed: int | str | None = None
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
    summary: FileName | None = None
    deadlocks: bool = False
    overwrite: bool = False
    client: Client | str | None = None
    progress: Callable[[int, int], object] | None = None
    note: Note = ignore_note

    def __post_init__(self) -> None:
        if self.seeds is not None and self.deals is not None:
            raise InputError("give seeds or a list of deals, not both")
        if self.precision is not None and (self.seeds is not None or self.deals is not None):
            raise InputError("--precision chooses its own seeds, from --first-seed on")
        if self.precision is None and self.first_seed is not None:
            raise InputError("--first-seed goes only with --precision")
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
            self.summary,
            own_files=[self.deals, *(path for entry in entries for path in entry[1:])],
            overwrite=self.overwrite,
            deadlocks=self.deadlocks,
        )
        jobs = resolve_jobs(self.jobs)
        goal = None if self.precision is None else Goal.of(self.precision, self._method)
        if goal and any(entry.retry for entry in entries):
            raise InputError("--retry adds no deals: give --precision the file as --out afterwards")
        limits = self._asked.over(Limits())
        with ExitStack() as stack:
            opened = [self._open(entry, stack) for entry in entries]
            for each in opened if self.certify else ():
                require_certifiable(each.sample.game)
            settings.require_comparable([each.saved for each in opened if each.saved])
            files = [entry.out or entry.retry for entry in entries]
            if not all(files) and (goal or outputs.table or len(entries) > 1):
                scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
                files = [scratch / str(number) for number in range(len(entries))]
            firsts = [new_pass(each.sample, self._method, limits) for each in opened]
            runner = Runner(
                jobs=jobs,
                client=stack.enter_context(connect(self.client, note=self.note)),
                details=outputs.details,
                progress=self.progress,
                note=self.note,
            )
            obstacle = None
            if goal:
                series = list(map(Series, firsts, filter(None, files)))
                measures, rates, obstacle = run_to_goal(goal, series, runner)
            else:
                measures = self._measure_all(opened, firsts, files, runner)
                rates = rates_of(measures, self.note)
            outputs.write(rates, measures, self.note)
        if obstacle:
            raise PrecisionError(obstacle, rates)
        return rates

    @property
    def _method(self) -> Method:
        return Method(no_peek=bool(self.no_peek), certify=bool(self.certify))

    @property
    def _asked(self) -> settings.AskedLimits:
        return settings.AskedLimits(self.max_nodes, self.max_seconds, self.max_memory_mb)

    def _measure_all(
        self, opened: list[_Opened], firsts: list[Pass], files: list[Path | None], runner: Runner
    ) -> list[Measure]:
        games = list(zip(opened, firsts, files, strict=True))
        for (saved, _, chunks), first, file in games[1:]:  # Refuse before any file changes.
            if file and chunks and not saved:
                settings.deals_to_add(saved_so_far(file), first, chunks)
        measures = []
        for number, ((saved, _, chunks), first, file) in enumerate(games):
            own = replace(runner, progress=self._share_of_progress(number, len(games)))
            if saved:
                index, done = own.retry(saved, self._asked, file)
            elif chunks:
                index, done = 0, own.first_pass(first, chunks, file)
            sources = [Source(read_rate_file(file), index, chunks)] if file else []
            if sources and not saved and sources[0].saved.last_index:
                self.note(f"This is the result before the retries in {file}: --show includes them.")
            measures.append(Measure(done, sources))
        return measures

    def _open(self, entry: Entry, stack: ExitStack) -> _Opened:
        if written := entry.out or entry.retry:
            stack.enter_context(single_writer(written))
        if entry.retry is None:
            given = self._given_deals(entry.game, DEFAULT_DEALER, stack)
            if given is None:
                raise InputError("a rate needs seeds, deals, a precision, or a saved file to retry")
            return _Opened(None, *given)

        saved = read_rate_file(entry.retry)
        sample, first = saved.last_finished().sample, saved.passes[0]
        given = self._given_deals(entry.game or sample.game, sample.dealer or DEFAULT_DEALER, stack)
        wanted = given[0] if given else settings.with_names(sample, entry.game, self.dealer)
        method = self._method if self.no_peek or self.certify else first.method
        settings.require_same(saved, replace(first, sample=wanted, method=method))
        if given is None and self.table is not None:
            return _Opened(saved, sample, deals_of(saved))
        return _Opened(saved, sample, given[1] if given else None)

    def _given_deals(
        self, game: str | Rules | None, usual_dealer: str, stack: ExitStack
    ) -> tuple[Sample, Chunker] | None:
        if self.deals is not None:
            listed = open_list(self.deals, game, self.by_rows, self.note, encoding=self.encoding)
            return stack.enter_context(list_sample(*listed))
        name = get_game(DEFAULT_GAME if game is None else game).name
        dealer = usual_dealer if self.dealer is None else self.dealer
        if self.precision is not None:
            asked = DEFAULT_FIRST_SEED if self.first_seed is None else self.first_seed
            numbering, first = choose_first_seed(asked, dealer, name)
            return seed_sample(first, name, numbering.name)
        return None if self.seeds is None else seed_sample(self.seeds, name, dealer)

    def _share_of_progress(self, number: int, games: int) -> Callable[[int, int], object] | None:
        """Each game counts for as much of the whole as the one in hand."""
        if (progress := self.progress) is None:
            return None
        return lambda done, total: progress(number * total + done, games * total)
