"""The cards in a line's words, in each way that people and programs spell and mark them."""

import re
from functools import lru_cache
from itertools import chain

from yukon_solver.errors import BoardError, quote
from yukon_solver.formats.entries import Entry, EntryTable
from yukon_solver.formats.words import looks_unseen
from yukon_solver.model.cards import CARDS, RANKS, SUITS, UNSEEN, find_card

EMPTY_MARKS = frozenset({"-", "--", ".", "_", "empty", "(empty)", "none", "[]"})

_CARD = rf"(?:10|[{RANKS}])[{SUITS}]"
_ITEM = re.compile(rf"<{_CARD}>|{_CARD}|<\?\??>|\?\??", re.IGNORECASE)
_SPACED_CARD = re.compile(rf"\b(10|[{RANKS}]) ([{SUITS}])\b(?!-)", re.IGNORECASE)
_SPACED_BRACKET = re.compile(r"(?<=<) | (?=>)")
_FC_SOLVE_FOUNDATION = re.compile(rf"([{SUITS}])-(10|[0{RANKS}])", re.IGNORECASE)
_FACE_DOWN_GROUP = re.compile(rf"[<\[(]((?: ?(?:{_CARD}|\?\?))+) ?[>\])]", re.IGNORECASE)

_NAMES = [*map(str, CARDS), *(f"10{suit}" for suit in SUITS)]

are_cards = frozenset([*_NAMES, *(f"<{name}>" for name in _NAMES), UNSEEN]).issuperset
"""Whether each word is one card, spelled as usual."""


def has_bracketed_cards(text: str) -> bool:
    return bool(_FACE_DOWN_GROUP.search(_join_spaced_cards(text)))


def _join_spaced_cards(text: str) -> str:
    return _SPACED_CARD.sub(r"\1\2", text)


def usual_spelling(text: str) -> str:
    """With each card as one word, and each face-down card in brackets of its own."""
    return _FACE_DOWN_GROUP.sub(
        lambda group: " ".join(f"<{item}>" for item in _ITEM.findall(group[1])),
        _SPACED_BRACKET.sub("", _join_spaced_cards(text)),
    )


def cards_in_word(word: str) -> list[str]:
    """The cards in a word, which may be several run together; none if anything else is in it."""
    items = _ITEM.findall(word)
    return items if "".join(items) == word else []


def usual_words(words: list[str]) -> list[str]:
    return words if are_cards(words) else usual_spelling(" ".join(words)).split()


def read_entries(words: list[str], number: int) -> list[Entry]:
    items = words if are_cards(words) else chain.from_iterable(map(_items_in, words))
    return list(map(_entries_on_line(number).__getitem__, items))


def _items_in(word: str) -> list[str]:
    items = cards_in_word(word)
    if not items and word.lower() not in EMPTY_MARKS:
        raise BoardError(f"{quote(word)} is not a card: {_advice(word)}")
    return items


@lru_cache
def _entries_on_line(number: int) -> EntryTable:
    def read(item: str) -> Entry:
        card = find_card(item.strip("<>"))
        return Entry(card, item.startswith("<") or not card, number)

    return EntryTable(read)


def _advice(word: str) -> str:
    if looks_unseen(word):
        return f"write {UNSEEN} for a card that you cannot see"
    if find_card(word.strip("<>[](){}*")):
        return "write a face-down card like <9C>"
    if find_card(word[1:] + word[0]):
        return "write the rank first, then the suit"
    if len(word) > 3 and word.strip(":.").isalpha():
        return "start a comment with #"
    return f"write a rank from {RANKS} or 10, then a suit from {SUITS}"


def foundation_words(words: list[str]) -> list[str]:
    """Without the marks for empty foundations, and with fc-solve's ``H-5`` turned to ``5H``."""
    if are_cards(words):
        return words
    kept = []
    for word in words:
        match = _FC_SOLVE_FOUNDATION.fullmatch(word)
        spelled = match[2] + match[1] if match else word
        if spelled.upper().removeprefix("0") not in ("", *SUITS):
            kept.append(spelled)
    return kept
