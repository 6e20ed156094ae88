"""JSON as people and programs write it, read within fixed limits."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from yukon_solver.errors import BoardError, quote
from yukon_solver.formats.words import looks_unseen
from yukon_solver.model.cards import UNSEEN, Card, find_card

MAX_NESTING = 32
TABLEAU = "tableau piles"

_FIELD_SPELLINGS = {
    "tableau": TABLEAU,
    "tableaupiles": TABLEAU,
    "foundation": "foundations",
    "facedown": "face down",
    "freecells": "cells",
    "seenstock": "seen stock",
    "variant": "game",
}
_SMALL_NUMBERS = {str(number): number for number in range(100)}
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
# The closing quote is optional so that an unclosed string costs one pass, not one for each quote.
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING.pattern})|,(?=\s*[\]}}])", re.DOTALL)
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u00a0", '"" ')


@dataclass(frozen=True, slots=True)
class Number:
    """A number as it was written: an id must not be rounded, and may have thousands of digits."""

    text: str

    def __repr__(self) -> str:
        return self.text


def load(text: str, *, names_lines: bool = True) -> object:
    """The document, with each field's name in lower case and with spaces between its words."""
    if text.count("[") + text.count("{") > MAX_NESTING:
        brackets = re.findall(r"[\[\]{}]", _STRING.sub("", text.translate(_TYPOGRAPHY)))
        if max(accumulate((1 if b in "[{" else -1 for b in brackets), initial=0)) > MAX_NESTING:
            raise BoardError(f"the JSON is nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return _decode(text)
    except (json.JSONDecodeError, RecursionError):
        text = _TRAILING_COMMA.sub(r"\1", text.translate(_TYPOGRAPHY))
    try:
        return _decode(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}: " if names_lines else ""
        raise BoardError(place + _why_broken(error)) from None


def card_in(item: object, place: str) -> Card:
    """The card that a string names, whatever marks it has. Solvitaire may number the ranks."""
    text = item.strip("<> ") if isinstance(item, str) else ""
    card = find_card(_NUMBERED_RANKS.get(text[:-1], text[:-1]) + text[-1:])
    if not card:
        advice = f'"{UNSEEN}" for one that you cannot see' if looks_unseen(text) else ""
        advice = advice if advice and text != UNSEEN else 'one like "10H" or "AS"'
        raise BoardError(f"{place}: {quote(item)} is not a card: write {advice}")
    return card


def whole_number(value: object, place: str) -> int:
    number = _SMALL_NUMBERS.get(value.text.removesuffix(".0")) if type(value) is Number else None
    if number is None:
        raise BoardError(f"{place} must be a whole number below 100, not {quote(value)}")
    return number


def _why_broken(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip()
    if error.msg == "Extra data" and rest.lstrip(", ").startswith("{"):
        return "a second JSON object starts here: a list for --deals has one a line"
    place = f"at {quote(rest.splitlines()[0])}" if rest else "where it is cut off"
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at").removesuffix(" starting")
    return f"the JSON is broken {place}: {cause}"


@lru_cache(maxsize=64)
def _field_name(key: str) -> str:
    name = key.strip().lower().replace("_", " ").replace("-", " ")
    return _FIELD_SPELLINGS.get(name, name)


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        name = _field_name(key)
        if name in fields:
            raise BoardError(f"the JSON gives {quote(name)} twice")
        fields[name] = value
    return fields


_decode = json.JSONDecoder(object_pairs_hook=_fields, parse_int=Number, parse_float=Number).decode
