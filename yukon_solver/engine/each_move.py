"""The verdict after each legal move of a position, in one call of the engine."""

from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS
from yukon_solver.engine.results import REPORT, VERDICTS, Verdict
from yukon_solver.model.board import Board
from yukon_solver.model.encoding import encode_board, encode_rules
from yukon_solver.model.moves import Move


def outcomes_after_moves(board: Board, limits: Limits) -> bytes:
    """A byte for each legal move. The limits hold for each."""
    positions = b"".join(encode_board(board.play(move)) for move in board.legal_moves)
    reports, _ = _core.solve_positions(
        encode_rules(board.game), positions, allowance_for(limits), ALL_METHODS
    )
    return bytes(outcome for *_, outcome, _ in REPORT.iter_unpack(reports))


def verdicts_by_move(board: Board, outcomes: bytes) -> dict[Move, Verdict]:
    return dict(zip(board.legal_moves, map(VERDICTS.__getitem__, outcomes), strict=True))
