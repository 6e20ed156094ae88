"""Moves and lines of moves, and their text forms."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from yukon_solver.cards import CARDS, Card, find_card
from yukon_solver.errors import MoveError, quote
from yukon_solver.games import COLUMN_COUNT

_COLUMN_NUMBERS = range(1, COLUMN_COUNT + 1)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card going to a column (1 to 7) or to its foundation (no column), or a turn of the stock.

    The text forms are ``7H-3``, ``AS-F``, ``draw`` and ``redeal``.
    """

    card: Card | None = None
    column: int | None = None
    stock_action: Literal["draw", "redeal"] | None = None

    def __post_init__(self) -> None:
        if self.card is None:
            valid = self.column is None and self.stock_action in ("draw", "redeal")
        else:
            to_column = type(self.column) is int and self.column in _COLUMN_NUMBERS
            valid = isinstance(self.card, Card) and self.stock_action is None
            valid = valid and (self.column is None or to_column)
        if not valid:
            raise MoveError(
                "a move is a Card with a column from 1 to 7 or None, a draw or a redeal"
            )

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that `text` names, in either case and with any usual spelling of the card."""
        if isinstance(text, str):
            move = _BY_TEXT.get(text) or _BY_TEXT.get(_usual_spelling(text))
            if move:
                return move
        raise MoveError(
            f"{quote(text)} is not a move: write 7H-3 (columns are 1 to 7), AS-F, draw or redeal"
        )

    def __str__(self) -> str:
        return self.stock_action or f"{self.card}-{self.column or 'F'}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


DRAW = Move(stock_action="draw")
REDEAL = Move(stock_action="redeal")
_CARD_MOVES = [Move(card, column) for card in CARDS for column in (None, *_COLUMN_NUMBERS)]
_BY_TEXT = {str(move): move for move in (DRAW, REDEAL, *_CARD_MOVES)}


def _usual_spelling(text: str) -> str:
    card, dash, target = text.strip().partition("-")
    return f"{find_card(card)}-{target.upper()}" if dash else card.lower()


def parse_line(text: str) -> tuple[Move, ...]:
    """The moves in `text`, which spaces or commas separate."""
    return tuple(map(Move.parse, text.replace(",", " ").split()))


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
