"""Finding a pool file and splitting it into lines, in whatever form an editor has saved it."""

import codecs
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from yukon_solver.errors import quote
from yukon_solver.model.rules import get_game
from yukon_solver.pool.records import PoolError
from yukon_solver.support import storage
from yukon_solver.support.json_lines import Record, decode, line_errors

MAX_LINE_BYTES = 1 << 20
READY_PREFIX = "ready:"

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the checkout's pools/ inside the package.
_READY_FOLDERS = (_PACKAGE / "ready_pools", _PACKAGE.parent / "pools")
_SNIFF_BYTES = 4096
_OTHER_FORMAT = re.compile(rb'"format"\s*:\s*"(yukon-solver-(?!pool)[a-z]{1,20})"')

to_path = partial(storage.to_path, kind=PoolError)
read_errors = partial(storage.read_errors, kind=PoolError)
at_line = partial(line_errors, kind=PoolError)


class Line(NamedTuple):
    number: int
    offset: int
    text: bytes
    """With its line ending, if it has one."""

    def record(self) -> Record:
        if len(self.text) > MAX_LINE_BYTES:
            raise PoolError(f"the line is longer than the limit of {MAX_LINE_BYTES:,} bytes")
        return decode(self.text)


def locate(path: str | os.PathLike[str]) -> Path:
    """The file that `path` names. ``ready:yukon`` is the pool that comes with the package."""
    file = to_path(path)
    if not str(file).startswith(READY_PREFIX) or os.path.exists(file):
        return file
    game = get_game(str(file).removeprefix(READY_PREFIX)).name
    for folder in _READY_FOLDERS:
        if (ready := folder / f"{game}.jsonl").is_file():
            return ready
    raise PoolError(f"this installation has no ready pool for {game}")


def open_pool(path: Path) -> BinaryIO:
    """The pool as seekable UTF-8 with line feeds: the file itself, or else a temporary copy."""
    with read_errors(path), ExitStack() as sources:
        file: BinaryIO = sources.enter_context(path.open("rb"))
        if not file.seekable():
            pipe, file = file, sources.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, file)
            file.seek(0)
        encoding = _foreign_encoding(file.read(_SNIFF_BYTES))
        file.seek(0)
        if encoding is None:
            return os.fdopen(os.dup(file.fileno()), "rb")
        copy = sources.enter_context(tempfile.TemporaryFile())
        text = sources.enter_context(io.TextIOWrapper(file, encoding, errors="replace"))
        while block := text.read(MAX_LINE_BYTES):
            copy.write(block.encode())
        copy.flush()
        return os.fdopen(os.dup(copy.fileno()), "rb")


def _foreign_encoding(start: bytes) -> str | None:
    """The encoding of a file that cannot be split at its line feed bytes."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.startswith(b'{\0"\0'):
        return "utf-16-le"
    if start.startswith(b'\0{\0"'):
        return "utf-16-be"
    return "utf-8" if b"\r" in start and b"\n" not in start else None


def split_lines(file: BinaryIO) -> Iterator[Line]:
    """Each line that is not blank. One past the length limit is cut short, and is the last."""
    file.seek(0)
    has_mark = file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    offset = file.seek(len(codecs.BOM_UTF8) if has_mark else 0)
    for number, text in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        if not text.isspace():
            yield Line(number, offset, text)
        if len(text) > MAX_LINE_BYTES:
            return
        offset += len(text)


def first_line(path: Path, lines: Iterator[Line]) -> Line:
    """Take the line that should be the header. Raises unless it could belong to a pool."""
    line = next(lines, None)
    if line is None:
        raise PoolError(f"{path} is empty")
    text = line.text.strip()
    if other := _OTHER_FORMAT.search(text):
        raise PoolError(f"{path} is not a pool file: its format is {other[1].decode()}")
    marks = (b"yukon-solver-pool", b'"header"', b'"deal"', b'"summary"')
    if not any(mark in text for mark in marks) and not b'{"type":"header"'.startswith(text):
        raise PoolError(
            f"{path} is not a pool file: line {line.number} should be a pool's header, "
            f"but is {quote(text[:200].decode(errors='replace'))}"
        )
    return line
