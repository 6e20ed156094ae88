"""Lines replayed by the plain judge. `ys.replay` uses the compiled checker, as the engine does."""

from yukon_solver import Board
from yukon_solver.model.moves import parse_line


def judged(board, line):
    piles = board._thaw()
    for move in parse_line(line) if isinstance(line, str) else line:
        piles.play(move)
    return Board._from_piles(piles)
