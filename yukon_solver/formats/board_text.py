"""Our board text, which is also that of PySolFC and fc-solve: one column a line."""

from yukon_solver.errors import BoardError
from yukon_solver.formats import screen_rows
from yukon_solver.formats.draft import Entry, agreed_game, check_column_count
from yukon_solver.formats.scanner import CardLine, Scan
from yukon_solver.formats.words import Note
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import DECK_SIZE, RANKS, SUITS
from yukon_solver.model.rules import MAX_COLUMNS, Rules


def read(found: Scan, game: str | None, note: Note) -> Board | PartialBoard:
    draft = found.draft
    named = agreed_game(draft.game, game) if draft.game or game else None
    has_marks = any(entry.face_down for line in found.lines for entry in line.entries)
    columns = screen_rows.read(found)
    if columns:
        note("The board is typed by rows, as on the screen, and is read that way.")
    count = MAX_COLUMNS if draft.cells else len(columns or found.lines)
    shape = named or draft.game_by_width(count, has_marks)
    if columns:
        check_column_count(shape, len(columns))
    else:
        screen_rows.refuse(found, shape, note)
        columns = _columns(found.lines, shape, is_named=bool(named))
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
    if game.cells or screen_rows.could_be_rows([len(column) for column in board.columns]):
        # fc-solve's mark for a column, and its ways to write an empty one and the foundations.
        columns = [f": {column}".removesuffix(" -") for column in columns]
    if game.cells and any(board.foundations):
        ranks = (
            f"{suit}-{f'0{RANKS}'[n]}" for suit, n in zip(SUITS, board.foundations, strict=True)
        )
        piles = [f"Foundations: {' '.join(ranks)}" if "Found" in line else line for line in piles]
    return "\n".join(piles + columns)


def _columns(lines: list[CardLine], game: Rules, *, is_named: bool) -> list[list[Entry]]:
    count = game.column_count
    if not lines:
        raise BoardError("the board has no columns")
    if len(lines) > 1 and all(len(line.entries) == DECK_SIZE for line in lines):
        raise BoardError(f"line {lines[1].number}: a second deck; give a list with --deals")
    if len(lines) != count:
        place = f"line {lines[count].number}: " if len(lines) > count else ""
        advice = ": write - for an empty column" if len(lines) < count else ""
        raise BoardError(
            f"{place}{game.title if is_named else 'a board'} has {count} columns, one a line, "
            f"but this has {len(lines)}{advice}"
        )
    by_number: dict[int, CardLine] = {}
    for position, line in enumerate(lines, 1):
        number = position if line.index is None else line.index
        if not 1 <= number <= count:
            raise BoardError(f"line {line.number}: columns are numbered 1 to {count}, not {number}")
        first = by_number.setdefault(number, line)
        if first is not line:
            raise BoardError(f"line {line.number}: line {first.number} is column {number} already")
    return [by_number[number].entries for number in sorted(by_number)]
