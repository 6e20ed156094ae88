"""`Pool`: a finished pool file as a sequence of deals."""

import copy
import operator
import os
import random
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from types import MappingProxyType
from typing import Literal, Self, SupportsIndex, TypeGuard, overload

from yukon_solver.dealing.dealers import choose_seeds
from yukon_solver.dealing.orders import opening_deck
from yukon_solver.dealing.seeds import to_seed
from yukon_solver.errors import InputError, counted, quote
from yukon_solver.model.board import Board
from yukon_solver.model.cards import DECK_SIZE, DECK_SIZES, code_to_deck, deck_to_code
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.pool.files import READY_PREFIX, locate
from yukon_solver.pool.indexed import IndexedFile
from yukon_solver.pool.records import PoolDeal, PoolError, PoolSummary
from yukon_solver.pool.settings import check_tier
from yukon_solver.support.json_lines import Record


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
    Slices and `filter` give pools too, which share its open file until `close` or the end of a
    `with` block.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._file = IndexedFile(locate(path))
        self._rows: Sequence[int] = range(self._file.summary.kept)

    @classmethod
    def ready(cls, game: str | Rules = DEFAULT_GAME) -> Self:
        """The graded pool with short lines that comes with the package."""
        return cls(READY_PREFIX + get_game(game).name)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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

    @property
    def changes(self) -> dict[int, Record]:
        """Where the file was extended with other versions or quotas: each first deal's new fields.

        The keys are positions in the whole file.
        """
        changes: dict[int, Record] = {}
        earlier = self._file.header.stage
        for row, stage in enumerate(self._file.stages()):
            if stage != earlier:
                changes[row] = stage.changes_from(earlier)
            earlier = stage
        return changes

    def codes(self) -> Iterator[str]:
        """The deal codes alone, which is quicker than reading the deals: no line is replayed."""
        return (deal.code for deal in self._unplayed())

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[PoolDeal]:
        return self._file.deals(self._rows)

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

    def filter(self, tier: str | Callable[[PoolDeal], object]) -> Self:
        """The deals of one tier ("easy", "medium" or "hard"), or those that a function accepts."""
        if callable(tier):
            return self._where(map(tier, self))
        check_tier(tier)
        if self and self[0].tier is None:
            raise PoolError(f"{self.path} has no tiers, because it was made without grading")
        return self._where(deal.tier == tier for deal in self._unplayed())

    def sample(self, count: int, *, seed: int | str | None = None) -> list[PoolDeal]:
        """`count` different deals in random order. A `seed` makes the choice repeatable."""
        if not 0 <= operator.index(count) <= len(self):
            raise InputError(f"cannot sample {quote(count)} from {counted(len(self), 'deal')}")
        return [self[index] for index in random.Random(seed).sample(range(len(self)), count)]

    def lookup(
        self, deal: int | str | Board | None = None, *, id: int | str | None = None
    ) -> Lookup:
        """Whether the pool holds a deal code, an opening position, a seed or an id.

        In a pool from a list, a number or any text but a code is an id; `id` takes any id at all.
        "checked" comes with a line that this call has replayed under the plain rules.
        """
        if deal is not None and id is None:
            row = self._find(deal)
        elif deal is None and id is not None:
            row = self._find_id(id)
        else:
            raise InputError("look up one of a seed, a deal code, a board and an id")
        if row is None or row not in self._rows:
            return Lookup("not checked")
        return Lookup("checked", self._file.judged_deal(row))

    def _find(self, deal: int | str | Board) -> int | None:
        whole = get_game(self.game).deck
        if isinstance(deal, Board):
            deck = opening_deck(deal) if deal.game == self.game else None
            return self._file.find_code(deck_to_code(deck, whole)) if deck else None
        if self._file.has_ids:
            row = self._file.find_code(deal.strip()) if _could_be_code(deal) else None
            return self._find_id(deal) if row is None else row
        if isinstance(deal, str):
            deal = deal.strip()
            if len(deal) >= DECK_SIZE or not deal.lstrip("#").removeprefix("ms").isdecimal():
                code_to_deck(deal, whole)
                return self._file.find_code(deal)
        if self.dealer is None:
            raise PoolError(f"the deals of {self.path} have no seeds: look up a code or a board")
        if not isinstance(deal, str) or deal.isdecimal():
            return self._file.find_seed(to_seed(int(deal) if isinstance(deal, str) else deal))
        dealer, seeds = choose_seeds(deal, self.dealer, self.game)
        deck = dealer.deck(seeds.ranges[0][0], self.game)
        return self._file.find_code(deck_to_code(deck, whole))

    def _find_id(self, name: object) -> int | None:
        if isinstance(name, bool) or not isinstance(name, str | SupportsIndex):
            raise InputError(f"an id is text or a whole number, not {quote(name)}")
        if not self._file.has_ids:
            raise PoolError(f"the deals of {self.path} have no ids, which only a list can give")
        return self._file.find_id(name if isinstance(name, str) else str(operator.index(name)))

    def _in_order(self, positions: Iterable[int]) -> Iterator[PoolDeal]:
        return self._file.deals(array("Q", map(self._rows.__getitem__, positions)))

    def _unplayed(self) -> Iterator[PoolDeal]:
        """To choose and order deals by. Their lines are not replayed, so none may be handed out."""
        return self._file.deals(self._rows, replay=False)

    def _where(self, answers: Iterable[object]) -> Self:
        return self._view(array("Q", compress(self._rows, answers)))

    def _tiers_of_quotas(self) -> Iterator[str | None] | None:
        """Each deal's tier, if the pool was filled to quotas."""
        if not self._file.last_stage.quotas:
            return None
        return (deal.tier for deal in self._unplayed())

    def _let_go(self) -> Self:
        """Stay readable, without holding the file open."""
        self._file.let_go()
        return self

    def _view(self, rows: Sequence[int]) -> Self:
        view = copy.copy(self)
        view._rows = rows
        return view


def _could_be_code(deal: object) -> TypeGuard[str]:
    return isinstance(deal, str) and len(deal.strip()) in DECK_SIZES and deal.isascii()
