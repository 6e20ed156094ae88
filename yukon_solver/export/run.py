"""`export_pool`: choosing the deals, their order and the writer."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from datetime import date
from pathlib import Path
from typing import TextIO

from yukon_solver.dealing.dealers import DEFAULT_DEALER
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.export.calendar import arrange
from yukon_solver.export.chosen import ChosenDeals
from yukon_solver.export.database import write_database
from yukon_solver.export.earlier import Earlier, read_earlier
from yukon_solver.export.rows import Columns
from yukon_solver.export.shards import read_index, write_shards
from yukon_solver.export.targets import new_file, new_shard_folder
from yukon_solver.export.text import write_csv, write_list
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import DEFAULT_GAME
from yukon_solver.pool import Pool, PoolDeal, PoolError
from yukon_solver.pool.settings import check_tier
from yukon_solver.support.storage import is_same_file, to_path
from yukon_solver.support.tables import as_utf8, write_json_lines

EXPORT_FORMATS = ("seeds", "codes", "csv", "spreadsheet", "jsonl", "sqlite", "shards")

_LISTS = ("seeds", "codes")
_BY_ENDING = {".csv": "csv", ".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite"}
_DEALS_PER_REPORT = 1000


def export_pool(
    pool: Pool | Iterable[PoolDeal] | str | os.PathLike[str],
    out: str | os.PathLike[str] | TextIO,
    *,
    format: str | None = None,
    lines: bool | None = None,
    steps: bool = False,
    ids: bool = False,
    tier: str | None = None,
    daily: bool = False,
    daily_key: str | None = None,
    day_one: date | str | None = None,
    ramp: bool | None = None,
    extend: str | os.PathLike[str] | None = None,
    published_until: date | str | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> int:
    """Write a pool's deals to `out` in another form, and return how many there were.

    `pool` may be any sequence of a pool's deals, which go out in that order.

    `format` is "seeds", "codes", "csv", "spreadsheet", "jsonl", "sqlite" or "shards" (a folder);
    the ending of `out` implies CSV or SQLite. The first five also go to an open text file. `lines`
    says whether to include the winning lines, which by default only the two lists leave out, as
    they do the ids without `ids`. `steps` adds each move's source, target and number of cards.

    `daily` shuffles the deals in a repeatable order, and each `daily_key` gives another such order.
    `day_one` is the date of the first deal. `extend` names an earlier export, perhaps `out` itself,
    whose deals keep their places, and whose days up to `published_until` keep their deals.
    `ramp` orders the days from an easy Monday to a hard Sunday; an extension keeps it by default.
    """
    target = to_path(out) if isinstance(out, str | os.PathLike) else out
    if not isinstance(target, Path) and not hasattr(target, "write"):
        raise InputError(f"{quote(out)} is neither a file name nor an open text file")
    form = _choose_format(format, target)
    chosen = _open_deals(pool)
    source = chosen.path if isinstance(chosen, Pool) else None
    if form == "seeds" and chosen.dealer is None:
        whose = f"the deals of {source}" if source else "these deals"
        raise InputError(f"{whose} have no seeds: export their codes instead, with any --ids")
    if form in _LISTS and (steps or ramp or day_one is not None):
        raise InputError(f"a list of {form} has no place for steps or dates: use csv or jsonl")
    if isinstance(target, Path) and extend is not None:
        overwrite = overwrite or is_same_file(target, to_path(extend))

    with _place(target, form, source, overwrite) as place:
        earlier = None if extend is None else read_earlier(to_path(extend))
        if tier is not None:
            chosen = _of_tier(chosen, tier, earlier)
        deals, calendar = arrange(
            chosen,
            daily=daily,
            daily_key=daily_key,
            day_one=day_one,
            ramp=ramp,
            earlier=earlier,
            published_until=published_until,
        )
        if progress is not None:
            deals = _reported(deals, len(chosen), progress)
        lines = form not in _LISTS if lines is None else bool(lines)
        columns = Columns(lines=lines, steps=bool(steps), calendar=calendar)
        if not isinstance(place, Path):
            _write_text(deals, place, form, columns, ids, note)
        elif form == "shards":
            if isinstance(target, Path) and extend is None:
                _note_moved_days(target, len(chosen), note)
            write_shards(
                deals,
                place,
                game=chosen.game,
                dealer=chosen.dealer,
                lines=lines,
                steps=columns.steps,
                calendar=calendar,
            )
        elif form == "sqlite":
            write_database(deals, place, columns, game=chosen.game, dealer=chosen.dealer)
        else:
            with place.open("w", encoding="utf-8", newline="") as file:
                _write_text(deals, file, form, columns, ids, note)
    if form in _LISTS:
        _note_unnamed(chosen, form, note)
    return len(chosen)


def _open_deals(pool: Pool | Iterable[PoolDeal] | str | os.PathLike[str]) -> Pool | ChosenDeals:
    if isinstance(pool, str | bytes | os.PathLike) or not isinstance(pool, Iterable):
        return Pool(pool)._let_go()
    return pool if isinstance(pool, Pool) else ChosenDeals(pool)


def _of_tier(pool: Pool | ChosenDeals, tier: str, earlier: Earlier | None) -> Pool | ChosenDeals:
    """An earlier export's deals stay, since regrading may have moved them to another tier."""
    check_tier(tier)
    kept = set(earlier.names if earlier else ())

    def is_wanted(deal: PoolDeal) -> bool:
        if deal.tier is None:
            raise PoolError("these deals have no tiers, because they were made without grading")
        return deal.tier == tier or deal.code in kept or str(deal.seed) in kept

    return pool._where(map(is_wanted, pool._unplayed()))


