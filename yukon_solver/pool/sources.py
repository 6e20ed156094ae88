"""The deals that a pool tries, numbered from 0: a dealer's seeds, or the owner's own list."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Protocol

from yukon_solver.errors import InputError, quote
from yukon_solver.formats.deal_lists import ListedDeal
from yukon_solver.formats.words import Note
from yukon_solver.pool.repeats import DealIndex

Deals = Sequence[int] | Sequence[bytes]

_LONGEST_ID = 50_000  # However it is escaped, its record stays within the limit on a line.


class Source(Protocol):
    size: int

    def take(self, positions: Sequence[int]) -> Deals:
        """The deals at these positions, as seeds or decks."""

    def id_at(self, position: int) -> str | None:
        """The owner's name for a deal."""

    def is_duplicate(self, position: int) -> bool:
        """Whether the same deal stands at an earlier position."""

    def checksum(self, stop: int) -> int:
        """A CRC of the deals before `stop`, where the header's settings do not fix them."""


class SeedRange:
    def __init__(self, first: int, last: int) -> None:
        self.size = last - first + 1
        self._first = first

    def take(self, positions: Sequence[int]) -> Deals:
        return [self._first + position for position in positions]

    def id_at(self, position: int) -> str | None:
        return None

    def is_duplicate(self, position: int) -> bool:
        return False

    def checksum(self, stop: int) -> int:
        return 0


class DeckList:
    """Read whole at the start, so that a bad line stops the run before any file is touched."""

    def __init__(self, deals: Iterable[ListedDeal], note: Note) -> None:
        self._decks = bytearray()
        self._ids: list[str | None] = []
        self._index = DealIndex()
        for deal in deals:
            if deal.id and len(deal.id) > _LONGEST_ID:
                raise InputError(f"the id {quote(deal.id)} has over {_LONGEST_ID:,} characters")
            self._decks += deal.deck
            self._ids.append(deal.id)
            self._index.add(deal.deck)
        self.size = len(self._ids)
        if not self.size:
            raise InputError("the list of deals is empty")
        self._deck_size = len(self._decks) // self.size
        self._duplicates = {later for later, _ in self._index.repeats()}
        self._summed, self._crc = 0, 0
        self._note_shared_id(note)

    def take(self, positions: Sequence[int]) -> Deals:
        return [bytes(self._span(at, at + 1)) for at in positions]

    def id_at(self, position: int) -> str | None:
        return self._ids[position]

    def is_duplicate(self, position: int) -> bool:
        return position in self._duplicates

    def checksum(self, stop: int) -> int:
        if stop < self._summed:
            self._summed, self._crc = 0, 0
        self._summed, self._crc = stop, zlib.crc32(self._span(self._summed, stop), self._crc)
        return self._crc

    def find(self, deck: bytes, likely: int) -> int | None:
        """The position of a deck, which is quick if it is the `likely` one."""
        return likely if self._span(likely, likely + 1) == deck else self._index.find(deck)

    def _note_shared_id(self, note: Note) -> None:
        seen: set[str] = set()
        for position, name in enumerate(self._ids):
            if name is None or position in self._duplicates:
                continue
            if name in seen:
                note(f"The id {quote(name)} names more than one deal: a lookup finds the first.")
                return
            seen.add(name)

    def _span(self, start: int, stop: int) -> memoryview:
        return memoryview(self._decks)[start * self._deck_size : stop * self._deck_size]
