"""How a game is spelled: a name, and changes to its rules, like ``spider:suits=2``."""

import re
from collections.abc import Collection, Mapping
from itertools import groupby
from types import MappingProxyType
from typing import Any

from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.model.cards import DECK_SIZE
from yukon_solver.model.games import FAMILIAR_NAMES, NAMED_GAMES, NamedGame

MIN_COLUMNS = 4
MAX_COLUMNS = 13
MAX_CELLS = 8

Settings = Mapping[str, Any]
"""The value of each rule that a game has. `columns` and `face-down` are tuples."""


def _by_text(*values: object) -> dict[str, Any]:
    return {str(value): value for value in values}


CHOICES: Mapping[str, Mapping[str, Any]] = MappingProxyType(
    {
        "decks": _by_text(1, 2),
        "suits": _by_text(4, 2, 1),
        "columns": {},
        "face-down": _by_text("none", "covered"),
        "filled": _by_text(*range(MAX_CELLS + 1)),
        "stock": _by_text("waste", "rows"),
        "gaps": {"yes": True, "no": False},
        "foundation": _by_text("card", "suit"),
        "build": _by_text("alternate", "suit", "other-suit", "any", "colour"),
        "direction": _by_text("down", "either"),
        "lift": _by_text("pile", "run", "card", "suit-run"),
        "empty": _by_text("king", "any", "none"),
        "take-back": {"yes": True, "no": False},
        "draw": _by_text(*range(1, 8)),
        "redeals": _by_text(*range(10)) | {"unlimited": None},
        "cells": _by_text(*range(MAX_CELLS + 1)),
    }
)
"""Each rule, in written order, with its values by their spellings. Two also take lists."""
LAYOUT_RULES = ("decks", "suits", "columns", "face-down", "filled", "stock")
"""Those that make the layout. The others are the rules of play."""

_LISTS = ("columns", "face-down")
_LIST = re.compile(r"(?:[1-9][0-9]?x)?[0-9]{1,3}(?:\.(?:[1-9][0-9]?x)?[0-9]{1,3}){0,99}")
_GAINED_STOCK = {"stock": "waste", "gaps": True, "draw": 1, "redeals": 0}
_RULES_OF_STOCK = {None: (), "waste": ("stock", "draw", "redeals"), "rows": ("stock", "gaps")}


def read_game(text: str, rules: Collection[str] = CHOICES) -> Settings:
    """The game that `text` spells, in any case. Only these `rules` may be changed."""
    name, colon, changes = text.partition(":")
    named = _BY_NAME.get(name.strip().lower())
    if named is None:
        raise no_such_game(name)
    if not colon:
        return NAMED[named]
    return _changed(NAMED[named], _read_changes(changes, rules), named.title)


def nearest_game(settings: Settings) -> tuple[NamedGame, dict[str, str]]:
    """The name in the written form of these settings, and the changes to it."""
    kin = _BY_OPENING.get(_opening(settings), NAMED_GAMES)
    forms = [(named, _changes_between(NAMED[named], settings)) for named in kin]
    return min(forms, key=lambda form: len(form[1]))


def written(name: str, changes: Mapping[str, str]) -> str:
    text = ",".join(f"{rule}={value}" for rule, value in changes.items())
    return f"{name}:{text}" if text else name


def spell(rule: str, settings: Settings) -> str:
    """The value that a rule has in `settings`, as text."""
    value = settings[rule]
    if rule not in _LISTS:
        return next(text for text, choice in CHOICES[rule].items() if choice == value)
    words = (word for word in CHOICES[rule] if _face_down(word, settings["columns"]) == value)
    return next(words, None) or _write_list(value)


def stock_size(settings: Settings) -> int:
    return int(settings["decks"] * DECK_SIZE - sum(settings["columns"]) - settings["filled"])


def either(choices: Collection[object]) -> str:
    return join_words(list(choices), "or", most=len(choices))


def no_such_game(name: object) -> InputError:
    known = {named.title: named.name for named in NAMED_GAMES} | FAMILIAR_NAMES
    for title, spelling in known.items():
        if isinstance(name, str) and _letters(name) == _letters(title):
            return InputError(f"{quote(name)} is not a game's name here: for it, write {spelling}")
    return InputError(f"{quote(name)} is not a game: choose {either(_BY_NAME)}")


def _letters(name: str) -> str:
    return re.sub("solitaire|patience|[^a-z]", "", name.lower())


