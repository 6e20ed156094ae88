# Which Alaska event a dive tries first. Scores change the speed of a search, never its verdict.

from yukon_solver._native.games.yukon_family.real_piles.alaska.room cimport (
    TWO_RANKS, Room, movable_cards, neighbours_of, room_in_state,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, PileState, next_in_suit,
)
from yukon_solver._native.model.bits cimport has_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, next_for_foundations, suit_predecessors,
)


# Refit: python tools/fit.py speed alaska
cdef enum:
    _PROMOTES = 361
    _PROMOTES_UNMOVED_CARD = 131
    _PROMOTES_CARRIER = 67
    _PROMOTES_NEEDED_SEAT = -135
    _PER_RANK_PLACED = -8
    _LIES_LOW = -276
    _PER_RANK_LYING_LOW = 6
    _HIGHER_HAS_MOVED = 83
    _LOWER_HAS_MOVED = 119
    _HAS_TWO_SEATS = 180
    _TAKES_LAST_SEAT = -122
    _LIES_ON_LOW_CARD = -45
    _PLACES_WANTED_CARD = 45
    _TURNS_UP_CARD = 103
    _PER_HIDDEN_CARD = 78
    _TURNS_UP_CARD_WITH_SEAT = 309
    _UNCOVERS_WANTED_CARD = 302
    _UNCOVERS_SOUGHT_SEAT = 150
    _UNCOVERS_HIGHER_SEAT = 180

# What the scores ask about a state, worked out once for all its events.
cdef struct Prospect:
    CardSet rising  # the cards that seem able to go up
    CardSet landing  # and to leave for a seat
    Room room
    CardSet wanted  # the next card of each foundation
    CardSet sought  # the seats of the movable cards that have none
    CardSet higher_seats  # those that would let a card stop lying low
    CardSet unmoved_low


cdef inline Prospect prospect_of(const PileState* state) noexcept nogil:
    cdef Prospect prospect
    cdef Room room = room_in_state(state)
    cdef CardSet placed = state.moved & ~state.found, movable = movable_cards(state)
    cdef CardSet waiting = movable & room.low & room.high
    prospect.room = room
    prospect.wanted = next_for_foundations(state.found)
    prospect.rising = prospect.wanted & state.open & ~suit_predecessors(room.low & placed)
    prospect.landing = movable & ~waiting
    prospect.sought = neighbours_of(waiting) | (ALL_FLOORS if waiting & KINGS else 0)
    prospect.higher_seats = next_in_suit(room.low & (placed | movable))
    prospect.unmoved_low = room.low & ~state.moved
    return prospect


cdef inline int rising_score(
    const PileState* state, const Prospect* prospect, Card card
) noexcept nogil:
    cdef int score = (
        _PROMOTES
        + _PROMOTES_CARRIER * has_bit(~state.bare, card)
        + _PROMOTES_NEEDED_SEAT * has_bit(suit_predecessors(prospect.unmoved_low), card)
    )
    if has_bit(state.moved, card):
        return score
    return score + _PROMOTES_UNMOVED_CARD + _uncovering_score(state, prospect, card)


cdef inline int landing_score(
    const PileState* state, const Prospect* prospect, Card card
) noexcept nogil:
    cdef CardSet low = prospect.room.low, high = prospect.room.high
    return (
        _uncovering_score(state, prospect, card)
        + _PER_RANK_PLACED * (card >> 2)
        + (_LIES_LOW + _PER_RANK_LYING_LOW * (card >> 2)) * has_bit(low, card)
        + _HIGHER_HAS_MOVED * has_bit(suit_predecessors(state.moved), card)
        + _LOWER_HAS_MOVED * has_bit(next_in_suit(state.moved), card)
        + _HAS_TWO_SEATS * has_bit(~(low | high), card)
        + _TAKES_LAST_SEAT * has_bit(high & prospect.unmoved_low >> TWO_RANKS, card)
        + _LIES_ON_LOW_CARD * has_bit(high & suit_predecessors(prospect.unmoved_low), card)
        + _PLACES_WANTED_CARD * has_bit(prospect.wanted, card)
    )


cdef inline int _uncovering_score(
    const PileState* state, const Prospect* prospect, Card card
) noexcept nogil:
    cdef Card under = state.layout.under[card]
    cdef CardSet hidden = ALL_CARDS & ~state.layout.face_up
    cdef int turning = _TURNS_UP_CARD + _PER_HIDDEN_CARD * state.layout.hidden_under[card]
    turning += _TURNS_UP_CARD_WITH_SEAT * has_bit(~(prospect.room.low & prospect.room.high), under)
    return (
        turning * has_bit(hidden, under)
        + _UNCOVERS_WANTED_CARD * has_bit(prospect.wanted, under)
        + _UNCOVERS_SOUGHT_SEAT * has_bit(prospect.sought, under)
        + _UNCOVERS_HIGHER_SEAT * has_bit(prospect.higher_seats, under)
    )
