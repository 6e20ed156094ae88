# The measure of progress that keeps hints from looping. docs/internals/hints.md has the argument.

from yukon_solver._native.general.moves cimport unneeded_among
from yukon_solver._native.general.state cimport FLOOR, Setup, State
from yukon_solver._native.model.bits cimport count_bits, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet


cdef inline int work_left(const Setup* setup, const State* state) noexcept nogil:
    """The loose cards, plus the cards that are not home for good."""
    cdef CardSet home = state.found
    if setup.rules.take_back:
        home = unneeded_among(setup, home, home)
    return count_loose_cards(setup, state) + DECK_SIZE - count_bits(home)


cdef inline int count_loose_cards(const Setup* setup, const State* state) noexcept nogil:
    """The cards that lie where no move could have put them, even once they have turned up."""
    cdef CardSet heads = setup.face_down & setup.riders[FLOOR] & ~state.moved
    cdef int loose = count_bits(ALL_CARDS & ~state.moved)
    while heads:
        loose -= setup.first_under[pop_bit(&heads)] >= FLOOR
    return loose
