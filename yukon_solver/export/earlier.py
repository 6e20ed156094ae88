"""Reading back the order and the days of an export, in any format, so as to extend it."""

import csv
import json
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from itertools import chain
from pathlib import Path

from yukon_solver.errors import InputError
from yukon_solver.export.periods import Calendar, Period
from yukon_solver.export.shards import MAX_SHARD_BYTES, VERSION, calendar_in, read_index
from yukon_solver.model.cards import DECK_SIZES
from yukon_solver.support.json_lines import Record, read_json
from yukon_solver.support.storage import read_errors
from yukon_solver.support.text_input import open_text

_SQLITE_MARK = b"SQLite format 3\0"
_MAX_ROW = 2 << 20  # A pool's line, and as much again for the steps.


class CalendarError(InputError):
    """An earlier export whose days cannot be kept."""


@dataclass(frozen=True, slots=True)
class Earlier:
    path: Path
    names: list[str]
    """The deals' codes in order, or their seeds if the export has no codes."""
    game: str | None
    calendar: Calendar | None
    wraps: bool
    """Whether its reader starts again after the last deal, as that of shards does."""

    @property
    def has_seeds(self) -> bool:
        return bool(self.names) and self.names[0].isdecimal()


def read_earlier(path: Path) -> Earlier:
    with read_errors(path, CalendarError):
        try:
            if path.is_dir():
                return _from_shards(path)
            with closing(_database_rows(path) if _is_database(path) else _text_rows(path)) as rows:
                return _from_rows(path, rows)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError, OverflowError, RecursionError, csv.Error):
            raise _not_an_export(path) from None


def _from_shards(folder: Path) -> Earlier:
    index = read_index(folder)
    if index is None or index["version"] != VERSION:
        raise _not_an_export(folder)
    names: list[str] = []
    for number, _ in enumerate(range(0, index["count"], index["shard_size"])):
        shard = read_json(folder / "deals" / f"{number}.json", MAX_SHARD_BYTES)
        names += (str(deal["code"]) for deal in shard)
    calendar = calendar_in(index)
    if len(names) != index["count"] or (calendar and calendar.periods[-1].size != len(names)):
        raise _not_an_export(folder)
    return Earlier(folder, names, index["game"], calendar, wraps=True)


def _from_rows(path: Path, rows: Iterable[Record]) -> Earlier:
    names: list[str] = []
    game, day_one, is_ramped = None, None, False
    for position, row in enumerate(rows):
        name = str(row["code"])
        if not (name.isdecimal() or len(name) in DECK_SIZES):
            raise _not_an_export(path)
        names.append(name)
        if int(row.get("position", position)) != position:
            raise CalendarError(f"the rows of {path} have been sorted or removed since its export")
        if "date" in row:
            day = date.fromisoformat(row["date"])
            day_one = day_one or day
            if (day - day_one).days != position:
                raise CalendarError(f"the dates of {path} come from shards: extend those instead")
        game, is_ramped = row.get("game"), "seventh" in row
    calendar = Calendar((Period(day_one, 0, len(names)),), is_ramped) if day_one else None
    return Earlier(path, names, game, calendar, wraps=False)


def _is_database(path: Path) -> bool:
    if not path.is_file():  # A look would take the start of a pipe away.
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK


def _text_rows(path: Path) -> Generator[Record, None, None]:
    with open_text(path) as file:
        rest = (line for _, line in file.lines(_MAX_ROW))
        first = next(rest, "")
        lines = chain([first], rest)
        if first.startswith("position,"):
            yield from csv.DictReader(lines)
        elif first.startswith("{"):
            yield from (dict(json.loads(line)) for line in lines if line.strip())
        else:
            yield from ({"code": cells[0]} for cells in csv.reader(lines, delimiter="\t") if cells)


def _database_rows(path: Path) -> Generator[Record, None, None]:
    import sqlite3

    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 2 * _MAX_ROW)
            database.row_factory = sqlite3.Row
            [(game,)] = database.execute("SELECT game FROM pool")
            for row in database.execute("SELECT * FROM deals ORDER BY position"):
                yield {**row, "game": game}
    except sqlite3.Error:
        raise _not_an_export(path) from None


def _not_an_export(path: Path) -> CalendarError:
    return CalendarError(f"{path} is not a whole export, as this yukon-solver writes them")
