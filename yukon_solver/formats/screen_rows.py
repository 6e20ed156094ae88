"""Boards typed row by row, as they look on the screen. Rows that could be misread are refused."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, pairwise

from yukon_solver.dealing.orders import row_order
from yukon_solver.errors import BoardError
from yukon_solver.formats.card_words import EMPTY_MARKS
from yukon_solver.formats.draft import CELLS_WIDTH, RECOGNISED_GAMES
from yukon_solver.formats.entries import Entry, cards_of
from yukon_solver.formats.scanner import CardLine, Scan
from yukon_solver.formats.words import Note
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import RECOGNISED, Rules

Columns = list[list[Entry]]
_Row = list[Entry | None]

_RETYPE = "write one column a line, deepest card first"
_AS_COLUMNS = "Each line is read as a column, not as a row of the screen."
_RECOGNISED_HEIGHTS = {game.heights for game in RECOGNISED_GAMES}
_SPACING = re.compile(r"[^0-9A-Z<>? \n]| [ \n]|\n |^ ")
"""Anything but cards a space apart, which can show no gap."""
_CELL_BREAK = re.compile(r"[,;\t|]")


def read(found: Scan, named: Rules | None) -> Columns | None:
    """The columns, if the lines are rows and it is certain which column each card is in."""
    if named and named.layout not in RECOGNISED:
        return _fresh_deal(found, [named]) or _grid(found, named.column_count)
    return _fresh_deal(found, RECOGNISED_GAMES) or _grid(found, CELLS_WIDTH)


def could_be_rows(lengths: list[int], width: int) -> bool:
    """Rows never grow longer towards the bottom of the screen, and none is empty."""
    return (
        len(lengths) > 0
        and 1 < lengths[0] <= width
        and all(above >= below > 0 for above, below in pairwise(lengths))
    )


def refuse(found: Scan, game: Rules, note: Note) -> None:
    """Rows can pass for as many columns, so lines that may be rows need a sign of which."""
    lines, draft, width = found.lines, found.draft, game.column_count
    lengths = [len(line.entries) for line in lines]
    if not found.says_rows:
        if tuple(lengths) in _RECOGNISED_HEIGHTS:
            return
        if tuple(lengths) == game.heights:
            if game.heights == _row_lengths(game.heights) and not lines[0].is_marked:
                note(_AS_COLUMNS)
            return
        is_grid = len(lines) != width and lengths[:1] == [CELLS_WIDTH] and not draft.game
        if not could_be_rows(lengths, CELLS_WIDTH if is_grid else width):
            return
    is_numbered = all(line.is_marked for line in lines)
    if is_numbered and not found.says_rows and len(lines) != width:
        return
    if (
        found.says_rows
        or len(lines) != width
        or (not is_numbered and any(line.is_aligned for line in lines))
        or any(
            right.face_down and not left.face_down
            for line in lines
            for left, right in pairwise(line.entries)
        )
    ):
        if CELLS_WIDTH in (width, *lengths[:1]):
            raise BoardError(
                "the cards seem to be typed by rows, but not every card's column is clear: fill "
                f"each row to {CELLS_WIDTH} places with -, or {_RETYPE}, with - for an empty column"
            )
        raise BoardError(
            "the cards seem to be typed by rows, as on the screen, which can be read only for a "
            f"fresh deal: {_RETYPE}, {width} lines in all, with - for an empty column"
        )
    # There, rows would fail the check that each column is a run, or that for a stock.
    if is_numbered or (draft.mentions_stock and (game.keeps_runs or not game.has_stock)):
        return
    if not (draft.game or (draft.mentions_cells and lengths[0] < width)):
        raise BoardError(
            f"these {width} lines could be columns or be typed by rows: {_RETYPE}, "
            "and number them (1:)"
        )
    note(_AS_COLUMNS)


@lru_cache
def _row_lengths(heights: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum(row < height for height in heights) for row in range(max(heights)))


def _fresh_deal(found: Scan, games: Iterable[Rules]) -> Columns | None:
    """The rows of an opening layout show their columns by their lengths."""
    if found.draft.foundations or found.draft.waste:
        return None
    lines = [line.entries for line in found.lines]
    lengths = tuple(map(len, lines))
    for game in games:
        if lengths == _row_lengths(game.heights) and len(found.draft.stock) == game.stock_size:
            break
    else:
        return None
    if any(line.has_hole for line in found.lines):
        return None
    columns: Columns = [[] for _ in game.heights]
    for column, entry in zip(row_order(game.heights), chain(*lines), strict=True):
        columns[column].append(entry)
    # Other positions can have lines of the same lengths, but not the same marks.
    marks = _marks(columns)
    if any(marks) and marks != game.face_down:
        return None
    if found.says_rows or len(lines) != game.column_count:
        return columns
    # There are as many rows as columns, so only lines that play could not bring about are rows.
    if any(marks):
        return columns if _marks(lines) != marks else None
    pairs = chain.from_iterable(pairwise(cards_of(line)) for line in lines)
    are_runs = all(lands_on(game, card, parent) for parent, card in pairs)
    return columns if game.keeps_runs and lengths != game.heights and not are_runs else None


def _marks(columns: Columns) -> tuple[int, ...]:
    return tuple(sum(entry.face_down for entry in column) for column in columns)


def _grid(found: Scan, width: int) -> Columns | None:
    """A game in progress, whose rows show their gaps."""
    lines = found.lines
    is_told = found.says_rows or (found.draft.mentions_cells and len(lines) > width)
    if not (lines and (is_told or _SPACING.search("\n".join([line.text for line in lines])))):
        return None
    if any(line.is_marked or not line.entries for line in lines):
        return None
    anchors = [word.span() for word in re.finditer(r"\S+", lines[0].text)]
    rows = [_places(line, anchors, width) for line in lines]
    if not all(rows) or len(rows[0]) < width or not (rows[0][0] or rows[0][width - 1]):
        return None
    # No column has a gap before a card; and a writer who shows one gap shows them all.
    has_gap = any(right and not left for row in rows for left, right in pairwise(row[1:]))
    has_gap = has_gap or len({bool(row[0]) for row in rows}) > 1
    is_padded = all(len(row) >= width for row in rows)
    if not (has_gap or (is_padded and is_told)) or any(any(row[width:]) for row in rows):
        return None
    columns: Columns = [[] for _ in range(width)]
    for depth, row in enumerate(rows):
        for number, (column, entry) in enumerate(zip(columns, row, strict=False), 1):
            if entry and len(column) != depth:
                raise entry.fault(
                    f"the cards seem to be typed by rows, but column {number} has a gap above "
                    f"{entry.card}"
                )
            column += [entry] if entry else []
    return columns


def _places(line: CardLine, anchors: list[tuple[int, int]], width: int) -> _Row:
    """A row's cards and gaps from the left; nothing if they are unclear."""
    words = list(re.finditer(r"\S+", line.text))
    cells = [word[0] for word in words]
    if _CELL_BREAK.search(line.text):
        cells = [cell.strip("\"' ") for cell in _CELL_BREAK.split(line.text.strip(" |"))]
    elif len(cells) == len(line.entries) < width:
        # Only the spacing can show the gaps: each card has to stand under one of the first row.
        cells = [""] * len(anchors)
        for word in words:
            above = [i for i, (a, b) in enumerate(anchors) if a < word.end() and word.start() < b]
            if len(above) == 1:
                cells[above[0]] = word[0]
        while cells and not cells[-1]:
            cells.pop()
    has_card = [bool(cell) and cell.lower() not in EMPTY_MARKS for cell in cells]
    if not line.entries or sum(has_card) != len(line.entries):
        return []
    entries = iter(line.entries)
    return [next(entries) if is_card else None for is_card in has_card]
