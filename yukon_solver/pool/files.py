"""Finding a pool file, and reading it as a journal."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

import msgspec

from yukon_solver.model.rules import get_game
from yukon_solver.pool.records import FORMAT, PoolError
from yukon_solver.support import storage
from yukon_solver.support.journal import Journal, Line, plain_form

# msgspec parses a deal in a fraction of the time of `json`, which is over a quarter of a read.
JOURNAL = Journal(
    format=FORMAT,
    noun="pool",
    error=PoolError,
    max_line_bytes=1 << 20,
    is_closed_by_summary=True,
    loads=msgspec.json.Decoder().decode,
)
READY_PREFIX = "ready:"
STANDARD_INPUT = Path("standard input")

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the checkout's pools/ inside the package.
_READY_FOLDERS = (_PACKAGE / "ready_pools", _PACKAGE.parent / "pools")

to_path = partial(storage.to_path, kind=PoolError)
read_errors = partial(storage.read_errors, kind=PoolError)


def locate(path: str | os.PathLike[str]) -> Path:
    """The file that `path` names. ``ready:yukon`` is the pool that comes with the package."""
    file = to_path(path)
    if str(file) == "-":
        return STANDARD_INPUT
    if not str(file).startswith(READY_PREFIX) or os.path.exists(file):
        return file
    game = get_game(str(file).removeprefix(READY_PREFIX)).name
    for folder in _READY_FOLDERS:
        if (ready := folder / f"{game}.jsonl").is_file():
            return ready
    raise PoolError(f"this installation has no ready pool for {game}")


def open_located(path: Path, max_line_bytes: int = JOURNAL.max_line_bytes) -> BinaryIO:
    """The plain form of what `locate` found."""
    with read_errors(path):
        if path is not STANDARD_INPUT:
            with path.open("rb") as file:
                return plain_form(file, max_line_bytes)
        if sys.stdin is None:
            raise PoolError("cannot read standard input: it is closed")
        return plain_form(sys.stdin.buffer, max_line_bytes)


def first_line(path: Path, lines: Iterator[Line]) -> Line:
    if line := next(lines, None):
        return line
    raise PoolError(f"{path} is empty")
