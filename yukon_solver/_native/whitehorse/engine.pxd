# The table's row for Whitehorse.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport (
    LIFT_CARD, UNLIMITED, Rules, builds_like_yukon, deals_face_down, keeps_runs,
)
from yukon_solver._native.search.budget cimport Outcome
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.schedule cimport shorten_line
from yukon_solver._native.whitehorse.player cimport whitehorse_player
from yukon_solver._native.whitehorse.schedule cimport solve_whitehorse


cdef inline Engine whitehorse_engine() noexcept nogil:
    return Engine(_covers, _solve, shorten_line, whitehorse_player)


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return (
        builds_like_yukon(rules)
        and keeps_runs(rules)
        and not deals_face_down(rules)
        and rules.lift != LIFT_CARD
        and rules.take_back
        and rules.draw == 3
        and rules.redeals == UNLIMITED
    )


cdef inline Outcome _solve(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return solve_whitehorse(work, position)
