"""The `games` command."""

from yukon_solver.cli import output
from yukon_solver.cli.options import GameOption, JsonOption
from yukon_solver.dealing.dealers import DEALERS
from yukon_solver.errors import join_words
from yukon_solver.model.rules import GAMES, Rules, get_game
from yukon_solver.model.spelling import CHOICES, LAYOUT_RULES, MAX_COLUMNS, MIN_COLUMNS

_MEANINGS = {
    "decks": "how many decks are shuffled together",
    "suits": "how many suits they have",
    "columns": f"the cards dealt to each of {MIN_COLUMNS} to {MAX_COLUMNS} columns",
    "face-down": "how many of those lie face down",
    "filled": "how many cells are dealt a card",
    "stock": "where a draw lays its cards",
    "gaps": "whether a row may be dealt while a column is empty",
    "foundation": "what goes up at a time",
    "build": "the suits that may lie on one another in a column",
    "direction": "whether a card may also lie on one a rank lower",
    "lift": "what moves as one",
    "empty": "what may enter an empty column",
    "take-back": "whether a foundation's top card may be played again",
    "draw": "how many cards a draw turns",
    "redeals": "how often the waste may become the stock",
    "cells": "places that each hold one card",
}


def games(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the games, their rules, and the changes that --game takes."""
    listed = list(GAMES.values()) if game is None else [get_game(game)]
    if as_json:
        for rules in listed:
            output.say_json(_to_json(rules))
        return
    for shown in (LAYOUT_RULES, [rule for rule in CHOICES if rule not in LAYOUT_RULES]):
        rows = [[rules.name, *(rules.spelled.get(rule, "-") for rule in shown)] for rules in listed]
        _say_table([["game", *shown], *rows])
        output.say("")
    output.say("Change any rule after a colon: --game klondike:draw=1,redeals=2\n")
    _say_table([[rule, f"{_MEANINGS[rule]}: {_values(rule)}"] for rule in CHOICES])


def _to_json(rules: Rules) -> dict[str, object]:
    return {
        "game": rules.name,
        "title": rules.title,
        "layout": rules.layout,
        "rules": rules.spelled,
        "columns": rules.heights,
        "face_down": rules.face_down,
        "stock": rules.stock_size,
        "dealers": [name for name, dealer in DEALERS.items() if dealer.deals(rules)],
    }


def _values(rule: str) -> str:
    words = list(CHOICES[rule])
    numbers = [text for text in words if text.isdecimal()]
    if len(numbers) > 3:
        words[: len(numbers)] = [f"{numbers[0]} to {numbers[-1]}"]
    if rule in ("columns", "face-down"):
        words.append("a list like 1.2.3.4 or 8x6")
    return join_words(words, "or")


def _say_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        output.say("  ".join(map(str.ljust, row, widths)).rstrip())
