"""The rules record, and the one place that names the games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from yukon_solver.errors import InputError, join_words, quote

MAX_COLUMNS = 8
MAX_CELLS = 8


class _Layout(NamedTuple):
    heights: tuple[int, ...]
    face_down: tuple[int, ...]


_LAYOUTS = {
    "yukon": _Layout((1, 6, 7, 8, 9, 10, 11), (0, 1, 2, 3, 4, 5, 6)),
    "whitehorse": _Layout((1,) * 7, (0,) * 7),
    "klondike": _Layout((1, 2, 3, 4, 5, 6, 7), (0, 1, 2, 3, 4, 5, 6)),
    "freecell": _Layout((7, 7, 7, 7, 6, 6, 6, 6), (0,) * 8),
}


def _spelled(*values: object) -> dict[str, Any]:
    return {str(value): value for value in values}


CHOICES: Mapping[str, Mapping[str, Any]] = MappingProxyType(
    {
        "build": _spelled("alternate", "suit", "other-suit", "any"),
        "direction": _spelled("down", "either"),
        "lift": _spelled("pile", "run", "card"),
        "empty": _spelled("king", "any", "none"),
        "take-back": {"yes": True, "no": False},
        "draw": _spelled(*range(1, 8)),
        "redeals": _spelled(*range(10)) | {"unlimited": None},
        "cells": _spelled(*range(MAX_CELLS + 1)),
    }
)
"""Each rule, in canonical order, with its values by their spellings."""
_WITHOUT_STOCK = {"draw": 0, "redeals": None}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A game: an opening layout and the rules of play. `Rules.parse` and `str` convert text."""

    layout: Literal["yukon", "whitehorse", "klondike", "freecell"] = "yukon"
    build: Literal["alternate", "suit", "other-suit", "any"] = "alternate"
    """The suits that may lie on one another in a column."""
    direction: Literal["down", "either"] = "down"
    lift: Literal["pile", "run", "card"] = "pile"
    """What moves as one. With `card`, a run does too if cells and columns could carry it."""
    empty: Literal["king", "any", "none"] = "king"
    """What may enter an empty column."""
    take_back: bool = False
    """Whether a foundation's top card may be played again."""
    draw: int = 0
    """Cards that a draw turns to the waste; 0 in a game with no stock."""
    redeals: int | None = None
    """None for no limit, and in a game with no stock."""
    cells: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.layout, str) or self.layout not in _LAYOUTS:
            raise InputError(f"{quote(self.layout)} is not a layout: choose {_either(_LAYOUTS)}")
        for rule, choices in CHOICES.items():
            value = getattr(self, _field_of(rule))
            if rule in _WITHOUT_STOCK and not self.has_stock:
                if not _is_among(value, [_WITHOUT_STOCK[rule]]):
                    raise InputError(f"the {self.layout} layout has no stock, so no {rule} rule")
            elif not _is_among(value, choices.values()):
                values = _either([repr(choice) for choice in choices.values()])
                raise InputError(f"{_field_of(rule)} cannot be {quote(value)}: choose {values}")

    @staticmethod
    def parse(text: str) -> "Rules":
        """The game that a name and its changes spell, such as ``klondike:draw=1,redeals=2``."""
        return get_game(text)

    @cached_property
    def name(self) -> str:
        """The canonical text: the nearest named game, and the changes to it."""
        changes = ",".join(f"{rule}={value}" for rule, value in self.changes.items())
        return f"{self._nearest.name}:{changes}" if changes else self._nearest.name

    @property
    def title(self) -> str:
        """The name as it stands in a sentence."""
        changes = ", ".join(f"{rule}={value}" for rule, value in self.changes.items())
        return f"{self._nearest.title} ({changes})" if changes else self._nearest.title

    @property
    def spelled(self) -> dict[str, str]:
        """Each rule that the game has, with its value as text."""
        return {
            rule: text
            for rule, choices in CHOICES.items()
            for text, value in choices.items()
            if value == getattr(self, _field_of(rule))
            and (self.has_stock or rule not in _WITHOUT_STOCK)
        }

    @property
    def changes(self) -> dict[str, str]:
        """The part of `spelled` that differs from the nearest named game."""
        return self._changes_from(self._nearest.rules)

    @property
    def heights(self) -> tuple[int, ...]:
        """Cards dealt to each column. The rest of the deck is the stock."""
        return _LAYOUTS[self.layout].heights

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many of each column's cards are dealt face down."""
        return _LAYOUTS[self.layout].face_down

    @property
    def column_count(self) -> int:
        return len(self.heights)

    @cached_property
    def stock_size(self) -> int:
        return 52 - sum(self.heights)

    @property
    def has_stock(self) -> bool:
        return self.stock_size > 0

    @cached_property
    def keeps_runs(self) -> bool:
        """Whether the face-up cards of a column are always one run, since they begin as one."""
        return sum(self.heights) - sum(self.face_down) == self.column_count

    @property
    def tier_cut_offs(self) -> tuple[float, float]:
        """The difficulty scores at which medium and hard begin."""
        return self._nearest.tier_cut_offs

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules.parse({self.name!r})"

    @cached_property
    def _nearest(self) -> "_Named":
        kin = [named for named in _NAMED if named.rules.layout == self.layout]
        return min(kin, key=lambda named: len(self._changes_from(named.rules)))

    def _changes_from(self, other: "Rules") -> dict[str, str]:
        theirs = other.spelled
        return {rule: text for rule, text in self.spelled.items() if theirs[rule] != text}


