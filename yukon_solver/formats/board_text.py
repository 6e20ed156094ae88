"""Our board text, which is also that of PySolFC and fc-solve: one column a line."""

import itertools

from yukon_solver.errors import BoardError, counted, join_words
from yukon_solver.formats import screen_rows
from yukon_solver.formats.draft import (
    CELLS_WIDTH,
    RECOGNISED_GAMES,
    Reading,
    agreed_game,
    check_column_count,
)
from yukon_solver.formats.entries import Entry
from yukon_solver.formats.scanner import CardLine, Scan
from yukon_solver.formats.words import NAME_THE_GAME, Note
from yukon_solver.model.board import Board
from yukon_solver.model.cards import RANKS, SUITS
from yukon_solver.model.rules import RECOGNISED, Rules


def read(found: Scan, game: str | None, note: Note) -> Reading:
    draft = found.draft
    named = agreed_game(draft.game, game) if draft.game or game else None
    columns = draft.columns or screen_rows.read(found, named)
    if columns and not draft.columns:
        note("The board is typed by rows, as on the screen, and is read that way.")
    shape = named or _shape(found, len(columns or ()))
    if columns:
        check_column_count(shape, len(columns), advice="" if named else NAME_THE_GAME)
    else:
        blanks = _blank_columns(found, shape)
        if not _blanks_show_columns(found, blanks, shape):
            screen_rows.refuse(found, shape, note)
        lines = found.lines
        if blanks:
            lines = [*lines, *(CardLine(number, []) for number in blanks)]
            lines.sort(key=lambda line: line.number)
        columns = _columns(lines, shape, is_named=bool(named))
        for number in blanks:
            note(f"Line {number} is blank, and is read as an empty column.")
    draft.columns = columns
    return draft.build(game, note)


def write_pysolfc(board: Board) -> str:
    """Our text without the game's name, and with the other piles at the top."""
    _, *lines = str(board).splitlines()
    game = board.rules
    columns, piles = lines[: game.column_count], lines[game.column_count :]
    piles = [line for line in piles if not line.startswith(("Stock:", "Cells:"))]
    if game.has_stock:
        piles.insert(0, " ".join(["Talon:", *map(str, board.stock)]))
    if board.cells:
        piles.append(" ".join(["Freecells:", *map(str, board.cells)]))
    lengths = [len(column) for column in board.columns]
    is_freecell = game.cells or game.column_count == CELLS_WIDTH
    is_unrecognised = game.layout not in RECOGNISED
    if (
        is_freecell
        or is_unrecognised
        or screen_rows.could_be_rows(lengths, max(CELLS_WIDTH, len(lengths)))
    ):
        # fc-solve's mark for a column, and its ways to write an empty one and the foundations.
        columns = [f": {column}".removesuffix(" -") for column in columns]
    if is_freecell and any(board.foundations) and not game.repeats_cards:
        ranks = (
            f"{suit}-{f'0{RANKS}'[n]}" for suit, n in zip(SUITS, board.foundations, strict=True)
        )
        piles = [f"Foundations: {' '.join(ranks)}" if "Found" in line else line for line in piles]
    return "\n".join(piles + columns)


def _shape(found: Scan, width: int) -> Rules:
    """A game as wide as a board that names none. `width` is 0 unless its columns are known."""
    draft, lines = found.draft, found.lines
    has_marks = any(entry.face_down for line in lines for entry in line.entries)
    heights = tuple(len(line.entries) for line in lines)
    is_fresh = any(heights == rules.heights for rules in RECOGNISED_GAMES)
    shape = draft.game_by_width(width or len(lines), has_marks)
    if width or (is_fresh and not draft.cells):
        return shape
    with_cells = draft.game_by_width(CELLS_WIDTH, has_marks)
    if draft.mentions_cells:
        return with_cells
    blanks = _blanks_between(found)
    fits_both = shape.column_count == len(lines) == with_cells.column_count - len(blanks)
    if blanks and fits_both and not (draft.mentions_stock or any(x.is_marked for x in lines)):
        raise BoardError(
            f"line {blanks[0]} is blank: the board is {with_cells.title} if that is an empty "
            f"column, and {shape.title} if not: write - there, or name the game with --game"
        )
    return shape


def _blanks_between(found: Scan) -> list[int]:
    lines = found.lines
    return sorted(n for n in found.blanks if lines and lines[0].number < n < lines[-1].number)


def _blank_columns(found: Scan, game: Rules) -> list[int]:
    """The blank lines that are the columns which the game lacks, as PySolFC writes empty ones."""
    lines = found.lines
    lacking = game.column_count - len(lines)
    if lacking <= 0 or not lines or any(line.is_marked for line in lines):
        return []
    between = _blanks_between(found)
    above, below = (
        list(itertools.takewhile(found.blanks.__contains__, itertools.count(end + step, step)))
        for end, step in ((lines[0].number, -1), (lines[-1].number, 1))
    )
    outer = lacking - len(between)
    if outer > len(above + below):
        return []
    if outer < 0 or (above and below and 0 < outer < len(above + below)):
        raise BoardError(
            f"the board lacks {counted(lacking, 'column')}, and lines "
            f"{join_words(sorted(above + between + below))} are blank: write - for an empty column"
        )
    return sorted(between + (above + below)[:outer])


def _blanks_show_columns(found: Scan, blanks: list[int], game: Rules) -> bool:
    """Rows may have blank lines around them or after each, but not here and there among them."""
    lines = found.lines
    if not blanks or found.says_rows or any(line.is_aligned for line in lines):
        return False
    is_spaced = all(line.number + 1 in found.blanks for line in lines[:-1])
    if _blanks_between(found) and not is_spaced:
        return True
    return found.draft.mentions_cells and len(lines[0].entries) != game.column_count


def _columns(lines: list[CardLine], game: Rules, *, is_named: bool) -> list[list[Entry]]:
    count = game.column_count
    if not lines:
        raise BoardError("the board has no columns")
    if len(lines) > 1 and all(len(line.entries) == len(game.deck) for line in lines):
        raise BoardError(f"line {lines[1].number}: a second deck; give a list with --deals")
    if len(lines) != count:
        place = f"line {lines[count].number}: " if len(lines) > count else ""
        advice = ": write - for an empty column" if len(lines) < count else ""
        advice += "" if is_named else NAME_THE_GAME
        raise BoardError(
            f"{place}{game.title if is_named else 'a board'} has {count} columns, one a line, "
            f"but this has {len(lines)}{advice}"
        )
    if all(line.index is None for line in lines):
        return [line.entries for line in lines]
    by_number: dict[int, CardLine] = {}
    for position, line in enumerate(lines, 1):
        number = position if line.index is None else line.index
        if not 1 <= number <= count:
            raise BoardError(f"line {line.number}: columns are numbered 1 to {count}, not {number}")
        first = by_number.setdefault(number, line)
        if first is not line:
            raise BoardError(f"line {line.number}: line {first.number} is column {number} already")
    return [by_number[number].entries for number in sorted(by_number)]
