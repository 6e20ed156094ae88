"""Rules, boards and moves as the bytes that `_native/model/` describes."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from yukon_solver.model.board import Board
from yukon_solver.model.cards import CARDS, DECK_SIZE
from yukon_solver.model.moves import DRAW, REDEAL, Move
from yukon_solver.model.rules import CHOICES, MAX_COLUMNS, Rules, get_game

MOVE_SIZE = 2

_UNLIMITED = 255
_TO_CELL = 9
_TARGETS = (*range(1, MAX_COLUMNS + 1), None)
_MOVES = (
    {10: DRAW, 11: REDEAL}
    | {card << 4 | _TO_CELL: Move(card, to_cell=True) for card in CARDS}
    | {
        card << 4 | target: Move(card, column)
        for card in CARDS
        for target, column in enumerate(_TARGETS)
    }
)
_MOVE_NUMBERS = {move: number for number, move in _MOVES.items()}


@lru_cache(maxsize=256)
def encode_rules(game: str | Rules) -> bytes:
    rules = get_game(game)
    kinds = ("build", "direction", "lift", "empty")
    return (
        bytes([rules.column_count])
        + _by_column(rules.heights)
        + _by_column(rules.face_down)
        + bytes(list(CHOICES[kind]).index(getattr(rules, kind)) for kind in kinds)
        + bytes([rules.take_back, rules.draw])
        + bytes([_UNLIMITED if rules.redeals is None else rules.redeals, rules.cells])
    )


def encode_board(board: Board) -> bytes:
    sizes = (len(board.stock), len(board.waste), len(board.cells), board.redeals)
    cards = bytes(chain(*board.columns, board.stock, board.waste, board.cells))
    return (
        _by_column(map(len, board.columns))
        + _by_column(board.face_down)
        + bytes(board.foundations + sizes)
        + cards.ljust(DECK_SIZE, b"\0")
    )


def _by_column(counts: Iterable[int]) -> bytes:
    return bytes(counts).ljust(MAX_COLUMNS, b"\0")


def encode_line(moves: Iterable[Move]) -> bytes:
    return array("H", map(_MOVE_NUMBERS.__getitem__, moves)).tobytes()


def with_draw_first(line: bytes) -> bytes:
    """The line with its first draw moved to the front. The moves that it passes need no waste."""
    moves = array("H", line)
    if moves:
        moves.insert(0, moves.pop(moves.index(_MOVE_NUMBERS[DRAW])))
    return moves.tobytes()


def decode_line(line: bytes) -> tuple[Move, ...]:
    return tuple(map(_MOVES.__getitem__, array("H", line)))
