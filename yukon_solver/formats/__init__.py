"""Reading and writing positions in every supported format.

A misread board would get a verdict that looks right, so a reader refuses whatever is ambiguous,
and tells its `note` argument about anything that it assumes.
"""

import re

from yukon_solver.errors import BoardError, InputError, join_words, quote
from yukon_solver.formats import board_text, decks
from yukon_solver.formats.draft import Reading, agreed_game
from yukon_solver.formats.scanner import Scan, scan
from yukon_solver.formats.words import (
    ADDRESS,
    BOARD_BY_ROWS,
    CODE_BY_ROWS,
    COMMENT_OR_FENCE,
    Note,
    games_named,
    ignore_note,
    without_colours,
)
from yukon_solver.model.board import UNSEEN, Board, PartialBoard
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.support.text_input import (
    UNDECODED,
    UNDECODED_ADVICE,
    FilePath,
    cause_of,
    open_text,
)

FORMATS = ("text", "pysolfc", "solvitaire", "code", "deck", "deck-rows")
MAX_BOARD_SIZE = 100_000
"""Characters in a board's text."""
MAX_SAVED_GAME_SIZE = 10_000_000
"""Characters in a saved game, which has every move that was made."""

_START_SIZE = 256
_XML_START = re.compile(r"\s*<(?:\?xml|!DOCTYPE|kpat-game|dealer)\b")
_JSON_START = re.compile(r'^[ \t]*(?:\{|\[\s*["\[{])', re.MULTILINE)


def check_format(name: str) -> str:
    """The format's name in its usual case."""
    if not isinstance(name, str) or name.lower() not in FORMATS:
        raise InputError(f"{quote(name)} is not a format: choose {join_words(FORMATS, 'or')}")
    return name.lower()


def read_position(
    text: str,
    *,
    game: str | Rules | None = None,
    format: str | None = None,
    by_rows: bool = False,
    note: Note = ignore_note,
) -> Board | PartialBoard:
    """Read a position, which may have ``??`` for cards that the writer cannot see.

    The content shows the format unless `format` names it. `game` is for a text that shows none,
    and must agree with one that does. `by_rows` deals a deck row by row.
    """
    return read_text(text, game, format, by_rows, note).position


def read_text(
    text: str, game: str | Rules | None, format: str | None, by_rows: bool, note: Note
) -> Reading:
    """`read_position`, with the board as it was written too."""
    if not isinstance(text, str):
        raise BoardError(f"a board is read from text, not from {type(text).__name__}")
    if len(text) > (limit := _size_limit(text)):
        raise BoardError(f"the text is larger than the limit of {limit:,} characters")
    game = None if game is None else get_game(game).name
    format = None if format is None else check_format(format)
    by_rows = by_rows or format == "deck-rows"
    text = "\n".join(without_colours(text).replace("\ufeff", "").splitlines())

    if _XML_START.match(text):
        if format or by_rows:
            raise BoardError(f"the text is XML, not the {format or 'deck'} format")
        from yukon_solver.formats import kpat

        return kpat.read(text.lstrip(), game, note)

    if address := ADDRESS.match(text.strip()) if "#" in text and len(text.split()) == 1 else None:
        from urllib.parse import unquote

        text = f"Game: {get_game(unquote(address[1]))}\n{address[2]}"

    json_start = _JSON_START.search(text) if "{" in text or "[" in text else None
    before_json = text[: json_start.start()] if json_start else text
    found = scan(before_json, game, note) if before_json else Scan()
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
        document = text[json_start.start() :]
        if "\n" in document:
            document = COMMENT_OR_FENCE.sub("", document)
        from yukon_solver.formats import board_json

        return board_json.read(padding + document, game, by_rows, note)

    if not (found.lines or found.codes or found.has_piles):
        cause = "has no cards" if text.strip() else "is empty"
        advice = f"; {UNDECODED_ADVICE}" if UNDECODED in text else ""
        raise BoardError(f"there is no board: the input {cause}{advice}")
    if format == "solvitaire":
        raise BoardError("the solvitaire format is JSON, which starts with {")
    try:
        reading = _read_lines(found, game, format, by_rows, note)
    except BoardError:
        _blame_rank_without_suit(
            found, len(get_game(found.draft.game or game or DEFAULT_GAME).deck)
        )
        raise
    named = games_named(" ".join(found.titles)) if found.titles else []
    if named and not (game or found.draft.game) and reading.position.game not in named:
        note(f"The title names {named[0]}, but only --game or a Game: line chooses the game.")
    return reading


