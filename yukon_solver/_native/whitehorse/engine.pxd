# The table's rows for Whitehorse.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.rules cimport (
    LIFT_CARD, UNLIMITED, Rules, builds_like_yukon, deals_face_down, keeps_runs,
)
from yukon_solver._native.whitehorse.player cimport whitehorse_player
from yukon_solver._native.whitehorse.schedule cimport solve_whitehorse
from yukon_solver._native.whitehorse.shortening cimport shorten_whitehorse_line


cdef inline Engine whitehorse_engine() noexcept nogil:
    return Engine(_is_plain, solve_whitehorse, shorten_whitehorse_line, whitehorse_player)


cdef inline Engine whitehorse_variants_engine() noexcept nogil:
    """Any other draw, redeals or take-back, for which only the solver is tuned."""
    return Engine(is_whitehorse, solve_whitehorse, NULL, NULL)


cdef inline bint _is_plain(const Rules* rules) noexcept nogil:
    return (
        is_whitehorse(rules) and rules.take_back and rules.draw == 3 and rules.redeals == UNLIMITED
    )


cdef inline bint is_whitehorse(const Rules* rules) noexcept nogil:
    return (
        builds_like_yukon(rules)
        and keeps_runs(rules)
        and not deals_face_down(rules)
        and rules.lift != LIFT_CARD
    )
