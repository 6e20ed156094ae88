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
    "colour": "in one colour",
}


def checked_piles(
    game: Rules,
    columns: Iterable[Iterable[int | str]],
    face_down: Iterable[int] | None,
    foundations: Iterable[int] | None,
    stock: Iterable[int | str],
    waste: Iterable[int | str],
    cells: Iterable[int | str],
    redeals: int,
    seen_stock: bool,
) -> Piles:
    """The piles that `Board`'s arguments give. They have not been settled yet."""
    if not isinstance(columns, Iterable):
        raise BoardError(f"a board has {game.column_count} columns, not {quote(columns)}")
    piles = Piles(
        game,
        [to_cards(column) for column in columns],
        to_counts(face_down, game.column_count, "face_down"),
        to_foundations(foundations, game),
        to_cards(stock),
        to_cards(waste),
        to_cards(cells),
        to_redeals(redeals, game),
        bool(seen_stock) and game.has_stock,
    )
    check_position(piles)
    return piles


def to_cards(cards: Iterable[int | str]) -> list[Card]:
    if isinstance(cards, str):
        cards = cards.split()
    if not isinstance(cards, Iterable):
        raise BoardError(f"a pile is a sequence of cards, not {quote(cards)}")
    return list(map(_to_card, cards))


def _to_card(card: int | str) -> Card:
    if isinstance(card, Card):
        return card
    return Card.parse(card) if isinstance(card, str) else Card(card)


def to_counts(values: Iterable[int] | None, length: int, field: str) -> list[int]:
    if values is None:
        return [0] * length
    counts = list(values) if isinstance(values, Iterable) else []
    if len(counts) != length or not all(isinstance(n, Integral) and n >= 0 for n in counts):
        raise BoardError(f"{field} must be {length} whole numbers, none of them negative")
    return [int(count) for count in counts]


def to_foundations(values: Iterable[int] | None, game: Rules) -> list[int]:
    """The heights, with each suit's highest first, as play leaves them."""
    heights = to_counts(values, len(game.foundation_suits), "foundations")
    for first in range(game.suits):
        heights[first :: game.suits] = sorted(heights[first :: game.suits], reverse=True)
    return heights


def to_redeals(used: int, game: Rules) -> int:
    if not isinstance(used, Integral) or used < 0:
        raise BoardError(f"redeals is how many have been used, not {quote(used)}")
    if game.redeals is not None and used > game.redeals:
        raise BoardError(
            f"{game.title} allows {counted(game.redeals, 'redeal')}, not {quote(used)}"
        )
    return 0 if game.redeals is None else int(used)


def to_cell_places(values: Iterable[int], count: int, game: Rules) -> tuple[int, ...]:
    places = to_counts(values, count, "cell_places")
    if len(set(places) & set(range(game.cells))) != len(places):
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
    if game.foundation == "suit" and not set(piles.foundations) <= {0, KING}:
        raise BoardError(f"in {game.title} a foundation holds a whole suit or nothing")
    raised = foundation_cards(piles.foundations, game.foundation_suits)
    check_one_deck(chain(*piles.columns, piles.stock, piles.waste, piles.cells, raised), game.deck)
    undealt = len(piles.stock) + len(piles.waste)
    if undealt and not game.has_stock:
        raise BoardError(f"{game.title} has no stock or waste")
    if piles.waste and game.stock == "rows":
        raise BoardError(f"{game.title} deals rows, so it has no waste")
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
