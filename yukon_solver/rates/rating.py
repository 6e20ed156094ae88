"""`rate` for one game, `compare_rates` for several, and the results that saved files hold."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from yukon_solver.errors import InputError, quote
from yukon_solver.formats.deal_lists import DealList
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import GAMES, Rules, get_game
from yukon_solver.rates.files import RateFileError, read_rate_file
from yukon_solver.rates.outputs import FileName, Outputs
from yukon_solver.rates.request import Entry, Request, saved_deals
from yukon_solver.rates.result import AnyRate, NoPeekRate, Rate
from yukon_solver.rates.samples import SomeSeeds
from yukon_solver.rates.settings import require_comparable
from yukon_solver.rates.table import Source
from yukon_solver.support.storage import read_errors, to_path, write_errors

if TYPE_CHECKING:
    from distributed import Client


@overload
def rate(
    seeds: SomeSeeds | None = ..., *, no_peek: Literal[False] = ..., **options: Any
) -> Rate: ...
@overload
def rate(
    seeds: SomeSeeds | None = ..., *, no_peek: Literal[True], **options: Any
) -> NoPeekRate: ...
def rate(  # type: ignore[misc]
    seeds: SomeSeeds | None = None,
    *,
    deals: DealList | None = None,
    by_rows: bool = False,
    encoding: str | None = None,
    game: str | Rules | None = None,
    dealer: str | None = None,
    no_peek: bool = False,
    certify: bool = False,
    max_nodes: int | None = None,
    max_seconds: float | None = None,
    max_memory_mb: int | None = None,
    jobs: int | None = None,
    out: FileName | None = None,
    retry: FileName | None = None,
    plot: FileName | None = None,
    table: FileName | None = None,
    deadlocks: bool = False,
    overwrite: bool = False,
    client: Client | str | None = None,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> AnyRate:
    """Solve `seeds`, or `deals` (a list's file name, or its deals), and count the verdicts.

    With `no_peek`, each deal is instead played once without sight of the hidden cards. With
    `certify`, a certificate of each loss is made and checked.

    `out` saves the run as it goes, and the same call carries on from there after a kill.
    `retry` names such a file: its unknown deals are tried at higher limits, and the result is
    added to it, or to a copy at `out`. `plot` draws the verdicts against effort. `table` gets a row
    for each deal, with the size of each loss's deadlock if `deadlocks` is set. Those two replace a
    file other than an earlier plot or table only with `overwrite`. With a Dask `client` or
    scheduler's address, the work is done on its cluster. `progress(done, total)` is called as it
    goes, and `note` with remarks for a person.
    """
    request = Request(
        seeds=seeds,
        deals=deals,
        by_rows=by_rows,
        encoding=encoding,
        dealer=dealer,
        no_peek=no_peek,
        certify=certify,
        max_nodes=max_nodes,
        max_seconds=max_seconds,
        max_memory_mb=max_memory_mb,
        jobs=jobs,
        plot=plot,
        table=table,
        deadlocks=deadlocks,
        overwrite=overwrite,
        client=client,
        progress=progress,
        note=note,
    )
    return request.run([Entry(game, _path(out), _path(retry))])[0]


def compare_rates(
    games: Iterable[str | Rules] | None = None,
    seeds: SomeSeeds | None = None,
    *,
    out: FileName | None = None,
    retry: FileName | None = None,
    **options: Any,
) -> list[AnyRate]:
    """The rates of several games on the same deals, with one `plot` and one `table` for them all.

    The options are those of `rate`, but `out` and `retry` are folders, with a rate file for each
    game. A retry that names no `games` takes all that its folder holds.
    """
    folder, earlier = _path(out), _path(retry)
    if games is None and earlier is not None:
        files = {_game_of(file): file for file in _files_in(earlier)}
    else:
        files = {game: (earlier or Path()) / _file_name(game) for game in _distinct(games)}
    request = Request(
        seeds=_reusable(seeds), deals=_reusable_list(options.pop("deals", None)), **options
    )
    entries = [
        Entry(game, folder and folder / file.name, earlier and file) for game, file in files.items()
    ]
    is_new = folder is not None and _make_folder(folder)
    try:
        return request.run(entries)
    finally:
        if folder and is_new:
            with suppress(OSError):
                folder.rmdir()  # Only if the request was refused, so that it is still empty.


def load_rate(
    path: FileName,
    *,
    plot: FileName | None = None,
    table: FileName | None = None,
    overwrite: bool = False,
) -> AnyRate:
    """The result in a saved file, its finished retries included. Nothing is solved."""
    files = [to_path(path)]
    return _load(files, Outputs(plot, table, own_files=files, overwrite=overwrite), ignore_note)[0]


def load_rates(
    paths: FileName | Iterable[FileName],
    *,
    plot: FileName | None = None,
    table: FileName | None = None,
    overwrite: bool = False,
    note: Note = ignore_note,
) -> list[AnyRate]:
    """The results for the same deals in several files, or in a folder of `compare_rates`."""
    if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable):
        paths = [paths]
    files: list[Path] = []
    for path in map(to_path, paths):
        files += _files_in(path) if path.is_dir() else [path]
    if not files:
        raise InputError("name at least one rate file")
    return _load(files, Outputs(plot, table, own_files=files, overwrite=overwrite), note)


def _load(files: Sequence[Path], outputs: Outputs, note: Note) -> list[AnyRate]:
    saved = list(map(read_rate_file, files))
    passes = [each.last_finished() for each in saved]
    require_comparable(saved)
    sources = [
        Source(each, sum(done.complete for done in each.passes) - 1, saved_deals(each))
        for each in (saved if outputs.table else ())
    ]
    rates = [done.rate() for done in passes]
    outputs.write(rates, sources, note)
    return rates


def _path(name: FileName | None) -> Path | None:
    return None if name is None else to_path(name)


def _distinct(games: Iterable[str | Rules] | None) -> list[str]:
    if isinstance(games, str) or not isinstance(games, Iterable):
        raise InputError(f"a comparison needs a list of games, not {quote(games)}")
    names = [get_game(game).name for game in games]
    if not names:
        raise InputError("a comparison needs at least one game")
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"the game {name} is named twice")
    return names


def _reusable(values: Any) -> Any:
    """Each game reads the deals anew."""
    return list(values) if isinstance(values, Iterator) else values


def _reusable_list(deals: Any) -> Any:
    is_name = isinstance(deals, str | os.PathLike)
    if is_name and (str(deals) == "-" or (to_path(deals).exists() and not Path(deals).is_file())):
        raise InputError("a comparison reads its list once for each game: save it to a file")
    return _reusable(deals)


def _make_folder(folder: Path) -> bool:
    """Whether it is new."""
    if folder.is_dir():
        return False
    if folder.exists():
        raise InputError(f"each game has its own rate file, so {folder} must be a folder")
    with write_errors(folder):
        folder.mkdir()
    return True


def _file_name(game: str) -> str:
    return f"{game.replace(':', '_')}.jsonl"  # Windows allows no colon.


def _game_of(file: Path) -> str | None:
    """The game whose file this is, by its name."""
    with suppress(InputError):
        game = get_game(file.stem.replace("_", ":")).name
        return game if _file_name(game) == file.name else None
    return None


def _files_in(folder: Path) -> list[Path]:
    with read_errors(folder, RateFileError):
        files = list(filter(_game_of, folder.iterdir()))
    if not files:
        raise RateFileError(f"{folder} holds no rate files with names like yukon.jsonl")
    return sorted(files, key=lambda file: (list(GAMES).index(file.stem.split("_")[0]), file.stem))
