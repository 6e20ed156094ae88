# The order of events that the layout alone forces, in every game of this family.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, suit_predecessors
from yukon_solver._native.search.ordering.events cimport leaving_of, promotion_of
from yukon_solver._native.search.ordering.facts cimport Facts
from yukon_solver._native.search.ordering.stating cimport require


cdef inline void state_fixed_order(
    Facts* facts, CardSet found, CardSet uncovered, CardSet face_up, const uint8_t* over
) noexcept nogil:
    """`over` gives the card that started on each one that is not yet `uncovered`."""
    # No such edge ends in a leaving unless it starts at one higher in the column: no cycles.
    cdef CardSet cards = ALL_CARDS & ~found, lower
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        lower = suit_predecessors(bit(card)) & ~found
        if lower:
            require(facts, promotion_of(lowest_bit(lower)), promotion_of(card))
        if not has_bit(uncovered, card):
            require(facts, leaving_of(over[card]), promotion_of(card))
            if not has_bit(face_up, card):
                require(facts, leaving_of(over[card]), leaving_of(card))
