"""An open pool file, from which any deal can be read without the others."""

import os
import re
import threading
import weakref
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Self

from yukon_solver.pool.audit import check_record, require_win
from yukon_solver.pool.files import (
    MAX_LINE_BYTES,
    Line,
    at_line,
    first_line,
    open_pool,
    read_errors,
    split_lines,
)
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
from yukon_solver.pool.shortcut import Shortcut
from yukon_solver.support.json_lines import Record

_ROWS_AT_ONCE = 64
_NO_ID = b"\xff"  # No text is spelled so.
_SUMMARY = re.compile(rb'"type"\s*:\s*"summary"')


class IndexedFile:
    """Deals are numbered in rows from 0."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_pool(path)
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._stamp = self._current_stamp()
        self._offsets, self._line_numbers = array("Q"), array("Q")
        with read_errors(path):
            lines = split_lines(self._file)
            last = first_line(path, lines)
            with at_line(path, last.number):
                self.header = read_header(last.record())
            for last in lines:
                self._offsets.append(last.offset)
                self._line_numbers.append(last.number)
        with at_line(path, last.number):
            if last.text.lstrip().startswith(b"{") and not _SUMMARY.search(last.text):
                raise PoolError(
                    "the pool is unfinished or cut off, for it ends without a summary: "
                    "run the same pool command again to finish it"
                )
            self.summary = read_summary(last.record(), len(self._offsets) - 1)
        self._shortcut = Shortcut(self.header)

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def deals(self, rows: Sequence[int], *, replay: bool = True) -> Iterator[PoolDeal]:
        """Without `replay` they serve to choose and order deals, and must not be handed out."""
        shortcut = self._shortcut.deal
        for row, text in self._texts(rows):
            yield shortcut(text, replay) or self._read_in_full(row, text, replay)

    def deal(self, row: int, *, replay: bool = True) -> PoolDeal:
        return next(self.deals([row], replay=replay))

    def stages(self) -> Iterator[Stage]:
        for row, text in self._texts(range(self.summary.kept)):
            with at_line(self.path, self._line_numbers[row]):
                stage = read_stage(self._record(row, text), self.header)
            yield stage

    def judged_deal(self, row: int) -> PoolDeal:
        deal = self.deal(row)
        if faults := judge(deal, self.header.dealer):
            with at_line(self.path, self._line_numbers[row]):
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

    def _read_in_full(self, row: int, text: bytes, replay: bool) -> PoolDeal:
        with at_line(self.path, self._line_numbers[row]):
            record = self._record(row, text)
            deal = read_deal(record, self.header)
            check_record(record, deal, self.header)
            if replay:
                require_win(deal)
        return deal

    def _record(self, row: int, text: bytes) -> Record:
        return Line(self._line_numbers[row], self._offsets[row], text).record()

    def _texts(self, rows: Sequence[int]) -> Iterator[tuple[int, bytes]]:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            with read_errors(self.path):
                texts = self._read_rows(some)
                has_changed = self._current_stamp() != self._stamp
            if has_changed:
                raise PoolError(f"{self.path} has changed since it was opened: open it again")
            yield from zip(some, texts, strict=True)

    def _read_rows(self, rows: Sequence[int]) -> list[bytes]:
        offsets, first, stop = self._offsets, rows[0], rows[-1] + 1
        base = offsets[first]
        if rows != range(first, stop) or offsets[stop] - base > MAX_LINE_BYTES:
            return [self._read(offsets[row], offsets[row + 1]) for row in rows]
        run = self._read(base, offsets[stop])
        return [
            run[start - base : end - base] for start, end in pairwise(offsets[first : stop + 1])
        ]

    def _read(self, offset: int, end: int) -> bytes:
        size = min(end - offset, MAX_LINE_BYTES + 1)
        if hasattr(os, "pread"):  # Forked processes share the file's position, so avoid it.
            return os.pread(self._file.fileno(), size, offset)
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def _current_stamp(self) -> tuple[int, int]:
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns
