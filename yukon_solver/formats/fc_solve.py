"""What fc-solve shows by spacing alone: its default display, and its empty cells."""

import re
from itertools import takewhile

from yukon_solver.errors import BoardError, quote
from yukon_solver.formats.card_words import foundation_words, read_entries
from yukon_solver.formats.draft import Draft
from yukon_solver.formats.entries import Entry
from yukon_solver.model.cards import RANKS, SUITS, find_card
from yukon_solver.model.spelling import MAX_CELLS

_PLACE_WIDTH = 4
_FOUNDATIONS = re.compile(rf"(?:\b[{SUITS}]-(?:10|[0{RANKS}])\b ?){{4}}")
_COLUMN_RULE = re.compile(r"\s*--(?:\s+--){3,}\s*")
_CELL_RULE = re.compile(r"\s*---(?: ---)*\s*")
_CELLS_LINE = re.compile(r"Freecells:((?:  \w\w| 10\w|    )*)( {0,3})")
_SPACING_LOST = "keep the spacing of fc-solve's display, or have it print the board with -p"


def cell_words(line: str) -> list[str]:
    """The cells of a ``Freecells:`` line that gives each four characters; - if it is empty."""
    match = _CELLS_LINE.fullmatch(line)
    if not match:
        return []
    is_padded = match[2] or len(match[1]) > MAX_CELLS * _PLACE_WIDTH
    places = re.findall("." * _PLACE_WIDTH, match[1].rstrip() if is_padded else match[1])
    return [place.strip() or "-" for place in places]


def take_display(lines: list[str], draft: Draft) -> range:
    """Fill the draft from the display, if the lines have one, and give its lines' numbers.

    The cells stand over rules of ``---``, with the foundations beside them, and the columns hang
    from rules of ``--``.
    """
    numbered = list(enumerate(lines, 1))
    tops = [n for n, line in numbered if _FOUNDATIONS.search(line) and not re.search("[:#]", line)]
    rule = next((n for n, line in numbered if _COLUMN_RULE.fullmatch(line)), 0)
    if not tops or rule < tops[0]:
        return range(0)
    top, *others = tops
    if others:
        raise BoardError(f"line {others[0]}: a second board starts here, and a file holds one")
    if not re.fullmatch(" +--(?:  --)+ *", lines[rule - 1]):
        raise BoardError(f"line {rule}: {_SPACING_LOST}")
    rows = list(takewhile(lambda row: row[1].strip(" =-`"), numbered[rule:]))
    ends = _word_ends(lines[rule - 1])
    draft.columns = [[] for _ in ends]
    for depth, (number, line) in enumerate(rows):
        for column, entry in zip(draft.columns, _cards_at(ends, line, number), strict=True):
            if entry and len(column) != depth:
                raise entry.fault(f"{entry.card} has a gap above it: {_SPACING_LOST}")
            column += [entry] if entry else []
    _take_cells_and_foundations(numbered[top - 1 : rule - 1], draft)
    return range(top, rule + len(rows) + 1)


def _take_cells_and_foundations(lines: list[tuple[int, str]], draft: Draft) -> None:
    number, first = lines[0]
    foundations = _FOUNDATIONS.findall(first)[0]
    draft.foundations = read_entries(foundation_words(foundations.split()), number)
    lines[0] = number, first.replace(foundations, "")
    cells: list[Entry | None] = []
    for (number, line), (_, below) in zip(lines, [*lines[1:], (0, "")], strict=True):
        if not _CELL_RULE.fullmatch(line):
            cells += _cards_at(
                _word_ends(below) if _CELL_RULE.fullmatch(below) else [], line, number
            )
    draft.cells = [entry for entry in cells if entry]
    draft.place_cells(list(map(bool, cells)), is_every_cell=True)


def _word_ends(line: str) -> list[int]:
    return [word.end() for word in re.finditer(r"\S+", line)]


def _cards_at(ends: list[int], line: str, number: int) -> list[Entry | None]:
    """The card that ends at each of these places in the line, if one does."""
    cards: dict[int, Entry | None] = dict.fromkeys(ends)
    for word in re.finditer(r"\S+", line):
        card = find_card(word[0])
        if not card or word.end() not in cards:
            cause = f"stands out of line: {_SPACING_LOST}" if card else "is not a card"
            raise BoardError(f"line {number}: {quote(word[0])} {cause}")
        cards[word.end()] = Entry(card, False, number)
    return list(cards.values())
