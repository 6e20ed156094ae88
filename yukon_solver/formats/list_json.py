"""Lists of deals in JSON: an object for each, with a code, a deck, the columns or a board."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

from yukon_solver.errors import BoardError, InputError, join_words, quote
from yukon_solver.formats.draft import RECOGNISED_GAMES
from yukon_solver.formats.json_text import TABLEAU, Number, card_in, load
from yukon_solver.formats.list_rows import Row, read_row
from yukon_solver.formats.words import split_words
from yukon_solver.model.cards import Card, check_one_deck, code_to_deck
from yukon_solver.model.rules import get_game
from yukon_solver.support.ids import to_id

_ID_FIELDS = ("id", "seed text", "seed", "name")
_READ_FIELDS = frozenset(
    {*_ID_FIELDS, TABLEAU, "game", "code", "deck", "columns", "stock", "face down", "redeals"}
    | {"board", "played"}
)
_ID_IN_TEXT = re.compile(r'\s*\{[^{]*?"id"\s*:\s*("(?:[^"\\]|\\.)*+"|-?[0-9]++(?=\s*[,}]))')


def load_row(line: str) -> object:
    return load(line.strip().removesuffix(","), names_lines=False)


def read_json_item(item: object, game: str | None) -> Row:
    """The deal of an object; or of a code or a list of cards, which an array may have too.

    `game` is the list's, for columns that name none.
    """
    if isinstance(item, str):
        return read_row(item)
    fields: dict[str, Any] = item if isinstance(item, dict) else {"deck": item}
    has_place_for_id = not fields.keys().isdisjoint(_ID_FIELDS)
    if None in fields.values():
        fields = {name: value for name, value in fields.items() if value is not None}
    named = get_game(fields["game"]).name if "game" in fields else None
    if "columns" in fields or TABLEAU in fields:
        row = _from_columns(fields, named or game)
    elif "code" in fields:
        row = Row(_code(fields))
    elif "deck" in fields:
        row = Row(bytes(_cards(fields["deck"], '"deck"')), is_deck=True)
    elif "board" in fields:
        row = Row(b"")
    elif fields.get("format") == "yukon-solver-pool":
        raise BoardError("this is a pool: export it to get a list of its deals")
    else:
        raise BoardError('the object has no "code", "deck", "columns" or "board"')
    row.id = _id_in(fields)
    row.game = named or row.game
    row.board, row.played = fields.get("board"), fields.get("played")
    if row.played is not None and not isinstance(row.played, str | list):
        raise BoardError(f'"played" is moves, as text or in an array, not {quote(row.played)}')
    if unused := fields.keys() - _READ_FIELDS:
        row.steps = steps if isinstance(steps := fields.get("steps"), list) else None
        row.unused = {
            name: str(fields[name])
            for name in sorted(unused)
            if type(fields[name]) in (str, Number)
        }
        row.may_hide_id = bool(row.unused) and not has_place_for_id
    return row


def id_of_bad_item(item: object) -> str | None:
    with suppress(InputError):
        return _id_in(item) if isinstance(item, dict) else None
    return None


def id_of_bad_line(line: str) -> str | None:
    """The id, if it can be read, even from JSON that is broken further on."""
    with suppress(InputError):
        return id_of_bad_item(load_row(line))
    with suppress(InputError):
        return _id_in({"id": load(found[1])}) if (found := _ID_IN_TEXT.match(line)) else None
    return None


def _id_in(fields: Mapping[str, object]) -> str | None:
    for name in _ID_FIELDS:
        if (value := fields.get(name)) not in (None, ""):
            return to_id(value.text if isinstance(value, Number) else value)
    return None


def _from_columns(fields: Mapping[str, object], game: str | None) -> Row:
    piles = fields.get("columns", fields.get(TABLEAU))
    if not isinstance(piles, list):
        raise BoardError(f'"columns" is a list of lists of cards, not {quote(piles)}')
    columns = [_cards(pile, f"column {number}") for number, pile in enumerate(piles, 1)]
    stock = _cards(fields.get("stock", []), "the stock")
    held = fields.get("cells")  # A number there is a rule.
    cells = _cards(held, "the cells") if isinstance(held, list) else []
    cards = [*chain(*columns), *cells, *(stock if "columns" in fields else reversed(stock))]
    heights = tuple(map(len, columns))
    choices = [get_game(game)] if game else RECOGNISED_GAMES
    rules = next((rules for rules in choices if rules.heights == heights), None)
    if rules is None:
        expected = f", not of {join_words(get_game(game).heights)} as in {game}" if game else ""
        raise BoardError(
            f'"columns" holds a fresh deal, but these are of {join_words(heights) or "no"} '
            f'cards{expected}: put a game in progress under "board"'
        )
    if len(stock) != rules.stock_size:
        raise BoardError(f'{rules.title} has {rules.stock_size} cards in "stock", not {len(stock)}')
    if len(cells) != rules.filled:
        raise BoardError(f'{rules.title} has {rules.filled} cards in "cells", not {len(cells)}')
    hidden = fields.get("face down")
    if hidden not in (None, [Number(str(count)) for count in rules.face_down]):
        raise BoardError(f"a fresh {rules.title} deal has other cards face down than this one")
    check_one_deck(cards, rules.deck)
    if "code" in fields and code_to_deck(_code(fields), rules.deck) != bytes(cards):
        raise BoardError('the "code" and the "columns" are different deals')
    return Row(bytes(cards), game=rules.name)


def _code(fields: Mapping[str, object]) -> str:
    code = fields["code"]
    if not isinstance(code, str):
        raise BoardError(f"a deal code is text, not {quote(code)}")
    return code


def _cards(items: object, place: str) -> list[Card]:
    """Which cards are face down follows from the game, so marks for that are passed over."""
    if isinstance(items, str):
        items = split_words(items)
    if not isinstance(items, list):
        raise BoardError(f"{place} must be a list of cards, not {quote(items)}")
    return [card_in(item, place) for item in items if item != ""]