def _field_of(rule: str) -> str:
    return rule.replace("-", "_")


def _is_among(value: object, choices: Any) -> bool:
    return any(type(value) is type(choice) and value == choice for choice in choices)


def _either(choices: Any) -> str:
    return join_words(list(choices), "or", most=len(choices))


class _Named(NamedTuple):
    name: str
    title: str
    rules: Rules
    tier_cut_offs: tuple[float, float]


YUKON = Rules()
RUSSIAN = Rules(build="suit")
ALASKA = Rules(build="suit", direction="either")
WHITEHORSE = Rules(layout="whitehorse", lift="run", take_back=True, draw=3)
KLONDIKE = Rules(layout="klondike", lift="run", take_back=True, draw=3)
FREECELL = Rules(layout="freecell", lift="card", empty="any", cells=4)

_NAMED = (
    _Named("yukon", "Yukon", YUKON, (0.15, 0.6)),
    _Named("russian", "Russian", RUSSIAN, (0.02, 0.55)),
    _Named("alaska", "Alaska", ALASKA, (0.78, 0.99)),
    _Named("whitehorse", "Whitehorse", WHITEHORSE, (0.25, 0.45)),
    _Named("klondike", "Klondike", KLONDIKE, (0.3, 0.95)),
    _Named("freecell", "FreeCell", FREECELL, (0.07, 0.33)),
)

GAMES: Mapping[str, Rules] = MappingProxyType({named.name: named.rules for named in _NAMED})
DEFAULT_GAME = YUKON.name


def get_game(game: str | Rules) -> Rules:
    """The rules of a game that is given as text, in any case, or as a record."""
    if isinstance(game, Rules):
        return game
    if not isinstance(game, str):
        raise _no_such_game(game)
    return _parse(game)


@lru_cache(maxsize=256)
def _parse(text: str) -> Rules:
    name, colon, changes = text.partition(":")
    rules = GAMES.get(name.strip().lower())
    if rules is None:
        raise _no_such_game(name)
    fields: dict[str, Any] = {}
    for change in changes.lower().split(",") if colon else ():
        rule, _, value = (part.strip() for part in change.partition("="))
        if rule not in CHOICES:
            raise InputError(f"{quote(rule)} is not a rule: choose {_either(CHOICES)}")
        if rule in _WITHOUT_STOCK and not rules.has_stock:
            raise InputError(f"{rules.title} has no stock, so it has no {rule} rule")
        if value not in CHOICES[rule]:
            raise InputError(
                f"{quote(value)} is not a value of {rule}: choose {_either(CHOICES[rule])}"
            )
        if fields.setdefault(_field_of(rule), CHOICES[rule][value]) != CHOICES[rule][value]:
            raise InputError(f"{quote(text)} gives {rule} two values")
    return replace(rules, **fields) if fields else rules


def _no_such_game(name: object) -> InputError:
    return InputError(f"{quote(name)} is not a game: choose {_either(GAMES)}")
