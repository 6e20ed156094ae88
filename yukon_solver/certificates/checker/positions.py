"""Whitehorse positions, less what makes no difference, and the moves between them."""

from collections.abc import Iterator, Set
from itertools import pairwise
from typing import NamedTuple

from .board import ACE, KING, Board, is_red, rank, twin
from .refusals import Refusal

Cards = frozenset[int]

COLUMNS = 7
DECK = Cards(range(52))
KINGS = Cards(card for card in DECK if rank(card) == KING)
PAIR = [Cards({card, twin(card)}) for card in range(52)]
PARENTS = [
    Cards(
        other for other in DECK if rank(other) == rank(card) + 1 and is_red(other) != is_red(card)
    )
    for card in range(52)
]
RIDERS = [Cards(other for other in DECK if card in PARENTS[other]) for card in range(52)]

_COVERED_RULES = {
    "build": ("alternate",),
    "direction": ("down",),
    "empty": ("king", "none"),
    "cells": ("0",),
}


class Position(NamedTuple):
    row: tuple[int, ...]
    """The waste from bottom to top, then the stock in drawing order."""
    reach: Cards
    """The cards of the row that draws and redeals can bring to the top of the waste."""
    found: Cards
    bases: Cards
    """The cards, other than kings, that head a column."""

    def in_columns(self) -> Cards:
        return DECK - self.found - set(self.row)


class Game:
    """The board's rules, but with unlimited redeals and any run free to move, and its start."""

    def __init__(self, board: Board) -> None:
        for rule, values in _COVERED_RULES.items():
            if board.rules[rule] not in values:
                raise Refusal(f"this kind of proof says nothing under {rule}={board.rules[rule]}")
        if "draw" not in board.rules or board.face_down:
            raise Refusal("this kind of proof needs a stock, and no card face down in a column")
        for column in board.columns:
            if any(under not in PARENTS[card] for under, card in pairwise(column)):
                raise Refusal("this kind of proof needs every column to be a run")
        self.draw = int(board.rules["draw"])
        self.takes_back = board.rules["take-back"] == "yes"
        row = (*board.waste, *board.stock)
        bases = Cards(column[0] for column in board.columns if column) - KINGS
        self.start = Position(row, self.reach(row, len(board.waste)), Cards(board.found), bases)

    def reach(self, row: tuple[int, ...], waste: int) -> Cards:
        """The tops of this pass, those of any later one, and the last card."""
        this_pass = row[waste - 1 :: self.draw] if waste else ()
        return Cards(this_pass + row[self.draw - 1 :: self.draw] + row[-1:])

    def moves(self, position: Position) -> Iterator[Position]:
        """Where each move of a card leads, unless it is to the same position."""
        row, reach, found, bases = position
        laid = position.in_columns()
        riders = laid - bases
        tops = {card for card in found if rank(card) == KING or card + 1 not in found}
        for card in laid | reach | (tops if self.takes_back else set()):
            rest, within_reach = row, reach
            if card in reach:
                waste = row.index(card)
                rest = row[:waste] + row[waste + 1 :]
                within_reach = self.reach(rest, waste)
            if is_next(card, found) and (card in reach or has_room(card, laid, riders)):
                yield Position(rest, within_reach, found | {card}, bases - {card})
            if card not in riders and can_land(card, laid, riders, bases):
                yield Position(rest, within_reach, found - {card}, bases - {card})


def is_next(card: int, found: Set[int]) -> bool:
    return card not in found and (rank(card) == ACE or card - 1 in found)


def has_room(card: int, laid: Set[int], riders: Set[int]) -> bool:
    """Whether `card` and its twin, so far as they are in columns, outnumber the cards on them."""
    return len(PAIR[card] & laid) > len(RIDERS[card] & riders)


def can_land(card: int, laid: Set[int], riders: Set[int], bases: Set[int]) -> bool:
    """The `riders` are the cards in columns other than `bases`, so they include the kings."""
    if card in KINGS:
        return len(bases) + len(KINGS & riders) < COLUMNS
    return has_room(min(PARENTS[card]), laid, riders)
