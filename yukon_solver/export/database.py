"""A pool as an SQLite database."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from yukon_solver.export.rows import Columns
from yukon_solver.pool import PoolDeal
from yukon_solver.support.json_lines import JsonText

FORMAT = "yukon-solver-sqlite"
VERSION = 1

_TYPES = {
    "position": "INTEGER PRIMARY KEY",
    "seed": "TEXT",
    "code": "TEXT NOT NULL",
    "moves": "INTEGER NOT NULL",
    "difficulty": "REAL",
    "tier": "TEXT",
    "line": "TEXT NOT NULL",
    "steps": "TEXT NOT NULL",
    "date": "TEXT NOT NULL",
    "seventh": "INTEGER NOT NULL",
    "id": "TEXT",
    "game": "TEXT NOT NULL",
}
_INDEXED = ("seed", "code", "tier", "date", "id")


def write_database(
    deals: Iterable[PoolDeal], path: Path, columns: Columns, *, game: str, dealer: str | None
) -> None:
    """Fill the empty scratch file `path`. SQLite's failures, such as a full disk, are OSErrors."""
    import sqlite3  # Some builds of Python lack it, and nothing else needs it.

    names = columns.names
    rows = columns.rows(deals)
    if columns.steps:
        rows = ([cell.text if isinstance(cell, JsonText) else cell for cell in row] for row in rows)
    types = ", ".join(f"{name} {_TYPES[name]}" for name in names)
    try:
        with closing(sqlite3.connect(path)) as database, database:
            # The caller discards the file after a failure, so there is nothing to roll back.
            database.execute("PRAGMA journal_mode = OFF")
            database.execute(f"CREATE TABLE deals ({types})")
            database.execute(
                "CREATE TABLE pool (format TEXT, version INTEGER, game TEXT, dealer TEXT)"
            )
            database.execute(
                "INSERT INTO pool VALUES (?, ?, ?, ?)", (FORMAT, VERSION, game, dealer)
            )
            database.executemany(f"INSERT INTO deals VALUES ({', '.join('?' * len(names))})", rows)
            for name in filter(names.__contains__, _INDEXED):
                only = " WHERE id IS NOT NULL" if name == "id" else ""  # Most pools have none.
                database.execute(f"CREATE INDEX deals_by_{name} ON deals ({name}){only}")
    except sqlite3.OperationalError as error:
        raise OSError(str(error)) from error
