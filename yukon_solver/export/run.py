"""`export_pool`: choosing the deals, their order and the writer."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TextIO

from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.export.database import write_database
from yukon_solver.export.order import daily_order
from yukon_solver.export.shards import write_shards
from yukon_solver.export.targets import new_file, new_shard_folder
from yukon_solver.export.text import write_csv, write_list
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.pool import Pool, PoolDeal
from yukon_solver.storage import to_path

EXPORT_FORMATS = ("seeds", "codes", "csv", "spreadsheet", "sqlite", "shards")

_LISTS = ("seeds", "codes")
_BY_ENDING = {".csv": "csv", ".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite"}
_DEALS_PER_REPORT = 1000


def export_pool(
    pool: Pool | str | os.PathLike[str],
    out: str | os.PathLike[str] | TextIO,
    *,
    format: str | None = None,
    lines: bool | None = None,
    tier: str | None = None,
    daily: bool = False,
    daily_key: str | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> int:
    """Write a pool's deals to `out` in another form, and return how many there were.

    `format` is "seeds", "codes", "csv", "spreadsheet", "sqlite" or "shards" (a folder); the ending
    of `out` implies CSV or SQLite. The first four also go to an open text file. `lines` says
    whether to include the winning lines, which by default only the two lists leave out. `daily`
    shuffles the deals in a repeatable order, and each `daily_key` gives another such order.
    """
    target = to_path(out) if isinstance(out, str | os.PathLike) else out
    if not isinstance(target, Path) and not hasattr(target, "write"):
        raise InputError(f"{quote(out)} is neither a file name nor an open text file")
    form = _choose_format(format, target)
    if not isinstance(pool, Pool):
        pool = Pool(pool)
    if form == "seeds" and pool.dealer is None:
        raise InputError(f"the deals of {pool.path} have no seeds: export their codes instead")
    if tier is not None:
        pool = pool.filter(tier)
    if lines is None:
        lines = form not in _LISTS
    deals: Iterable[PoolDeal] = pool
    if daily or daily_key is not None:
        deals = daily_order(pool, daily_key or "")
    if progress is not None:
        deals = _reported(deals, len(pool), progress)

    if not isinstance(target, Path):
        _write_text(deals, target, form, lines, note)
    elif form == "shards":
        with new_shard_folder(target, overwrite=overwrite) as folder:
            write_shards(deals, folder, game=pool.game, dealer=pool.dealer, lines=lines)
    else:
        with new_file(target, source=pool.path, overwrite=overwrite) as scratch:
            if form == "sqlite":
                write_database(deals, scratch, game=pool.game, dealer=pool.dealer, lines=lines)
            else:
                with scratch.open("w", encoding="utf-8", newline="") as file:
                    _write_text(deals, file, form, lines, note)
    return len(pool)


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


def _write_text(
    deals: Iterable[PoolDeal], file: TextIO, form: str, lines: bool, note: Note
) -> None:
    if form in _LISTS:
        write_list(deals, file, seeds=form == "seeds", lines=lines)
    else:
        write_csv(deals, file, lines=lines, spreadsheet=form == "spreadsheet", note=note)


def _reported(
    deals: Iterable[PoolDeal], total: int, progress: Callable[[int, int], object]
) -> Iterator[PoolDeal]:
    for done, deal in enumerate(deals):
        if done % _DEALS_PER_REPORT == 0:
            progress(done, total)
        yield deal
    progress(total, total)
