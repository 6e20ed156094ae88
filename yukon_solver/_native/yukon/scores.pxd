# Which Yukon step to try first. Scores change the speed of a search, never its verdict.
#
# The points were fitted to the work spent on seeds from 3,000,001 up, then rounded.

from yukon_solver._native.bits cimport count_bits, has_bit
from yukon_solver._native.twins cimport FIRST_KING, KINGS, Card, CardSet, parents_of, riders_of
from yukon_solver._native.yukon.state cimport TABLE, YukonState, landing_places


cdef enum:
    _PROMOTES = 55
    _PROMOTES_UNMOVED_CARD = 50
    _PER_RIDER_LEFT_WAITING = -25
    _PROMOTES_LAST_TWIN = -20
    _NEXT_IN_SUIT_IS_OPEN = -60
    _PLACES_KING = 25
    _JOINS_TWIN = 85
    _LEAVES_PLACE_FOR_TWIN = 60
    _PLACES_WANTED_CARD = 35
    _COVERS_WANTED_CARD = -20
    _PER_RANK_PLACED = -1
    _TURNS_UP_CARD = 15
    _PER_HIDDEN_CARD = 28
    _UNCOVERS_WANTED_CARD = 40
    _UNCOVERS_PARENT_IN_DEMAND = 30
    _UNCOVERS_SECOND_TWIN = -15
    _CLEARS_COLUMN_FOR_KING = 15


cdef inline int promotion_score(const YukonState* state, Card card, CardSet wanted) noexcept nogil:
    """`wanted` holds the next card of each foundation."""
    cdef int score = (
        _PROMOTES
        + _PER_RIDER_LEFT_WAITING * count_bits(riders_of(card) & ~state.moved)
        + _PROMOTES_LAST_TWIN * has_bit(state.found, card ^ 1)
        + _NEXT_IN_SUIT_IS_OPEN * has_bit(landing_places(state), (card + 4) ^ 2)
    )
    if has_bit(state.moved, card):
        return score
    return score + _PROMOTES_UNMOVED_CARD + _uncovering_score(state, card, wanted)


cdef inline int placement_score(const YukonState* state, Card card, CardSet wanted) noexcept nogil:
    cdef int score = _uncovering_score(state, card, wanted) + _PER_RANK_PLACED * (card >> 2)
    if card >= FIRST_KING:
        return score + _PLACES_KING
    cdef CardSet places = landing_places(state) & parents_of(card)
    if places == parents_of(card):
        score += _JOINS_TWIN if has_bit(state.moved, card ^ 1) else _LEAVES_PLACE_FOR_TWIN
    return (
        score
        + _PLACES_WANTED_CARD * has_bit(wanted, card)
        + _COVERS_WANTED_CARD * (places & wanted != 0)
    )


cdef inline int _uncovering_score(
    const YukonState* state, Card card, CardSet wanted
) noexcept nogil:
    cdef Card under = state.layout.under[card]
    if under >= TABLE:
        return _CLEARS_COLUMN_FOR_KING * (KINGS & ~state.moved != 0)
    cdef CardSet movable = (state.layout.face_up | state.open) & ~state.moved
    cdef int hidden = _TURNS_UP_CARD + _PER_HIDDEN_CARD * state.layout.hidden_under[card]
    return (
        hidden * (not has_bit(state.layout.face_up, under))
        + _UNCOVERS_WANTED_CARD * has_bit(wanted, under)
        + _UNCOVERS_PARENT_IN_DEMAND * (riders_of(under) & movable != 0)
        + _UNCOVERS_SECOND_TWIN * has_bit(state.open, under ^ 1)
    )
