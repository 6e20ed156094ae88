"""Reading and writing positions in every supported format.

A misread board would get a verdict that looks right, so a reader refuses whatever is ambiguous,
and tells its `note` argument about anything that it assumes.
"""

import re

from yukon_solver.board import UNSEEN, Board, PartialBoard
from yukon_solver.cards import deck_to_code
from yukon_solver.errors import BoardError, InputError, join_words, quote
from yukon_solver.formats import board_json, board_text, decks
from yukon_solver.formats.draft import agreed_game
from yukon_solver.formats.scanner import scan
from yukon_solver.formats.text_files import FilePath, display_name, read_text
from yukon_solver.formats.words import (
    BOARD_BY_ROWS,
    CODE_BY_ROWS,
    Note,
    ignore_note,
    without_colours,
)
from yukon_solver.games import get_game

FORMATS = ("text", "pysolfc", "solvitaire", "code", "deck", "deck-rows")
MAX_BOARD_SIZE = 100_000
"""Characters in a board's text."""

_JSON_START = re.compile(r'^[ \t]*(?:\{|\[\s*["\[{])', re.MULTILINE)
_COMMENT_OR_FENCE = re.compile(r"^[ \t]*(?:#|```).*", re.MULTILINE)


def check_format(name: str) -> str:
    """The format's name in its usual case."""
    if not isinstance(name, str) or name.lower() not in FORMATS:
        raise InputError(f"{quote(name)} is not a format: choose {join_words(FORMATS, 'or')}")
    return name.lower()


def read_position(
    text: str,
    *,
    game: str | None = None,
    format: str | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
) -> Board | PartialBoard:
    """Read a position, which may have ``??`` for cards that the writer cannot see.

    The content shows the format unless `format` names it. `game` is for a text that shows none,
    and must agree with one that does. `by_rows` deals a deck row by row.
    """
    if not isinstance(text, str):
        raise BoardError(f"a board is read from text, not from {type(text).__name__}")
    if len(text) > MAX_BOARD_SIZE:
        raise BoardError(f"the text is larger than the limit of {MAX_BOARD_SIZE:,} characters")
    game = None if game is None else get_game(game).name
    format = None if format is None else check_format(format)
    by_rows = by_rows or format == "deck-rows"
    text = "\n".join(without_colours(text).replace("\ufeff", "").splitlines())

    json_start = _JSON_START.search(text)
    found = scan(text[: json_start.start()] if json_start else text, note)
    if json_start:
        if found.lines or found.codes or found.has_piles:
            raise BoardError("the text has both lines of cards and JSON")
        if format not in (None, "solvitaire") and not (
            format in ("deck", "deck-rows") and "[" in json_start[0]
        ):
            raise BoardError(f"the text is JSON, not the {format} format")
        if found.draft.game:
            game = agreed_game(found.draft.game, game).name
        # Blank lines stand in for what came before, so that messages give true line numbers.
        padding = "\n" * text.count("\n", 0, json_start.start())
        document = _COMMENT_OR_FENCE.sub("", text[json_start.start() :])
        return board_json.read(padding + document, game, by_rows, note)

    if not (found.lines or found.codes or found.has_piles):
        cause = "has no cards" if text.strip() else "is empty"
        raise BoardError(f"there is no board: the input {cause}")
    if format == "solvitaire":
        raise BoardError("the solvitaire format is JSON, which starts with {")
    if format == "code" or found.codes:
        if format not in (None, "code"):
            raise BoardError(f"line {found.codes[0][0]} has a deal code, not the {format} format")
        return decks.read_code(found, game, by_rows, note)
    if format in ("deck", "deck-rows") or (format is None and decks.is_deck(found)):
        return decks.read_deck(found, game, by_rows, note)
    if by_rows:
        raise BoardError(BOARD_BY_ROWS)
    return board_text.read(found, game, note)


def read_position_file(
    path: FilePath,
    *,
    game: str | None = None,
    format: str | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
) -> Board | PartialBoard:
    """`read_position` for a file in any usual encoding. ``-`` is standard input."""
    text = read_text(path, max_size=MAX_BOARD_SIZE)
    try:
        return read_position(text, game=game, format=format, by_rows=by_rows, note=note)
    except BoardError as error:
        raise BoardError(f"{display_name(path)}: {error}") from None


def fully_known(position: Board | PartialBoard) -> Board:
    """The position as a `Board`, for the jobs that need to know every card."""
    if isinstance(position, PartialBoard):
        raise BoardError(
            f"the board has {UNSEEN} for cards that you cannot see, and whether it can be won "
            "depends on what they are: name them, or ask for a move with hint --no-peek"
        )
    return position


def read_board(
    text: str,
    *,
    game: str | None = None,
    format: str | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
) -> Board:
    """`read_position` for a text that must name every card."""
    return fully_known(read_position(text, game=game, format=format, by_rows=by_rows, note=note))


def write_board(board: Board, format: str = "text", *, by_rows: bool = False) -> str:
    """The board as text, with no final newline. `by_rows` is for the ``deck`` format."""
    format = check_format(format)
    if format == "deck":
        return decks.write_deck(board, by_rows=by_rows, separator=" ")
    if format == "deck-rows":
        return decks.write_deck(board, by_rows=True, separator="\n")
    if by_rows:
        raise InputError(CODE_BY_ROWS if format == "code" else "only a deck is written by rows")
    if format == "code":
        return deck_to_code(decks.deck_of(board))
    if format == "solvitaire":
        return board_json.write(board)
    return board_text.write_pysolfc(board) if format == "pysolfc" else str(board)