def _read_changes(text: str, rules: Collection[str]) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for change in text.lower().split(","):
        rule, _, word = (part.strip() for part in change.partition("="))
        if rule not in rules:
            raise InputError(f"{quote(rule)} is not a rule: choose {either(rules)}")
        value = _read_value(rule, word)
        if changes.setdefault(rule, value) != value:
            raise InputError(f"{quote(text)} gives {rule} two values")
    return changes


def _read_value(rule: str, word: str) -> Any:
    if word in CHOICES[rule]:
        return CHOICES[rule][word]
    if rule in _LISTS and _LIST.fullmatch(word):
        runs = (run.rpartition("x") for run in word.split("."))
        return tuple(int(number) for times, _, number in runs for _ in range(int(times or 1)))
    lists = ["a number for each column, like 1.2.3.4 or 8x6"] if rule in _LISTS else []
    raise InputError(
        f"{quote(word)} is not a value of {rule}: choose {either([*CHOICES[rule], *lists])}"
    )


def _write_list(numbers: tuple[int, ...]) -> str:
    runs = [(len(list(run)), str(number)) for number, run in groupby(numbers)]
    return ".".join(f"{n}x{text}" if n > 2 else ".".join([text] * n) for n, text in runs)


def _face_down(value: str | tuple[int, ...], heights: tuple[int, ...]) -> tuple[int, ...]:
    if isinstance(value, tuple):
        return value
    return tuple(0 if value == "none" else height - 1 for height in heights)


def _inherited(base: Settings, heights: tuple[int, ...]) -> dict[str, Any]:
    """What a game with these columns has from `base`. A list of face-down cards is lost."""
    settings = _GAINED_STOCK | dict(base)
    if heights != base["columns"]:
        word = spell("face-down", base)
        settings["face-down"] = _face_down(word, heights) if word in CHOICES["face-down"] else None
    return settings


def _changed(base: Settings, changes: Settings, title: str) -> Settings:
    heights = changes.get("columns", base["columns"])
    settings = _inherited(base, heights) | dict(changes)
    if settings["face-down"] is None:
        raise InputError(
            f"a change to {title}'s columns needs face-down too: none, covered or a new list"
        )
    settings["face-down"] = _face_down(settings["face-down"], heights)
    _check_layout(settings)
    stock = settings["stock"] if stock_size(settings) else None
    for rule in _GAINED_STOCK:
        if rule not in _RULES_OF_STOCK[stock]:
            if rule in changes:
                is_own = _opening(base)[:-1] == _opening(settings)[:-1] and "stock" not in changes
                has = f"stock={stock}" if stock else "no stock"
                raise InputError(
                    f"{title if is_own else 'this game'} has {has}, so it has no {rule} rule"
                )
            del settings[rule]
    return {rule: settings[rule] for rule in CHOICES if rule in settings}


def _check_layout(settings: Settings) -> None:
    heights, hidden = settings["columns"], settings["face-down"]
    if not MIN_COLUMNS <= len(heights) <= MAX_COLUMNS:
        raise InputError(
            f"columns gives {len(heights):,} numbers, "
            f"but a game has {MIN_COLUMNS} to {MAX_COLUMNS} columns"
        )
    if 0 in heights:
        raise InputError("columns must deal a card or more to each column, not 0")
    if (left := stock_size(settings)) < 0:
        size = settings["decks"] * DECK_SIZE
        dealers = "columns and filled deal" if settings["filled"] else "columns deals"
        raise InputError(
            f"{dealers} {size - left:,} cards, but decks={settings['decks']} has {size}"
        )
    if len(hidden) != len(heights):
        raise InputError(f"face-down has {len(hidden):,} numbers for {len(heights)} columns")
    for number, (height, count) in enumerate(zip(heights, hidden, strict=True), 1):
        if count >= height:
            raise InputError(f"face-down hides the end card of column {number}, which must show")


def _changes_between(base: Settings, settings: Settings) -> dict[str, str]:
    theirs = _inherited(base, settings["columns"])
    return {rule: spell(rule, settings) for rule in settings if settings[rule] != theirs[rule]}


def _opening(settings: Settings) -> tuple[object, ...]:
    return tuple(settings.get(rule) for rule in LAYOUT_RULES if rule != "suits")


def _read_table() -> None:
    first, *others = NAMED_GAMES
    NAMED[first] = _read_changes(first.spelling, CHOICES)
    for named in others:
        NAMED[named] = read_game(named.spelling)
    for named, settings in NAMED.items():
        _BY_OPENING.setdefault(_opening(settings), []).append(named)


NAMED: dict[NamedGame, Settings] = {}
_BY_NAME = {named.name: named for named in NAMED_GAMES}
_BY_OPENING: dict[tuple[object, ...], list[NamedGame]] = {}
_read_table()
