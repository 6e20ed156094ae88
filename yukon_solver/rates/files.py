"""Reading a rate file, and adding to it. A file only ever grows, a whole line at a time."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from yukon_solver.errors import InputError, quote
from yukon_solver.rates import records
from yukon_solver.rates.blocks import Block, Deal
from yukon_solver.rates.result import Pass
from yukon_solver.support.json_lines import Record, decode, encode, line_errors, whole_number
from yukon_solver.support.storage import read_errors, replacing, write_errors

_HEADER_START = encode({"type": "header", "format": records.FORMAT}).removesuffix(b"}\n")
_PIECE_BYTES = 1 << 16


class RateFileError(InputError):
    """A rate file that cannot be read, or cannot be carried on."""


@dataclass(slots=True)
class SavedRate:
    """What a file holds, short of a last line that a kill has cut off."""

    path: Path
    passes: list[Pass] = field(default_factory=list)
    size: int = 0
    """Bytes up to the end of the last whole line."""
    finished_size: int = 0
    """Bytes up to the end of the last summary."""
    figures: set[str] = field(default_factory=set)
    """The columns of a table that any block holds."""

    def last_finished(self) -> Pass:
        for candidate in reversed(self.passes):
            if candidate.complete:
                return candidate
        if not self.passes:
            raise RateFileError(f"{self.path} holds no rate")
        first = self.passes[0]
        raise RateFileError(
            f"{self.path} is unfinished, at {first.tried:,} of {first.deals:,} deals: "
            "run the same rate command again to finish it"
        )

    def blocks(self, index: int) -> Iterator[Block]:
        """Those of pass `index`, read from the file again."""
        return (block for _, block in self._numbered_blocks(index))

    def unknown_deals(self, index: int) -> Iterator[Deal]:
        for number, block in self._numbered_blocks(index):
            with line_errors(self.path, number, RateFileError):
                deals = list(records.read_deals(block.unknown, self.passes[index].sample))
            yield from deals

    def _numbered_blocks(self, index: int) -> Iterator[tuple[int, Block]]:
        summaries = 0
        for number, _, record in _read_lines(self.path):
            summaries += record["type"] == "summary"
            if summaries > index:
                return
            if summaries == index and record["type"] == "block":
                yield number, records.read_block(record, self.passes[index].method)

    def take(self, record: Record) -> None:
        """Account for the next line."""
        if not self.passes:
            self.passes.append(records.read_header(record))
            return
        kind, current = record.get("type"), self.passes[-1]
        if kind == "retry" and current.complete and not current.method.no_peek:
            self.passes.append(records.read_retry(record, current))
        elif kind == "block" and not current.complete:
            current.add(block := records.read_block(record, current.method))
            self.figures.update(block.figures)
            if "search_version" in record:
                current.search_version = whole_number(record, "search_version")
            if current.tried > current.deals:
                raise InputError(f"the blocks hold more than {current.deals:,} deals")
        elif kind == "summary" and not current.complete:
            records.check_summary(record, current)
            current.complete = True
        else:
            raise InputError(f"a line of type {quote(kind)} cannot stand here")


def read_rate_file(path: Path) -> SavedRate:
    saved = SavedRate(path)
    for number, end, record in _read_lines(path):
        with line_errors(path, number, RateFileError):
            saved.take(record)
        saved.size = end
        if saved.passes[-1].complete:
            saved.finished_size = end
    return saved


@contextmanager
def appending(saved: SavedRate) -> Iterator[Callable[[Record], None]]:
    """Yield a function that adds a line. The caller holds the file's `single_writer` lock."""
    advice = "; the same command carries on from what is saved"

    def write(data: bytes) -> None:
        with write_errors(saved.path, advice):
            while data:
                data = data[file.write(data) :]

    with write_errors(saved.path):
        file = saved.path.open("ab+", buffering=0)
    with file:
        if file.seek(0, os.SEEK_END) > saved.size:
            file.truncate(saved.size)
        if saved.size:
            file.seek(saved.size - 1)
            if file.read(1) != b"\n":
                write(b"\n")
        yield lambda record: write(encode(record))
        with write_errors(saved.path, advice):
            os.fsync(file.fileno())


def branch(source: SavedRate, target: Path) -> None:
    """Have `target` start with the finished passes of `source`, if it does not already."""
    if not target.exists() or not target.stat().st_size:
        with replacing(target) as scratch, scratch.open("wb") as copy:
            copy.writelines(_finished_pieces(source))
        return
    with _reading(target) as file:
        if any(file.read(len(piece)) != piece for piece in _finished_pieces(source)):
            raise RateFileError(
                f"{target} exists and is not a retry of {source.path}: choose another --out"
            )


def _finished_pieces(saved: SavedRate) -> Iterator[bytes]:
    with _reading(saved.path) as file:
        while piece := file.read(min(_PIECE_BYTES, saved.finished_size - file.tell())):
            yield piece


def _read_lines(path: Path) -> Iterator[tuple[int, int, Record]]:
    """Each whole line's number, the offset of its end, and its record."""
    with _reading(path) as file:
        start = file.read(_PIECE_BYTES)
        # A kill may have cut the header short; any other file must not be taken for ours.
        if f'"{records.FORMAT}"'.encode() not in start and not _HEADER_START.startswith(start):
            raise RateFileError(f"{path} is not a rate file, as rate --out writes them")
        end = file.seek(len(codecs.BOM_UTF8) if start.startswith(codecs.BOM_UTF8) else 0)
        for number, line in enumerate(file, 1):
            end += len(line)
            if line.isspace():
                continue
            try:
                with line_errors(path, number, RateFileError):
                    record = decode(line)
            except RateFileError:
                is_ours = number > 1 or _HEADER_START.startswith(line[: len(_HEADER_START)])
                if is_ours and not line.endswith(b"\n"):
                    return
                raise
            yield number, end, record


@contextmanager
def _reading(path: Path) -> Iterator[BinaryIO]:
    with read_errors(path, RateFileError):
        if path.exists() and not path.is_file():
            raise RateFileError(f"cannot read {path}: it is not a regular file")
        file = path.open("rb")
    with file:
        yield file
