"""The first pass over a text: its game, labelled piles, deal codes and lines of cards."""

import re
from dataclasses import dataclass, field

from yukon_solver.cards import RANKS, SUITS, find_card
from yukon_solver.errors import BoardError, InputError, quote
from yukon_solver.formats.draft import Draft, Entry
from yukon_solver.formats.words import (
    Note,
    is_title,
    looks_like_code,
    plain,
    split_words,
)
from yukon_solver.games import COLUMN_COUNT, GAMES, get_game

_CARD = rf"(?:10|[{RANKS}])[{SUITS}]"
_ITEM = re.compile(rf"<{_CARD}>|{_CARD}|<\?\??>|\?\??", re.IGNORECASE)
_SPACED_CARD = re.compile(rf"\b(10|[{RANKS}]) ([{SUITS}])\b(?!-)", re.IGNORECASE)
_SPACED_BRACKET = re.compile(r"(?<=<) | (?=>)")
_FC_SOLVE_FOUNDATION = re.compile(rf"([{SUITS}])-(10|[0{RANKS}])", re.IGNORECASE)
_LABEL = re.compile(
    r"(game|foundations?|founds|stock|talon|waste|freecells|face[- ]down)\b ?([:=]?)", re.IGNORECASE
)
_NUMBER = re.compile(
    r"(?:(row|col(?:umn)?|pile|tableau)\.? ?)?([0-9]{1,3})(?: ?[:.)]| |$)|:", re.IGNORECASE
)
_BESIDE_GAME = re.compile(r"solitaire|patience|seed|deal|[0-9]+", re.IGNORECASE)
_RULER = re.compile(r"[-=_*~+:\u2500-\u257f]{3,}")
_CONTINUED = "..."
_EMPTY_MARKS = frozenset({"-", "--", ".", "_", "empty", "(empty)", "none", "[]"})
_COLUMN_NUMBERS = [str(number) for number in range(1, COLUMN_COUNT + 1)]
_EMPTY_CELL = re.compile(r"[\w>?](?:\t\t|,,|;;|[\s,;]+[-._]{1,2}[\s,;])[-._\s,;]*[\w<?]")
_ALIGNMENT = re.compile(r"[\w>?] {4,}[\w<?]|^[\t,;]+[\w<?]")


@dataclass(slots=True)
class CardLine:
    """A line of cards with no label: a column, a row, or all or part of a deck."""

    number: int
    entries: list[Entry]
    index: int | None = None
    """The number that the line starts with, if any."""
    is_marked: bool = False
    """It starts with a number or a colon."""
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
    says_rows: bool = False
    """The text has column numbers across its top, or calls its lines rows."""

    @property
    def has_piles(self) -> bool:
        return bool(self.labels.keys() - {"game"})


def scan(text: str, note: Note) -> Scan:
    scanner = _Scanner(note)
    for number, line in enumerate(text.splitlines(), 1):
        try:
            scanner.take(number, line)
        except InputError as error:
            raise BoardError(f"line {number}: {error}") from None
    return scanner.found