def _read_lines(
    found: Scan, game: str | None, format: str | None, by_rows: bool, note: Note
) -> Reading:
    if format == "code" or found.codes:
        if format not in (None, "code") and not (by_rows and found.codes[0][1].isdecimal()):
            raise BoardError(f"line {found.codes[0][0]} has a deal code, not the {format} format")
        return Reading(decks.read_code(found, game, by_rows, note))
    if format in ("deck", "deck-rows") or (format is None and decks.is_deck(found, game, by_rows)):
        return Reading(decks.read_deck(found, game, by_rows, note))
    if by_rows:
        raise BoardError(BOARD_BY_ROWS)
    return board_text.read(found, game, note)


def _blame_rank_without_suit(found: Scan, deck_size: int) -> None:
    """At the start of a line, it passes for the line's number, and the fault shows elsewhere."""
    numbered = [line for line in found.lines if line.index is not None]
    count = sum(len(line.entries) for line in found.lines)
    if len(found.lines) == 1 and count != deck_size - 1:
        return
    if count < deck_size and 2 * len(numbered) <= max(2, len(found.lines)):
        for line in numbered:
            if line.has_bare_number:
                raise BoardError(
                    f"line {line.number}: '{line.index}' is not a card: its suit is missing"
                ) from None


def _size_limit(start: str) -> int:
    return MAX_SAVED_GAME_SIZE if _XML_START.match(start.lstrip("\ufeff")) else MAX_BOARD_SIZE


def read_position_file(
    path: FilePath,
    *,
    game: str | Rules | None = None,
    format: str | None = None,
    by_rows: bool = False,
    encoding: str | None = None,
    note: Note = ignore_note,
) -> Reading:
    """`read_position` for a file of text, or PySolFC's. ``-`` is standard input."""
    with open_text(path, encoding) as file:
        content = (
            file.read_bytes(MAX_SAVED_GAME_SIZE)
            if file.is_pickle
            else file.read(_size_limit(file.peek(_START_SIZE)))
        )
    try:
        if isinstance(content, str):
            return read_text(content, game, format, by_rows, note)
        if by_rows or (format and check_format(format) != "pysolfc"):
            raise BoardError(f"the file is a saved game, not the {format or 'deck'} format")
        from yukon_solver.formats import pysolfc

        return pysolfc.read(content, None if game is None else get_game(game).name, note)
    except BoardError as error:
        cause = cause_of(error)
        if isinstance(content, str) and UNDECODED in content and cause == UNDECODED_ADVICE:
            cause = f"line {len(content[: content.index(UNDECODED) + 1].splitlines())}: {cause}"
        raise BoardError(f"{file.name}: {cause}") from None


def fully_known(position: Board | PartialBoard) -> Board:
    """The position as a `Board`, for the jobs that need to know every card."""
    if isinstance(position, PartialBoard):
        raise BoardError(
            f"the board has {UNSEEN} for cards that you cannot see, and whether it can be won "
            "depends on what they are: name them, or use odds or hint --no-peek"
        )
    return position


def read_board(
    text: str,
    *,
    game: str | Rules | None = None,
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
        return deck_to_code(decks.deck_of(board), board.rules.deck)
    if format == "solvitaire":
        from yukon_solver.formats import board_json

        return board_json.write(board)
    return board_text.write_pysolfc(board) if format == "pysolfc" else str(board)
