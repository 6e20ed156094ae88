"""The orders in which a deck can be laid out. Ours is column by column, deepest card first."""

from collections.abc import Iterable, Sequence
from itertools import chain

from yukon_solver.model.board import Board
from yukon_solver.model.rules import Rules


def row_order(heights: Sequence[int]) -> list[int]:
    """The column that gets each card when dealing row by row, left to right."""
    return [
        column
        for row in range(max(heights))
        for column, height in enumerate(heights)
        if row < height
    ]


def dealt_in_order(cards: Sequence[int], order: Iterable[int]) -> bytes:
    """Our deck for `cards` dealt to the columns that `order` names; the rest stay in order."""
    targets = list(order)
    # The sort is stable, so each column keeps its cards in the order they were dealt.
    places = sorted(range(len(targets)), key=targets.__getitem__)
    return bytes(cards[place] for place in places) + bytes(cards[len(targets) :])


def from_rows(cards: Sequence[int], game: Rules) -> bytes:
    """Our deck for `cards` dealt row by row."""
    return dealt_in_order(cards, row_order(game.heights))


def to_rows(deck: bytes, game: Rules) -> bytes:
    """The cards that `from_rows` turns into `deck`."""
    places = from_rows(range(len(deck)), game)
    return bytes(card for _, card in sorted(zip(places, deck, strict=True)))


def opening_deck(board: Board) -> bytes | None:
    """The deck that deals `board`, if it is a fresh deal."""
    deck = bytes(chain(*board.columns, board.cells, board.stock))
    is_fresh = len(deck) == len(board.rules.deck) and Board.from_deck(deck, board.rules) == board
    return deck if is_fresh else None
