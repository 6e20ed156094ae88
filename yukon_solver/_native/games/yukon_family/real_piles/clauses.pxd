# The clauses that the ordering search starts from. Rehearsals find the rest.

from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALASKA, ALL_FLOORS, TAKE_BACK, PileState, next_in_suit, places_for, still_to_come,
)
from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet, pair_of, suit_predecessors
from yukon_solver._native.search.ordering.events cimport Events, events_of
from yukon_solver._native.search.ordering.facts cimport Facts
from yukon_solver._native.search.ordering.stating cimport forbid_overlap


cdef inline void forbid_crowds(Facts* facts, const PileState* root) noexcept nogil:
    """State the commonest obstacles: a few placed cards, with too few places between them."""
    cdef Card card
    for card in range(DECK_SIZE):
        _forbid_crowd(facts, root, bit(card), places_for(root.layout, card), 0)
        if root.layout.game == ALASKA:
            _state_room_in_suit(facts, root, bit(card))
        elif root.layout.game == TAKE_BACK and card < FIRST_KING:
            _state_room_on_twins(facts, root, card)


cdef inline void _state_room_in_suit(
    Facts* facts, const PileState* root, CardSet lowest
) noexcept nogil:
    """Two cards one or two ranks apart need the place below the lower, or above the higher.

    Longer crowds cost more to state than to find.
    """
    cdef CardSet below = suit_predecessors(lowest), highest = lowest
    cdef int _
    _forbid_crowd(facts, root, lowest, _places_above(lowest), below)
    for _ in range(2):
        highest = next_in_suit(highest)
        if highest:
            _forbid_crowd(facts, root, lowest | highest, _places_above(highest) | below, 0)
            _forbid_crowd(facts, root, lowest | highest, _places_above(highest), below)


cdef inline CardSet _places_above(CardSet card) noexcept nogil:
    return next_in_suit(card) if next_in_suit(card) else ALL_FLOORS


cdef inline void _state_room_on_twins(
    Facts* facts, const PileState* root, Card card
) noexcept nogil:
    """A parent is missing while it is covered, and for the one move that first promotes it."""
    cdef int side
    _forbid_crowd(facts, root, pair_of(card), bit(card + 4), 0)
    _forbid_crowd(facts, root, pair_of(card), 0, bit(card + 4))
    for side in range(2):
        _forbid_crowd(facts, root, bit(card), bit((card + 4) ^ side), bit((card + 4) ^ side ^ 1))


cdef inline void _forbid_crowd(
    Facts* facts, const PileState* root, CardSet placed, CardSet covered, CardSet promoted
) noexcept nogil:
    cdef Events ends = events_of(0, placed)
    if root.layout.game == TAKE_BACK:
        ends.promotions |= promoted
    if covered & root.open or ends.promotions & root.promoted:
        return  # a condition has ended already
    while covered:
        ends.leavings |= bit(root.layout.over[pop_bit(&covered)])
    forbid_overlap(facts, still_to_come(root, events_of(placed, promoted)), ends)
