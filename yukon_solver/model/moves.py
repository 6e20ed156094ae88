"""Moves and lines of moves, and their text forms."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from yukon_solver.errors import MoveError, quote
from yukon_solver.model.cards import MAX_CARDS, Card, find_card
from yukon_solver.model.spelling import MAX_COLUMNS

Source = int | Literal["W", "C", "F"]
"""A column from 1, the waste, a cell or a foundation."""

_NUMBER = "[1-9][0-9]{0,2}"
_CARD_MOVE = re.compile(
    rf"(?:(?:([WCF])|({_NUMBER})(?:\.({_NUMBER}))?):)?([^-:]+)-(?:({_NUMBER})|([CF]))"
)


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A card going to a column (from 1), a cell or else its foundation, or a turn of the stock.

    The text forms are ``7H-3``, ``AS-F``, ``7H-C``, ``draw`` and ``redeal``; and with a source,
    ``4:7H-3``, ``W:7H-3`` and ``4.6:7H-3``.
    """

    card: Card | None = None
    column: int | None = None
    stock_action: Literal["draw", "redeal"] | None = None
    to_cell: bool = False
    source: Source | None = None
    """Where the card comes from. A game that repeats cards needs it."""
    count: int | None = None
    """How many cards leave the source column. None is for the copy nearest its end."""

    def __post_init__(self) -> None:
        if self.card is None:
            valid = self.stock_action in ("draw", "redeal")
            valid = valid and self.column is None and self.source is None
        else:
            valid = isinstance(self.card, Card) and self.stock_action is None
            valid = valid and (self.column is None or _is_within(self.column, MAX_COLUMNS))
        if self.to_cell is not False:
            valid = valid and self.to_cell is True and not (self.column or self.stock_action)
        if not valid:
            raise MoveError(
                f"a move is a Card with a column from 1 to {MAX_COLUMNS}, to_cell or neither, "
                "or a stock action"
            )
        if _is_within(self.source, MAX_COLUMNS):
            valid = self.count is None or _is_within(self.count, MAX_CARDS)
        else:
            valid = self.source in (None, "W", "C", "F") and self.count is None
        if not valid:
            raise MoveError(
                f"a move's source is 'W', 'C', 'F', or a column from 1 to {MAX_COLUMNS} "
                "with perhaps a count of cards"
            )

    @property
    def to_foundation(self) -> bool:
        return self.card is not None and self.column is None and not self.to_cell

    @staticmethod
    def parse(text: str) -> "Move":
        """The move that `text` names, in either case and with any usual spelling of the card."""
        if isinstance(text, str) and (move := _find_move(text)):
            return move
        raise MoveError(
            f"{quote(text)} is not a move: write 7H-3 (columns count from 1), AS-F, "
            "7H-C (to a cell), draw or redeal"
        )

    def __str__(self) -> str:
        if self.stock_action:
            return self.stock_action
        text = f"{self.card}-{self.column or ('C' if self.to_cell else 'F')}"
        if self.source is None:
            return text
        return f"{self.source}.{self.count}:{text}" if self.count else f"{self.source}:{text}"

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


def _is_within(number: object, most: int) -> bool:
    return type(number) is int and 1 <= number <= most


DRAW = Move(stock_action="draw")
REDEAL = Move(stock_action="redeal")


@lru_cache(maxsize=2**14)
def _find_move(text: str) -> Move | None:
    text = text.strip().upper()
    match = _CARD_MOVE.fullmatch(text)
    if match is None:
        return {"DRAW": DRAW, "REDEAL": REDEAL}.get(text)
    pile, source, count, name, column, target = match.groups()
    fields: dict[str, Any] = {
        "column": column and int(column),
        "source": pile or (source and int(source)),
        "count": count and int(count),
    }
    try:
        return Move(find_card(name), to_cell=target == "C", **fields)
    except MoveError:
        return None


def parse_line(text: str) -> tuple[Move, ...]:
    """The moves in `text`, which spaces or commas separate."""
    return tuple(map(Move.parse, text.replace(",", " ").split()))


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
