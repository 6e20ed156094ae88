"""The games: the one place that names them and says how they differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from yukon_solver.errors import InputError, join_words, quote

COLUMN_COUNT = 7


@dataclass(frozen=True, slots=True)
class Game:
    """A game's opening layout and all that sets it apart."""

    name: str
    title: str
    heights: tuple[int, ...]
    """Cards dealt to each column. The rest of the deck is the stock."""
    face_down: tuple[int, ...]
    """How many of each column's cards are dealt face down."""
    draw_count: int
    """Cards that a draw turns to the waste; 0 in a game with no stock."""
    moves_any_pile: bool
    """Whether a card moves whatever lies on it. If not, only a run moves."""
    takes_back: bool
    """Whether a foundation's top card may return to a column."""
    tier_cut_offs: tuple[float, float]
    """The difficulty scores at which medium and hard begin."""

    @property
    def stock_size(self) -> int:
        return 52 - sum(self.heights)

    @property
    def has_stock(self) -> bool:
        return self.stock_size > 0


YUKON = Game(
    name="yukon",
    title="Yukon",
    heights=(1, 6, 7, 8, 9, 10, 11),
    face_down=(0, 1, 2, 3, 4, 5, 6),
    draw_count=0,
    moves_any_pile=True,
    takes_back=False,
    tier_cut_offs=(0.15, 0.6),
)
WHITEHORSE = Game(
    name="whitehorse",
    title="Whitehorse",
    heights=(1,) * COLUMN_COUNT,
    face_down=(0,) * COLUMN_COUNT,
    draw_count=3,
    moves_any_pile=False,
    takes_back=True,
    tier_cut_offs=(0.25, 0.45),
)

GAMES: Mapping[str, Game] = MappingProxyType({game.name: game for game in (YUKON, WHITEHORSE)})
DEFAULT_GAME = YUKON.name
DEFAULT_STOCK_GAME = WHITEHORSE.name
"""The game of a board that names none but has a stock or a waste."""


def get_game(name: str) -> Game:
    """The game of this name, in any case."""
    game = GAMES.get(name.lower()) if isinstance(name, str) else None
    if game is None:
        raise InputError(f"{quote(name)} is not a game: choose {join_words(list(GAMES), 'or')}")
    return game
