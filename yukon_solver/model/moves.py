"""Moves and lines of moves, and their text forms."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from yukon_solver.errors import MoveError, quote
from yukon_solver.model.cards import CARDS, Card, find_card
from yukon_solver.model.rules import MAX_COLUMNS

_COLUMN_NUMBERS = range(1, MAX_COLUMNS + 1)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card going to a column (1 to 8), a cell or else its foundation, or a turn of the stock.

    The text forms are ``7H-3``, ``AS-F``, ``7H-C``, ``draw`` and ``redeal``.
    """

    card: Card | None = None
    column: int | None = None
    stock_action: Literal["draw", "redeal"] | None = None
    to_cell: bool = False

    def __post_init__(self) -> None:
        if self.card is None:
            valid = self.column is None and self.stock_action in ("draw", "redeal")
        else:
            to_column = type(self.column) is int and self.column in _COLUMN_NUMBERS
            valid = isinstance(self.card, Card) and self.stock_action is None
            valid = valid and (self.column is None or to_column)
        if self.to_cell is not False:
            valid = valid and self.to_cell is True and not (self.column or self.stock_action)
        if not valid:
            raise MoveError(
                "a move is a Card with a column from 1 to 8, to_cell or neither, or a stock action"
            )

    @property
    def to_foundation(self) -> bool:
        return self.card is not None and self.column is None and not self.to_cell

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that `text` names, in either case and with any usual spelling of the card."""
        if isinstance(text, str):
            move = _BY_TEXT.get(text) or _BY_TEXT.get(_usual_spelling(text))
            if move:
                return move
        raise MoveError(
            f"{quote(text)} is not a move: write 7H-3 (columns count from 1), AS-F, "
            "7H-C (to a cell), draw or redeal"
        )

    def __str__(self) -> str:
        return self.stock_action or f"{self.card}-{self.column or ('C' if self.to_cell else 'F')}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


DRAW = Move(stock_action="draw")
REDEAL = Move(stock_action="redeal")
_CARD_MOVES = [Move(card, column) for card in CARDS for column in (None, *_COLUMN_NUMBERS)]
_CARD_MOVES += [Move(card, to_cell=True) for card in CARDS]
_BY_TEXT = {str(move): move for move in (DRAW, REDEAL, *_CARD_MOVES)}


def _usual_spelling(text: str) -> str:
    card, dash, target = text.strip().partition("-")
    return f"{find_card(card)}-{target.upper()}" if dash else card.lower()


def parse_line(text: str) -> tuple[Move, ...]:
    """The moves in `text`, which spaces or commas separate."""
    return tuple(map(Move.parse, text.replace(",", " ").split()))


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
