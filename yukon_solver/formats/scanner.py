"""The first pass over a text: its game, labelled piles, deal codes and lines of cards."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from yukon_solver.errors import BoardError, InputError, quote
from yukon_solver.formats.card_words import (
    EMPTY_MARKS,
    are_cards,
    cards_in_word,
    foundation_words,
    has_bracketed_cards,
    read_entries,
    usual_spelling,
    usual_words,
)
from yukon_solver.formats.draft import RECOGNISED_GAMES, Draft
from yukon_solver.formats.entries import Entry
from yukon_solver.formats.fc_solve import cell_words, take_display
from yukon_solver.formats.words import (
    FEWEST_CODE_LETTERS,
    Note,
    games_named,
    is_title,
    looks_like_code,
    looks_like_digit_deck,
    looks_unseen,
    plain,
    split_words,
)
from yukon_solver.model.cards import DECK_SIZE, UNSEEN, find_card
from yukon_solver.model.rules import GAMES, get_game
from yukon_solver.support.text_input import UNDECODED, UNDECODED_ADVICE, cause_of

_LABELS = {
    "game": "game",
    "foundations": "foundations?|founds",
    "stock": "(?:stock|talon)(?: pile)?|draw pile",
    "deck": "deck",
    "waste": "(?:waste|discards?)(?: pile)?",
    "cells": "(?:free ?)?cells|fc",
    "facedown": "face[- ]down",
    "redeals": "redeals(?: used)?",
    "seen": "seen(?= ?[:=]| stock$)",
}
_LABEL = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()) + r")\b ?[:=]?",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?:(row|col(?:umn)?|pile|tableau|[cpt](?=(?:1[0-3]|[1-9]) ?:))\.? ?)?"
    r"([0-9]{1,3})(?: ?[:.)]| |$)|:",
    re.IGNORECASE,
)
_BESIDE_GAME = re.compile(r"solitaire|patience|seed|deal|[0-9]+", re.IGNORECASE)
_RULER = re.compile(r"[-=_*~+:\u2500-\u257f]{3,}")
_CONTINUED = "..."
_WIDTHS = {game.column_count for game in RECOGNISED_GAMES}
_COUNT = re.compile("([0-9]{1,2}|100)(?: cards?| of [0-9])?")
_EMPTY_CELL = re.compile(r"[\w>?](?:\t\t|,,|;;|[\s,;]+[-._]{1,2}[\s,;])[-._\s,;]*[\w<?]")
_ALIGNMENT = re.compile(r"[\w>?] {4,}[\w<?]|^[\t,;]+[\w<?]")


@dataclass(slots=True)
class CardLine:
    """A line of cards with no label: a column, a row, or all or part of a deck."""

    number: int
    entries: list[Entry]
    text: str = ""
    """With its spacing, which shows the columns of a row."""
    index: int | None = None
    """The number that the line starts with, if any."""
    is_marked: bool = False
    """It starts with a number or a colon."""
    has_bare_number: bool = False
    """Its number has no word or stop beside it, so it may be a card that lacks its suit."""
    has_empty_mark: bool = False

    @property
    def has_hole(self) -> bool:
        """It has an empty cell between two cards."""
        return bool(self.entries and _EMPTY_CELL.search(self.text))

    @property
    def is_aligned(self) -> bool:
        """It is spaced or padded as a row of the screen would be."""
        is_padded = self.has_empty_mark or self.has_hole
        return bool(self.entries and (is_padded or _ALIGNMENT.search(self.text)))


@dataclass(slots=True)
class Scan:
    draft: Draft = field(default_factory=Draft)
    """Without the columns, if they depend on how the lines are to be read."""
    lines: list[CardLine] = field(default_factory=list)
    blanks: set[int] = field(default_factory=set)
    """The numbers of the lines with nothing on them, which may be empty columns."""
    codes: list[tuple[int, str]] = field(default_factory=list)
    """Deal codes and decks in digits, after their lines' numbers."""
    labels: dict[str, int] = field(default_factory=dict)
    """The line number of each label."""
    titles: list[str] = field(default_factory=list)
    says_rows: bool = False
    """The text has column numbers across its top, or calls its lines rows."""

    @property
    def has_piles(self) -> bool:
        return len(self.labels) > ("game" in self.labels)


def scan(text: str, game: str | None, note: Note) -> Scan:
    """`game` is the one that the caller asked for, if any."""
    scanner = _Scanner(game, note)
    lines = text.split("\n")
    if "[" in text or "(" in text:
        lines = _with_usual_marks(lines)
    display = take_display(lines, scanner.found.draft) if "--" in text else range(0)
    if display:
        scanner.found.labels = dict.fromkeys(("foundations", "cells"), display.start)
    for number, line in enumerate(lines, 1):
        try:
            if number not in display:
                scanner.take(number, line)
        except InputError as error:
            raise BoardError(f"line {number}: {cause_of(error)}") from None
    if display and scanner.found.lines:
        number = scanner.found.lines[0].number
        raise BoardError(f"line {number}: cards as well as fc-solve's display of a board")
    scanner.settle_deck_label()
    return scanner.found


