"""The moves of a game in progress, from a file, as steps, or in FreeCell's standard notation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from yukon_solver.errors import IllegalMoveError, InputError, MoveError, quote
from yukon_solver.formats.line_notations import CELL_LETTERS, check_standard_notation
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move, format_line
from yukon_solver.support.text_input import UNDECODED, UNDECODED_ADVICE, FilePath, open_text

MAX_MOVES_SIZE = 1_000_000
"""Characters in a file of moves."""
MAX_STANDARD_MOVES = 2_000

Played = str | Sequence[object]
"""Moves as text, or a JSON array of moves or of steps."""

_MOST_READINGS = 32
_STANDARD = re.compile(rf"([1-9{CELL_LETTERS}])([1-9{CELL_LETTERS}h])(?:v([0-9a-f][0-9a-f]?))?")


def read_moves_file(path: FilePath, encoding: str | None = None) -> str:
    """The file's moves as one line. ``#`` starts a comment."""
    with open_text(path, encoding) as file:
        lines = [line.partition("#")[0] for line in file.read(MAX_MOVES_SIZE).splitlines()]
    for number, line in enumerate(lines, 1):
        if UNDECODED in line:
            raise InputError(f"{file.name}: line {number}: {UNDECODED_ADVICE}")
    return " ".join(lines)


def line_of(start: Board | PartialBoard, *parts: Played) -> str:
    """The moves of the parts, one after another, each written by its card."""
    items = [item for part in parts for item in _items_of(part)]
    words = [item for item in items if isinstance(item, str)]
    if len(words) == len(items):
        return in_card_notation(start, " ".join(words))
    if not isinstance(start, Board):
        raise MoveError("steps need a board that names every card: give the moves as text")
    from yukon_solver.formats.steps import line_of_steps

    return line_of_steps(start, items)


def _items_of(played: Played) -> Sequence[object]:
    if not isinstance(played, str):
        return played
    if not played.lstrip().startswith(("[", "{")):
        return played.replace(",", " ").split()
    from yukon_solver.formats.json_text import load

    document = load(played, names_lines=False)
    steps = document.get("steps") if isinstance(document, dict) else document
    if not isinstance(steps, list):
        raise MoveError(f'{quote(played)} is neither an array of steps nor a deal with "steps"')
    return steps


class _Play(NamedTuple):
    """One way to read the words so far."""

    board: Board
    cells: dict[str, Card]
    move: Move | None = None
    earlier: "_Play | None" = None
    size: int = 1
    """How many cards the move was taken to lift, if its word did not say."""


def in_card_notation(start: Board | PartialBoard, line: str) -> str:
    """The line with each move of the standard notation, like ``3a``, written by its card.

    Without a count, a move to an empty column is one card as we write it, and a run as others do.
    The moves that follow have to show which.
    """
    words = line.replace(",", " ").split()
    if not isinstance(start, Board) or start.rules.has_stock or line.count("-") >= len(words):
        return line
    standard = [match for word in words if (match := _STANDARD.fullmatch(word))]
    if not standard:
        return line
    if start.rules.repeats_cards:
        check_standard_notation(start.rules)
    if len(words) > MAX_STANDARD_MOVES:
        raise MoveError(f"the standard notation has a limit of {MAX_STANDARD_MOVES:,} moves")
    counts_runs = any(match[3] not in (None, "1") for match in standard)
    letters = (CELL_LETTERS[place] for place in start.cell_places)
    plays = [_Play(start, dict(zip(letters, start.cells, strict=True)))]
    for number, word in enumerate(words, 1):
        following: list[_Play] = []
        fault = None
        for play in plays:
            try:
                following += _after(play, word, counts_runs)
            except IllegalMoveError as error:
                fault = fault or error
        if fault and not following:
            raise fault.at_move(number)
        plays = following
        if len(plays) > _MOST_READINGS:
            raise _ambiguity(plays, words)
    # The first reading moves the fewest cards.
    if plays[1:] and not plays[0].board.is_won:
        raise _ambiguity(plays, words)
    return format_line([play.move for play in _history(plays[0]) if play.move])


def _after(play: _Play, word: str, counts_runs: bool) -> list[_Play]:
    board, match = play.board, _STANDARD.fullmatch(word)
    free = [letter for letter in CELL_LETTERS[: board.rules.cells] if letter not in play.cells]
    if not match:
        return [_made(play, Move.parse(word), free[0] if free else "")]
    source, target, count = match.groups()
    if source in play.cells:
        pile: tuple[Card, ...] = (play.cells[source],)
    elif source.isdecimal() and int(source) <= len(board.columns):
        pile = board.columns[int(source) - 1][board.face_down[int(source) - 1] :]
    else:
        pile = ()
    size = int(count or "1", 16)
    if not 0 < size <= len(pile):
        lacking = "so many cards" if pile else "a card"
        raise IllegalMoveError(f"{word} is illegal: {source} does not have {lacking} to move")
    if target in CELL_LETTERS:
        if target not in free:
            raise IllegalMoveError(f"{word} is illegal: there is no free cell {target}")
        if source in play.cells:
            cells = {target if at == source else at: card for at, card in play.cells.items()}
            return [_Play(board, cells, None, play)]
        return [_made(play, Move(pile[-size], to_cell=True), target)]
    if target == "h" or count:
        return [_made(play, Move(pile[-size], None if target == "h" else int(target)))]
    is_to_empty = board.columns[int(target) - 1 : int(target)] == ((),)
    plays, faults = [], []
    for size in range(1, 2 if is_to_empty and counts_runs else len(pile) + 1):
        try:
            plays.append(_made(play, Move(pile[-size], int(target)))._replace(size=size))
        except IllegalMoveError as error:
            faults.append(error)
    if not plays:
        raise IllegalMoveError(f"{word} fits no cards: {faults[0]}")
    return plays


def _made(play: _Play, move: Move, cell: str = "") -> _Play:
    board = play.board.play(move)
    cells = {letter: card for letter, card in play.cells.items() if card != move.card}
    if move.to_cell and move.card:
        cells[cell] = move.card
    return _Play(board, cells, move, play)


def _history(last: _Play) -> list[_Play]:
    plays = [last]
    while earlier := plays[-1].earlier:
        plays.append(earlier)
    return plays[::-1]


def _ambiguity(plays: list[_Play], words: list[str]) -> MoveError:
    pairs = enumerate(zip(_history(plays[0]), _history(plays[-1]), strict=True))
    number, (one, other) = next(item for item in pairs if item[1][0] is not item[1][1])
    word = words[number - 1]
    return MoveError(
        f"at move {number}, {word} may move {one.size} or {other.size} cards: "
        f"write {word}v{one.size:x} or {word}v{other.size:x}"
    )
