"""`rate` for one game, `compare_rates` for several, and the results that saved files hold."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from yukon_solver.errors import InputError, quote
from yukon_solver.formats.deal_lists import DealList
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.rules import GAMES, Rules, get_game
from yukon_solver.rates.files import Measure, RateFileError, Source, read_rate_file
from yukon_solver.rates.merging import merged, save_merged
from yukon_solver.rates.outputs import FileName, Outputs
from yukon_solver.rates.pairs import rates_of
from yukon_solver.rates.request import Entry, Request
from yukon_solver.rates.result import AnyRate, NoPeekRate, Rate
from yukon_solver.rates.samples import SomeSeeds
from yukon_solver.rates.settings import require_comparable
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
    precision: float | None = None,
    first_seed: int | str | None = None,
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
    summary: FileName | None = None,
    deadlocks: bool = False,
    overwrite: bool = False,
    client: Client | str | None = None,
    progress: Callable[[int, int], object] | None = None,
    note: Note = ignore_note,
) -> AnyRate:
    """Solve `seeds`, or `deals` (a list's file name, or its deals), and count the verdicts.

    Or solve seeds from `first_seed` (1) until the interval's half-width is at most `precision`
    percentage points; `PrecisionError` says why that cannot be.

    With `no_peek`, each deal is instead played once without sight of the hidden cards. With
    `certify`, a certificate of each loss is made and checked.

    `out` saves the run as it goes, and the same call carries on from there after a kill. Deals that
    begin with a finished file's extend it. `retry` names such a file: its unknown deals are tried
    at higher limits, and the result is added to it, or to a copy at `out`. `plot` draws the
    verdicts against effort. `table` gets a row for each deal, with the size of each loss's deadlock
    if `deadlocks` is set, and `summary` one for the game. Those three replace a file of another
    kind only with `overwrite`. With a Dask `client` or scheduler's address, the work is done on its
    cluster. `progress(done, total)` is called as it goes, and `note` with remarks for a person.
    """
    request = Request(
        seeds=seeds,
        deals=deals,
        precision=precision,
        first_seed=first_seed,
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
        summary=summary,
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
    """The rates of several games on the same deals, each with its `difference` from the first.

    The options are those of `rate`, but `out` and `retry` are folders, with a rate file for each
    game, and `precision` is that of the differences. A retry that names no `games` takes all that
    its folder holds.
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
    with _folder_for_files(folder):
        return request.run(entries)


def load_rate(
    path: FileName,
    *,
    plot: FileName | None = None,
    table: FileName | None = None,
    summary: FileName | None = None,
    overwrite: bool = False,
) -> AnyRate:
    """The result in a saved file, its finished retries included. Nothing is solved."""
    file = to_path(path)
    outputs = Outputs(plot, table, summary, own_files=[file], overwrite=overwrite)
    return _report(_measures_in([file]), outputs, ignore_note)[0]


def load_rates(
    paths: FileName | Iterable[FileName],
    *,
    merge: bool = False,
    out: FileName | None = None,
    plot: FileName | None = None,
    table: FileName | None = None,
    summary: FileName | None = None,
    overwrite: bool = False,
    note: Note = ignore_note,
) -> list[AnyRate]:
    """The comparison of the same deals in several files, or in a folder of `compare_rates`.

    With `merge`, the sum of files of one game on different seeds, or of such folders game by game.
    `out` saves that sum, as a file or a folder.
    """
    if isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable):
        paths = [paths]
    named, target = list(map(to_path, paths)), _path(out)
    if not named:
        raise InputError("name at least one rate file")
    if target and not merge:
        raise InputError("--show only reads: --out saves its result only with --merge")
    runs = [_files_in(path) if path.is_dir() else [path] for path in named]
    files = [file for run in runs for file in run]
    outputs = Outputs(plot, table, summary, own_files=[*files, target], overwrite=overwrite)
    if not merge:
        return _report(_measures_in(files), outputs, note)

    if len(set(map(len, runs))) > 1:
        raise RateFileError(
            "--merge adds up files of one game, or folders that hold the same games"
        )
    games = zip(*map(_measures_in, runs), strict=True)
    sums = [merged([part.sources[0] for part in parts]) for parts in games]
    if target and len(sums) == 1:
        save_merged(sums[0], target)
    elif target:
        with _folder_for_files(target):
            for each in sums:
                save_merged(each, target / _file_name(each.done.sample.game))
    return _report(sums, outputs, note)


def _measures_in(files: list[Path]) -> list[Measure]:
    saved = list(map(read_rate_file, files))
    measures = [
        Measure(each.last_finished(), [Source(each, each.last_index, None)]) for each in saved
    ]
    require_comparable(saved)
    return measures


def _report(measures: list[Measure], outputs: Outputs, note: Note) -> list[AnyRate]:
    rates = rates_of(measures, note)
    outputs.write(rates, measures, note)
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


@contextmanager
def _folder_for_files(folder: Path | None) -> Iterator[None]:
    """Make any `folder`, but leave no new one empty if the request is refused."""
    if folder is None or folder.is_dir():
        yield
        return
    if folder.exists():
        raise InputError(f"each game has its own rate file, so {folder} must be a folder")
    with write_errors(folder):
        folder.mkdir()
    try:
        yield
    finally:
        with suppress(OSError):
            folder.rmdir()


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
