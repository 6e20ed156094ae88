# The table's row for Klondike.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.klondike.player cimport klondike_player
from yukon_solver._native.klondike.schedule cimport solve_klondike
from yukon_solver._native.klondike.shortening.schedule cimport shorten_klondike_line
from yukon_solver._native.rules cimport (
    LIFT_CARD, Rules, builds_like_yukon, deals_face_down, keeps_runs,
)


cdef inline Engine klondike_engine() noexcept nogil:
    return Engine(_covers, solve_klondike, shorten_klondike_line, klondike_player)


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return (
        builds_like_yukon(rules)
        and keeps_runs(rules)
        and deals_face_down(rules)
        and rules.lift != LIFT_CARD
    )
