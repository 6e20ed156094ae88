"""Lists of deals as tables: CSV and its kin, with a heading over the ids or the games."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from yukon_solver.errors import BoardError, InputError, counted
from yukon_solver.formats.list_rows import (
    ID_HEADINGS,
    Row,
    holds_deal,
    read_row,
    without_comment,
    words_of,
)
from yukon_solver.formats.words import looks_like_code, looks_like_digit_deck
from yukon_solver.model.cards import DECK_SIZE, DECK_SIZES, find_card
from yukon_solver.model.rules import get_game
from yukon_solver.support.ids import to_id
from yukon_solver.support.tables import without_guard
from yukon_solver.support.text_input import MAX_LINE

_DEAL_HEADINGS = ("code", "deal code", "deck")
_GAME_HEADINGS = ("game", "variant")
_HEADINGS = frozenset({*ID_HEADINGS, *_DEAL_HEADINGS, *_GAME_HEADINGS})
_DELIMITERS = ",;\t| "
_MAX_CELL_LINES = 100
_FEWEST_IN_WHOLE_CODE = 45
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;\t])) *"(?:[^"]|"")*+("?)')
# What our exports write to keep a spreadsheet from taking text for a formula or a number.
_TEXT_FORMULA = re.compile(r'="((?:[^"]|"")*)"')


class MisfitRow(BoardError):
    """A row whose cells do not stand under their headings."""


def join_quoted_lines(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Rows without their endings, from lines with theirs: a quoted cell may have line breaks."""
    ahead: deque[tuple[int, str]] = deque()
    while first := ahead.popleft() if ahead else next(lines, None):
        number, text = first
        taken: list[tuple[int, str]] = []
        while _ends_in_open_cell(text):
            has_room = len(taken) < _MAX_CELL_LINES and len(text) < MAX_LINE
            following = (ahead.popleft() if ahead else next(lines, None)) if has_room else None
            if following is None:  # The quote was a stray one.
                ahead.extendleft(reversed(taken))
                text = first[1]
                break
            taken.append(following)
            text += following[1]
        yield number, text.rstrip("\r\n")