class _Scanner:
    def __init__(self, note: Note) -> None:
        self.found = Scan()
        self._note = note
        self._open_pile: list[Entry] | None = None
        """The stock, waste or foundations, if they were the last cards given."""

    def take(self, number: int, line: str) -> None:
        cleaned = plain(line)
        words = split_words(cleaned)
        if all(map(_RULER.fullmatch, words)):
            return
        text = " ".join(words)
        if self._open_pile is not None and text.startswith(_CONTINUED):
            self._open_pile += _entries(text.removeprefix(_CONTINUED).split(), number)
            return
        label = _LABEL.match(text)
        if label and self._take_labelled(number, label, text[label.end() :].split()):
            return
        if [word for word in words if word.isdecimal()] == _COLUMN_NUMBERS and not self.found.lines:
            self.found.says_rows = True
        elif codes := [word for word in re.split("[ :=]", text) if looks_like_code(word)]:
            self.found.codes += [(number, code) for code in codes]
        elif not self.found.lines and not self.found.codes and _is_heading(text):
            self._note(f"Line {number} is taken for a title: {quote(line.strip())}.")
        else:
            self._take_cards(number, text, cleaned)

    def _take_labelled(self, number: int, label: re.Match[str], words: list[str]) -> bool:
        """Take a line that starts with a label. False means that it only happens to."""
        name = label[1].lower()
        draft = self.found.draft
        if name == "game":
            named = [word for word in words if not _BESIDE_GAME.fullmatch(word)]
            if not named or not (label[2] or named[0].lower() in GAMES):
                return False
            self._claim("game", number)
            draft.game = get_game(" ".join(named)).name
        elif not label[2] and words and _is_heading(" ".join(words)):
            return False
        elif name.startswith("found"):
            self._claim("foundations", number)
            draft.foundations = _entries(_foundation_words(words), number)
            self._open_pile = draft.foundations
        elif name in ("stock", "talon", "waste"):
            self._claim("waste" if name == "waste" else "stock", number)
            draft.mentions_stock = True
            pile = draft.waste if name == "waste" else draft.stock
            pile += _entries(words, number)
            self._open_pile = pile
        elif _entries(words, number):
            raise BoardError(f"a {quote(label[1])} line cannot hold cards")
        elif name.startswith("face"):
            self._claim("face-down", number)
            draft.all_face_up = True
        return True

    def _claim(self, label: str, number: int) -> None:
        first = self.found.labels.setdefault(label, number)
        if first != number:
            raise BoardError(f"line {first} gave the {label} already, and a file holds one board")

    def _take_cards(self, number: int, text: str, as_spaced: str) -> None:
        text = _join_spaced_cards(text)
        start = _NUMBER.match(text)
        words = text[start.end() if start else 0 :].split()
        entries = _entries(words, number)
        pile, self._open_pile = self._open_pile, None
        if pile == [] and not start and len(self.found.lines) == COLUMN_COUNT:
            pile += entries  # The label stood alone on the line above.
            return
        line = CardLine(number, entries, is_marked=bool(start))
        if entries:
            line.has_hole = bool(_EMPTY_CELL.search(as_spaced))
            is_padded = line.has_hole or not _EMPTY_MARKS.isdisjoint(words)
            line.is_aligned = is_padded or bool(_ALIGNMENT.search(as_spaced))
        if start and start[2]:
            line.index = int(start[2])
            self.found.says_rows |= (start[1] or "").lower() == "row"
        self.found.lines.append(line)


def _join_spaced_cards(text: str) -> str:
    return _SPACED_BRACKET.sub("", _SPACED_CARD.sub(r"\1\2", text))


def _is_heading(text: str) -> bool:
    """Whether the text is prose, rather than cards with or without a slip in them."""
    text = _join_spaced_cards(text)
    start = _NUMBER.match(text)
    words = text[start.end() if start else 0 :].split()
    if all(word.lower() in _EMPTY_MARKS or len(word) < 3 or _items(word) for word in words):
        return False
    return is_title(words)


def _items(word: str) -> list[str]:
    """The cards in a word, which may be several run together; none if anything else is in it."""
    items = _ITEM.findall(word)
    return items if "".join(items) == word else []


def _entries(words: list[str], number: int) -> list[Entry]:
    entries = []
    for word in words:
        if word.lower() in _EMPTY_MARKS:
            continue
        items = _items(word)
        if not items:
            raise BoardError(f"{quote(word)} is not a card: {_advice(word)}")
        for item in items:
            card = find_card(item.strip("<>"))
            entries.append(Entry(card, item.startswith("<") or not card, number))
    return entries


def _advice(word: str) -> str:
    if find_card(word.strip("<>[](){}*")):
        return "write a face-down card like <9C>"
    if find_card(word[1:] + word[0]):
        return "write the rank first, then the suit"
    if len(word) > 3 and word.strip(":.").isalpha():
        return "start a comment with #"
    return f"write a rank from {RANKS} or 10, then a suit from {SUITS}"


def _foundation_words(words: list[str]) -> list[str]:
    """Without the marks for empty foundations, and with fc-solve's ``H-5`` turned to ``5H``."""
    kept = []
    for word in _join_spaced_cards(" ".join(words)).split():
        match = _FC_SOLVE_FOUNDATION.fullmatch(word)
        spelled = match[2] + match[1] if match else word
        if spelled.upper().removeprefix("0") not in ("", *SUITS):
            kept.append(spelled)
    return kept
