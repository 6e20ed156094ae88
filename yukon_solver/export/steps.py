"""A line as a front end animates it: where each move starts and ends, and how much it carries."""

from yukon_solver.model.board import Board
from yukon_solver.model.encoding import encode_line, encode_plain_line
from yukon_solver.model.moves import parse_line
from yukon_solver.pool.records import PoolError
from yukon_solver.support.json_lines import JsonText


def steps_of(board: Board, line: str) -> JsonText:
    """An array with a step for each move, which `_native/door/line_steps.pxd` writes."""
    steps = board._steps_json(encode_plain_line(line) or encode_line(parse_line(line)))
    if steps is None:
        raise PoolError("the line has an illegal move (verify says which)")
    return JsonText(steps)
