"""The deals that a pool tries, numbered from 0: a dealer's seeds, or the owner's own list."""

import zlib
from collections.abc import Sequence
from typing import Protocol

from yukon_solver.cards import DECK_SIZE
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import DealList, read_deal_list
from yukon_solver.formats.words import Note
from yukon_solver.pool.repeats import DealIndex

Deals = Sequence[int] | Sequence[bytes]


class Source(Protocol):
    size: int

    def take(self, start: int, stop: int) -> Deals:
        """The deals from position `start` up to `stop`, as seeds or decks."""

    def is_duplicate(self, position: int) -> bool:
        """Whether the same deal stands at an earlier position."""

    def checksum(self, stop: int) -> int:
        """A CRC of the deals before `stop`, where the header's settings do not fix them."""


class SeedRange:
    def __init__(self, first: int, last: int) -> None:
        self.size = last - first + 1
        self._seeds = range(first, last + 1)

    def take(self, start: int, stop: int) -> Deals:
        return self._seeds[start:stop]

    def is_duplicate(self, position: int) -> bool:
        return False

    def checksum(self, stop: int) -> int:
        return 0


class DeckList:
    """Read whole at the start, so that a bad line stops the run before any file is touched."""

    def __init__(self, deals: DealList, game: str, by_rows: bool, note: Note) -> None:
        self._decks = bytearray()
        index = DealIndex()
        for deck in read_deal_list(deals, game, by_rows, note):
            self._decks += deck
            index.add(deck)
        self.size = len(self._decks) // DECK_SIZE
        if not self.size:
            raise InputError("the list of deals is empty")
        self._duplicates = {later for later, _ in index.repeats()}
        self._summed, self._crc = 0, 0

    def take(self, start: int, stop: int) -> Deals:
        return [bytes(self._span(at, at + 1)) for at in range(start, min(stop, self.size))]

    def is_duplicate(self, position: int) -> bool:
        return position in self._duplicates

    def checksum(self, stop: int) -> int:
        if stop < self._summed:
            self._summed, self._crc = 0, 0
        self._summed, self._crc = stop, zlib.crc32(self._span(self._summed, stop), self._crc)
        return self._crc

    def _span(self, start: int, stop: int) -> memoryview:
        return memoryview(self._decks)[start * DECK_SIZE : stop * DECK_SIZE]
