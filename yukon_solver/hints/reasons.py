"""Why a move is worth playing, in a few words. No reason names a face-down card."""

from collections.abc import Sequence

from yukon_solver.board import Board, replay
from yukon_solver.cards import KING, Card
from yukon_solver.engine import Limit
from yukon_solver.errors import counted
from yukon_solver.moves import DRAW, Move
from yukon_solver.rules import lands_on

_LIMIT_NAMES = {"nodes": "node", "memory": "memory", "seconds": "time"}


def explain_limit(limit: Limit) -> str:
    return f"the {_LIMIT_NAMES[limit]} limit was reached"


def explain_route(board: Board, route: Sequence[Move]) -> str:
    """The reason for the first move of a route, which is what the last one achieves."""
    *before, goal = route
    if not before:
        return _explain_move(board, goal)
    if all(move.card is None for move in before) and goal.card not in _column_cards(board):
        target = f"column {goal.column}" if goal.column else "its foundation"
        wait = "" if len(before) == 1 else f" after {counted(len(before) - 1, 'more turn')}"
        return f"brings up {goal.card} for {target}{wait}"
    verb = "prepares" if len(before) == 1 else "works towards"
    return f"{verb} {goal}, which {_explain_move(replay(board, before), goal)}"


def _explain_move(board: Board, move: Move) -> str:
    card = move.card
    if card is None:
        return (
            "looks for a card to play" if move == DRAW else "starts a pass that has a card to play"
        )
    effects = [] if move.column else [f"puts {card} on its foundation"]
    for index, column in enumerate(board.columns):
        if card in column and (effect := _explain_leaving(board, index, card, move)):
            effects.append(effect)
    return " and ".join(effects) or f"brings {card} from the waste into play"


def _explain_leaving(board: Board, index: int, card: Card, move: Move) -> str | None:
    depth = board.columns[index].index(card)
    if depth == 0:
        return f"empties column {index + 1}"
    if depth == board.face_down[index]:
        return f"turns up a card in column {index + 1}"
    if move.column is None:
        return None
    under = board.columns[index][depth - 1]
    if under.rank == board.foundations[under.suit] + 1:
        return f"frees {under} for its foundation"
    for column, hidden in zip(board.columns, board.face_down, strict=True):
        for place in range(hidden, len(column)):
            rests = place > hidden and lands_on(board.rules, column[place], column[place - 1])
            is_beneath = column is board.columns[index] and place < depth
            if lands_on(board.rules, column[place], under) and not (rests or is_beneath):
                return f"uncovers {under} as a place for {column[place]}"
    if card.rank == KING:
        return f"starts a column with {card}"
    return f"uncovers {under} in column {index + 1}"


def _column_cards(board: Board) -> set[Card]:
    return {card for column in board.columns for card in column}