@dataclass(frozen=True)
class Table:
    """The columns that a row of headings names."""

    delimiter: str
    headings: list[str]
    is_padded: bool
    """Spaces stand beside the delimiters, so they are no part of an id."""

    @staticmethod
    def under(line: str) -> "Table | None":
        """The table that this line heads, if it is a row of headings."""
        for delimiter in _DELIMITERS:
            try:
                cells = _split(line, delimiter, is_padded=True)
            except BoardError:
                continue
            headings = [re.sub("[_-]", " ", cell.strip("\"' *").lower()) for cell in cells]
            # Between spaces, only the headings that we know tell a table from a sentence.
            is_known = _HEADINGS.issuperset if delimiter == " " else _HEADINGS.intersection
            if is_known(headings) and (headings[1:] or headings[0] in _DEAL_HEADINGS):
                return Table(delimiter, headings, f"{delimiter} " in line or delimiter == " ")
        return None

    @cached_property
    def names_deals(self) -> bool:
        return bool(self._deal_headings)

    @cached_property
    def names_games(self) -> bool:
        return any(heading in _GAME_HEADINGS for heading in self.headings)

    @cached_property
    def _deal_headings(self) -> list[str]:
        return [heading for heading in _DEAL_HEADINGS if heading in self.headings]

    @cached_property
    def _has_other_headings(self) -> bool:
        return not _HEADINGS.issuperset(self.headings)

    @cached_property
    def _names_ids(self) -> bool:
        return any(heading in ID_HEADINGS for heading in self.headings)

    @cached_property
    def _is_ours(self) -> bool:
        return {"position", "seed", "code", "moves"}.issubset(self.headings)

    def id_in(self, line: str) -> str | None:
        return self._id_among(self._by_heading(self._cells(line)))

    def read(self, line: str) -> Row:
        if not (self._names_ids or self.names_games):
            row = read_row(line)
            cells = _split(line, self.delimiter, self.is_padded)
            row.unused = {**row.unused, **self._unused(cells)}
            return row
        cells = self._cells(line)
        by_heading = self._by_heading(cells)
        deals = [cell for name in self._deal_headings if (cell := by_heading[name].strip())]
        if not self.names_deals:
            pairs = zip(self.headings, cells, strict=True)
            deals = [" ".join(cell for heading, cell in pairs if heading not in _HEADINGS)]
        if not deals and by_heading.get("board"):
            row = Row(b"", board=by_heading["board"])
        elif not deals or (not holds_deal(deals[0]) and holds_deal(line)):
            raise MisfitRow("the row has no deal in its cell for one")
        else:
            row = read_row(deals[0])
        if "\n" in line and any(
            "\n" in cell and _has_whole_deal(cell) and cell.strip() not in (*deals, row.board)
            for cell in cells
        ):
            raise BoardError("a quoted cell runs on over another deal: close its quote")
        row.id = self._id_among(by_heading)
        for heading in _GAME_HEADINGS:
            if named := by_heading.get(heading, "").strip():
                try:
                    game = get_game(named).name
                except InputError as error:
                    raise BoardError(f"under the heading {heading}, {error}") from None
                if row.game not in (None, game):
                    raise BoardError(f"the row names two games, {row.game} and {game}")
                row.game = game
        if self.names_deals:
            row.unused = self._unused(cells) if self._has_other_headings else {}
            row.may_hide_id = bool(row.unused)
        row.may_hide_id &= not self._names_ids
        return row

    def _by_heading(self, cells: list[str]) -> dict[str, str]:
        """Of two columns with one heading, the first counts."""
        return dict(zip(reversed(self.headings), reversed(cells), strict=True))

    def _id_among(self, by_heading: dict[str, str]) -> str | None:
        for name in ID_HEADINGS:
            if cell := self._unguarded(by_heading.get(name, "")):
                return to_id(cell)
        return None

    def _unused(self, cells: list[str]) -> dict[str, str]:
        pairs = zip(self.headings, map(str.strip, cells), strict=False)
        return {heading: cell for heading, cell in pairs if cell and heading not in _HEADINGS}

    def _cells(self, line: str) -> list[str]:
        """A cell for each heading."""
        cells = _split(line, self.delimiter, self.is_padded)
        count = len(self.headings)
        if len(cells) > count and any(cell.strip() for cell in cells[count:]):
            # The last column may be a deck with a cell for each card, or end in a comment.
            rest = " ".join(cells[count - 1 :])
            words = words_of(without_comment(rest))
            is_deal = holds_deal(rest) and (len(words) == 1 or all(map(find_card, words)))
            is_remark = self.headings[-1] not in _HEADINGS and self._starts_aligned(cells)
            if not (is_deal or is_remark):
                raise MisfitRow(
                    f"the row has {counted(len(cells), 'cell')} under {count} headings: "
                    f"put quotes around a cell that has {self.delimiter!r} in it"
                )
            cells[count - 1] = rest
        return cells[:count] + [""] * (count - len(cells))

    def _starts_aligned(self, cells: list[str]) -> bool:
        """Whether the deal is in its place, with no id or game after it that may have shifted."""
        *_, (heading, cell) = (
            pair for pair in zip(self.headings, cells, strict=False) if pair[0] in _HEADINGS
        )
        return heading in _DEAL_HEADINGS and holds_deal(cell)

    def _unguarded(self, cell: str) -> str:
        if not self._is_ours:
            return cell
        formula = _TEXT_FORMULA.fullmatch(cell)
        return formula[1].replace('""', '"') if formula else without_guard(cell)


def _split(line: str, delimiter: str, is_padded: bool) -> list[str]:
    text = " ".join(line.split()) if delimiter == " " else line
    try:
        rows = csv.reader([text], delimiter=delimiter, skipinitialspace=is_padded)
        cells = next(rows, None) or [""]
    except csv.Error as error:
        raise BoardError(f"the row is not valid CSV: {str(error).partition(' - ')[0]}") from None
    return [cell.strip() for cell in cells] if is_padded else cells


def _has_whole_deal(cell: str) -> bool:
    """Stricter than `holds_deal`, since an id may have a long word in it."""
    words = words_of(cell)
    if sum(find_card(word) is not None for word in words) >= DECK_SIZE // 2:
        return True
    return any(
        (
            (len(set(word)) >= _FEWEST_IN_WHOLE_CODE or len(word) in DECK_SIZES)
            and looks_like_code(word)
        )
        or looks_like_digit_deck(word)
        for word in words
    )


def _ends_in_open_cell(text: str) -> bool:
    if '"' not in text or text.lstrip().startswith(("{", "# ")):
        return False
    return any(not cell[1] for cell in _QUOTED_CELL.finditer(text))
