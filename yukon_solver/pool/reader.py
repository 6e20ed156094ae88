"""`Pool`: a finished pool file as a sequence of deals."""

import copy
import operator
import os
import random
import threading
import weakref
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from types import MappingProxyType
from typing import Literal, Self, overload

from yukon_solver.board import Board
from yukon_solver.cards import DECK_SIZE, code_to_deck, deck_to_code
from yukon_solver.errors import InputError, counted, quote
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.json_lines import Record
from yukon_solver.moves import Move
from yukon_solver.pool.audit import check_record, require_win
from yukon_solver.pool.files import (
    MAX_LINE_BYTES,
    READY_PREFIX,
    Line,
    at_line,
    first_line,
    locate,
    open_pool,
    read_errors,
    split_lines,
)
from yukon_solver.pool.records import (
    PoolDeal,
    PoolError,
    PoolSummary,
    read_deal,
    read_header,
    read_summary,
)
from yukon_solver.pool.repeats import DealIndex
from yukon_solver.pool.replay import judge
from yukon_solver.pool.settings import check_tier
from yukon_solver.seeds import to_seed


@dataclass(frozen=True, slots=True)
class Lookup:
    """The answer of `Pool.lookup`. "not checked" does not mean that the deal is lost."""

    status: Literal["checked", "not checked"]
    deal: PoolDeal | None = None

    @property
    def line(self) -> tuple[Move, ...]:
        """A line that wins the deal; empty if it is not checked."""
        return self.deal.line if self.deal else ()

    def __bool__(self) -> bool:
        return self.deal is not None

    def __str__(self) -> str:
        return self.status


