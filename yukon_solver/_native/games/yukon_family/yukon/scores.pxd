# Which Yukon step to try first. Scores change the speed of a search, never its verdict.

from yukon_solver._native.games.yukon_family.yukon.state cimport (
    FLOORS, TABLE, CardPoints, YukonLayout, YukonState, landing_places, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, both_twins, either_twin, next_for_foundations,
    pairs_with_room, parents_of, riders_of, suit_successors, twins_of, whole_pairs,
)


# Refit: python tools/fit.py speed yukon
cdef enum:
    _PROMOTES = -69
    _PROMOTES_UNMOVED_CARD = 101
    _PER_RIDER_WAITING = -29
    _FREES_PLACE_FOR_TWIN = 59
    _PLACES_KING = 27
    _PER_RANK_PLACED = -3
    _HAS_TWO_PLACES = 137
    _COVERS_WANTED_CARD = -51
    _SHUTS_OUT_MOVABLE_TWIN = 128
    _PER_CARD_HIDDEN_BY_TWIN = -27
    _TWIN_COVERS_PARENT = -98
    _TWIN_SHARES_COLUMN = 45
    _TURNS_UP_CARD = 13
    _PER_HIDDEN_CARD = 76
    _TURNS_UP_CARD_WITH_PLACE = 172
    _UNCOVERS_WANTED_CARD = 163
    _UNCOVERS_CARD_WANTED_NEXT = -45
    _UNCOVERS_PARENT_TOO_SOON = -130
    _UNCOVERS_PLACE_IN_DEMAND = 127

# What the scores ask about a state, worked out once for all its steps.
cdef struct Outlook:
    CardSet wanted  # the next card of each foundation
    CardSet wanted_next  # and the one after it
    CardSet room  # the pairs with a free place
    CardSet hidden_with_place
    CardSet two_places  # the cards whose parents are both landing places
    CardSet rivalled  # the other cards, kings aside, if their twin is unmoved
    CardSet rivalled_now  # and face up
    CardSet on_wanted  # the cards that can land only on a wanted one
    CardSet in_demand  # the parents with no room for a movable rider, and floors if a king is one
    CardSet too_soon  # the parents whose unmoved riders are all face down


cdef inline void score_layout(YukonLayout* layout, CardSet found) noexcept nogil:
    """Work out the points that no step changes. Scores need this first."""
    cdef CardSet beneath[DECK_SIZE]  # all the way down, with the floor
    cdef CardSet below = 0, cards = ALL_CARDS & ~found
    cdef Card card, twin
    cdef int spot
    for spot in range(COLUMNS + count_bits(cards)):
        card = layout.at_spot[spot]
        if card < TABLE:
            beneath[card] = below
        below = bit(card) | (below if card < TABLE else 0)
    while cards:
        card = pop_bit(&cards)
        twin = card if has_bit(found, card ^ 1) else card ^ 1  # with no twin, there is no rivalry
        layout.points[card] = CardPoints(
            _PLACES_KING if card >= FIRST_KING else _PER_RANK_PLACED * (card >> 2),
            (_TURNS_UP_CARD + _PER_HIDDEN_CARD * layout.hidden_under[card])
            * has_bit(ALL_CARDS & ~layout.face_up, layout.under[card]),
            _PER_CARD_HIDDEN_BY_TWIN * layout.hidden_under[twin]
            + _TWIN_COVERS_PARENT * (beneath[twin] & parents_of(card) & ALL_CARDS != 0)
            + _TWIN_SHARES_COLUMN * (beneath[twin] & beneath[card] != 0),
        )


cdef inline Outlook outlook_on(const YukonState* state) noexcept nogil:
    cdef CardSet places = landing_places(state), unmoved = ALL_CARDS & ~state.moved
    cdef CardSet movable = (state.layout.face_up | state.open) & unmoved
    cdef CardSet sought = whole_pairs(either_twin(movable)) << 4
    cdef Outlook outlook
    outlook.wanted = next_for_foundations(state.found)
    outlook.wanted_next = suit_successors(outlook.wanted) & ALL_CARDS
    outlook.room = pairs_with_room(places, placed_cards(state))
    outlook.hidden_with_place = outlook.room >> 4 & ~state.layout.face_up
    outlook.two_places = whole_pairs(both_twins(places)) >> 4
    outlook.rivalled = twins_of(unmoved) & ~(outlook.two_places | KINGS)
    outlook.rivalled_now = outlook.rivalled & twins_of(movable)
    outlook.on_wanted = whole_pairs(either_twin(places & outlook.wanted)) >> 4 & ~outlook.two_places
    outlook.in_demand = (sought & ~outlook.room) | (FLOORS if movable & KINGS else 0)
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
        + state.layout.points[card].placing
        + state.layout.points[card].rivalry * has_bit(outlook.rivalled, card)
        + _SHUTS_OUT_MOVABLE_TWIN * has_bit(outlook.rivalled_now, card)
        + _HAS_TWO_PLACES * has_bit(outlook.two_places, card)
        + _COVERS_WANTED_CARD * has_bit(outlook.on_wanted, card)
    )


cdef inline int _uncovering_score(
    const YukonState* state, const Outlook* outlook, Card card
) noexcept nogil:
    cdef Card under = state.layout.under[card]
    return (
        state.layout.points[card].uncovering
        + _TURNS_UP_CARD_WITH_PLACE * has_bit(outlook.hidden_with_place, under)
        + _UNCOVERS_WANTED_CARD * has_bit(outlook.wanted, under)
        + _UNCOVERS_CARD_WANTED_NEXT * has_bit(outlook.wanted_next, under)
        + _UNCOVERS_PARENT_TOO_SOON * has_bit(outlook.too_soon, under)
        + _UNCOVERS_PLACE_IN_DEMAND * has_bit(outlook.in_demand, under)
    )
