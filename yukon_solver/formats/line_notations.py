"""Lines as FreeCell's players and programs take them: card by card, and in standard notation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from yukon_solver.errors import InputError, quote
from yukon_solver.model.board import Board, steps
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import Rules

CELL_LETTERS = "abcdefgk"  # As fc-solve has them: h is home.
_MOST_STANDARD_COLUMNS = 9  # Each is one digit.


def card_by_card(board: Board, line: Iterable[Move | str] | str) -> tuple[Move, ...]:
    """The line with each run carried through the free cells and empty columns, a card a move."""
    check_card_by_card(_known(board).rules)
    moves: list[Move] = []
    for before, move in _with_boards(board, line):
        source, pile = _lifted(before, move)
        if len(pile) < 2 or move.column is None or source is None:
            moves.append(move)
            continue
        spare = [
            number
            for number, column in enumerate(before.columns, 1)
            if not column and number not in (source, move.column) and board.rules.empty == "any"
        ]
        carried = _carried(pile, source, move.column, board.rules.cells - len(before.cells), spare)
        moves += carried if move.source else (replace(one, source=None) for one in carried)
    return tuple(moves)


def standard_notation(board: Board, line: Iterable[Move | str] | str) -> str:
    """The line as sources and targets: ``3a a5 7h``. ``26v4`` is 4 cards to an empty column.

    The notation has no take-back, so such a move keeps its card: ``7H-3``.
    """
    game = _known(board).rules
    check_standard_notation(game)
    letters = dict(zip(board.cells, (CELL_LETTERS[n] for n in board.cell_places), strict=True))
    # Otherwise two cards of one column can fit the same target.
    fit_shows_count = game.lift != "pile" and game.direction == "down"
    words = []
    for before, move in _with_boards(board, line):
        source, pile = _lifted(before, move)
        is_taken_back = not source and pile[0] not in letters
        word = str(source or letters.pop(pile[0], ""))
        if move.to_cell:
            letters[pile[0]] = min(set(CELL_LETTERS).difference(letters.values()))
            word += letters[pile[0]]
        elif move.column is None:
            word += "h"
        else:
            is_clear = len(pile) == 1 or (fit_shows_count and before.columns[move.column - 1])
            word += f"{move.column}" if is_clear else f"{move.column}v{len(pile):x}"
        words.append(str(move) if is_taken_back else word)
    return " ".join(words)


def check_card_by_card(game: Rules) -> None:
    if game.lift != "card":
        raise InputError(
            f"in {game.title} a {game.lift} moves as one, so it cannot go card by card: "
            "that is for games with lift=card, like FreeCell"
        )


def check_standard_notation(game: Rules) -> None:
    if game.has_stock:
        raise InputError(
            f"the standard notation is FreeCell's: it has no way to write {game.title}'s moves "
            "from the stock"
        )
    if game.column_count > _MOST_STANDARD_COLUMNS or game.repeats_cards:
        raise InputError(
            f"the standard notation is FreeCell's: it is for one deck of four suits on up to "
            f"{_MOST_STANDARD_COLUMNS} columns, which {game.title} is not"
        )


def _known(board: object) -> Board:
    if not isinstance(board, Board):
        raise InputError(f"expected a Board that names every card, not {quote(board)}")
    return board


def _with_boards(board: Board, line: Iterable[Move | str] | str) -> Iterator[tuple[Board, Move]]:
    """Each move, after the board on which it is made."""
    for move, after in steps(board, line):
        yield board, move
        board = _known(after)


def _lifted(board: Board, move: Move) -> tuple[int | None, Sequence[Card]]:
    """The number of the column that the move is from, if any, and the cards that move."""
    if move.card is None:
        return None, ()
    for number, column in enumerate(board.columns, 1):
        if move.card in column and move.source in (None, number):
            return number, column[-(move.count or column[::-1].index(move.card) + 1) :]
    return None, (move.card,)


def _carried(
    run: Sequence[Card], source: int, target: int, cells: int, spare: list[int]
) -> list[Move]:
    _, parked = _best_split(len(run), cells, len(spare))
    if not parked:
        lifts = [Move(card, to_cell=True, source=source) for card in reversed(run[1:])]
        drops = [Move(card, target, source="C") for card in run[1:]]
        return [*lifts, Move(run[0], target, source=source), *drops]
    below, above, others = run[:-parked], run[-parked:], spare[1:]
    return (
        _carried(above, source, spare[0], cells, others)
        + _carried(below, source, target, cells, others)
        + _carried(above, spare[0], target, cells, others)
    )


@cache
def _best_split(size: int, cells: int, columns: int) -> tuple[float, int]:
    """How many moves carry a run, and how many of its cards wait in the first spare column."""
    if size <= cells + 1:
        return 2 * size - 1, 0

    def cost(count: int) -> float:
        return _best_split(count, cells, columns - 1)[0]

    parked = range(1, size) if columns else ()
    return min(((2 * cost(n) + cost(size - n), n) for n in parked), default=(float("inf"), 0))
