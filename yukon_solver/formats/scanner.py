"""The first pass over a text: its game, labelled piles, deal codes and lines of cards."""

import re
from dataclasses import dataclass, field

from yukon_solver.errors import BoardError, InputError, quote
from yukon_solver.formats.draft import Draft, Entry
from yukon_solver.formats.words import (
    Note,
    is_title,
    looks_like_code,
    looks_unseen,
    plain,
    split_words,
)
from yukon_solver.model.cards import DECK_SIZE, RANKS, SUITS, UNSEEN, find_card
from yukon_solver.model.rules import GAMES, get_game

_CARD = rf"(?:10|[{RANKS}])[{SUITS}]"
_ITEM = re.compile(rf"<{_CARD}>|{_CARD}|<\?\??>|\?\??", re.IGNORECASE)
_SPACED_CARD = re.compile(rf"\b(10|[{RANKS}]) ([{SUITS}])\b(?!-)", re.IGNORECASE)
_SPACED_BRACKET = re.compile(r"(?<=<) | (?=>)")
_FC_SOLVE_FOUNDATION = re.compile(rf"([{SUITS}])-(10|[0{RANKS}])", re.IGNORECASE)
_FACE_DOWN_GROUP = re.compile(rf"[<\[(]((?: ?(?:{_CARD}|\?\?))+) ?[>\])]", re.IGNORECASE)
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
    r"(?:(row|col(?:umn)?|pile|tableau|[cpt](?=[1-8] ?:))\.? ?)?([0-9]{1,3})(?: ?[:.)]| |$)|:",
    re.IGNORECASE,
)
_BESIDE_GAME = re.compile(r"solitaire|patience|seed|deal|[0-9]+", re.IGNORECASE)
_RULER = re.compile(r"[-=_*~+:\u2500-\u257f]{3,}")
_CONTINUED = "..."
EMPTY_MARKS = frozenset({"-", "--", ".", "_", "empty", "(empty)", "none", "[]"})
_WIDTHS = {game.column_count for game in GAMES.values()}
_COLUMN_NUMBERS = [[str(number + 1) for number in range(width)] for width in _WIDTHS]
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
    has_hole: bool = False
    """It has an empty cell between two cards."""
    is_aligned: bool = False
    """It is spaced or padded as a row of the screen would be."""


@dataclass(slots=True)
class Scan:
    draft: Draft = field(default_factory=Draft)
    """All but the columns, which depend on how the lines are to be read."""
    lines: list[CardLine] = field(default_factory=list)
    codes: list[tuple[int, str]] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    """The line number of each label."""
    titles: list[str] = field(default_factory=list)
    says_rows: bool = False
    """The text has column numbers across its top, or calls its lines rows."""

    @property
    def has_piles(self) -> bool:
        return bool(self.labels.keys() - {"game"})


def scan(text: str, note: Note) -> Scan:
    scanner = _Scanner(note)
    for number, line in enumerate(_with_usual_marks(text.splitlines()), 1):
        try:
            scanner.take(number, line)
        except InputError as error:
            raise BoardError(f"line {number}: {error}") from None
    scanner.settle_deck_label()
    return scanner.found


def _with_usual_marks(lines: list[str]) -> list[str]:
    """Square or round brackets mark face-down cards, unless they stand around every card."""
    if not any("[" in line or "(" in line for line in lines):
        return lines
    texts = [" ".join(split_words(plain(line))) for line in lines]
    columns = [_usual_spelling(text) for text in texts if not _LABEL.match(text)]
    bare = (word for text in columns for word in text.split() if find_card(word))
    if any(bare):
        return lines
    return [
        re.sub(r"[\[\]()]", " ", line)
        if _FACE_DOWN_GROUP.search(_join_spaced_cards(text))
        else line
        for line, text in zip(lines, texts, strict=True)
    ]


