"""Moves that can be undone. They leave every arrangement's verdict as it was."""

from collections import deque
from collections.abc import Collection

from yukon_solver.model.board import Board
from yukon_solver.model.cards import Card
from yukon_solver.model.moves import DRAW, REDEAL, Move
from yukon_solver.model.reveals import turned_up

_MOST_WAITING_POSITIONS = 30


def can_be_undone(board: Board, move: Move) -> bool:
    """Whether one move, or turning the stock right round, restores the piles.

    Neither uses a card that the move turned up, so the answer holds for every arrangement.
    """
    after = board.play(move)
    if move.card is None:
        rules = board.rules
        return rules.stock == "waste" and rules.redeals is None and _comes_round(after, board)
    backs = (back for back in after.legal_moves if back.card == move.card)
    return any(after.play(back) == board for back in backs)


def are_alike(board: Board, one: Move, other: Move) -> bool:
    """Whether two moves of one card lead to boards that are a move apart, either way."""
    if one.card != other.card:
        return False
    first, second = board.play(one), board.play(other)
    return (
        other in first.legal_moves
        and one in second.legal_moves
        and (first.play(other), second.play(one)) == (second, first)
    )


def is_waiting_move(board: Board, move: Move, unseen: Collection[Card]) -> bool:
    """Whether it can be undone, and shows the player nothing new."""
    shows_news = any(card in unseen for card in turned_up(board, board.play(move)))
    return not shows_news and can_be_undone(board, move)


def ways_forward(board: Board, unseen: Collection[Card]) -> list[tuple[Move, ...]]:
    """Each move that does more than wait, after the fewest waiting moves that allow it.

    The shortest come first. Only the nearest positions are looked at.
    """
    ways: dict[Move, tuple[Move, ...]] = {}
    paths: dict[Board, tuple[Move, ...]] = {board: ()}
    queue = deque([board])
    while queue:
        board = queue.popleft()
        for move in board.legal_moves:
            if not is_waiting_move(board, move, unseen):
                ways.setdefault(move, (*paths[board], move))
            elif len(paths) < _MOST_WAITING_POSITIONS and (after := board.play(move)) not in paths:
                paths[after] = (*paths[board], move)
                queue.append(after)
    return list(ways.values())


def _comes_round(board: Board, goal: Board) -> bool:
    for _ in range(len(board.stock) + len(board.waste) + 1):
        board = board.play(DRAW if board.stock else REDEAL)
        if board.waste == goal.waste:
            return True
    return False
