"""The compiled checker, set up once for a great many lines of one game."""

from collections.abc import Callable

from yukon_solver import _core
from yukon_solver.model.encoding import MOVE_SIZE, encode_rules
from yukon_solver.model.rules import Rules


def line_checker(game: str | Rules) -> Callable[[bytes, str], int | None]:
    """A function of a valid deck and a line, which gives the number of moves if the line wins.

    It gives None for any other line, and for one that is not in the standard spelling.
    """
    rules = encode_rules(game)

    def winning_moves(deck: bytes, line: str) -> int | None:
        moves = _core.line_moves(line)
        wins = _core.check_line(rules, _core.deal_positions(rules, deck), moves)
        return len(moves) // MOVE_SIZE if wins else None

    return winning_moves
