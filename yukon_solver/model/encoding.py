"""Rules, boards and moves as the bytes that `_native/model/` describes."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from yukon_solver import _core
from yukon_solver.model.cards import CARDS
from yukon_solver.model.moves import DRAW, REDEAL, Move, Source
from yukon_solver.model.rules import Rules, get_game
from yukon_solver.model.spelling import CHOICES, MAX_COLUMNS

MOVE_SIZE = 4

_UNLIMITED = 255
_TO_FOUNDATION, _TO_CELL, _DRAW, _REDEAL = range(MAX_COLUMNS, MAX_COLUMNS + 4)
_SOURCES: tuple[Source | None, ...] = (None, *range(1, MAX_COLUMNS + 1), "F", "C", "W")


class _Moves(dict[int, Move]):
    """Each well-formed move by its number, made when it is first asked for."""

    def __missing__(self, number: int) -> Move:
        target, card, source, count = number.to_bytes(MOVE_SIZE, "little")
        column = target + 1 if target < MAX_COLUMNS else None
        move = Move(CARDS[card], column, None, target == _TO_CELL, _SOURCES[source], count or None)
        move = self.setdefault(number, move)
        _NUMBERS_BY_ID[id(move)] = number
        return move


MOVES = _Moves({_DRAW: DRAW, _REDEAL: REDEAL})
# For the moves above, which live for ever. Hashing a move costs as much as playing it.
_NUMBERS_BY_ID = {id(move): number for number, move in MOVES.items()}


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
        + bytes([rules.decks, rules.suits, rules.filled])
        + bytes([rules.stock == "rows", not rules.gaps, rules.foundation == "suit"])
    )


def packed_game(game: str | Rules) -> _core.PackedGame:
    return _packed_game(get_game(game).name)


@lru_cache(maxsize=256)
def _packed_game(name: str) -> _core.PackedGame:
    return _core.PackedGame(encode_rules(name), get_game(name), CARDS, MOVES, _NUMBERS_BY_ID)


def encode_board(board: _core.PackedBoard) -> bytes:
    return board._encoded()


def _by_column(counts: Iterable[int]) -> bytes:
    return bytes(counts).ljust(MAX_COLUMNS, b"\0")


def encode_move(move: Move) -> int:
    if number := _NUMBERS_BY_ID.get(id(move)):
        return number
    if move.card is None:
        return _DRAW if move.stock_action == "draw" else _REDEAL
    target = move.column - 1 if move.column else _TO_CELL if move.to_cell else _TO_FOUNDATION
    return target | move.card << 8 | _SOURCES.index(move.source) << 16 | (move.count or 0) << 24


def encode_line(moves: Iterable[Move]) -> bytes:
    return array("I", map(encode_move, moves)).tobytes()


def encode_plain_line(line: str | list[Any]) -> bytes:
    """Empty unless the line is text in the package's own spelling, or holds only moves."""
    if isinstance(line, str):
        return _core.line_moves(line)
    return encode_line(line) if set(map(type, line)) == {Move} else b""


def with_draw_first(line: bytes) -> bytes:
    """The line with its first draw moved to the front. The moves that it passes need no waste."""
    moves = array("I", line)
    if moves:
        moves.insert(0, moves.pop(moves.index(_DRAW)))
    return moves.tobytes()


def decode_line(line: bytes) -> tuple[Move, ...]:
    return tuple(map(MOVES.__getitem__, array("I", line)))
