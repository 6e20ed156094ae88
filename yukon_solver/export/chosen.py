"""Deals that a program has picked from pools and put in order, in the place of one pool."""

import copy
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import Self

from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.pool import PoolDeal
from yukon_solver.pool.audit import require_win
from yukon_solver.pool.replay import code_fault


class ChosenDeals:
    """What an export asks of a `Pool`. A program can change a deal, so each is checked again."""

    def __init__(self, deals: Iterable[object]) -> None:
        self._deals = list(map(_checked, deals))
        if not self._deals:
            raise InputError("there are no deals to export")
        games = list(dict.fromkeys(deal.game for deal in self._deals))
        if len(games) > 1:
            raise InputError(f"an export holds one game, not {join_words(games)}")
        dealers = list(dict.fromkeys(deal.dealer for deal in self._deals))
        if len(dealers) > 1:
            names = [f"the {name} dealer" if name else "a list" for name in dealers]
            raise InputError(f"an export's deals have one source, not {join_words(names)}")
        self.game, self.dealer = games[0], dealers[0]
        self._refuse_repeats()

    def _where(self, answers: Iterable[object]) -> Self:
        fewer = copy.copy(self)
        fewer._deals = list(compress(self._deals, answers))
        return fewer

    def __len__(self) -> int:
        return len(self._deals)

    def __iter__(self) -> Iterator[PoolDeal]:
        return iter(self._deals)

    def codes(self) -> Iterator[str]:
        return (deal.code for deal in self._deals)

    def _in_order(self, positions: Iterable[int]) -> Iterator[PoolDeal]:
        return map(self._deals.__getitem__, positions)

    def _unplayed(self) -> Iterator[PoolDeal]:
        return iter(self._deals)

    def _tiers_of_quotas(self) -> None:
        """The order was chosen, so no tiers are mixed."""

    def _refuse_repeats(self) -> None:
        first_at: dict[str, int] = {}
        for position, code in enumerate(self.codes()):
            if first_at.setdefault(code, position) != position:
                raise InputError(
                    f"the deal at position {first_at[code]:,} comes again at {position:,}: "
                    "an export holds each deal once"
                )


def _checked(deal: object) -> PoolDeal:
    if not isinstance(deal, PoolDeal):
        raise InputError(f"an export takes the deals of a Pool, not {quote(deal)}")
    if (deal.seed is None) != (deal.dealer is None):
        raise InputError("a deal needs both a seed and a dealer, or neither")
    if fault := code_fault(deal, deal.dealer):
        raise InputError(fault)
    require_win(deal)
    return deal
