"""Judging moves: those that could be played next, and those that were played."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from yukon_solver.board import Board, replay
from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limit,
    Limits,
    Verdict,
    require_board,
    solve_chunk,
)
from yukon_solver.errors import InputError, quote
from yukon_solver.moves import Move, parse_line

_LIMIT_NAMES = {"nodes": "node", "memory": "memory", "seconds": "time"}


def move_verdicts(
    board: Board,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> dict[Move, Verdict]:
    """The verdict after each of `board.legal_moves`. The limits hold for each move."""
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    moves = require_board(board).legal_moves
    batch = solve_chunk([board.play(move) for move in moves], game=board.game, limits=limits)
    return dict(zip(moves, map(Verdict, batch.verdicts), strict=True))


@dataclass(frozen=True, slots=True, kw_only=True)
class LosingMove:
    """The move that threw a game away, or why no move can be blamed."""

    move: Move | None
    """Set only if the game was proved winnable before this move and proved lost after it."""
    number: int | None
    """The move's place in the line, from 1."""
    reason: str
    verdict: Verdict
    """On the position after all the moves."""
    last_winnable: int | None
    """The most moves after which the game was proved winnable; 0 is the board itself."""
    first_lost: int | None
    """The fewest moves after which it was proved lost."""

    def to_json(self) -> dict[str, Any]:
        """The object that `hint --losing-move --json` prints under `losing_move`."""
        return {
            "move": None if self.move is None else str(self.move),
            "number": self.number,
            "reason": self.reason,
            "verdict": self.verdict.value,
            "last_winnable": self.last_winnable,
            "first_lost": self.first_lost,
        }


def losing_move(
    board: Board,
    moves: Iterable[Move | str] | str,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> LosingMove:
    """Find which of the `moves` played from `board` lost the game.

    The limits hold for each position that has to be solved.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    line = _to_line(moves)
    replay(require_board(board), line)  # Its error gives the number of an illegal move.
    boards = list(accumulate(line, Board.play, initial=board))
    winnable, lost, limit = _bracket_the_loss(boards, limits)

    move = None
    verdict = Verdict.UNWINNABLE
    if winnable == len(line):
        verdict = Verdict.WINNABLE
        reason = "the game is won" if boards[-1].is_won else "the game can still be won"
    elif lost == 0:
        reason = "the game was lost before the first move"
    elif limit is None:
        move = line[lost - 1]
        reason = f"the game could be won until move {lost}, {move}"
    elif lost > len(line):
        verdict = Verdict.UNKNOWN
        reason = f"the {_LIMIT_NAMES[limit]} limit was reached, so the game may or may not be lost"
    else:
        when = "from the start or by" if winnable < 0 else f"between move {winnable + 1} and"
        reason = (
            f"the game was lost {when} move {lost}; the {_LIMIT_NAMES[limit]} limit was reached"
        )
    return LosingMove(
        move=move,
        number=None if move is None else lost,
        reason=reason,
        verdict=verdict,
        last_winnable=None if winnable < 0 else winnable,
        first_lost=None if lost > len(line) else lost,
    )


def _bracket_the_loss(boards: list[Board], limits: Limits) -> tuple[int, int, Limit | None]:
    """The last board proved winnable and the first proved lost, each just off the list if there
    is none, and the limit that left any between them undecided.

    All before a winnable board are winnable and all after a lost one are lost, so this bisects,
    stepping round the boards that it cannot decide.
    """
    winnable, lost = -1, len(boards)
    undecided: dict[Board, Limit | None] = {}
    while untried := [i for i in range(winnable + 1, lost) if boards[i] not in undecided]:
        # The last board goes first: a game that can still be won needs no other solve.
        index = untried[-1] if untried[-1] == len(boards) - 1 else untried[len(untried) // 2]
        result = solve_chunk([boards[index]], game=boards[index].game, limits=limits)[0]
        if result.verdict is Verdict.WINNABLE:
            winnable = index
        elif result.verdict is Verdict.UNWINNABLE:
            lost = index
        else:
            undecided[boards[index]] = result.limit
    return winnable, lost, undecided[boards[lost - 1]] if lost > winnable + 1 else None


def _to_line(moves: Iterable[Move | str] | str) -> tuple[Move, ...]:
    if isinstance(moves, str):
        return parse_line(moves)
    if not isinstance(moves, Iterable):
        raise InputError(f"the moves played are text or a sequence of moves, not {quote(moves)}")
    return tuple(move if isinstance(move, Move) else Move.parse(move) for move in moves)
