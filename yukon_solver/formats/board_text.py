"""Our board text, which is also that of PySolFC and fc-solve: one column a line."""

from itertools import chain, pairwise

from yukon_solver.board import Board, PartialBoard
from yukon_solver.cards import DECK_SIZE
from yukon_solver.errors import BoardError
from yukon_solver.formats.draft import Entry
from yukon_solver.formats.scanner import CardLine, Scan
from yukon_solver.formats.words import Note
from yukon_solver.games import COLUMN_COUNT, GAMES, get_game
from yukon_solver.layouts import row_order

_RETYPE = "write one column a line, deepest card first"


def read(found: Scan, game: str | None, note: Note) -> Board | PartialBoard:
    columns = _fresh_deal_by_rows(found)
    if columns:
        note("The board is typed by rows, as on the screen, and is read that way.")
    else:
        _refuse_rows(found, note)
        columns = _columns(found.lines)
    found.draft.columns = columns
    return found.draft.build(game, note)


def write_pysolfc(board: Board) -> str:
    """Our text without the game's name, and with the stock on a ``Talon:`` line at the top."""
    _, *lines = str(board).splitlines()
    columns = lines[:COLUMN_COUNT]
    if _has_shape_of_rows([len(column) for column in board.columns]):
        columns = [f": {column}" for column in columns]  # fc-solve's mark for a column.
    piles = [line for line in lines[COLUMN_COUNT:] if not line.startswith("Stock:")]
    if get_game(board.game).has_stock:
        piles.insert(0, " ".join(["Talon:", *map(str, board.stock)]))
    return "\n".join(piles + columns)


def _fresh_deal_by_rows(found: Scan) -> list[list[Entry]] | None:
    """The columns, if the lines are the rows of an opening layout. No other rows are certain."""
    lengths = [len(line.entries) for line in found.lines]
    draft = found.draft
    if draft.foundations or draft.waste or any(line.has_hole for line in found.lines):
        return None
    for game in GAMES.values():
        rows = [sum(row < height for height in game.heights) for row in range(max(game.heights))]
        if lengths == rows and len(draft.stock) == game.stock_size:
            columns: list[list[Entry]] = [[] for _ in game.heights]
            entries = chain.from_iterable(line.entries for line in found.lines)
            for column, entry in zip(row_order(game.heights), entries, strict=True):
                columns[column].append(entry)
            # Later positions can have rows of the same lengths, but not the same marks.
            marks = tuple(sum(entry.face_down for entry in column) for column in columns)
            return columns if marks == game.face_down or not any(marks) else None
    return None


def _has_shape_of_rows(lengths: list[int]) -> bool:
    """Rows never grow longer towards the bottom of the screen, and none is empty."""
    return (
        len(lengths) > 0
        and 1 < lengths[0] <= COLUMN_COUNT
        and all(above >= below > 0 for above, below in pairwise(lengths))
    )


def _refuse_rows(found: Scan, note: Note) -> None:
    """Seven rows can pass for seven columns, so lines that may be rows need a sign of which."""
    lines = found.lines
    if not found.says_rows and not _has_shape_of_rows([len(line.entries) for line in lines]):
        return
    is_numbered = all(line.is_marked for line in lines)
    if (
        found.says_rows
        or len(lines) != COLUMN_COUNT
        or (not is_numbered and any(line.is_aligned for line in lines))
        or any(
            right.face_down and not left.face_down
            for line in lines
            for left, right in pairwise(line.entries)
        )
    ):
        raise BoardError(
            "the cards seem to be typed by rows, as on the screen, which can be read only for a "
            f"fresh deal: {_RETYPE}, 7 lines in all, with - for an empty column"
        )
    # In a game with a stock, rows would fail the check that each column is a run.
    if is_numbered or found.draft.mentions_stock:
        return
    if not found.draft.game:
        raise BoardError(
            f"these 7 lines could be columns or be typed by rows: {_RETYPE}, and number them (1:)"
        )
    note("Each line is read as a column, not as a row of the screen.")


def _columns(lines: list[CardLine]) -> list[list[Entry]]:
    if not lines:
        raise BoardError("the board has no columns")
    if len(lines) > 1 and all(len(line.entries) == DECK_SIZE for line in lines):
        raise BoardError(f"line {lines[1].number}: a second deck; give a list with --deals")
    if len(lines) < COLUMN_COUNT:
        raise BoardError(
            f"a board has 7 columns, one a line, but this has {len(lines)}: "
            "write - for an empty column"
        )
    if len(lines) > COLUMN_COUNT:
        raise BoardError(
            f"line {lines[COLUMN_COUNT].number}: a board has 7 columns, one a line, "
            f"but this has {len(lines)}"
        )
    by_number: dict[int, CardLine] = {}
    for position, line in enumerate(lines, 1):
        number = position if line.index is None else line.index
        if not 1 <= number <= COLUMN_COUNT:
            raise BoardError(f"line {line.number}: columns are numbered 1 to 7, not {number}")
        first = by_number.setdefault(number, line)
        if first is not line:
            raise BoardError(f"line {line.number}: line {first.number} is column {number} already")
    return [by_number[number].entries for number in sorted(by_number)]