class _Scanner:
    def __init__(self, note: Note) -> None:
        self.found = Scan()
        self._note = note
        self._open_pile: list[Entry] | None = None
        """The stock, waste or foundations, if they were the last cards given."""
        self._deck_line: int | None = None

    def settle_deck_label(self) -> None:
        """``Deck:`` is the stock beside columns, and otherwise heads a whole deck or a code."""
        found, draft = self.found, self.found.draft
        if self._deck_line is None or len(found.lines) in _WIDTHS:
            return
        if len(draft.stock) > DECK_SIZE - min(_WIDTHS) or not draft.stock or found.codes:
            if draft.stock:
                found.lines.insert(0, CardLine(self._deck_line, draft.stock))
            draft.stock, draft.mentions_stock = [], False
            del found.labels["stock"]

    def take(self, number: int, line: str) -> None:
        cleaned = plain(line)
        words = split_words(cleaned)
        if all(map(_RULER.fullmatch, words)):
            return
        text = " ".join(words)
        codes = [word for word in re.split("[ :=]", text) if looks_like_code(word)]
        if self._open_pile is not None and text.startswith(_CONTINUED):
            self._open_pile += _entries(
                _usual_spelling(text.removeprefix(_CONTINUED)).split(), number
            )
            return
        label = _LABEL.match(text)
        if label and not codes and self._take_labelled(number, label, text[label.end() :].split()):
            if label.lastgroup == "cells":
                self.found.draft.cell_places = _cell_places(cleaned.partition(":")[2])
            return
        if [word for word in words if word.isdecimal()] in _COLUMN_NUMBERS and not self.found.lines:
            self.found.says_rows = True
        elif codes:
            self.found.codes += [(number, code) for code in codes]
        elif not self.found.lines and not self.found.codes and _is_heading(text):
            self._note(f"Line {number} is taken for a title: {quote(line.strip())}.")
            self.found.titles.append(text)
        else:
            self._take_cards(number, text, cleaned)

    def _take_labelled(self, number: int, label: re.Match[str], words: list[str]) -> bool:
        """Take a line that starts with a label. False means that it only happens to."""
        name, draft = label.lastgroup, self.found.draft
        has_colon = label[0][-1] in ":="
        if name == "game":
            return self._take_game(number, words, has_colon)
        words = _usual_spelling(" ".join(words)).split()
        is_count = bool(re.fullmatch("[0-9]{1,2}(?: cards?| of [0-9])?", " ".join(words)))
        is_prose = bool(words) and _is_heading(" ".join(words))
        if name == "seen":
            if [word.lower() for word in words] not in (["stock"], ["talon"]):
                raise BoardError('a "Seen" line can only say "Seen: stock"')
            self._claim("seen", number)
            draft.seen_stock = True
        elif is_prose and not is_count and (name == "deck" or not has_colon):
            return False
        elif name == "foundations":
            self._claim(name, number)
            draft.foundations = self._open_pile = _entries(_foundation_words(words), number)
        elif name == "cells":
            self._claim(name, number)
            draft.cells, draft.mentions_cells = _entries(words, number), True
        elif name == "redeals":
            if not is_count:
                raise BoardError("give the number of redeals used so far, like Redeals: 1")
            self._claim(name, number)
            draft.redeals = int(words[0])
        elif name == "facedown":
            if _entries(words, number):
                raise BoardError("a 'Face-down' line cannot hold cards")
            self._claim("face-down", number)
            draft.all_face_up = True
        else:
            self._claim("waste" if name == "waste" else "stock", number)
            self._deck_line = number if name == "deck" else self._deck_line
            draft.mentions_stock = True
            self._open_pile = draft.waste if name == "waste" else draft.stock
            self._open_pile += _entries([UNSEEN] * int(words[0]) if is_count else words, number)
        return True

    def _take_game(self, number: int, words: list[str], has_colon: bool) -> bool:
        """A name and its changes, as `str` or a title has them."""
        words = re.sub(r"[:()]", " ", re.sub(" ?= ?", "=", " ".join(words))).split()
        changes = [word for word in words if "=" in word]
        named = [word for word in words if "=" not in word and not _BESIDE_GAME.fullmatch(word)]
        if not named or not (has_colon or named[0].lower() in GAMES):
            return False
        self._claim("game", number)
        game = " ".join(named) + (f":{','.join(changes)}" if changes else "")
        self.found.draft.game = get_game(game).name
        return True

    def _claim(self, label: str, number: int) -> None:
        first = self.found.labels.setdefault(label, number)
        if first != number:
            raise BoardError(f"line {first} gave the {label} already, and a file holds one board")

    def _take_cards(self, number: int, text: str, as_spaced: str) -> None:
        text = _usual_spelling(text)
        start = _NUMBER.match(text)
        words = text[start.end() if start else 0 :].split()
        entries = _entries(words, number)
        pile, self._open_pile = self._open_pile, None
        if (
            pile == []
            and not start
            and len(self.found.lines) in _WIDTHS
            and self.found.draft.mentions_stock
        ):
            pile += entries  # The label stood alone on the line above.
            return
        line = CardLine(number, entries, as_spaced, is_marked=bool(start))
        if entries:
            line.has_hole = bool(_EMPTY_CELL.search(as_spaced))
            is_padded = line.has_hole or not EMPTY_MARKS.isdisjoint(words)
            line.is_aligned = is_padded or bool(_ALIGNMENT.search(as_spaced))
        if start and start[2]:
            line.index = int(start[2])
            line.has_bare_number = start[0].strip() == start[2]
            self.found.says_rows |= (start[1] or "").lower() == "row"
        self.found.lines.append(line)


