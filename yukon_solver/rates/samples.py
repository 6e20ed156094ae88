"""The deals that a rate is about: a dealer's seeds, or the caller's own list."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import BinaryIO, cast

from yukon_solver.dealing.dealers import choose_seeds
from yukon_solver.dealing.seeds import Seeds
from yukon_solver.errors import InputError
from yukon_solver.formats.deal_lists import ListedDeal
from yukon_solver.model.rules import get_game
from yukon_solver.rates.blocks import Deal, Deals
from yukon_solver.support.json_lines import to_json

SomeSeeds = Seeds | Iterable[int] | str | int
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


def seed_sample(wanted: SomeSeeds, game: str, dealer: str) -> tuple[Sample, Chunker]:
    numbering, seeds = choose_seeds(wanted, dealer, game)
    if not seeds.count:
        raise InputError("a rate needs at least one seed")
    return Sample(game, numbering.name, str(seeds), None, seeds.count), seeds.chunks


@contextmanager
def list_sample(game: str, deals: Iterable[ListedDeal]) -> Iterator[tuple[Sample, Chunker]]:
    """Read the list once, into a scratch file: it may be a pipe, or too long for memory."""
    digest, count = hashlib.sha256(), 0
    with tempfile.TemporaryFile() as scratch:
        for deal in deals:
            digest.update(deal.deck)
            scratch.write(deal.deck + (to_json(deal.id).encode() if deal.id else b"") + b"\n")
            count += 1
        if not count:
            raise InputError("a rate needs at least one deal")
        sample = Sample(game, None, None, digest.hexdigest(), count)
        yield sample, partial(chunker_of, partial(_saved_deals, scratch, game))


def split_sample(sample: Sample, chunks: Chunker, count: int) -> tuple[Sample, Sample]:
    """The first `count` deals, and the rest. The rest of a list keeps the whole list's digest."""
    head, rest = replace(sample, deals=count), replace(sample, deals=sample.deals - count)
    if sample.seeds is not None:
        first, later = Seeds.parse(sample.seeds).split(count)
        return replace(head, seeds=str(first)), replace(rest, seeds=str(later))
    digest = hashlib.sha256()
    for (deal,) in islice(chunks(1, 0), count):
        digest.update(cast(ListedDeal, deal).deck)
    return replace(head, list_sha256=digest.hexdigest()), rest


def chunker_of(deals: Callable[[], Iterator[Deal]], size: int, skip: int) -> Iterator[Deals]:
    rest = islice(deals(), skip, None)
    while chunk := list(islice(rest, size)):
        yield chunk


def _saved_deals(scratch: BinaryIO, game: str) -> Iterator[ListedDeal]:
    scratch.seek(0)
    size = len(get_game(game).deck)
    while deck := scratch.read(size):
        name = scratch.readline().strip()
        yield ListedDeal(deck, json.loads(name) if name else None, game)
