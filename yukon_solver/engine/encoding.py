"""Boards and moves as the bytes that `_native/position.pxd` describes."""

from array import array
from collections.abc import Iterable
from itertools import chain

from yukon_solver.board import Board
from yukon_solver.cards import CARDS, DECK_SIZE
from yukon_solver.games import COLUMN_COUNT, WHITEHORSE, YUKON
from yukon_solver.moves import DRAW, REDEAL, Move

GAME_NUMBERS = {YUKON.name: 0, WHITEHORSE.name: 1}
MOVE_SIZE = 2

_TARGETS = (*range(1, COLUMN_COUNT + 1), None)
_MOVES = {8: DRAW, 9: REDEAL} | {
    card << 4 | target: Move(card, column)
    for card in CARDS
    for target, column in enumerate(_TARGETS)
}
_MOVE_NUMBERS = {move: number for number, move in _MOVES.items()}


def encode_board(board: Board) -> bytes:
    sizes = (*map(len, board.columns), *board.face_down, *board.foundations)
    cards = bytes(chain(*board.columns, board.stock, board.waste))
    return bytes((*sizes, len(board.stock), len(board.waste))) + cards.ljust(DECK_SIZE, b"\0")


def encode_line(moves: Iterable[Move]) -> bytes:
    return array("H", map(_MOVE_NUMBERS.__getitem__, moves)).tobytes()


def decode_line(line: bytes) -> tuple[Move, ...]:
    return tuple(map(_MOVES.__getitem__, array("H", line)))
