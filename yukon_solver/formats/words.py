"""Splitting a line that a person or a spreadsheet wrote into words, and telling what they are."""

import re
import string
import unicodedata
from collections.abc import Callable

from yukon_solver.model.cards import SUIT_SPELLINGS, find_card
from yukon_solver.model.rules import GAMES
from yukon_solver.support.text_input import UNDECODED

Note = Callable[[str], None]
"""Receives a sentence about something that a reader had to assume."""

CODE_BY_ROWS = "a deal code is always dealt column by column, never by rows"
NAME_THE_GAME = "; a board of any other layout needs a Game: line or --game"
BOARD_BY_ROWS = "only a deck can be dealt by rows, and this is a board"

ADDRESS = re.compile(r"(?<![^\s,;\"'|#])[^\s,;\"'|#]*+#([A-Za-z][\w:=,.%-]*)/([A-Za-z]{20,})")
"""A play page's address. Its game may have commas, so it is found before any splitting."""

COMMENT_OR_FENCE = re.compile(r"^[ \t]*(?:#|```).*", re.MULTILINE)
"""A line that may stand in or around JSON."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a"))
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-")
_PLAIN = _INVISIBLE | _DASHES | SUIT_SPELLINGS
_SEPARATORS = re.compile("[,;|\"'\u2018\u2019\u201c\u201d`]")
_GAME_NAMES = re.compile(rf"\b(?:{'|'.join(GAMES)})\b")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_PATH = re.compile(r"[/\\_.-].*[/\\_.-]")
FEWEST_CODE_LETTERS = 16
_ONLY_SPADES = re.compile("[n-z]{20}")
_CODE_LETTERS = frozenset(string.ascii_letters)
_FEWEST_DECK_DIGITS = 100


def ignore_note(message: str) -> None:
    """The `Note` of a caller that wants none."""


def plain(line: str) -> str:
    """The line without its ``#`` comment, with suit symbols and odd typography made ASCII."""
    if not (line.isascii() and line.isprintable()):
        line = unicodedata.normalize("NFKC", without_colours(line).translate(_PLAIN))
    return line.partition("#")[0]


def without_colours(text: str) -> str:
    """The text without the escape sequences that colour it on a terminal."""
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def split_words(text: str) -> list[str]:
    """The words between spaces, commas, semicolons, tabs, bars and quotes."""
    return _SEPARATORS.sub(" ", text).split()


def looks_like_code(word: str) -> bool:
    """Whether a word is a deal code, even a damaged one: no real word has so many letters.

    A file name or web address in a title can have as many, but it has punctuation too.
    """
    if UNDECODED in word:  # Letters between such bytes may be halves of other characters.
        return any(map(looks_like_code, word.split(UNDECODED)))
    is_varied = len(_CODE_LETTERS.intersection(word)) >= FEWEST_CODE_LETTERS
    return (is_varied or bool(_ONLY_SPADES.search(word))) and not _PATH.search(word)


def looks_like_digit_deck(word: str) -> bool:
    """Whether a word is a deck with three digits for each card, even a damaged one."""
    return len(word) >= _FEWEST_DECK_DIGITS and word.isascii() and word.isdecimal()


def looks_unseen(word: str) -> bool:
    """Whether a word is one that people write for a card that they cannot see."""
    pattern = r"[<\[(]?(?:x+|[?*░▒▓█■🂠]+|hidden|unknown|back|fd|00)[>\])]?|<>"
    return bool(re.fullmatch(pattern, word, re.IGNORECASE))


def games_named(text: str) -> list[str]:
    """The names of games in a title."""
    words = "-".join(re.findall("[a-z]+", re.sub("yukon.solver", "", text.lower())))
    named = _GAME_NAMES.findall(words)
    return [name for name in GAMES if name in named]


def is_title(words: list[str]) -> bool:
    """Whether a line is prose. "As", "ad" and "ah" are cards too, so prose may hold one or two."""
    cards = sum(find_card(word.strip("<>")) is not None for word in words)
    return cards < min(3, len(words) / 2)


def dealing_order(by_rows: bool) -> str:
    """A deck does not show how it is to be dealt, so readers say which way they took."""
    return "row by row" if by_rows else "column by column (--by-rows deals row by row)"
