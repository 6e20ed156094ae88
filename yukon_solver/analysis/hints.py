"""The next move, with or without sight of the hidden cards."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from yukon_solver.analysis.arrangements import Arrangements
from yukon_solver.engine import (
    DEFAULT_MAX_MEMORY_MB,
    DEFAULT_MAX_NODES,
    Limit,
    Limits,
    Verdict,
    advise,
    require_board,
)
from yukon_solver.model.board import Board, PartialBoard, replay
from yukon_solver.model.cards import CARDS
from yukon_solver.model.moves import DRAW, REDEAL, Move

# Fixed, like the rest of a guess's effort. `engine.js` makes the same proofs.
_PROOF_LIMITS = Limits(max_nodes=5_000)


@dataclass(frozen=True, slots=True)
class Hint:
    """A move and why to play it, or why there is none."""

    move: Move | None
    reason: str
    verdict: Verdict | None
    """`winnable` holds for the position after the move too. None for a hint that did not peek."""
    limit: Limit | None = None
    """The limit that was reached before a move was found, if one was."""

    def to_json(self) -> dict[str, Any]:
        """The object that `hint --json` prints."""
        return {
            "move": None if self.move is None else str(self.move),
            "reason": self.reason,
            "verdict": None if self.verdict is None else self.verdict.value,
            "limit": self.limit,
        }


def hint(
    board: Board | PartialBoard,
    *,
    no_peek: bool = False,
    max_nodes: int = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB,
) -> Hint:
    """A move that keeps the game winnable. Playing one hint after another never loops.

    With `no_peek`, or on a board with ``??``, it is instead the best guess from what a player can
    see, and has no verdict. The limits then matter only once no card is hidden. The reason says so
    if the game is proved lost however those cards lie.
    """
    limits = Limits(max_nodes, max_seconds, max_memory_mb)
    no_peek = no_peek or isinstance(board, PartialBoard)
    whole = board_to_guess_on(board)
    verdict, limit, route, reason = advise(whole, limits, peeks=not no_peek)
    is_guess = no_peek and route and verdict is Verdict.UNKNOWN
    if is_guess and is_certainly_lost(board):
        reason += ", but the game is lost however the unseen cards lie"
    return Hint(route[0] if route else None, reason, None if no_peek else verdict, limit)


def is_certainly_lost(position: Board | PartialBoard) -> bool:
    """Whether it is proved lost however the cards lie that its player cannot see."""
    seen = board_to_guess_on(position).as_seen()
    if isinstance(position, PartialBoard) and None in position.waste:
        piles = zip(position.columns, position.face_down, strict=True)
        columns = tuple((None,) * hidden + column[hidden:] for column, hidden in piles)
        seen = replace(position, columns=columns, stock=(None,) * len(position.stock))
    return Arrangements(seen).is_lost(_PROOF_LIMITS)


def board_to_guess_on(position: Board | PartialBoard, order: Iterable[int] | None = None) -> Board:
    """The position with cards in place of its ``??``. A stock with any such card is not seen."""
    if not isinstance(position, PartialBoard):
        return require_board(position)
    board = position.filled(None if order is None else (CARDS[number] for number in order))
    sees_stock = position.seen_stock and None not in (*position.stock, *position.waste)
    return replace(board, seen_stock=sees_stock)


def play_without_peeking(board: Board, limits: Limits) -> tuple[Move, ...]:
    """The moves of a whole game by the no-peek hints, won or not.

    If a look through the stock costs nothing and shows every card, the game begins with that.
    """
    line: list[Move] = []
    moves = _free_look(board) or _next_moves(board, limits)
    while moves:
        line += moves
        board = replay(board, moves)
        moves = _next_moves(board, limits)
    return tuple(line)


def _free_look(board: Board) -> tuple[Move, ...]:
    """Once round the stock, if that ends at the same position with nothing left unseen."""
    rules = board.rules
    if board.seen_stock or not board.stock or any(board.face_down):
        return ()
    if rules.stock == "rows" or rules.redeals is not None or len(board.waste) % rules.draw:
        return ()
    draws_left, draws_made = ceil(len(board.stock) / rules.draw), len(board.waste) // rules.draw
    return (DRAW,) * draws_left + (REDEAL,) + (DRAW,) * draws_made


def _next_moves(board: Board, limits: Limits) -> tuple[Move, ...]:
    """No hop changes a guess, so its whole route is taken at once."""
    advice = advise(board, limits, peeks=False)
    return advice.route if advice.verdict is Verdict.UNKNOWN else advice.route[:1]
