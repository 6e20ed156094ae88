"""`make_pool`: try deals in order, and write the winnable ones."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from yukon_solver.dealing.dealers import DEFAULT_DEALER, choose_first_seed
from yukon_solver.dealing.seeds import DEFAULT_FIRST_SEED
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES, SEARCH_VERSION, Limits
from yukon_solver.engine.cluster import connect, count_threads
from yukon_solver.engine.grades import DIFFICULTY_VERSION, tier_cut_offs
from yukon_solver.errors import InputError, counted, join_words
from yukon_solver.formats.deal_lists import DealList, fresh_deals, open_list
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.pool.files import to_path
from yukon_solver.pool.filling import Filling, Job
from yukon_solver.pool.patience import DEFAULT_GIVE_UP_AFTER
from yukon_solver.pool.records import PoolError, PoolSummary, Stage, read_header
from yukon_solver.pool.regrading import audit_whole, grade_afresh
from yukon_solver.pool.resume import (
    Start,
    carrying_on,
    find_start,
    require_same_settings,
    was_interrupted,
)
from yukon_solver.pool.settings import Settings, to_count, to_quotas
from yukon_solver.pool.sources import DeckList, SeedRange, Source
from yukon_solver.support.storage import is_same_file, single_writer

if TYPE_CHECKING:
    from distributed import Client


def make_pool(
    path: str | os.PathLike[str],
    count: int | None = None,
    *,
    game: str | Rules | None = None,
    dealer: str = DEFAULT_DEALER,
    first_seed: int | str = DEFAULT_FIRST_SEED,
    deals: DealList | None = None,
    by_rows: bool = False,
    encoding: str | None = None,
    tiers: Mapping[str, int] | str | None = None,
    grade: bool = True,
    regrade: bool = False,
    short: bool = False,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
    give_up_after: int = DEFAULT_GIVE_UP_AFTER,
    jobs: int | None = None,
    client: Client | str | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> PoolSummary:
    """Write `count` winnable deals to `path`, each with a checked line, and return the counts.

    The deals are the dealer's from `first_seed` on, or else `deals`: a file, or codes, boards and
    pairs of an id and either. With `deals`, no `count` means all the winnable ones, and no `game`
    means the list's own. `tiers` gives a quota for each tier in place of `count`. If the deals run
    out, the pool is finished with fewer: see `kept`. If `give_up_after` seeds in a row give nothing
    to keep, it raises `InputError`.

    An earlier run's file is carried on or extended. Any other file raises `PoolError` and stays as
    it is, unless `overwrite` is set. The work runs on `jobs` threads, or on a Dask `client` or
    scheduler's address. `progress(done, total)` is called as it goes, and `note(text)` with remarks
    for a person.

    `regrade` grades the file's deals afresh and drops its quotas. It needs no other setting, but
    with a `count` or `deals` it goes on to extend the pool.
    """
    file = to_path(path)
    quotas = None if tiers is None else to_quotas(tiers)
    if quotas and not grade:
        raise InputError("quotas for tiers need grading, which is switched off")
    if regrade and (overwrite or not grade):
        raise InputError("--regrade keeps and grades a pool, so not with --overwrite or --no-grade")
    if regrade and count is None and (quotas or deals is None):
        with single_writer(file):
            audit = audit_whole(file)
            if game is not None and get_game(game).name != audit.header.game:
                raise PoolError(f"{file} is for {audit.header.game}, not {get_game(game).name}")
            return grade_afresh(file, audit, jobs=jobs, progress=progress, note=note)
    goal = _goal(count, quotas, has_list=deals is not None)
    patience = to_count(give_up_after, "the number of seeds to give up after", least=1)
    limits = Limits(max_nodes=max_nodes, max_memory_mb=max_memory_mb)
    source: Source
    if deals is None:
        if by_rows:
            raise InputError("dealing by rows applies only to a list of deals")
        name = get_game(DEFAULT_GAME if game is None else game).name
        numbering, first = choose_first_seed(first_seed, dealer, name)
        dealt_by = numbering.name
        for remark in numbering.remarks(name):
            note(remark)
        source = SeedRange(first, numbering.last_seed)
    else:
        if (dealer, str(first_seed)) != (DEFAULT_DEALER, str(DEFAULT_FIRST_SEED)):
            raise InputError("a list of deals takes the place of a dealer and a first seed")
        if isinstance(deals, str | os.PathLike) and is_same_file(file, to_path(deals)):
            raise InputError(f"{file} is the list of deals: write the pool to another file")
        name, rows = open_list(deals, game, by_rows, note, encoding=encoding)
        listed = fresh_deals(rows)
        dealt_by, first, source = None, None, DeckList(listed, note)
    settings = Settings(
        game=name,
        dealer=dealt_by,
        first_seed=first,
        limits=limits,
        short=bool(short),
        stage=(
            Stage(
                SEARCH_VERSION, DIFFICULTY_VERSION, None if regrade else quotas, tier_cut_offs(name)
            )
            if grade
            else Stage(SEARCH_VERSION, None, None, None)
        ),
    )
    with connect(client, note=note) as cluster, single_writer(file):
        job = Job(
            settings=settings,
            source=source,
            goal=goal,
            give_up_after=patience if deals is None else None,
            threads=count_threads(jobs, cluster),
            client=cluster,
            progress=progress,
            note=note,
        )
        if regrade:
            _regrade_first(file, job, jobs)
        counts = _run(file, job, _start(file, job, overwrite))
    if goal is not None and counts.kept < goal:
        note(f"The deals ran out: the pool has {counts.kept:,} of the {goal:,} asked for.")
    return counts


def _goal(count: int | None, quotas: Mapping[str, int] | None, *, has_list: bool) -> int | None:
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


def _regrade_first(path: Path, job: Job, jobs: int | None) -> None:
    audit = audit_whole(path)
    require_same_settings(path, audit.header, read_header(job.settings.header_record()))
    _require_no_more(path, audit.deals, job.goal)
    grade_afresh(path, audit, jobs=jobs, progress=job.progress, note=job.note)


def _require_no_more(path: Path, kept: int, goal: int | None) -> None:
    if goal is not None and kept > goal:
        held = counted(kept, "deal")
        raise PoolError(f"{path} already holds {held}, more than the {goal:,} asked for")


def _start(path: Path, job: Job, overwrite: bool) -> Start:
    header = read_header(job.settings.header_record())

    def existing() -> Start:
        start = find_start(path, header, job.source)
        _require_no_more(path, start.counts.kept, job.goal)
        return start

    if not overwrite:
        try:
            return existing()
        except PoolError as error:
            raise type(error)(f"{error}; write to another file, or use --overwrite") from None
    # An unfinished file is carried on even so: it may be what this very command left.
    if was_interrupted(path, header):
        with suppress(PoolError):
            if not (start := existing()).summary:
                return start
    return Start(header, header.stage)


def _run(path: Path, job: Job, start: Start) -> PoolSummary:
    stage, summary = job.settings.stage, start.summary
    if start.new_ids:
        job.note(f"Giving {counted(len(start.new_ids), 'deal')} in {path} the ids of the list.")
    elif summary and (
        summary.kept == job.goal
        or (summary.tried == job.source.size and not _has_room_for_more(start, stage))
    ):
        job.note(f"{path} is already complete.")
        return summary
    if start.counts.kept:
        job.note(f"Carrying on from the {counted(start.counts.kept, 'deal')} in {path}.")
        if changes := stage.changes_from(start.stage):
            job.note(f"The deals from here on record their new {join_words(list(changes))}.")
        if "difficulty_version" in changes:
            job.note("Their scores cannot be compared with the earlier ones until --regrade.")
    filling = Filling(job, start)
    with carrying_on(path, start) as writer:
        filling.fill(writer)
    return filling.counts


def _has_room_for_more(start: Start, stage: Stage) -> bool:
    """Whether deals that were turned away could now be kept. Regrading drops the quotas."""
    has_surplus = start.summary is not None and start.summary.surplus > 0
    return stage.quotas != start.stage.quotas or (has_surplus and stage.quotas is None)
