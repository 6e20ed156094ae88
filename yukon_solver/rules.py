"""The rules of play, on real piles.

This is the judge of every line that the solver finds, so it is written to be obviously right and
shares no logic with the engine.
"""

from dataclasses import dataclass

from yukon_solver.cards import KING, Card, card_of
from yukon_solver.errors import IllegalMoveError
from yukon_solver.games import Game
from yukon_solver.moves import DRAW, REDEAL, Move


def lands_on(card: Card, parent: Card) -> bool:
    """Whether `parent` is one rank above `card` and of the other colour."""
    return parent.rank == card.rank + 1 and parent.is_red != card.is_red


def _fits(card: Card, column: list[Card]) -> bool:
    return lands_on(card, column[-1]) if column else card.rank == KING


@dataclass(slots=True)
class Piles:
    """A valid position that changes as it is played. The fields are those of `Board`.

    Where only runs move, a valid column is one run, so any card in it may take its pile along.
    """

    game: Game
    columns: list[list[Card]]
    face_down: list[int]
    foundations: list[int]
    stock: list[Card]
    waste: list[Card]

    def legal_moves(self) -> list[Move]:
        """Every legal move: to the foundations, to the columns, then the turn of the stock."""
        exposed = [pile[-1] for pile in (*self.columns, self.waste) if pile]
        moves = [Move(card) for card in exposed if self._is_next_up(card)]
        for card, source in self._movable_cards():
            for number, column in enumerate(self.columns, 1):
                if column is not source and _fits(card, column):
                    moves.append(Move(card, number))
        if self.stock:
            moves.append(DRAW)
        elif self.waste:
            moves.append(REDEAL)
        return moves

    def play(self, move: Move) -> None:
        """Make the move, or raise `IllegalMoveError` and change nothing."""
        if move.card is None:
            self._turn_stock(move)
        elif move.card.rank <= self.foundations[move.card.suit]:
            self._take_back(move, move.card)
        elif move.card in self.waste:
            if move.card != self.waste[-1]:
                raise _illegal(move, f"{move.card} is not the top card of the waste")
            self._put(move, [move.card])
            self.waste.pop()
        else:
            self._move_from_column(move, move.card)

    def _movable_cards(self) -> list[tuple[Card, list[Card] | None]]:
        """The cards that may be picked up, each with the column it is in, if any."""
        cards: list[tuple[Card, list[Card] | None]] = []
        for column, hidden in zip(self.columns, self.face_down, strict=True):
            cards += [(card, column) for card in column[hidden:]]
        if self.waste:
            cards.append((self.waste[-1], None))
        if self.game.takes_back:
            tops = enumerate(self.foundations)
            cards += [(card_of(suit, height), None) for suit, height in tops if height]
        return cards

    def _is_next_up(self, card: Card) -> bool:
        return card.rank == self.foundations[card.suit] + 1

    def _turn_stock(self, move: Move) -> None:
        if not self.game.has_stock:
            raise _illegal(move, f"{self.game.title} has no stock")
        if move == DRAW:
            if not self.stock:
                raise _illegal(move, "the stock is empty")
            self.waste += self.stock[: self.game.draw_count]
            del self.stock[: self.game.draw_count]
        elif self.stock:
            raise _illegal(move, "the stock is not empty yet")
        elif not self.waste:
            raise _illegal(move, "the waste is empty")
        else:
            self.stock, self.waste = self.waste, []

    def _take_back(self, move: Move, card: Card) -> None:
        if move.column is None:
            raise _illegal(move, f"{card} is already on its foundation")
        if not self.game.takes_back:
            raise _illegal(move, f"in {self.game.title} a card on a foundation stays there")
        if card.rank != self.foundations[card.suit]:
            raise _illegal(move, f"{card} is not the top card of its foundation")
        self._put(move, [card])
        self.foundations[card.suit] -= 1

    def _move_from_column(self, move: Move, card: Card) -> None:
        for source, column in enumerate(self.columns):
            if card not in column:
                continue
            depth = column.index(card)
            if depth < self.face_down[source]:
                raise _illegal(move, f"{card} is face down")
            if move.column == source + 1:
                raise _illegal(move, f"{card} is already in column {move.column}")
            self._put(move, column[depth:])
            del column[depth:]
            if column and self.face_down[source] == len(column):
                self.face_down[source] -= 1
            return
        raise _illegal(move, f"{card} is still in the stock")

    def _put(self, move: Move, pile: list[Card]) -> None:
        """Lay the pile, whose first card is the one picked up, where the move says."""
        card = pile[0]
        if move.column is None:
            if len(pile) > 1:
                raise _illegal(move, f"{card} is covered by {pile[1]}")
            if not self._is_next_up(card):
                needed = card_of(card.suit, self.foundations[card.suit] + 1)
                raise _illegal(move, f"its foundation needs {needed} next")
            self.foundations[card.suit] += 1
            return
        column = self.columns[move.column - 1]
        if _fits(card, column):
            column += pile
        elif column:
            raise _illegal(
                move,
                f"{card} needs a card one rank higher of the other colour, "
                f"but column {move.column} ends in {column[-1]}",
            )
        else:
            raise _illegal(move, "only a king may enter an empty column")


def _illegal(move: Move, reason: str) -> IllegalMoveError:
    return IllegalMoveError(f"{move} is illegal: {reason}")
