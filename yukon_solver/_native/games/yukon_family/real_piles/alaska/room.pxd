# Which Alaska cards have a seat, counting hops but not the piles that hops carry.
# This steers the dives, and no verdict rests on it.

from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, PileState, next_in_suit,
)
from yukon_solver._native.model.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, CardSet, next_for_foundations, suit_predecessors,
)


cdef enum:
    TWO_RANKS = 8  # shifts a set of cards that far along their suits

cdef struct Room:
    CardSet low  # cannot lie on the next higher card, or as kings on a floor
    CardSet high  # cannot lie on the next lower


cdef inline Room room_among(CardSet places, CardSet placed) noexcept nogil:
    """A placed card that is `low` shuts out the two below it; one that is `high`, the two above."""
    cdef CardSet low = ALL_CARDS & ~suit_predecessors(places & ALL_CARDS)
    cdef CardSet high = ALL_CARDS & ~next_in_suit(places & ALL_CARDS)
    cdef CardSet lying_low = 0, lying_high = 0
    if count_bits(places & ALL_FLOORS) > count_bits(placed & KINGS):
        low &= ~KINGS
    elif places & ALL_FLOORS:
        low &= ~(placed & KINGS)
    while (low & placed ^ lying_low) | (high & placed ^ lying_high):
        lying_low, lying_high = low & placed, high & placed
        low |= suit_predecessors(lying_low) | lying_low >> TWO_RANKS
        high |= next_in_suit(lying_high) | (lying_high << TWO_RANKS & ALL_CARDS)
    return Room(low, high)


cdef inline Room room_in_state(const PileState* state) noexcept nogil:
    return room_among(state.open & ~state.found, state.moved & ~state.found)


cdef inline CardSet movable_cards(const PileState* state) noexcept nogil:
    """Face up, and on their starting places."""
    return (state.layout.face_up | state.open) & ~state.moved & ALL_CARDS


cdef inline CardSet neighbours_of(CardSet cards) noexcept nogil:
    return next_in_suit(cards) | suit_predecessors(cards)


cdef inline CardSet stranded_cards(const PileState* state, CardSet landed) noexcept nogil:
    """Those that stay unmoved even if no new move uses up a place.

    None, as soon as the card that has just `landed` is no longer in the way.
    """
    cdef CardSet moved = state.moved, found = state.found, open = state.open
    cdef CardSet promoted, leaving
    cdef Room room
    while moved != ALL_CARDS:
        room = room_among(open & ~state.found, state.moved & ~found)
        if landed & (~(room.low | room.high) | (found & ~state.found)):
            return 0
        promoted = next_for_foundations(found) & open & ~suit_predecessors(room.low & state.moved)
        leaving = ~(room.low & room.high) & (state.layout.face_up | open) & ALL_CARDS
        leaving = (leaving | promoted) & ~moved
        if not (leaving | promoted):
            return ALL_CARDS & ~moved
        found |= promoted
        moved |= leaving
        while leaving:
            open |= bit(state.layout.under[pop_bit(&leaving)])
    return 0
