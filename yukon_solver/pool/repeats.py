"""Finding equal deals among millions, in a few dozen bytes each."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import blake2b
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_DIGEST_BYTES = 16  # Two different deals share a digest with a chance of 1 in 2**128.


class DealIndex:
    """Deal codes or decks, numbered from 0 as they are added. Add them all, then ask."""

    def __init__(self) -> None:
        self._digests = bytearray()
        self._order: NDArray[np.intp] | None = None

    def add(self, deal: bytes) -> None:
        self._digests += _digest(deal)

    def find(self, deal: bytes) -> int | None:
        """The number of the first deal that equals this one."""
        digests, order = self._sorted()
        wanted = _digest(deal)
        place = digests.searchsorted(wanted, sorter=order)
        if place < len(order) and digests[order[place]] == wanted.rstrip(b"\0"):  # As NumPy does.
            return int(order[place])
        return None

    def repeats(self) -> Iterator[tuple[int, int]]:
        """Each deal that came before, with the number of its previous copy, in no set order."""
        digests, order = self._sorted()
        ranked = digests[order]
        for place in (ranked[1:] == ranked[:-1]).nonzero()[0]:
            yield int(order[place + 1]), int(order[place])

    def _sorted(self) -> tuple[NDArray[np.bytes_], NDArray[np.intp]]:
        import numpy as np

        digests = np.frombuffer(self._digests, f"S{_DIGEST_BYTES}")
        if self._order is None:
            self._order = digests.argsort(kind="stable")
        return digests, self._order


def _digest(deal: bytes) -> bytes:
    return blake2b(deal, digest_size=_DIGEST_BYTES).digest()
