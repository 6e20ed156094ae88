"""Slow, obvious solvers on real piles, for any game. They know only `Board`'s moves."""

from collections import deque


class TooBig(Exception):
    """The position has more states than the caller wanted to wait for."""


def _without_column_order(board):
    columns = list(zip(board.columns, board.face_down, strict=True))
    if not (board.stock and board.rules.stock == "rows"):
        columns.sort()
    rest = board.foundations, board.stock, board.waste, tuple(sorted(board.cells)), board.redeals
    return tuple(columns), rest


def _unseen_successors(board, seen, most_states):
    # Promotions come last, so that a stack tries them first.
    for move in sorted(board.legal_moves, key=lambda move: str(move).endswith("F")):
        after = board.play(move)
        key = _without_column_order(after)
        if key not in seen:
            if len(seen) >= most_states:
                raise TooBig
            seen.add(key)
            yield after


def is_winnable(board, most_states=200_000):
    seen = {_without_column_order(board)}
    stack = [board]
    while stack:
        board = stack.pop()
        if board.is_won:
            return True
        stack.extend(_unseen_successors(board, seen, most_states))
    return False


def shortest_length(board, most_states=200_000):
    """The number of moves in a shortest win, or None if there is no win."""
    seen = {_without_column_order(board)}
    queue = deque([(board, 0)])
    while queue:
        board, length = queue.popleft()
        if board.is_won:
            return length
        queue.extend((after, length + 1) for after in _unseen_successors(board, seen, most_states))
    return None
