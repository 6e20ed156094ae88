# The table's row for Yukon.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport LIFT_PILE, Rules, builds_like_yukon
from yukon_solver._native.search.budget cimport Outcome
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.yukon.keen cimport keen_player
from yukon_solver._native.yukon.schedule cimport solve_yukon
from yukon_solver._native.yukon.shortening cimport shorten_yukon_line


cdef inline Engine yukon_engine() noexcept nogil:
    return Engine(_covers, _solve, shorten_yukon_line, keen_player)


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return builds_like_yukon(rules) and rules.lift == LIFT_PILE and not (
        rules.take_back or rules.draw
    )


cdef inline Outcome _solve(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return solve_yukon(work, position)
