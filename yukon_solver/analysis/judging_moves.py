"""Judging moves: those that could be played next, and those that were played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limits,
    Verdict,
    require_board,
)
from yukon_solver.engine.each_move import outcomes_after_moves, verdicts_by_move
from yukon_solver.engine.studies import MOST_UNSEEN, Judgement, judge_line
from yukon_solver.errors import InputError, quote
from yukon_solver.model.board import Board, PartialBoard, in_hindsight, replay
from yukon_solver.model.moves import Move

_OBSTACLES = {
    "nodes": "the node limit was reached",
    "memory": "the memory limit was reached",
    "seconds": "the time limit was reached",
    "depends": "the unseen cards make the difference",
    "too many": f"more than {MOST_UNSEEN} cards are still unseen",
}


def move_verdicts(
    board: Board | PartialBoard,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> dict[Move, Verdict]:
    """The verdict after each of `board.legal_moves`. The limits hold for each solve.

    With ``??``, it is `unknown` unless it is proved for every way that the unseen cards can lie.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    if isinstance(board, PartialBoard):
        return {move: judge_line(board, [move], limits, 1)[0].verdict for move in board.legal_moves}
    return verdicts_by_move(board, outcomes_after_moves(require_board(board), limits))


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
    board: Board | PartialBoard,
    moves: Iterable[Move | str] | str,
    *,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> LosingMove:
    """Find which of the `moves` played from `board` lost the game.

    The limits hold for each position that has to be solved. With ``??``, the cards that the moves
    turned up count as known from the start, and a verdict has to hold however the rest lie.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    if not isinstance(moves, Iterable):
        raise InputError(f"the moves played are text or a sequence of moves, not {quote(moves)}")
    known = board if isinstance(board, PartialBoard) else require_board(board)
    start, line = in_hindsight(known, moves)
    winnable, lost, obstacle = _bracket_the_loss(judge_line(start, line, limits))

    move = None
    verdict = Verdict.UNWINNABLE
    if winnable == len(line):
        verdict = Verdict.WINNABLE
        is_won = isinstance(start, Board) and replay(start, line).is_won
        reason = "the game is won" if is_won else "the game can still be won"
    elif lost == 0:
        reason = "the game was lost before the first move"
    elif obstacle is None:
        move = line[lost - 1]
        reason = f"the game could be won until move {lost}, {move}"
    elif lost > len(line):
        verdict = Verdict.UNKNOWN
        reason = f"{obstacle}, so the game may or may not be lost"
    else:
        when = "from the start or by" if winnable < 0 else f"between move {winnable + 1} and"
        reason = f"the game was lost {when} move {lost}; {obstacle}"
    return LosingMove(
        move=move,
        number=None if move is None else lost,
        reason=reason,
        verdict=verdict,
        last_winnable=None if winnable < 0 else winnable,
        first_lost=None if lost > len(line) else lost,
    )


def _bracket_the_loss(judgements: Sequence[Judgement]) -> tuple[int, int, str | None]:
    """The most moves after which a win is proved and the fewest after which a loss is, each just
    off the line if there is none, and what left any position between them undecided.
    """
    verdicts = [judgement.verdict for judgement in judgements]
    winnable = verdicts.count(Verdict.WINNABLE) - 1
    lost = len(verdicts) - verdicts.count(Verdict.UNWINNABLE)
    obstacle = judgements[lost - 1].obstacle if lost else None
    return winnable, lost, obstacle and _OBSTACLES[obstacle]
