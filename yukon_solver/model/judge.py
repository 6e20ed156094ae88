"""The rules of play, on real piles.

This is the judge of every line that the solver finds, so it is written to be obviously right and
shares no logic with the engine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Self

from yukon_solver.errors import IllegalMoveError, counted, join_words
from yukon_solver.model.cards import CARDS, KING, Card, card_of
from yukon_solver.model.moves import DRAW, REDEAL, Move, Source
from yukon_solver.model.rules import Rules

_SUITS_WANTED = {
    "alternate": " of the other colour",
    "suit": " of its own suit",
    "other-suit": " of another suit",
    "any": "",
    "colour": " of its own colour",
}
# Looked up by card. They are `Card`'s properties, at a fifth of the cost.
_RANK = [card.rank for card in CARDS]
_SUIT = [card.suit for card in CARDS]
_IS_RED = [card.is_red for card in CARDS]


def lands_on(game: Rules, card: Card, parent: Card) -> bool:
    """Whether `card` fits on `parent` in a column."""
    rise = _RANK[parent] - _RANK[card]
    if rise != 1 and (rise != -1 or game.direction == "down"):
        return False
    if game.build == "alternate":
        return _IS_RED[parent] != _IS_RED[card]
    if game.build == "colour":
        return _IS_RED[parent] == _IS_RED[card]
    return game.build == "any" or (_SUIT[parent] == _SUIT[card]) == (game.build == "suit")


@dataclass(slots=True)
class Piles:
    """A valid position that changes as it is played. The fields are those of `Board`."""

    game: Rules
    columns: list[list[Card]]
    face_down: list[int]
    foundations: list[int]
    stock: list[Card]
    waste: list[Card]
    cells: list[Card] = field(default_factory=list)
    redeals: int = 0
    seen_stock: bool = False
    _last_seen: dict[Card, int] = field(default_factory=dict, init=False, repr=False, compare=False)
    """The column in which to look for each card first. It saves time and is never trusted."""

    @classmethod
    def dealt(cls, game: Rules, deck: bytes) -> Self:
        """The opening position of a valid deck."""
        cards = [CARDS[number] for number in deck]
        ends = [0, *accumulate((*game.heights, game.filled))]
        *columns, cells = (cards[start:end] for start, end in pairwise(ends))
        foundations = [0] * len(game.foundation_suits)
        piles = cls(game, columns, list(game.face_down), foundations, cards[ends[-1] :], [], cells)
        piles.settle()
        return piles

    def copy(self) -> Self:
        piles = ("face_down", "foundations", "stock", "waste", "cells")
        copies = {name: getattr(self, name).copy() for name in piles}
        return replace(self, columns=[column.copy() for column in self.columns], **copies)

    def legal_moves(self) -> list[Move]:
        """Every legal move: to the foundations, the columns and a cell, then the stock's turn."""
        lifts = list(self._lifts())
        singles = [(source, pile[0]) for source, pile in lifts if len(pile) == 1]
        moves = [
            Move(card, source=source)
            for source, card in singles
            if source != "F" and self._foundation_for(card) is not None
        ]
        for source, pile in lifts:
            for number, column in enumerate(self.columns, 1):
                fits = number != source and self._fits(pile[0], column)
                if fits and not self._why_not_lifted(pile, column):
                    count = len(pile) if len(pile) > 1 else None
                    moves.append(Move(pile[0], number, source=source, count=count))
        if len(self.cells) < self.game.cells:
            moves += [Move(card, to_cell=True, source=at) for at, card in singles if at != "C"]
        moves += [turn for turn in (DRAW, REDEAL) if not self._why_not_turned(turn)]
        return list(map(self.as_written, moves))

    def as_written(self, move: Move) -> Move:
        """A legal move in its one written form, with no source or count that is needless."""
        if move.source and not self.game.repeats_cards:
            return replace(move, source=None, count=None)
        if move.count and isinstance(move.source, int):
            _, *riders = self.columns[move.source - 1][-move.count :]
            return move if move.card in riders else replace(move, count=None)
        return move

    def play(self, move: Move) -> None:
        """Make the move, or raise `IllegalMoveError` and change nothing."""
        card = move.card
        if card is None:
            self._turn_stock(move)
        elif isinstance(source := move.source or self._place_of(move, card), int):
            self._move_from_column(move, card, source)
        elif source == "F":
            self._take_back(move, card)
        elif source == "W":
            if self.waste[-1:] != [card]:
                raise _illegal(move, f"{card} is not the top card of the waste")
            self._put(move, [card])
            self.waste.pop()
        elif card not in self.cells:
            raise _illegal(move, f"{card} is not in a cell")
        elif move.to_cell:
            raise _illegal(move, f"{card} is already in a cell")
        else:
            self._put(move, [card])
            self.cells.remove(card)
        if self.game.foundation == "suit":
            self.settle()

    def settle(self) -> None:
        """Do what takes no move: whole suits leave, and a face-down end card turns up."""
        for index, column in enumerate(self.columns):
            while self.game.foundation == "suit" and _ends_in_suit(column[self.face_down[index] :]):
                self.foundations[self._foundations_at(_SUIT[column[-1]], 0)[0]] = KING
                del column[-KING:]
            if column and self.face_down[index] == len(column):
                self.face_down[index] -= 1

    def _lifts(self) -> Iterator[tuple[Source, list[Card]]]:
        """Each card that is in play, with all that lies on it."""
        for number, column in enumerate(self.columns, 1):
            for depth in range(self.face_down[number - 1], len(column)):
                yield number, column[depth:]
        yield from (("W", [card]) for card in self.waste[-1:])
        yield from (("C", [card]) for card in dict.fromkeys(self.cells))
        if self.game.take_back:
            tops = dict.fromkeys(zip(self.game.foundation_suits, self.foundations, strict=True))
            yield from (("F", [card_of(suit, height)]) for suit, height in tops if height)

    def _place_of(self, move: Move, card: Card) -> Source:
        if self.game.repeats_cards:
            raise _illegal(
                move,
                f"{self.game.title} repeats cards, so a move names its source, like 4:{move} "
                "from column 4; W is the waste, C a cell and F a foundation",
            )
        if _RANK[card] <= self.foundations[_SUIT[card]]:
            return "F"
        if card in self.waste:
            return "W"
        if card in self.cells:
            return "C"
        if card not in self.columns[self._last_seen.get(card, 0)]:
            self._last_seen = {each: at for at, pile in enumerate(self.columns) for each in pile}
            if card not in self._last_seen:
                raise _illegal(move, f"{card} is still in the stock")
        return self._last_seen.get(card, 0) + 1

    def _foundations_at(self, suit: int, height: int) -> list[int]:
        suits, heights = self.game.foundation_suits, self.foundations
        return [at for at, own in enumerate(suits) if own == suit and heights[at] == height]

    def _foundation_for(self, card: Card) -> int | None:
        """The first foundation that takes the card."""
        if self.game.foundation == "card":
            for at, suit in enumerate(self.game.foundation_suits):
                if suit == _SUIT[card] and self.foundations[at] == _RANK[card] - 1:
                    return at
        return None

    def _fits(self, card: Card, column: list[Card]) -> bool:
        if column:
            return lands_on(self.game, card, column[-1])
        return self.game.empty == "any" or (self.game.empty == "king" and _RANK[card] == KING)

    def _why_not_lifted(self, pile: list[Card], target: list[Card]) -> str | None:
        if len(pile) == 1 or self.game.lift == "pile":
            return None
        for parent, card in pairwise(pile):
            if not lands_on(self.game, card, parent):
                return f"only a run moves, and {card} does not fit on {parent}"
            if self.game.lift == "suit-run" and _SUIT[card] != _SUIT[parent]:
                return f"only a run of one suit moves, and {card} lies on {parent}"
        if self.game.lift == "card":
            most = self.game.cells - len(self.cells) + 1
            if self.game.empty == "any":
                most *= 2 ** sum(not column and column is not target for column in self.columns)
            if len(pile) > most:
                return f"there is room to move {counted(most, 'card')}, not {len(pile)}"
        return None

    def _why_not_turned(self, move: Move) -> str | None:
        if not self.game.has_stock:
            return f"{self.game.title} has no stock"
        if move.stock_action == "draw":
            if not self.stock:
                return "the stock is empty"
            if not (self.game.gaps or all(self.columns)):
                return "no row is dealt while a column is empty"
        elif self.game.stock == "rows":
            return f"{self.game.title} has no waste"
        elif self.stock:
            return "the stock is not empty yet"
        elif not self.waste:
            return "the waste is empty"
        elif self.redeals == self.game.redeals:
            return "no redeal is left"
        return None

    def _turn_stock(self, move: Move) -> None:
        if reason := self._why_not_turned(move):
            raise _illegal(move, reason)
        if move.stock_action == "redeal":
            self.stock, self.waste = self.waste, []
            self.seen_stock = True  # Every card of it has been through the waste.
            if self.game.redeals is not None:
                self.redeals += 1
        elif self.game.stock == "rows":
            for column in self.columns[: len(self.stock)]:
                column.append(self.stock.pop(0))
        else:
            self.waste += self.stock[: self.game.draw]
            del self.stock[: self.game.draw]

    def _take_back(self, move: Move, card: Card) -> None:
        topped = self._foundations_at(card.suit, card.rank)
        if move.to_foundation and (topped or not move.source):
            raise _illegal(move, f"{card} is already on its foundation")
        if not self.game.take_back:
            raise _illegal(move, f"in {self.game.title} a card on a foundation stays there")
        if not topped:
            raise _illegal(move, f"{card} is not the top card of its foundation")
        self._put(move, [card])
        self.foundations[topped[-1]] -= 1  # The last, so that a suit's first is its highest.

    def _move_from_column(self, move: Move, card: Card, number: int) -> None:
        if number > len(self.columns):
            raise _illegal(move, f"{self.game.title} has {len(self.columns)} columns")
        column, hidden = self.columns[number - 1], self.face_down[number - 1]
        depth = _depth_of(move, card, column) if move.source else column.index(card)
        if depth < hidden:
            raise _illegal(move, f"{card} is face down")
        if move.column == number:
            raise _illegal(move, f"{card} is already in column {number}")
        self._put(move, column[depth:])
        del column[depth:]
        if hidden and hidden == depth:
            self.face_down[number - 1] -= 1

    def _put(self, move: Move, pile: list[Card]) -> None:
        """Lay the pile, whose first card is the one picked up, where the move says."""
        card = pile[0]
        if move.column is not None:
            self._put_in_column(move, pile, move.column)
        elif move.to_cell and not self.game.cells:
            raise _illegal(move, f"{self.game.title} has no cells")
        elif len(pile) > 1:
            raise _illegal(move, f"{card} is covered by {pile[1]}")
        elif move.to_cell:
            if len(self.cells) == self.game.cells:
                raise _illegal(move, "no cell is free")
            self.cells.append(card)
        elif (foundation := self._foundation_for(card)) is not None:
            self.foundations[foundation] += 1
        else:
            raise _illegal(move, self._why_not_going_up(card))

    def _put_in_column(self, move: Move, pile: list[Card], number: int) -> None:
        if number > len(self.columns):
            raise _illegal(move, f"{self.game.title} has {len(self.columns)} columns")
        column = self.columns[number - 1]
        if not self._fits(pile[0], column):
            raise _illegal(move, self._why_not_fitting(pile[0], number))
        if reason := self._why_not_lifted(pile, column):
            raise _illegal(move, reason)
        column += pile
        for card in pile:
            self._last_seen[card] = number - 1

    def _why_not_going_up(self, card: Card) -> str:
        if self.game.foundation == "suit":
            return f"in {self.game.title} only a whole suit goes up, and it does so by itself"
        needed = [
            card_of(card.suit, n + 1) for n in range(KING) if self._foundations_at(card.suit, n)
        ]
        return f"its foundation needs {join_words(needed, 'or')} next"

    def _why_not_fitting(self, card: Card, number: int) -> str:
        column = self.columns[number - 1]
        if not column:
            who = "only a king" if self.game.empty == "king" else "no card"
            return f"{who} may enter an empty column"
        rank = "higher" if self.game.direction == "down" else "higher or lower"
        return (
            f"{card} needs a card one rank {rank}{_SUITS_WANTED[self.game.build]}, "
            f"but column {number} ends in {column[-1]}"
        )


def _depth_of(move: Move, card: Card, column: list[Card]) -> int:
    """Where the copy lies that a move with a source means."""
    if move.count is None:
        if card not in column:
            raise _illegal(move, f"{card} is not in column {move.source}")
        return len(column) - 1 - column[::-1].index(card)
    if move.count > len(column) or column[-move.count] != card:
        cards = counted(move.count, "card")
        raise _illegal(move, f"the last {cards} of column {move.source} do not begin with {card}")
    return len(column) - move.count


def _ends_in_suit(cards: list[Card]) -> bool:
    suit = _SUIT[cards[-1]] if cards else 0
    return cards[-KING:] == [card_of(suit, rank) for rank in range(KING, 0, -1)]


def _illegal(move: Move, reason: str) -> IllegalMoveError:
    return IllegalMoveError(f"{move} is illegal: {reason}")
