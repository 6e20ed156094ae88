"""An open pool file, from which any deal can be read without the others."""

import os
import re
import threading
import weakref
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, Self

from yukon_solver.errors import InputError
from yukon_solver.pool.audit import check_record, require_win
from yukon_solver.pool.files import JOURNAL, first_line, open_located, read_errors
from yukon_solver.pool.records import (
    PoolDeal,
    PoolError,
    Stage,
    read_deal,
    read_header,
    read_stage,
    read_summary,
)
from yukon_solver.pool.repeats import DealIndex
from yukon_solver.pool.replay import judge

_ROWS_AT_ONCE = 64
_LONGEST = JOURNAL.max_line_bytes
_NO_ID = b"\xff"  # No text is spelled so.
_SUMMARY = re.compile(rb'"type"\s*:\s*"summary"')


class IndexedFile:
    """Deals are numbered in rows from 0."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_located(path)
        self._close_file = weakref.finalize(self, self._file.close)
        self._path_to_reopen: Path | None = None
        self._lock = threading.Lock()
        self._stamp = _stamp_of(self._file)
        self._offsets, self._line_numbers = array("Q"), array("Q")
        try:
            self._index_lines()
        except BaseException:
            self.close()
            raise

    def _index_lines(self) -> None:
        lines = JOURNAL.lines(self.path, self._file)
        last = first_line(self.path, lines)
        with JOURNAL.at_line(self.path, last.number):
            self.header = read_header(JOURNAL.header(last))
        for last in lines:
            self._offsets.append(last.offset)
            self._line_numbers.append(last.number)
        with JOURNAL.at_line(self.path, last.number):
            is_record = last.text.lstrip().startswith(b"{")
            if is_record and len(last.text) <= _LONGEST and not _SUMMARY.search(last.text):
                raise PoolError(
                    "the pool is unfinished or cut off, for it ends without a summary: "
                    "run the same pool command again to finish it"
                )
            record = JOURNAL.record(last.text)
            self.summary = read_summary(record, len(self._offsets) - 1)
            self.last_stage = read_stage(record, self.header)

    def close(self) -> None:
        self._path_to_reopen = None
        self._close_file()

    def let_go(self) -> None:
        """From now on, hold the file only for each read. A temporary copy is in nobody's way."""
        with suppress(OSError):
            if os.path.samestat(os.fstat(self._file.fileno()), self.path.stat()):
                self._close_file()
                self._path_to_reopen = self.path.absolute()

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def deals(self, rows: Sequence[int], *, replay: bool = True) -> Iterator[PoolDeal]:
        """Without `replay` they serve to choose and order deals, and must not be handed out."""
        header = self.header
        for row, text in self._texts(rows):
            try:  # `at_line` would add a tenth to the time.
                record = JOURNAL.record(text)
                stage = read_stage(record, header)
                deal = read_deal(record, header, stage)
                check_record(record, deal, header, stage)
                if replay:
                    require_win(deal)
            except InputError as error:
                raise JOURNAL.placed(error, self.path, self._line_numbers[row]) from None
            yield deal

    def deal(self, row: int, *, replay: bool = True) -> PoolDeal:
        return next(self.deals([row], replay=replay))

    def stages(self) -> Iterator[Stage]:
        for row, text in self._texts(range(self.summary.kept)):
            with JOURNAL.at_line(self.path, self._line_numbers[row]):
                stage = read_stage(JOURNAL.record(text), self.header)
            yield stage

    def judged_deal(self, row: int) -> PoolDeal:
        deal = self.deal(row)
        if faults := judge(deal, self.header.dealer):
            with JOURNAL.at_line(self.path, self._line_numbers[row]):
                raise PoolError(faults[0])
        return deal

    def find_seed(self, seed: int) -> int | None:
        rows = range(self.summary.kept)
        row = bisect_left(rows, seed, key=lambda row: self.deal(row, replay=False).seed or 0)
        return row if row in rows and self.deal(row, replay=False).seed == seed else None

    def find_code(self, code: str) -> int | None:
        return self._indexes[0].find(code.encode())

    def find_id(self, name: str) -> int | None:
        ids = self._indexes[1]
        return ids.find(name.encode(errors="surrogatepass")) if ids else None

    @property
    def has_ids(self) -> bool:
        return self.header.dealer is None and self._indexes[1] is not None

    @cached_property
    def _indexes(self) -> tuple[DealIndex, DealIndex | None]:
        """Of the codes, and of the ids if there are any."""
        codes, ids, has_ids = DealIndex(), DealIndex(), False
        for deal in self.deals(range(self.summary.kept), replay=False):
            codes.add(deal.code.encode())
            ids.add(_NO_ID if deal.id is None else deal.id.encode())
            has_ids = has_ids or deal.id is not None
        return codes, ids if has_ids else None

    def _texts(self, rows: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some, again = rows[start : start + _ROWS_AT_ONCE], self._path_to_reopen
            if self._file.closed and not again:
                raise PoolError(f"the pool of {self.path} is closed")
            with (
                read_errors(self.path),
                again.open("rb") if again else nullcontext(self._file) as file,
            ):
                texts = self._read_rows(file, some)
                has_changed = _stamp_of(file) != self._stamp
            if has_changed:
                raise PoolError(f"{self.path} has changed since it was opened: open it again")
            yield from zip(some, texts, strict=True)

    def _read_rows(self, file: BinaryIO, rows: Sequence[int]) -> list[bytes]:
        offsets, first, stop = self._offsets, rows[0], rows[-1] + 1
        base = offsets[first]
        if rows != range(first, stop) or offsets[stop] - base > _LONGEST:
            return [self._read(file, offsets[row], offsets[row + 1]) for row in rows]
        run = self._read(file, base, offsets[stop])
        return [
            run[start - base : end - base] for start, end in pairwise(offsets[first : stop + 1])
        ]

    def _read(self, file: BinaryIO, offset: int, end: int) -> bytes:
        size = min(end - offset, _LONGEST + 1)
        if hasattr(os, "pread"):  # Forked processes share the file's position, so avoid it.
            return os.pread(file.fileno(), size, offset)
        with self._lock:
            file.seek(offset)
            return file.read(size)


def _stamp_of(file: BinaryIO) -> tuple[int, int]:
    status = os.fstat(file.fileno())
    return status.st_size, status.st_mtime_ns
