# The measure of progress that keeps hints from looping. docs/internals/hints.md has the argument.

from yukon_solver._native.general.safe_moves cimport unneeded_among
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport State, cards_left, count_loose_cards, stock_size
from yukon_solver._native.model.bits cimport bit, count_bits
from yukon_solver._native.model.rules cimport foundation_count
from yukon_solver._native.model.twins cimport CardSet


cdef inline int work_left(const Setup* setup, const State* state) noexcept nogil:
    """The loose cards, plus the cards that are not home for good, plus those still to be dealt."""
    cdef int foundation, work = count_loose_cards(setup, state) + cards_left(state)
    cdef CardSet found
    for foundation in range(foundation_count(&setup.rules) if setup.rules.take_back else 0):
        found = setup.suit_at[foundation] & (bit(4 * state.heights[foundation]) - 1)
        work += count_bits(found & ~unneeded_among(setup, state, found))
    return work + setup.rules.deals_rows * stock_size(state)
