"""The rules of play, on real piles.

This is the judge of every line that the solver finds, so it is written to be obviously right and
shares no logic with the engine.
"""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Self

from yukon_solver.errors import IllegalMoveError, counted
from yukon_solver.model.cards import CARDS, KING, SUITS, Card, card_of
from yukon_solver.model.moves import DRAW, REDEAL, Move
from yukon_solver.model.rules import Rules

_SUITS_WANTED = {
    "alternate": " of the other colour",
    "suit": " of its own suit",
    "other-suit": " of another suit",
    "any": "",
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
        ends = [0, *accumulate(game.heights)]
        columns = [cards[start:end] for start, end in pairwise(ends)]
        return cls(game, columns, list(game.face_down), [0] * len(SUITS), cards[ends[-1] :], [])

    def legal_moves(self) -> list[Move]:
        """Every legal move: to the foundations, the columns and a cell, then the stock's turn."""
        ends = [pile[-1] for pile in (*self.columns, self.waste) if pile]
        tops = self._foundation_tops() if self.game.take_back else []
        moves = [Move(card) for card in ends + self.cells if self._is_next_up(card)]
        piles: list[tuple[list[Card], list[Card] | None]] = [
            (column[depth:], column)
            for column, hidden in zip(self.columns, self.face_down, strict=True)
            for depth in range(hidden, len(column))
        ]
        piles += [([card], None) for card in self.waste[-1:] + self.cells + tops]
        for pile, source in piles:
            for number, column in enumerate(self.columns, 1):
                fits = column is not source and self._fits(pile[0], column)
                if fits and not self._why_not_lifted(pile, column):
                    moves.append(Move(pile[0], number))
        if len(self.cells) < self.game.cells:
            moves += [Move(card, to_cell=True) for card in ends + tops]
        if self.stock:
            moves.append(DRAW)
        elif self.waste and self.redeals != self.game.redeals:
            moves.append(REDEAL)
        return moves

    def play(self, move: Move) -> None:
        """Make the move, or raise `IllegalMoveError` and change nothing."""
        card = move.card
        if card is None:
            self._turn_stock(move)
        elif _RANK[card] <= self.foundations[_SUIT[card]]:
            self._take_back(move, card)
        elif card in self.waste:
            if card != self.waste[-1]:
                raise _illegal(move, f"{card} is not the top card of the waste")
            self._put(move, [card])
            self.waste.pop()
        elif card in self.cells:
            if move.to_cell:
                raise _illegal(move, f"{card} is already in a cell")
            self._put(move, [card])
            self.cells.remove(card)
        else:
            self._move_from_column(move, card)

    def _foundation_tops(self) -> list[Card]:
        return [card_of(suit, height) for suit, height in enumerate(self.foundations) if height]

    def _is_next_up(self, card: Card) -> bool:
        return _RANK[card] == self.foundations[_SUIT[card]] + 1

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
        if self.game.lift == "card":
            most = self.game.cells - len(self.cells) + 1
            if self.game.empty == "any":
                most *= 2 ** sum(not column and column is not target for column in self.columns)
            if len(pile) > most:
                return f"there is room to move {counted(most, 'card')}, not {len(pile)}"
        return None

    def _turn_stock(self, move: Move) -> None:
        if not self.game.has_stock:
            raise _illegal(move, f"{self.game.title} has no stock")
        if move.stock_action == "draw":
            if not self.stock:
                raise _illegal(move, "the stock is empty")
            self.waste += self.stock[: self.game.draw]
            del self.stock[: self.game.draw]
        elif self.stock:
            raise _illegal(move, "the stock is not empty yet")
        elif not self.waste:
            raise _illegal(move, "the waste is empty")
        elif self.redeals == self.game.redeals:
            raise _illegal(move, "no redeal is left")
        else:
            self.stock, self.waste = self.waste, []
            self.seen_stock = True  # Every card of it has been through the waste.
            if self.game.redeals is not None:
                self.redeals += 1

    def _take_back(self, move: Move, card: Card) -> None:
        if move.to_foundation:
            raise _illegal(move, f"{card} is already on its foundation")
        if not self.game.take_back:
            raise _illegal(move, f"in {self.game.title} a card on a foundation stays there")
        if card.rank != self.foundations[card.suit]:
            raise _illegal(move, f"{card} is not the top card of its foundation")
        self._put(move, [card])
        self.foundations[card.suit] -= 1

    def _move_from_column(self, move: Move, card: Card) -> None:
        try:
            source = self._last_seen[card]
            depth = self.columns[source].index(card)
        except (KeyError, ValueError):
            self._last_seen = {each: at for at, pile in enumerate(self.columns) for each in pile}
            if card not in self._last_seen:
                raise _illegal(move, f"{card} is still in the stock") from None
            return self._move_from_column(move, card)
        column, hidden = self.columns[source], self.face_down[source]
        if depth < hidden:
            raise _illegal(move, f"{card} is face down")
        if move.column == source + 1:
            raise _illegal(move, f"{card} is already in column {move.column}")
        self._put(move, column[depth:])
        del column[depth:]
        if hidden and hidden == depth:
            self.face_down[source] -= 1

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
        elif self._is_next_up(card):
            self.foundations[_SUIT[card]] += 1
        else:
            needed = card_of(card.suit, self.foundations[card.suit] + 1)
            raise _illegal(move, f"its foundation needs {needed} next")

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


def _illegal(move: Move, reason: str) -> IllegalMoveError:
    return IllegalMoveError(f"{move} is illegal: {reason}")
