"""What makes a position valid, and the errors for one that is not."""

from collections.abc import Iterable
from itertools import chain, pairwise
from numbers import Integral

from yukon_solver.errors import BoardError, counted, quote
from yukon_solver.model.cards import KING, Card, check_one_deck, foundation_cards
from yukon_solver.model.judge import Piles, lands_on
from yukon_solver.model.rules import Rules

_RUNS = {
    "down": "down",
    "either": "up or down",
    "alternate": "in alternating colours",
    "suit": "in one suit",
    "other-suit": "in changing suits",
    "any": "by rank",
}


def to_cards(cards: Iterable[int | str]) -> list[Card]:
    if isinstance(cards, str):
        cards = cards.split()
    if not isinstance(cards, Iterable):
        raise BoardError(f"a pile is a sequence of cards, not {quote(cards)}")
    return [Card.parse(card) if isinstance(card, str) else Card(card) for card in cards]


def to_counts(values: Iterable[int], length: int, field: str) -> list[int]:
    counts = list(values) if isinstance(values, Iterable) else []
    if len(counts) != length or not all(isinstance(n, Integral) and n >= 0 for n in counts):
        raise BoardError(f"{field} must be {length} whole numbers, none of them negative")
    return [int(count) for count in counts]


def to_redeals(used: int, game: Rules) -> int:
    if not isinstance(used, Integral) or used < 0:
        raise BoardError(f"redeals is how many have been used, not {quote(used)}")
    if game.redeals is not None and used > game.redeals:
        raise BoardError(
            f"{game.title} allows {counted(game.redeals, 'redeal')}, not {quote(used)}"
        )
    return 0 if game.redeals is None else int(used)


def to_cell_places(values: Iterable[int], piles: Piles) -> tuple[int, ...]:
    places = to_counts(values, len(piles.cells), "cell_places")
    if len(set(places) & set(range(piles.game.cells))) != len(places):
        raise BoardError(f"cell_places gives each card a cell of its own, not {quote(places)}")
    return tuple(places)


def check_position(piles: Piles) -> None:
    game = piles.game
    if len(piles.columns) != game.column_count:
        raise BoardError(f"{game.title} has {game.column_count} columns, not {len(piles.columns)}")
    if len(piles.cells) > game.cells:
        raise BoardError(
            f"{game.title} has {counted(game.cells, 'cell')}, "
            f"but the cells hold {counted(len(piles.cells), 'card')}"
        )
    if max(piles.foundations) > KING:
        raise BoardError(
            f"a foundation holds at most 13 cards, not {quote(max(piles.foundations))}"
        )
    check_one_deck(
        chain(
            *piles.columns,
            piles.stock,
            piles.waste,
            piles.cells,
            foundation_cards(piles.foundations),
        )
    )
    undealt = len(piles.stock) + len(piles.waste)
    if undealt and not game.has_stock:
        raise BoardError(f"{game.title} has no stock or waste")
    if undealt > game.stock_size:
        raise BoardError(
            f"the stock and waste hold {undealt} cards, "
            f"but in {game.title} they never hold more than {game.stock_size}"
        )
    for index, column in enumerate(piles.columns):
        hidden = piles.face_down[index]
        if hidden > len(column):
            raise BoardError(f"column {index + 1} has more face-down cards than cards")
        check_column(game, index + 1, hidden, column[hidden:])


def check_column(game: Rules, number: int, hidden: int, face_up: list[Card]) -> None:
    """Raise unless `game` can have a column of `hidden` face-down cards under `face_up`."""
    if hidden and not any(game.face_down):
        raise BoardError(f"column {number} has a face-down card, but {game.title} deals none")
    if game.keeps_runs:
        for parent, card in pairwise(face_up):
            if not lands_on(game, card, parent):
                raise BoardError(
                    f"column {number} has {card} on {parent}, but a {game.title} column "
                    f"always runs {_RUNS[game.direction]} {_RUNS[game.build]}"
                )
