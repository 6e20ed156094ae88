"""A journal: a JSON Lines file that starts with a header and grows by whole lines.

Pools and rate files are journals. Whenever a run dies, its file is a start of the finished one,
but for a last line that may be torn.
"""

import codecs
import json
import os
import re
import tempfile
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from yukon_solver.errors import InputError, quote
from yukon_solver.support import text_input
from yukon_solver.support.json_lines import Record, decode, encode
from yukon_solver.support.storage import StorageError, read_errors, replacing, write_errors

_BLOCK_BYTES = 1 << 16
_SYNC_SECONDS = 10  # The most work that a power cut can cost.
_ADVICE = "; once that is mended, the same command carries on"
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"(yukon-solver-[a-z]{1,20})"')
_RECORD_TYPES = (b'"header"', b'"deal"', b'"summary"')


class Line(NamedTuple):
    number: int
    offset: int
    """In the file's plain form, which is UTF-8 with line feeds."""
    text: bytes
    """With its line ending, if it has one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Journal:
    """One kind of journal, and how its files are read and added to."""

    format: str
    noun: str
    error: type[InputError]
    max_line_bytes: int
    is_closed_by_summary: bool
    """Whether nothing is ever added after a summary, so that what follows is no torn line."""
    loads: Callable[[str], Any] = json.loads
    """The parser for the lines after the header."""

    def open(self, path: Path) -> BinaryIO:
        with read_errors(path, self.error), path.open("rb") as file:
            return plain_form(file, self.max_line_bytes)

    def lines(self, path: Path, file: BinaryIO) -> Iterator[Line]:
        """Each line that is not blank. Raises unless the first could belong to such a file."""
        with read_errors(path, self.error):
            lines = _split(file, self.max_line_bytes)
            if first := next(lines, None):
                self._require_ours(path, first)
                yield first
                yield from lines

    def header(self, line: Line) -> Record:
        return decode(self._within_limit(line.text))

    def record(self, text: bytes) -> Record:
        return decode(self._within_limit(text), self.loads)

    def records(self, path: Path) -> Generator[tuple[Line, Record], None, None]:
        """The header and each record, short of a last line that was torn."""
        with self.open(path) as file:
            lines, is_over = self.lines(path, file), False
            for place, line in enumerate(lines):
                try:
                    record = self.record(line.text) if place else self.header(line)
                except InputError as error:
                    is_torn = not is_over and self._is_torn(line, is_header=not place)
                    if is_torn and not next(lines, None):
                        return
                    raise self.placed(error, path, line.number) from None
                is_over = self.is_closed_by_summary and record.get("type") == "summary"
                yield line, record

    def placed(self, error: InputError, path: Path, number: int) -> InputError:
        """A complaint about a line as this journal's error, with the place in front."""
        kind = type(error) if isinstance(error, self.error) else self.error
        return kind(f"{path}, line {number}: {error}")

    @contextmanager
    def at_line(self, path: Path, number: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.placed(error, path, number) from None

    @contextmanager
    def appending(self, path: Path, size: int) -> Iterator["Appender"]:
        """Add to the first `size` bytes of the plain form. The caller holds the file's lock."""
        with ExitStack() as stack:
            with write_errors(path, _ADVICE):
                if size:
                    _make_plain(path)
                file = stack.enter_context(path.open("ab+", buffering=0))
                if file.seek(0, os.SEEK_END) > size:
                    file.truncate(size)
                file.seek(max(size - 1, 0))
                if file.read(1) not in (b"", b"\n"):
                    file.write(b"\n")
            yield Appender(path, file, self.max_line_bytes)

    def _within_limit(self, text: bytes) -> bytes:
        if len(text) > self.max_line_bytes:
            raise self.error(f"the line is longer than the limit of {self.max_line_bytes:,} bytes")
        return text

    def _require_ours(self, path: Path, first: Line) -> None:
        text = first.text[:_BLOCK_BYTES].strip()
        named = _FORMAT_FIELD.search(text)
        if named and named[1].decode() != self.format:
            raise self.error(f"{path} is not a {self.noun} file: its format is {named[1].decode()}")
        if not (named or any(map(text.__contains__, _RECORD_TYPES)) or self._begins_header(text)):
            raise self.error(
                f"{path} is not a {self.noun} file: line {first.number} should be a {self.noun}'s "
                f"header, but is {quote(text[:200].decode(errors='replace'))}"
            )

    def _begins_header(self, text: bytes) -> bool:
        opening = encode({"type": "header", "format": self.format}).removesuffix(b"}\n")
        return bool(text) and opening.startswith(text[: len(opening)])

    def _is_torn(self, line: Line, *, is_header: bool) -> bool:
        """Whether an unreadable line looks cut short. A power cut may leave zero bytes."""
        text = line.text
        if len(text) > self.max_line_bytes or text.endswith((b"}\n", b"}\r\n")):
            return False
        return self._begins_header(text) if is_header else text.lstrip().startswith((b"{", b"\0"))


class Appender:
    def __init__(self, path: Path, file: BinaryIO, max_line_bytes: int) -> None:
        self._path, self._file, self._max_line_bytes = path, file, max_line_bytes
        self._pending = bytearray()
        self._synced = time.monotonic()

    def add(self, record: Record) -> None:
        """The record waits in memory for the next `flush`."""
        line = encode(record)
        if len(line) > self._max_line_bytes:
            raise StorageError(
                f"cannot write {self._path}: a line would be longer than the limit of "
                f"{self._max_line_bytes:,} bytes"
            )
        self._pending += line

    def flush(self, *, sync: bool = False) -> None:
        with write_errors(self._path, _ADVICE):
            while self._pending:
                del self._pending[: self._file.write(self._pending)]
            if sync or time.monotonic() - self._synced > _SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def finish(self, summary: Record) -> None:
        self.flush(sync=True)  # A summary must not reach the disk before what it sums up.
        self.add(summary)
        self.flush(sync=True)


def plain_form(file: BinaryIO, max_line_bytes: int) -> BinaryIO:
    """JSON text as seekable UTF-8 with line feeds: the same file, or else a temporary copy."""
    start = file.read(_BLOCK_BYTES)
    is_on_disk = isinstance(file, BufferedReader) and file.seekable()
    if is_on_disk and file.tell() == len(start) and _is_plain(start):
        same = os.fdopen(os.dup(file.fileno()), "rb")
        same.seek(0)
        return same
    with ExitStack() as on_error:
        copy: BinaryIO = on_error.enter_context(tempfile.TemporaryFile())
        line_bytes = 0
        for number, block in enumerate(filter(None, _plain_blocks(start, file))):
            copy.write(block)
            line_bytes = 0 if b"\n" in block else line_bytes + len(block)
            # A pipe may never end, and what has come is enough for the reader to name the fault.
            if line_bytes > max_line_bytes or not (number or b"{" in block or block.isspace()):
                break
        copy.seek(0)
        on_error.pop_all()
    return copy


def _is_plain(start: bytes) -> bool:
    return not (_utf16_of(start) or _has_only_returns(start))


def _utf16_of(start: bytes) -> str | None:
    """JSON begins with ASCII, so its own rule tells UTF-16 even without a mark."""
    encoding = json.detect_encoding(start)
    return encoding if encoding.startswith("utf-16") else None


def _has_only_returns(start: bytes) -> bool:
    return b"\r" in start[:-1] and b"\n" not in start


def _plain_blocks(start: bytes, rest: BinaryIO) -> Iterator[bytes]:
    blocks: Iterator[bytes] = chain([start], iter(partial(rest.read, _BLOCK_BYTES), b""))
    if encoding := _utf16_of(start):
        # What does not decode stays invalid, so that its line is refused.
        blocks = (
            text.encode(errors="surrogatepass") for text in text_input.decode(blocks, encoding)
        )
    return (block.replace(b"\r", b"\n") for block in blocks) if _has_only_returns(start) else blocks


def _split(file: BinaryIO, max_line_bytes: int) -> Iterator[Line]:
    """A line past the limit is cut short, and is the last."""
    file.seek(0)
    has_mark = file.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    offset = file.seek(len(codecs.BOM_UTF8) if has_mark else 0)
    for number, text in enumerate(iter(partial(file.readline, max_line_bytes + 1), b""), 1):
        if len(text) > max_line_bytes:
            yield Line(number, offset, text)
            return
        if not text.isspace():
            yield Line(number, offset, text)
        offset += len(text)


def _make_plain(path: Path) -> None:
    with path.open("rb") as file:
        if _is_plain(file.read(_BLOCK_BYTES)):
            return
    with replacing(path) as scratch, scratch.open("wb") as new, path.open("rb") as old:
        new.writelines(_plain_blocks(old.read(_BLOCK_BYTES), old))
