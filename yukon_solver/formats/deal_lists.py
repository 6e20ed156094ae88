"""Lists of deals: one deal code or deck a line."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile

from yukon_solver.cards import DECK_SIZE, check_deck, check_one_deck, code_to_deck, find_card
from yukon_solver.errors import BoardError, InputError, counted, quote
from yukon_solver.formats.text_files import FilePath, display_name, read_lines
from yukon_solver.formats.words import (
    CODE_BY_ROWS,
    Note,
    dealing_order,
    ignore_note,
    is_title,
    looks_like_code,
    plain,
    split_words,
)
from yukon_solver.games import GAMES, Rules, get_game
from yukon_solver.layouts import from_rows

MAX_TITLE_LINES = 20

DealList = FilePath | Iterable[str | bytes]
"""A file with one deal code or deck a line, or the codes or decks themselves."""

_LIST_PUNCTUATION = re.compile(r"[\[\]():=*]")
_CELL_BREAK = re.compile(r"[,;\t]")
_DEAL_HEADINGS = frozenset({"code", "deal code", "deck"})
# These would pass for the start of a comment.
_SPREADSHEET_ERROR = re.compile(r"#(?=N/A|NAME\?|REF!|VALUE!|NUM!|DIV/0!|NULL!|#+[,;\t])#*")
_HASH_NUMBER = re.compile(r"\s*#[0-9]+\b")


def read_deals(
    path: FilePath, game: str, by_rows: bool = False, *, note: Note = ignore_note
) -> Iterator[bytes]:
    """Stream the decks of a list, in our dealing order.

    Comments and blank lines are skipped, and so are titles above the first deal and the other
    cells of a spreadsheet's row. Any other line raises `BoardError`: no deal is dropped silently.
    """
    name = display_name(path)
    reader = _ListReader(name, get_game(game), by_rows, note)
    for number, line in read_lines(path):
        try:
            deck = reader.take(number, line)
        except BoardError as error:
            raise BoardError(f"{name}: line {number}: {error}") from None
        if deck:
            yield deck
    if not reader.has_deals:
        raise BoardError(f"{name} has no deals: a list has one deal code or deck a line")


def read_deal_list(deals: DealList, game: str, by_rows: bool, note: Note) -> Iterator[bytes]:
    """Stream the decks of a list that a caller gives as a file name or as its deals."""
    if isinstance(deals, str | os.PathLike):
        yield from read_deals(deals, game, by_rows=by_rows, note=note)
        return
    if by_rows:
        raise InputError("dealing by rows applies only to the decks in a file")
    if not isinstance(deals, Iterable):
        raise InputError(f"deals are a file name or a list of deal codes, not {quote(deals)}")
    for number, deal in enumerate(deals, 1):
        try:
            deck = deal if isinstance(deal, bytes) else code_to_deck(deal)
            check_deck(deck)
        except InputError as error:
            raise InputError(f"deal {number} of the list: {error}") from None
        yield deck


class _ListReader:
    def __init__(self, name: str, game: Rules, by_rows: bool, note: Note) -> None:
        self._name = name
        self._game = game
        self._by_rows = by_rows
        self._note = note
        self._titles: list[list[str]] = []
        self._is_under_heading = False
        self._has_decks = False
        self.has_deals = False

    def take(self, number: int, line: str) -> bytes | None:
        """The line's deck, or None for a line that is meant to have none."""
        if len(line) == DECK_SIZE and line.isascii() and line.isalpha():
            return self._from_code([line])  # Most lists are like this, and some are very long.
        words = _words(line)
        if not words or words in self._titles:
            return None
        if codes := [word for word in words if looks_like_code(word)]:
            self._check_game(words)
            return self._from_code(codes)
        if self._take_title(number, line, words):
            return None
        self._check_game(words)
        return self._from_cards(words)

    def _take_title(self, number: int, line: str, words: list[str]) -> bool:
        if self.has_deals or self._is_under_heading or len(self._titles) == MAX_TITLE_LINES:
            return False
        cells = [cell.strip("\"' ").lower() for cell in _CELL_BREAK.split(line)]
        if not is_title(words) or (cells[0].isdecimal() and not _numbers_the_cards(words)):
            return False
        if words[0].lower() == "game":
            self._check_game(words)
        self._note(f"Line {number} of {self._name} is taken for a title: {quote(line.strip())}.")
        self._titles.append(words)
        self._is_under_heading = not _DEAL_HEADINGS.isdisjoint(cells)
        return True

    def _check_game(self, words: list[str]) -> None:
        for word in map(str.lower, words):
            if word in GAMES and word != self._game.name:
                raise BoardError(f"this is for {word}, but the game is {self._game.name}")

    def _from_code(self, codes: list[str]) -> bytes:
        if len(codes) > 1:
            raise BoardError(f"there are {len(codes)} deal codes, but a list has one a line")
        if self._by_rows:
            raise BoardError(CODE_BY_ROWS)
        self.has_deals = True
        return code_to_deck(codes[0])

    def _from_cards(self, words: list[str]) -> bytes:
        cards = [card for card in map(find_card, words) if card]
        if not cards:
            advice = "; give seeds with --seeds" if "".join(words).isdecimal() else ""
            raise BoardError(f"{quote(' '.join(words))} is neither a deal code nor a deck{advice}")
        if len(cards) != DECK_SIZE:
            for word in dropwhile(str.isdecimal, words):
                if not find_card(word):
                    raise BoardError(f"{quote(word)} is not a card")
        if len(cards) < DECK_SIZE // 2:
            raise BoardError(f"a deck is 52 cards on one line, not {counted(len(cards), 'card')}")
        check_one_deck(cards)
        if not self._has_decks:
            self._note(f"The decks in {self._name} are dealt {dealing_order(self._by_rows)}.")
        self.has_deals = self._has_decks = True
        return from_rows(cards, self._game) if self._by_rows else bytes(cards)


def _words(line: str) -> list[str]:
    if line.lstrip().startswith("{"):
        raise BoardError("this is JSON, but a list has one deal code or deck a line")
    if numbering := _HASH_NUMBER.match(line):
        rest = _split(line[numbering.end() :])
        if any(map(looks_like_code, rest)) or (rest and not is_title(rest)):
            raise BoardError(
                f"{quote(numbering[0].strip())} may number a deal or start a comment: "
                "remove the #, or put a space after it"
            )
    return _split(_SPREADSHEET_ERROR.sub("", line))


def _split(text: str) -> list[str]:
    return split_words(_LIST_PUNCTUATION.sub(" ", plain(text)))


def _numbers_the_cards(words: list[str]) -> bool:
    """Whether this is a heading like 1, 2, ... 52 over a table of decks."""
    return words in ([str(first + place) for place in range(DECK_SIZE)] for first in (0, 1))