class Pool(Sequence[PoolDeal]):
    """The deals of a finished pool file, read from disk as they are asked for.

    Opening it raises `PoolError` for a file that is unfinished, miscounted or of a newer format.
    Slices and `filter` give pools too.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = _IndexedFile(locate(path))
        self._rows: Sequence[int] = range(self._file.summary.kept)

    @classmethod
    def ready(cls, game: str = DEFAULT_GAME) -> Self:
        """The graded pool with short lines that comes with the package."""
        return cls(READY_PREFIX + get_game(game).name)

    @property
    def path(self) -> Path:
        return self._file.path

    @property
    def game(self) -> str:
        return self._file.header.game

    @property
    def dealer(self) -> str | None:
        """None if the deals came from a list."""
        return self._file.header.dealer

    @property
    def header(self) -> Record:
        """The file's first line: the settings that made it."""
        return MappingProxyType(self._file.header.fields)

    @property
    def summary(self) -> PoolSummary:
        """The counts of the whole file, also in a slice or a filtered pool."""
        return replace(self._file.summary)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[PoolDeal]:
        return map(self._file.deal, self._rows)

    @overload
    def __getitem__(self, index: int) -> PoolDeal: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> PoolDeal | Self:
        if isinstance(index, slice):
            return self._view(self._rows[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no deal {index} in a pool of {len(self):,}")
        return self._file.deal(self._rows[index])

    def __contains__(self, deal: object) -> bool:
        if isinstance(deal, PoolDeal):
            return self.lookup(deal.board).deal == deal
        return bool(self.lookup(deal))  # type: ignore[arg-type]

    def __repr__(self) -> str:
        return f"<Pool of {counted(len(self), f'{self.game} deal')} from {self.path}>"

    def filter(self, tier: str) -> Self:
        """The deals of one tier: "easy", "medium" or "hard"."""
        check_tier(tier)
        if self and self[0].tier is None:
            raise PoolError(f"{self.path} has no tiers, because it was made without grading")
        return self._view(array("Q", (r for r in self._rows if self._file.deal(r).tier == tier)))

    def sample(self, count: int, *, seed: int | str | None = None) -> list[PoolDeal]:
        """`count` different deals in random order. A `seed` makes the choice repeatable."""
        if not 0 <= operator.index(count) <= len(self):
            raise InputError(f"cannot sample {quote(count)} from {counted(len(self), 'deal')}")
        return [self[index] for index in random.Random(seed).sample(range(len(self)), count)]

    def lookup(self, deal: int | str | Board) -> Lookup:
        """Whether the pool holds a seed, a deal code or an opening position.

        "checked" comes with a line that this call has replayed under the plain rules.
        """
        row = self._find(deal)
        if row is None or row not in self._rows:
            return Lookup("not checked")
        return Lookup("checked", self._file.judged_deal(row))

    def _find(self, deal: int | str | Board) -> int | None:
        if isinstance(deal, Board):
            deck = bytes(chain(*deal.columns, deal.stock))
            is_opening = len(deck) == DECK_SIZE and Board.from_deck(deck, self.game) == deal
            return self._file.find_code(deck_to_code(deck)) if is_opening else None
        if isinstance(deal, str):
            deal = deal.strip()
            if not deal.isdecimal() or len(deal) >= DECK_SIZE:
                code_to_deck(deal)
                return self._file.find_code(deal)
            deal = int(deal)
        if self.dealer is None:
            raise PoolError(f"the deals of {self.path} have no seeds: look up a code or a board")
        return self._file.find_seed(to_seed(deal))

    def _view(self, rows: Sequence[int]) -> Self:
        view = copy.copy(self)
        view._rows = rows
        return view


class _IndexedFile:
    """An open pool file, and where in it each deal lies."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = open_pool(path)
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        self._stamp = self._current_stamp()
        self._offsets, self._line_numbers = array("Q"), array("Q")
        self._codes: DealIndex | None = None
        with read_errors(path):
            lines = split_lines(self._file)
            last = first_line(path, lines)
            with at_line(path, last.number):
                self.header = read_header(last.record())
            for last in lines:
                self._offsets.append(last.offset)
                self._line_numbers.append(last.number)
        with at_line(path, last.number):
            if last.text.lstrip().startswith(b"{") and b'"summary"' not in last.text:
                raise PoolError(
                    "the pool is unfinished or cut off, for it ends without a summary: "
                    "run the same pool command again to finish it"
                )
            self.summary = read_summary(last.record(), len(self._offsets) - 1)

    def __reduce__(self) -> tuple[type[Self], tuple[Path]]:
        return type(self), (self.path,)

    def deal(self, row: int) -> PoolDeal:
        number, offset = self._line_numbers[row], self._offsets[row]
        size = min(self._offsets[row + 1] - offset, MAX_LINE_BYTES + 1)
        with read_errors(self.path):
            if self._current_stamp() != self._stamp:
                raise PoolError(f"{self.path} has changed since it was opened: open it again")
            line = Line(number, offset, self._read(offset, size))
        with at_line(self.path, number):
            record = line.record()
            deal = read_deal(record, self.header)
            check_record(record, deal, self.header)
            require_win(deal)
        return deal

    def judged_deal(self, row: int) -> PoolDeal:
        deal = self.deal(row)
        if faults := judge(deal, self.header.dealer):
            with at_line(self.path, self._line_numbers[row]):
                raise PoolError(faults[0])
        return deal

    def find_seed(self, seed: int) -> int | None:
        rows = range(self.summary.kept)
        row = bisect_left(rows, seed, key=lambda row: self.deal(row).seed or 0)
        return row if row in rows and self.deal(row).seed == seed else None

    def find_code(self, code: str) -> int | None:
        if self._codes is None:
            codes = DealIndex()
            for row in range(self.summary.kept):
                codes.add(self.deal(row).code.encode())
            self._codes = codes
        return self._codes.find(code.encode())

    def _read(self, offset: int, size: int) -> bytes:
        if hasattr(os, "pread"):  # Forked processes share the file's position, so avoid it.
            return os.pread(self._file.fileno(), size, offset)
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def _current_stamp(self) -> tuple[int, int]:
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns
