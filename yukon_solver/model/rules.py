"""The rules record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Literal, cast

from yukon_solver.errors import InputError, counted, quote
from yukon_solver.model.cards import DECK_SIZE, KING, SUITS
from yukon_solver.model.games import NAMED_GAMES, RECOGNISED_GAMES, NamedGame
from yukon_solver.model.spelling import (
    CHOICES,
    LAYOUT_RULES,
    Settings,
    either,
    nearest_game,
    no_such_game,
    read_game,
    spell,
    stock_size,
    written,
)

_FIELDS = {rule: rule.replace("-", "_") for rule in CHOICES if rule not in LAYOUT_RULES}
# The kind of stock that each of these rules needs, and the field's value in any other game.
_OF_STOCK = {"gaps": ("rows", True), "draw": ("waste", 0), "redeals": ("waste", None)}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A game: an opening layout and the rules of play. `Rules.parse` and `str` convert text."""

    layout: str = "yukon"
    """A game's name, with any changes to what it deals: ``spider:suits=2``."""
    build: Literal["alternate", "suit", "other-suit", "any", "colour"] = "alternate"
    """The suits that may lie on one another in a column."""
    direction: Literal["down", "either"] = "down"
    lift: Literal["pile", "run", "card", "suit-run"] = "pile"
    """What moves as one. With `card`, a run does too if cells and columns could carry it."""
    empty: Literal["king", "any", "none"] = "king"
    """What may enter an empty column."""
    take_back: bool = False
    """Whether a foundation's top card may be played again."""
    draw: int = 0
    """Cards that a draw turns to the waste; 0 in a game with no waste."""
    redeals: int | None = None
    """None for no limit, and in a game with no waste."""
    cells: int = 0
    gaps: bool = True
    """Whether a row may be dealt while a column is empty; True in a game with no rows."""
    foundation: Literal["card", "suit"] = "card"
    """What goes up: a card, by a move; or a run from king to ace in one suit, by itself."""

    def __post_init__(self) -> None:
        if not isinstance(self.layout, str):
            raise InputError(f"{quote(self.layout)} is not a layout: give the name of a game")
        object.__setattr__(self, "layout", _layout_name(self._layout))
        for rule, name in _FIELDS.items():
            value, choices = getattr(self, name), CHOICES[rule].values()
            if not self._has(rule):
                needed, unused = _OF_STOCK[rule]
                if not _is_among(value, [unused]):
                    lack = needed if self.has_stock else "stock"
                    raise InputError(f"the {self.layout} layout has no {lack}, so no {rule} rule")
            elif not _is_among(value, choices):
                values = either([repr(choice) for choice in choices])
                raise InputError(f"{name} cannot be {quote(value)}: choose {values}")
        if self.filled > self.cells:
            raise InputError(
                f"filled={self.filled} needs {counted(self.filled, 'cell')}, but cells={self.cells}"
            )
        if self.foundation == "suit" and self.take_back:
            raise InputError("with foundation=suit no card comes back, so it needs take-back=no")

    @staticmethod
    def parse(text: str) -> "Rules":
        """The game that a name and its changes spell, such as ``klondike:draw=1,redeals=2``."""
        return get_game(text)

    @cached_property
    def name(self) -> str:
        """The canonical text: the nearest named game, and the changes to it."""
        return written(self._form[0].name, self.changes)

    @cached_property
    def title(self) -> str:
        """The name as it stands in a sentence."""
        changes = ", ".join(f"{rule}={value}" for rule, value in self.changes.items())
        return f"{self._form[0].title} ({changes})" if changes else self._form[0].title

    @property
    def spelled(self) -> dict[str, str]:
        """Each rule that the game has, with its value as text."""
        settings = self._settings
        return {rule: spell(rule, settings) for rule in settings}

    @property
    def changes(self) -> dict[str, str]:
        """The part of `spelled` that `name` writes out."""
        return dict(self._form[1])

    @property
    def decks(self) -> int:
        return cast(int, self._layout["decks"])

    @property
    def suits(self) -> int:
        """4; 2, for hearts and spades; or 1, for spades."""
        return cast(int, self._layout["suits"])

    @cached_property
    def heights(self) -> tuple[int, ...]:
        """Cards dealt to each column."""
        return tuple(self._layout["columns"])

    @cached_property
    def face_down(self) -> tuple[int, ...]:
        """How many of each column's cards are dealt face down."""
        return tuple(self._layout["face-down"])

    @property
    def filled(self) -> int:
        """How many cells are dealt a card. The rest of the deck is the stock."""
        return cast(int, self._layout["filled"])

    @cached_property
    def stock(self) -> Literal["waste", "rows"] | None:
        """Where a draw lays its cards; None in a game with no stock."""
        return self._layout.get("stock")

    @property
    def column_count(self) -> int:
        return len(self.heights)

    @cached_property
    def stock_size(self) -> int:
        return stock_size(self._layout)

    @property
    def has_stock(self) -> bool:
        return self.stock is not None

    @cached_property
    def foundation_suits(self) -> tuple[int, ...]:
        """The suit of each foundation, which is the order of the starting deck too."""
        return tuple(range(len(SUITS)))[-self.suits :] * (len(SUITS) // self.suits * self.decks)

    @cached_property
    def deck(self) -> bytes:
        """The starting deck: every card, as it lies before a shuffle."""
        return bytes(suit * KING + rank for suit in self.foundation_suits for rank in range(KING))

    @cached_property
    def repeats_cards(self) -> bool:
        """Whether a card has copies, so that a move must name its source."""
        return self.decks * DECK_SIZE > self.suits * KING

    @cached_property
    def keeps_runs(self) -> bool:
        """Whether a column's face-up cards are always one run: they begin so, and no row comes."""
        return self.stock != "rows" and sum(self.heights) - sum(self.face_down) == self.column_count

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules.parse({self.name!r})"

    @cached_property
    def _layout(self) -> Settings:
        return _layout_of(read_game(self.layout, LAYOUT_RULES))

    @property
    def _settings(self) -> Settings:
        play = {rule: getattr(self, name) for rule, name in _FIELDS.items() if self._has(rule)}
        return {**self._layout, **play}

    @cached_property
    def _form(self) -> tuple[NamedGame, dict[str, str]]:
        return nearest_game(self._settings)

    def _has(self, rule: str) -> bool:
        return rule not in _OF_STOCK or _OF_STOCK[rule][0] == self.stock


def get_game(game: str | Rules) -> Rules:
    """The rules of a game that is given as text, in any case, or as a record."""
    if isinstance(game, Rules):
        return game
    if not isinstance(game, str):
        raise no_such_game(game)
    return _parse(game)


@lru_cache(maxsize=256)
def _parse(text: str) -> Rules:
    settings = read_game(text)
    play = {name: settings[rule] for rule, name in _FIELDS.items() if rule in settings}
    return Rules(layout=_layout_name(_layout_of(settings)), **play)


def _layout_of(settings: Settings) -> Settings:
    return {rule: settings[rule] for rule in LAYOUT_RULES if rule in settings}


def _layout_name(layout: Settings) -> str:
    named, changes = nearest_game(layout)
    return written(named.name, changes)


def _is_among(value: object, choices: Iterable[object]) -> bool:
    return any(type(value) is type(choice) and value == choice for choice in choices)


GAMES: Mapping[str, Rules] = MappingProxyType(
    {named.name: _parse(named.name) for named in NAMED_GAMES}
)
RECOGNISED: Mapping[str, Rules] = MappingProxyType({name: GAMES[name] for name in RECOGNISED_GAMES})
"""The games whose layouts a reader may tell from the piles."""
YUKON = GAMES["yukon"]
DEFAULT_GAME = YUKON.name
