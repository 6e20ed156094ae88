# The order of events that the layout alone forces, in every game of this family.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, suit_predecessors
from yukon_solver._native.search.ordering.events cimport leaving_of, promotion_of
from yukon_solver._native.search.ordering.facts cimport Facts
from yukon_solver._native.search.ordering.stating cimport Edge, require


cdef inline void state_fixed_order(
    Facts* facts, CardSet found, CardSet uncovered, CardSet face_up, const uint8_t* over
) noexcept nogil:
    """`over` gives the card that started on each one that is not yet `uncovered`."""
    # No such edge ends in a leaving unless it starts at one higher in the column: no cycles.
    cdef Edge edges[3 * DECK_SIZE]
    cdef CardSet lower, cards = ALL_CARDS & ~found, buried = cards & ~uncovered & ~face_up
    cdef Card card
    cdef int count = 0
    while buried:
        card = lowest_bit(buried)
        while has_bit(buried, over[card]):  # the edges of a column go from the top down
            card = over[card]
        buried ^= bit(card)
        edges[count] = Edge(leaving_of(over[card]), leaving_of(card))
        count += 1
    while cards:
        card = pop_bit(&cards)
        lower = suit_predecessors(bit(card)) & ~found
        if lower:
            edges[count] = Edge(promotion_of(lowest_bit(lower)), promotion_of(card))
            count += 1
        if not has_bit(uncovered, card):
            edges[count] = Edge(leaving_of(over[card]), promotion_of(card))
            count += 1
    require(facts, edges, count)
