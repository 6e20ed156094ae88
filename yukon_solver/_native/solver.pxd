# From a position to a verdict, for any game.

from yukon_solver._native.budget cimport RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.position cimport YUKON, Game, Position
from yukon_solver._native.whitehorse.schedule cimport solve_whitehorse
from yukon_solver._native.workspace cimport Workspace, begin_solve
from yukon_solver._native.yukon.schedule cimport solve_yukon


cdef inline Outcome solve_position(
    Workspace* work, Game game, const Position* position
) noexcept nogil:
    """Decide a valid position. After WON the workspace holds a line, still to be checked."""
    cdef Outcome outcome
    begin_solve(work)
    if game == YUKON:
        outcome = solve_yukon(work, position)
    else:
        outcome = solve_whitehorse(work, position)
    if outcome == WON and work.budget.halt != RUNNING:
        return UNDECIDED  # no room to spell the line out
    return outcome
