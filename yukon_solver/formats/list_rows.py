"""One row of a list of deals: finding the deal, whatever stands around it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby
from urllib.parse import unquote

from yukon_solver.errors import BoardError, counted, quote
from yukon_solver.formats.decks import digit_deck
from yukon_solver.formats.words import (
    ADDRESS,
    looks_like_code,
    looks_like_digit_deck,
    plain,
    split_words,
)
from yukon_solver.model.cards import DECK_SIZE, DECK_SIZES, find_card
from yukon_solver.model.rules import get_game
from yukon_solver.support.text_input import UNDECODED, UNDECODED_ADVICE

ID_HEADINGS = ("id", "seed", "name")
"""Where a deal's id stands, the best place first."""

_PUNCTUATION = re.compile(r"[\[\]():=*#]")
_SPACED_COMMENT = re.compile(r"(?<![^\s,;])#(?:\s|$)")


@dataclass(slots=True)
class Row:
    """A deal as a line of the file gave it."""

    cards: bytes | str
    """A deck or a deal code. It can be checked only when its game is known."""
    is_deck: bool = False
    """The cards are spelled out in an order that the list does not show."""
    is_in_digits: bool = False
    """The cards are ShootMe's digits, which are dealt by rows."""
    id: str | None = None
    game: str | None = None
    """The game that the row has to be of, by a cell or field that is meant for it."""
    unused: Mapping[str, str] = field(default_factory=dict)
    """The text that is not read, by its heading or key. It may name other rules."""
    may_hide_id: bool = False
    """The row has no place for an id, and something is not read."""
    board: object = None
    """A board's text or JSON, which stands in place of the `cards` or agrees with them."""
    played: str | Sequence[object] | None = None
    steps: Sequence[object] | None = None
    """An export's winning line."""


def words_of(text: str) -> list[str]:
    return split_words(_PUNCTUATION.sub(" ", plain(text.replace("#", " "))))


def holds_deal(text: str) -> bool:
    """Whether the text has a deal code or a deck in it, even a damaged one."""
    if len(text) in DECK_SIZES and text.isalpha() and looks_like_code(text):
        return True
    words = words_of(text)
    if ADDRESS.search(text) or any(map(looks_like_code, words)):
        return True
    if any(map(looks_like_digit_deck, words)):
        return True
    return sum(find_card(word) is not None for word in words) >= DECK_SIZE // 2


def without_comment(text: str) -> str:
    """The text up to a ``#`` and a space, unless its deal comes later, as in ``Deal # 1,...``."""
    before, *comment = _SPACED_COMMENT.split(text, maxsplit=1)
    return text if comment and holds_deal(comment[0]) and not holds_deal(before) else before


def read_row(text: str) -> Row:
    """The one deal code, address or deck in the text."""
    if len(text) in DECK_SIZES and text.isascii() and text.isalpha():
        return Row(text)
    text = without_comment(text)
    address = ADDRESS.search(text)
    words = words_of(ADDRESS.sub(r" \2 ", text) if address else text)
    # A row may give its deal twice, as a code and as an address.
    codes = list(dict.fromkeys(filter(looks_like_code, words)))
    if len(codes) > 1:
        raise BoardError(f"there are {len(codes)} deal codes, but a list has one a line")
    digits = list(filter(looks_like_digit_deck, words))
    if codes and UNDECODED in codes[0]:
        raise BoardError(UNDECODED_ADVICE)
    if codes:
        game = get_game(unquote(address[1])).name if address else None
        row, others = Row(codes[0], game=game), [w for w in words if w != codes[0]]
    elif digits:
        if digits[1:]:
            raise BoardError(f"there are {len(digits)} decks, but a list has one a line")
        row = Row(digit_deck(digits[0]), is_in_digits=True)
        others = [word for word in words if word != digits[0]]
    else:
        row, others = Row(_deck_in(words), is_deck=True), [w for w in words if not find_card(w)]
    row.unused = {f"word {number}": word for number, word in enumerate(others, 1)}
    row.may_hide_id = bool(others)
    return row


def _deck_in(words: list[str]) -> bytes:
    cards = [card for card in map(find_card, words) if card]
    if not cards:
        advice = "; give seeds with --seeds @FILE" if "".join(words).isdecimal() else ""
        raise BoardError(f"{quote(' '.join(words))} is neither a deal code nor a deck{advice}")
    if len(cards) > DECK_SIZE and len(cards) not in DECK_SIZES:
        # A name like "As dealt" has a card in it, but one that stands apart from the deck.
        runs = [list(run) for is_card, run in groupby(map(find_card, words), bool) if is_card]
        if [len(run) for run in runs if run[2:]] in ([size] for size in DECK_SIZES):
            cards = [card for card in max(runs, key=len) if card]
    if len(cards) not in DECK_SIZES:
        for word in dropwhile(str.isdecimal, words):
            if not find_card(word):
                raise BoardError(f"{quote(word)} is not a card")
    if len(cards) < DECK_SIZE // 2:
        raise BoardError(
            f"a deck is 52 cards on one line, or 104, not {counted(len(cards), 'card')}"
        )
    return bytes(cards)
