"""A caller's deals, cut into the pieces that one worker solves at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, NamedTuple, SupportsIndex

from yukon_solver.dealing.seeds import Seeds
from yukon_solver.model.board import Board
from yukon_solver.model.listed import Listed, for_engine
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.support.ids import split_id

Deal = SupportsIndex | str | bytes | Board
"""A seed, a deal code, a deck or a position."""


class Chunk(NamedTuple):
    game: str
    deals: Sequence[Deal]
    ids: tuple[str | None, ...] | None = None


def chunks_of(items: Iterable[object], game: str | Rules | None, size: int) -> Iterator[Chunk]:
    """At least one chunk. With no `game`, a first item that is a board sets it."""
    name = get_game(DEFAULT_GAME if game is None else game).name
    if isinstance(items, Seeds) and items.count:
        yield from (Chunk(name, seeds) for seeds in items.chunks(size))
        return
    is_empty, rest = True, iter(items)
    while taken := list(islice(rest, size)):
        for listed_game, deals, ids in _by_game(taken):
            if is_empty and game is None and isinstance(deals[0], Board):
                name = deals[0].game
            is_empty = False
            yield Chunk(listed_game or name, deals, ids if any(ids) else None)
    if is_empty:
        yield Chunk(name, ())


def _by_game(
    items: list[Any],
) -> Iterator[tuple[str | None, Sequence[Deal], tuple[str | None, ...]]]:
    """Each run of deals with one listed game, or with none, and their ids."""
    if set(map(type, items)) <= {int, str}:
        yield None, items, ()
        return
    for game, run in groupby(items, key=_listed_game):
        ids, deals = zip(*map(_id_and_deal, run), strict=True)
        yield game, deals, ids


def _listed_game(item: object) -> str | None:
    return item.game if isinstance(item, Listed) else None


def _id_and_deal(item: object) -> tuple[str | None, object]:
    return (item.id, for_engine(item)) if isinstance(item, Listed) else split_id(item)
