"""Moves that can be undone. They leave every arrangement's verdict as it was."""

from collections.abc import Sequence

from yukon_solver.board import Board
from yukon_solver.cards import Card
from yukon_solver.moves import DRAW, REDEAL, Move


def can_be_undone(board: Board, move: Move) -> bool:
    """Whether one move, or turning the stock right round, restores the board.

    Neither uses a card that the move turned up, so the answer holds for every arrangement.
    """
    after = board.play(move)
    if move.card is None:
        return board.rules.redeals is None and _comes_round(after, board)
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


def turned_up(before: Board, after: Board) -> list[Card]:
    """The cards that a move brought into view, top card last."""
    piles = zip(before.columns, before.face_down, after.face_down, strict=True)
    cards = [card for column, old, new in piles for card in column[new:old]]
    if len(after.waste) < len(before.waste):
        return [*cards, *after.waste[-1:]]
    return [*cards, *after.waste[len(before.waste) :]]


def shows_any(before: Board, after: Board, unseen: Sequence[Card]) -> bool:
    return not set(unseen).isdisjoint(turned_up(before, after))


def _comes_round(board: Board, goal: Board) -> bool:
    for _ in range(len(board.stock) + len(board.waste) + 1):
        board = board.play(DRAW if board.stock else REDEAL)
        if board == goal:
            return True
    return False
