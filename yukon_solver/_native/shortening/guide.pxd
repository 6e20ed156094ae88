# What steers the searches for short lines. An engine that knows its game better supplies its own.

from yukon_solver._native.shortening.estimate cimport estimate_points
from yukon_solver._native.shortening.state cimport Setup, State, cards_left


cdef enum:
    POINTS_PER_MOVE = 64

# The moves left, in points, given the cuts that the quick bound counts. A poor guess costs moves
# and never a proof.
ctypedef int (*GuessPoints)(const Setup*, const State*, int cuts) noexcept nogil
# True only for a state that cannot be won.
ctypedef bint (*IsLost)(const void* context, const State*) noexcept nogil

cdef struct Guide:
    GuessPoints guess_points
    IsLost is_lost  # may be NULL
    const void* context


cdef inline Guide general_guide() noexcept nogil:
    return Guide(_guess_points, NULL, NULL)


cdef inline bint is_lost(const Guide* guide, const State* state) noexcept nogil:
    return guide.is_lost != NULL and guide.is_lost(guide.context, state)


cdef inline int _guess_points(const Setup* setup, const State* state, int cuts) noexcept nogil:
    cdef int moves = cards_left(state) + cuts + state.stock.size
    return POINTS_PER_MOVE * moves + 2 * estimate_points(setup, state)
