# A Klondike state that also knows which twin carries each rider, since a hop costs a move.
#
# A pair of riders has its two bits of `seating` while either lies on a parent. STRAIGHT puts the
# first rider on the first parent, or the second on the second.

from yukon_solver._native.games.stock_family.learning.state cimport Tableau, KlondikeState
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit
from yukon_solver._native.model.twins cimport (
    FIRST_KING, FIRST_TWINS, KINGS, Card, CardSet, either_twin, pair_of, parents_of, riders_of,
)


cdef enum:
    STRAIGHT = 0
    CROSSED = 1
    EITHER = 2  # both parents were bare when a rider landed, so the choice can still be made

cdef struct SeatedState:
    KlondikeState plain
    CardSet seating
    int cost  # the moves so far, beyond one promotion of each card


cdef inline CardSet seated_cards(const Tableau* facts) noexcept nogil:
    """Those that lie on a parent."""
    return facts.gone & ~facts.found & ~KINGS


cdef inline int seating_of(CardSet seating, Card rider) noexcept nogil:
    return seating >> (rider & ~1) & 3


cdef inline int seating_for(Card rider, Card parent) noexcept nogil:
    return (rider ^ parent) & 1


cdef inline CardSet reseated(CardSet seating, Card rider, int way) noexcept nogil:
    return seating & ~pair_of(rider) | <CardSet>way << (rider & ~1)


cdef inline int hops_to_match(CardSet seating, CardSet other) noexcept nogil:
    """The most hops that `seating` could cost more than the `other`."""
    return count_bits(either_twin(seating ^ other) & ~(seating >> 1) & FIRST_TWINS)


cdef inline void promote_gone_card(SeatedState* state, Card card) noexcept nogil:
    """One rider may be left on the card's pair, provided that its twin is face up in a column."""
    cdef Tableau* facts = &state.plain.facts
    cdef CardSet riders = riders_of(card) & seated_cards(facts)
    cdef Card rider
    if riders:
        rider = lowest_bit(riders)
        state.cost += seating_of(state.seating, rider) == seating_for(rider, card)
        state.seating = reseated(state.seating, rider, seating_for(rider, card ^ 1))
    facts.found |= bit(card)
    if not pair_of(card) & seated_cards(facts):
        state.seating &= ~pair_of(card)


cdef inline void seat_card(SeatedState* state, Card card, CardSet face_up) noexcept nogil:
    """`card` has just landed on one of the cards that were `face_up`, or in an empty column."""
    cdef CardSet parents = parents_of(card) & face_up
    cdef int way = EITHER
    state.cost += 1
    if card >= FIRST_KING or has_bit(seated_cards(&state.plain.facts), card ^ 1):
        return
    if parents != parents_of(card):
        way = seating_for(card, lowest_bit(parents))
    state.seating = reseated(state.seating, card, way)
