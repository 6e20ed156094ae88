# Which Yukon step to try first. Scores change the speed of a search, never its verdict.
#
# benchmarks/fit_dives.py fits the points.

from yukon_solver._native.bits cimport count_bits, has_bit
from yukon_solver._native.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, both_twins, either_twin, next_for_foundations,
    pairs_with_room, parents_of, riders_of, suit_successors, twins_of, whole_pairs,
)
from yukon_solver._native.yukon.state cimport (
    FLOORS, YukonLayout, YukonState, landing_places, placed_cards,
)


cdef enum:
    _PROMOTES = -56
    _PROMOTES_UNMOVED_CARD = 84
    _PER_RIDER_WAITING = -29
    _FREES_PLACE_FOR_TWIN = 33
    _PLACES_KING = 5
    _PER_RANK_PLACED = -4
    _HAS_TWO_PLACES = 98
    _COVERS_WANTED_CARD = -29
    _SHUTS_OUT_MOVABLE_TWIN = 106
    _PER_CARD_HIDDEN_BY_TWIN = -26
    _TWIN_COVERS_OTHER_PARENT = -72
    _TWIN_SHARES_COLUMN = 41
    _TURNS_UP_CARD = 48
    _PER_HIDDEN_CARD = 64
    _TURNS_UP_CARD_WITH_PLACE = 129
    _UNCOVERS_WANTED_CARD = 139
    _UNCOVERS_CARD_WANTED_NEXT = -30
    _UNCOVERS_PARENT_TOO_SOON = -108
    _UNCOVERS_PARENT_IN_DEMAND = 101
    _CLEARS_COLUMN_FOR_KING = 34

# What the scores ask about a state, worked out once for all its steps.
cdef struct Outlook:
    CardSet wanted  # the next card of each foundation
    CardSet room  # the pairs with a free place
    CardSet movable  # face up and unmoved
    CardSet two_places  # the cards whose parents are both landing places
    CardSet rivalled  # the other cards, if their twin is unmoved
    CardSet on_wanted  # the cards that can land only on a wanted one
    CardSet in_demand  # the parents with no room for a movable rider, and the floors for a king
    CardSet too_soon  # the parents whose unmoved riders are all face down


cdef inline Outlook outlook_on(const YukonState* state) noexcept nogil:
    cdef CardSet places = landing_places(state), unmoved = ALL_CARDS & ~state.moved
    cdef Outlook outlook
    outlook.wanted = next_for_foundations(state.found)
    outlook.room = pairs_with_room(places, placed_cards(state))
    outlook.movable = (state.layout.face_up | state.open) & unmoved
    outlook.two_places = whole_pairs(both_twins(places)) >> 4
    outlook.rivalled = twins_of(unmoved) & ~outlook.two_places
    outlook.on_wanted = whole_pairs(either_twin(places & outlook.wanted)) >> 4 & ~outlook.two_places
    cdef CardSet sought = whole_pairs(either_twin(outlook.movable)) << 4 & ALL_CARDS
    outlook.in_demand = sought & ~outlook.room
    outlook.too_soon = whole_pairs(either_twin(unmoved)) << 4 & ALL_CARDS & ~sought
    return outlook


cdef inline int promotion_score(
    const YukonState* state, const Outlook* outlook, Card card
) noexcept nogil:
    cdef int score = _PROMOTES + _PER_RIDER_WAITING * count_bits(riders_of(card) & ~state.moved)
    if has_bit(state.moved, card):
        return score + _FREES_PLACE_FOR_TWIN * has_bit(~state.moved, card ^ 1)
    return score + _PROMOTES_UNMOVED_CARD + _uncovering_score(state, outlook, card)


cdef inline int placement_score(
    const YukonState* state, const Outlook* outlook, Card card
) noexcept nogil:
    return (
        _uncovering_score(state, outlook, card)
        + (_PLACES_KING if card >= FIRST_KING else _PER_RANK_PLACED * (card >> 2))
        + _HAS_TWO_PLACES * has_bit(outlook.two_places, card)
        + _COVERS_WANTED_CARD * has_bit(outlook.on_wanted, card)
        + _rivalry_score(state, outlook, card) * has_bit(outlook.rivalled & ~KINGS, card)
    )


cdef inline int _rivalry_score(
    const YukonState* state, const Outlook* outlook, Card card
) noexcept nogil:
    """For taking the only place that the card's twin could have had."""
    cdef const YukonLayout* layout = state.layout
    cdef Card twin = card ^ 1
    return (
        _SHUTS_OUT_MOVABLE_TWIN * has_bit(outlook.movable, twin)
        + _PER_CARD_HIDDEN_BY_TWIN * layout.hidden_under[twin]
        + _TWIN_COVERS_OTHER_PARENT * (layout.beneath[twin] & parents_of(card) & ~state.open != 0)
        + _TWIN_SHARES_COLUMN * (layout.beneath[twin] & layout.beneath[card] != 0)
    )


cdef inline int _uncovering_score(
    const YukonState* state, const Outlook* outlook, Card card
) noexcept nogil:
    cdef Card under = state.layout.under[card]
    cdef CardSet hidden = ALL_CARDS & ~state.layout.face_up
    cdef CardSet floors_in_demand = FLOORS if KINGS & outlook.movable else 0
    return (
        (_TURNS_UP_CARD + _PER_HIDDEN_CARD * state.layout.hidden_under[card])
        * has_bit(hidden, under)
        + _TURNS_UP_CARD_WITH_PLACE * has_bit(hidden & outlook.room >> 4, under)
        + _UNCOVERS_WANTED_CARD * has_bit(outlook.wanted, under)
        + _UNCOVERS_CARD_WANTED_NEXT * has_bit(suit_successors(outlook.wanted) & ALL_CARDS, under)
        + _UNCOVERS_PARENT_TOO_SOON * has_bit(outlook.too_soon, under)
        + _UNCOVERS_PARENT_IN_DEMAND * has_bit(outlook.in_demand, under)
        + _CLEARS_COLUMN_FOR_KING * has_bit(floors_in_demand, under)
    )