def _with_usual_marks(lines: list[str]) -> list[str]:
    """Square or round brackets mark face-down cards, unless they stand around every card."""
    texts = [" ".join(split_words(plain(line))) for line in lines]
    columns = [usual_spelling(text) for text in texts if not _LABEL.match(text)]
    bare = (word for text in columns for word in text.split() if find_card(word))
    if any(bare):
        return lines
    return [
        re.sub(r"[\[\]()]", " ", line) if has_bracketed_cards(text) else line
        for line, text in zip(lines, texts, strict=True)
    ]


class _Scanner:
    def __init__(self, game: str | None, note: Note) -> None:
        self.found = Scan()
        self._game = game
        self._note = note
        self._open_pile: list[Entry] | None = None
        """The stock, waste or foundations, if they were the last cards given."""
        self._deck_line: int | None = None

    @property
    def _widths(self) -> set[int]:
        """The numbers of columns that the board may have."""
        return {get_game(self._game).column_count} if self._game else _WIDTHS

    def settle_deck_label(self) -> None:
        """``Deck:`` is the stock beside columns, and otherwise heads a whole deck or a code."""
        found, draft = self.found, self.found.draft
        if self._deck_line is None or len(found.lines) in self._widths:
            return
        size = len(get_game(self._game).deck) if self._game else DECK_SIZE
        if len(draft.stock) > size - min(self._widths) or not draft.stock or found.codes:
            if draft.stock:
                found.lines.insert(0, CardLine(self._deck_line, draft.stock))
            draft.stock, draft.mentions_stock = [], False
            del found.labels["stock"]

    def take(self, number: int, line: str) -> None:
        cleaned = plain(line)
        words = split_words(cleaned)
        if not words:
            if "#" not in line:
                self.found.blanks.add(number)
        elif are_cards(words):
            self._take_cards(CardLine(number, read_entries(words, number), cleaned))
        elif not all(map(_RULER.fullmatch, words)):
            self._take_words(number, line, cleaned, words)

    def _take_words(self, number: int, line: str, cleaned: str, words: list[str]) -> None:
        """Take a line that has more on it than cards."""
        text = " ".join(words)
        if UNDECODED in text and not self._is_surely_title(text.replace(UNDECODED, " ")):
            raise BoardError(UNDECODED_ADVICE)
        long = [word for word in words if len(word) >= FEWEST_CODE_LETTERS]
        codes = [part for word in long for part in re.split("[:=]", word) if _is_code(part)]
        if self._open_pile is not None and text.startswith(_CONTINUED):
            self._open_pile += read_entries(
                usual_spelling(text.removeprefix(_CONTINUED)).split(), number
            )
            return
        label = _LABEL.match(text)
        if label and not codes and self._take_labelled(number, label, text[label.end() :].split()):
            if label.lastgroup == "cells":
                self._place_cells(cell_words(cleaned) or text[label.end() :].split(), number)
            return
        if not self.found.lines and self._numbers_the_columns(words):
            self.found.says_rows = True
        elif codes:
            self.found.codes += [(number, code) for code in codes]
        elif not (self.found.lines or self.found.codes) and (
            UNDECODED in text or _is_heading(text)
        ):
            shown = quote(line.strip().replace(UNDECODED, "?"))
            self._note(f"Line {number} is taken for a title: {shown}.")
            self.found.titles.append(text)
        else:
            self._take_cards(self._card_line(number, words, cleaned))

    def _numbers_the_columns(self, words: list[str]) -> bool:
        numbers = [word for word in words if word.isdecimal()]
        counting = [str(number + 1) for number in range(len(numbers))]
        return len(numbers) in _WIDTHS | self._widths and numbers == counting

    def _is_surely_title(self, text: str) -> bool:
        """Whether the line is one, whatever stands where it now has spaces."""
        words = split_words(text)
        label = _LABEL.match(" ".join(words))
        if self.found.lines or self.found.codes or any(map(_is_code, words)):
            return False
        if label and (label[0][-1] in ":=" or games_named(text)):
            return False
        return not any(map(cards_in_word, words)) or _is_heading(" ".join(words))

    def _place_cells(self, words: list[str], number: int) -> None:
        places = [read_entries([word], number) for word in usual_words(words)]
        self.found.draft.place_cells(
            [bool(cards) for cards in places for _ in range(len(cards) or 1)]
        )

    def _take_labelled(self, number: int, label: re.Match[str], words: list[str]) -> bool:
        """Take a line that starts with a label. False means that it only happens to."""
        name, draft = label.lastgroup, self.found.draft
        has_colon = label[0][-1] in ":="
        if name == "game":
            return self._take_game(number, words, has_colon)
        if name == "stock" and "==>" in words:
            words = self._take_waste_before_arrow(number, words)
        words = usual_words(words)
        is_count = bool(_COUNT.fullmatch(" ".join(words)))
        may_be_prose = words and not is_count and (name == "deck" or not has_colon)
        if name == "seen":
            if [word.lower() for word in words] not in (["stock"], ["talon"]):
                raise BoardError('a "Seen" line can only say "Seen: stock"')
            self._claim("seen", number)
            draft.seen_stock = True
        elif may_be_prose and _is_heading(" ".join(words)):
            return False
        elif name == "foundations":
            self._claim(name, number)
            draft.foundations = self._open_pile = read_entries(foundation_words(words), number)
        elif name == "cells":
            self._claim(name, number)
            draft.cells, draft.mentions_cells = read_entries(words, number), True
        elif name == "redeals":
            if not is_count:
                raise BoardError("give the number of redeals used so far, like Redeals: 1")
            self._claim(name, number)
            draft.redeals = int(words[0])
        elif name == "facedown":
            if read_entries(words, number):
                raise BoardError("a 'Face-down' line cannot hold cards")
            self._claim("face-down", number)
            draft.all_face_up = True
        else:
            self._claim("waste" if name == "waste" else "stock", number)
            self._deck_line = number if name == "deck" else self._deck_line
            draft.mentions_stock = True
            self._open_pile = draft.waste if name == "waste" else draft.stock
            self._open_pile += read_entries([UNSEEN] * int(words[0]) if is_count else words, number)
        return True

    def _take_waste_before_arrow(self, number: int, words: list[str]) -> list[str]:
        """ShootMe writes ``waste ==> stock <==``, with the waste's top card first."""
        arrow = words.index("==>")
        if arrow:
            self._claim("waste", number)
            self.found.draft.waste = read_entries(words[:arrow], number)[::-1]
        return words[arrow + 1 : -1 if words[-1] == "<==" else None]

    def _take_game(self, number: int, words: list[str], has_colon: bool) -> bool:
        game = _game_in(" ".join(words), has_colon)
        if game:
            self._claim("game", number)
            self.found.draft.game = self._game = game
        return bool(game)

    def _claim(self, label: str, number: int) -> None:
        first = self.found.labels.setdefault(label, number)
        if first != number:
            raise BoardError(f"line {first} gave the {label} already, and a file holds one board")

    def _card_line(self, number: int, words: list[str], as_spaced: str) -> CardLine:
        text = " ".join(usual_words(words))
        start = _NUMBER.match(text)
        words = text[start.end() if start else 0 :].split()
        line = CardLine(number, read_entries(words, number), as_spaced, is_marked=bool(start))
        line.has_empty_mark = not EMPTY_MARKS.isdisjoint(words)
        is_first = not (self.found.lines or self.found.says_rows)
        if is_first and not (line.entries or start) and len(words) in self._widths:
            raise BoardError(
                "these marks may be an empty column or a rule above rows: write one - for a "
                "column, or number the columns above rows (1 2 3)"
            )
        if start and start[2]:
            line.index = int(start[2])
            line.has_bare_number = start[0].strip() == start[2]
            self.found.says_rows |= (start[1] or "").lower() == "row"
        return line

    def _take_cards(self, line: CardLine) -> None:
        pile, self._open_pile = self._open_pile, None
        if (
            pile == []
            and not line.is_marked
            and len(self.found.lines) in self._widths
            and self.found.draft.mentions_stock
        ):
            pile += line.entries  # The label stood alone on the line above.
        else:
            self.found.lines.append(line)


@lru_cache
def _game_in(text: str, has_colon: bool) -> str | None:
    """What follows ``Game``, if it is a name and its changes, as `str` or a title has them."""
    words = re.sub(r"[:()]", " ", re.sub(" ?= ?", "=", text)).split()
    changes = [word for word in words if "=" in word]
    named = [word for word in words if "=" not in word and not _BESIDE_GAME.fullmatch(word)]
    name = "-".join(named).lower()
    if not named or not (has_colon or name in GAMES or named[0].lower() in GAMES):
        return None
    name = name if name in GAMES else " ".join(named)
    return get_game(f"{name}:{','.join(changes)}" if changes else name).name


def _is_code(word: str) -> bool:
    return looks_like_code(word) or looks_like_digit_deck(word)


def _is_heading(text: str) -> bool:
    """Whether the text is prose, rather than cards with or without a slip in them."""
    text = usual_spelling(text)
    start = _NUMBER.match(text)
    words = text[start.end() if start else 0 :].split()
    if all(
        word.lower() in EMPTY_MARKS or len(word) < 3 or cards_in_word(word) or looks_unseen(word)
        for word in words
    ):
        return False
    return is_title(words)