def _choose_format(name: str | None, target: Path | TextIO) -> str:
    choices = join_words(EXPORT_FORMATS, "or")
    if name is None:
        if isinstance(target, Path) and target.suffix.lower() in _BY_ENDING:
            return _BY_ENDING[target.suffix.lower()]
        raise InputError(f"choose a format with --format: {choices}")
    form = str(name).lower()
    if form not in EXPORT_FORMATS:
        raise InputError(f"{quote(name)} is not an export format: choose {choices}")
    if form in ("sqlite", "shards") and not isinstance(target, Path):
        raise InputError(f"the {form} format needs a place on disk: name one with --out")
    return form


def _place(
    target: Path | TextIO, form: str, source: Path | None, overwrite: bool
) -> AbstractContextManager[Path | TextIO]:
    """What to write to: a scratch file or folder that becomes `target`, or the open file."""
    if not isinstance(target, Path):
        return as_utf8(target)
    if form == "shards":
        return new_shard_folder(target, overwrite=overwrite)
    return new_file(target, source=source, overwrite=overwrite)


def _note_unnamed(pool: Pool | ChosenDeals, form: str, note: Note) -> None:
    flags = "" if pool.game == DEFAULT_GAME else f" --game {pool.game}"
    if form == "seeds" and pool.dealer != DEFAULT_DEALER:
        flags += f" --dealer {pool.dealer}"
    if flags:
        note(f"A plain list names no game or dealer: read it back with{flags}.")


def _note_moved_days(folder: Path, count: int, note: Note) -> None:
    if (index := read_index(folder)) and index.get("count") != count:
        note(f"The deal of each day changes with the count. --extend {folder} would keep them.")


def _write_text(
    deals: Iterable[PoolDeal], file: TextIO, form: str, columns: Columns, ids: bool, note: Note
) -> None:
    if form in _LISTS:
        write_list(deals, file, seeds=form == "seeds", lines=columns.lines, ids=ids, note=note)
    elif form == "jsonl":
        write_json_lines(file, columns.names, columns.rows(deals))
    else:
        write_csv(deals, file, columns, spreadsheet=form == "spreadsheet", note=note)


def _reported(
    deals: Iterable[PoolDeal], total: int, progress: Callable[[int, int], object]
) -> Iterator[PoolDeal]:
    for done, deal in enumerate(deals):
        if done % _DEALS_PER_REPORT == 0:
            progress(done, total)
        yield deal
    progress(total, total)
