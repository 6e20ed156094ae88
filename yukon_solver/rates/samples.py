"""The deals that a rate is about: a dealer's seeds, or the caller's own list."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from yukon_solver.cards import DECK_SIZE
from yukon_solver.dealers import get_dealer
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import DealList, read_deal_list
from yukon_solver.formats.words import Note
from yukon_solver.rates.blocks import Deals
from yukon_solver.seeds import Seeds

Chunker = Callable[[int, int], Iterator[Deals]]
"""Given `size` and `skip`: the deals after the first `skip`, `size` at a time."""


@dataclass(frozen=True, slots=True)
class Sample:
    """Enough to tell one set of deals from any other. A list has no dealer and no seeds."""

    game: str
    dealer: str | None
    seeds: str | None
    list_sha256: str | None
    deals: int


def seed_sample(seeds: Seeds, game: str, dealer: str) -> tuple[Sample, Chunker]:
    numbering = get_dealer(dealer, game)
    numbering.check_all(seeds)
    if not seeds.count:
        raise InputError("a rate needs at least one seed")
    return Sample(game, numbering.name, str(seeds), None, seeds.count), seeds.chunks


@contextmanager
def list_sample(
    deals: DealList, game: str, by_rows: bool, note: Note
) -> Iterator[tuple[Sample, Chunker]]:
    """Read the list once, into a scratch file: it may be a pipe, or too long for memory."""
    digest = hashlib.sha256()
    with tempfile.TemporaryFile() as scratch:
        for deck in read_deal_list(deals, game, by_rows, note):
            digest.update(deck)
            scratch.write(deck)
        count = scratch.tell() // DECK_SIZE
        if not count:
            raise InputError("a rate needs at least one deal")
        yield Sample(game, None, None, digest.hexdigest(), count), partial(_deck_chunks, scratch)


def _deck_chunks(scratch: BinaryIO, size: int, skip: int) -> Iterator[Deals]:
    scratch.seek(skip * DECK_SIZE)
    while data := scratch.read(size * DECK_SIZE):
        yield [data[start : start + DECK_SIZE] for start in range(0, len(data), DECK_SIZE)]
