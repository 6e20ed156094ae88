"""The deals that a rate is about: a dealer's seeds, or the caller's own list."""

import hashlib
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import BinaryIO, cast

from yukon_solver.dealing.dealers import choose_seeds
from yukon_solver.dealing.seeds import Seeds
from yukon_solver.errors import InputError
from yukon_solver.model.listed import Listed, ListedBoard
from yukon_solver.rates.blocks import Deal, Deals, name_of

SomeSeeds = Seeds | Iterable[int] | str | int
Chunker = Callable[[int, int], Iterator[Deals]]
"""Given `size` and `skip`: the deals after the first `skip`, `size` at a time."""

_SAVED_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Sample:
    """Enough to tell one set of deals from any other. A list has no dealer and no seeds."""

    game: str
    dealer: str | None
    seeds: str | None
    list_sha256: str | None
    deals: int


def seed_sample(wanted: SomeSeeds, game: str, dealer: str) -> tuple[Sample, Chunker]:
    numbering, seeds = choose_seeds(wanted, dealer, game)
    if not seeds.count:
        raise InputError("a rate needs at least one seed")
    return Sample(game, numbering.name, str(seeds), None, seeds.count), seeds.chunks


@contextmanager
def list_sample(game: str, deals: Iterator[Listed]) -> Iterator[tuple[Sample, Chunker]]:
    """Read the list once, into a scratch file: it may be a pipe, or too long for memory."""
    digest, count = hashlib.sha256(), 0
    with tempfile.TemporaryFile() as scratch:
        while some := list(islice(deals, _SAVED_AT_ONCE)):
            digest.update(b"".join(map(_digested, some)))
            pickle.dump(some, scratch)
            count += len(some)
        if not count:
            raise InputError("a rate needs at least one deal")
        sample = Sample(game, None, None, digest.hexdigest(), count)
        yield sample, partial(chunker_of, partial(_saved_deals, scratch))


def split_sample(sample: Sample, chunks: Chunker, count: int) -> tuple[Sample, Sample]:
    """The first `count` deals, and the rest. The rest of a list keeps the whole list's digest."""
    head, rest = replace(sample, deals=count), replace(sample, deals=sample.deals - count)
    if sample.seeds is not None:
        first, later = Seeds.parse(sample.seeds).split(count)
        return replace(head, seeds=str(first)), replace(rest, seeds=str(later))
    digest = hashlib.sha256()
    for (deal,) in islice(chunks(1, 0), count):
        digest.update(_digested(cast(Listed, deal)))
    return replace(head, list_sha256=digest.hexdigest()), rest


def chunker_of(deals: Callable[[], Iterator[Deal]], size: int, skip: int) -> Iterator[Deals]:
    rest = islice(deals(), skip, None)
    while chunk := list(islice(rest, size)):
        yield chunk


def _digested(deal: Listed) -> bytes:
    """No card and no letter of a board is the byte 255."""
    return b"\xff%b\xff" % name_of(deal).encode() if isinstance(deal, ListedBoard) else deal.deck


def _saved_deals(scratch: BinaryIO) -> Iterator[Listed]:
    scratch.seek(0)
    with suppress(EOFError):
        while True:
            yield from pickle.load(scratch)