def _join_spaced_cards(text: str) -> str:
    return _SPACED_CARD.sub(r"\1\2", text)


def _usual_spelling(text: str) -> str:
    """With each card as one word, and each face-down card in brackets of its own."""
    return _FACE_DOWN_GROUP.sub(
        lambda group: " ".join(f"<{item}>" for item in _ITEM.findall(group[1])),
        _SPACED_BRACKET.sub("", _join_spaced_cards(text)),
    )


def _is_heading(text: str) -> bool:
    """Whether the text is prose, rather than cards with or without a slip in them."""
    text = _usual_spelling(text)
    start = _NUMBER.match(text)
    words = text[start.end() if start else 0 :].split()
    if all(
        word.lower() in EMPTY_MARKS or len(word) < 3 or _items(word) or looks_unseen(word)
        for word in words
    ):
        return False
    return is_title(words)


def _items(word: str) -> list[str]:
    """The cards in a word, which may be several run together; none if anything else is in it."""
    items = _ITEM.findall(word)
    return items if "".join(items) == word else []


def _entries(words: list[str], number: int) -> list[Entry]:
    entries = []
    for word in words:
        if word.lower() in EMPTY_MARKS:
            continue
        items = _items(word)
        if not items:
            raise BoardError(f"{quote(word)} is not a card: {_advice(word)}")
        for item in items:
            card = find_card(item.strip("<>"))
            entries.append(Entry(card, item.startswith("<") or not card, number))
    return entries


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


def _cell_places(text: str) -> list[int]:
    """Marks show the empty cells, or spaces where fc-solve gives each cell four characters."""
    cells = re.findall("....", text.rstrip())
    if "".join(cells) != text.rstrip() or not all(re.fullmatch(r" {2}..| 10.", c) for c in cells):
        cells = _usual_spelling(" ".join(split_words(text))).split()
    return [place for place, cell in enumerate(cells) if find_card(cell.strip())]


def _foundation_words(words: list[str]) -> list[str]:
    """Without the marks for empty foundations, and with fc-solve's ``H-5`` turned to ``5H``."""
    kept = []
    for word in words:
        match = _FC_SOLVE_FOUNDATION.fullmatch(word)
        spelled = match[2] + match[1] if match else word
        if spelled.upper().removeprefix("0") not in ("", *SUITS):
            kept.append(spelled)
    return kept
