"""How other programs deal: the pack that each shuffles, and the order in which it lays it out."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from yukon_solver.dealing.orders import dealt_in_order, row_order
from yukon_solver.model.cards import DECK_SIZE, KING, SUITS
from yukon_solver.model.rules import Rules, get_game

PYSOLFC_SPIDER = "spider:columns=6.5.5.6.5.5.6.5.5.6"

# PySolFC's lone black suit is clubs, for which we write spades.
_PYSOLFC_SUITS = {4: "CSHD", 2: "SSHH", 1: "SSSS"}
_SIMPLE_SIMON = (*row_order([7, 7, 7, 6, 5, 4, 3, 2, 1]), *range(10))


class Recipe(NamedTuple):
    pack: bytes
    """The cards before a shuffle by Microsoft's `rand`."""
    places: bytes
    """Where each card of our deck comes in the order dealt."""


Orders = Mapping[str, Iterable[int]]
"""By a game of each layout, the column that each card goes to. The rest are cells and stock."""


def pysolfc_pack(game: Rules) -> bytes:
    """The cards in the order of PySolFC's numbers for them."""
    suits = map(SUITS.index, _PYSOLFC_SUITS[game.suits] * game.decks)
    return bytes(suit * KING + rank for suit in suits for rank in range(KING))


def _pack_by_rank(game: Rules) -> bytes:
    """AC AD AH AS 2C and so on, once for each deck."""
    return bytes(sorted(game.deck[:DECK_SIZE], key=lambda card: card % KING)) * game.decks


def _by_rows(*games: str) -> Orders:
    return {game: row_order(get_game(game).heights) for game in games}


@lru_cache
def kpat_recipe(game: Rules) -> Recipe | None:
    order = _kpat_orders().get(game.layout)
    if order is None:
        return None
    dealt = list(range(len(game.deck)))
    if game.stock == "rows":  # Each row waits as a packet, which is dealt from its last card.
        for start in range(sum(game.heights), len(dealt), game.column_count):
            packet = slice(start, start + game.column_count)
            dealt[packet] = dealt[packet][::-1]
    return Recipe(_pack_by_rank(game), dealt_in_order(dealt, order))


def microsoft_recipe(game: Rules) -> Recipe | None:
    return kpat_recipe(game) if game.layout == "freecell" else None


@lru_cache
def pysolfc_recipe(game: Rules) -> Recipe | None:
    order = _pysolfc_orders().get(game.layout)
    if order is None:
        return None
    pack = _pack_by_rank(game) if game.decks == 1 else pysolfc_pack(game)
    return Recipe(pack, dealt_in_order(range(len(pack)), order))


def _by_layout(orders: Orders) -> Orders:
    return {get_game(game).layout: bytes(order) for game, order in orders.items()}


def _with_any_suits(game: str) -> list[str]:
    return [f"{game},suits={suits}" for suits in _PYSOLFC_SUITS]


@cache
def _kpat_orders() -> Orders:
    return _by_layout(
        {
            **_by_rows("yukon", "klondike", "freecell"),
            **_by_rows(*_with_any_suits("spider:face-down=covered")),
            **_by_rows(*_with_any_suits("spider:face-down=none")),
            "simple-simon": _SIMPLE_SIMON,
        }
    )


@cache
def _pysolfc_orders() -> Orders:
    spider = [*[*range(10)] * 4, 0, 3, 6, 9, *range(10)]
    klondike = [column for last in (*range(6), -1) for column in range(6, last, -1)]
    return _by_layout(
        {
            **_by_rows("freecell", "eight-off", "seahaven", "forty-thieves"),
            **_by_rows("australian", "scorpion", "westcliff", "easthaven"),
            "simple-simon": _SIMPLE_SIMON,
            # The face-down rows, and then the face-up ones.
            "yukon": [*row_order(range(7)), *[*range(1, 7)] * 4, *range(7)],
            "double-yukon": [*row_order([*range(9), 8]), *[*range(10)] * 6],
            "spiderette": [*row_order(range(7)), *range(7)],
            **dict.fromkeys(_with_any_suits(PYSOLFC_SPIDER), spider),
            # The same, with each row from right to left.
            **dict.fromkeys(("klondike", "whitehead"), klondike),
        }
    )
