# A position on real piles, with masks over the layout that the search started from.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport BUILD_SUIT, COLUMNS, DECK_SIZE, DIRECTION_DOWN, Rules
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, foundation_cards, from_deck_card, parents_of, riders_of,
    suit_predecessors, suit_successors,
)
from yukon_solver._native.search.ordering.events cimport Events, events_of, without


# A place is a card, or one of these.
cdef enum:
    FLOOR = 52  # plus a column's number; masks give each floor a bit
    FOUNDATION = 63

cdef extern from *:
    const CardSet ALL_FLOORS "0x07F0000000000000ULL"

cdef enum Sibling:
    RUSSIAN
    ALASKA
    TAKE_BACK

# The rules, and where the cards lay at the root of the search.
cdef struct PileLayout:
    Sibling game
    CardSet parents[DECK_SIZE]  # the cards that each may land on
    CardSet riders[DECK_SIZE]  # and those that may land on it
    uint8_t under[DECK_SIZE]  # the starting place of a card in a column
    uint8_t over[FLOOR + COLUMNS]  # the card that started on a place, if one did
    uint8_t hidden_under[DECK_SIZE]  # how many face-down cards lay beneath
    CardSet face_up

cdef struct PileState:
    const PileLayout* layout
    CardSet moved  # has left its starting place, or began where a move could have put it
    CardSet promoted  # has been on a foundation; these count as moved and open too
    CardSet found  # is on one now
    CardSet open  # places whose starting card has moved, or that had none
    CardSet bare  # places in the columns with nothing on them
    uint8_t on[DECK_SIZE]  # each card's place


cdef inline CardSet next_in_suit(CardSet cards) noexcept nogil:
    return suit_successors(cards) & ALL_CARDS


cdef inline void load_piles(
    const Rules* rules, const Position* position, PileLayout* layout, PileState* state
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, depth, hidden
    cdef Card card, under
    layout.game = RUSSIAN if rules.direction == DIRECTION_DOWN else ALASKA
    if rules.build != BUILD_SUIT:
        layout.game = TAKE_BACK
    for card in range(DECK_SIZE):
        _relate(layout, card)
        state.on[card] = FOUNDATION
    state.layout = layout
    state.found = foundation_cards(position.foundation)
    state.moved = state.promoted = state.open = layout.face_up = state.found
    state.bare = 0
    for column in range(COLUMNS):
        under = FLOOR + column
        hidden = position.face_down[column]
        for depth in range(position.height[column]):
            card = from_deck_card(pile[depth])
            state.on[card] = layout.under[card] = under
            layout.over[under] = card
            layout.hidden_under[card] = min(depth, hidden)
            if depth >= hidden:
                layout.face_up |= bit(card)
                if has_bit(places_for(layout, card) & (layout.face_up | ALL_FLOORS), under):
                    state.moved |= bit(card)
                    state.open |= bit(under)
            under = card
        state.open |= bit(under)
        state.bare |= bit(under)
        pile += position.height[column]


cdef inline void _relate(PileLayout* layout, Card card) noexcept nogil:
    if layout.game == TAKE_BACK:
        layout.parents[card] = parents_of(card) & ALL_CARDS
        layout.riders[card] = riders_of(card)
        return
    layout.parents[card] = next_in_suit(bit(card))
    layout.riders[card] = suit_predecessors(bit(card))
    if layout.game == ALASKA:
        layout.parents[card] = layout.riders[card] = layout.parents[card] | layout.riders[card]


cdef inline CardSet places_for(const PileLayout* layout, Card card) noexcept nogil:
    return layout.parents[card] | (ALL_FLOORS if card >= FIRST_KING else 0)


cdef inline bint is_in_pile_of(const PileState* state, Card place, Card card) noexcept nogil:
    while place < FLOOR and place != card:
        place = state.on[place]
    return place == card


cdef inline Card seat_of(const PileState* state, Card card) noexcept nogil:
    """The card's place, with FLOOR standing for any floor."""
    return FLOOR if has_bit(ALL_FLOORS, state.on[card]) else state.on[card]


cdef inline Events still_to_come(const PileState* state, Events events) noexcept nogil:
    return without(events, events_of(state.moved, state.promoted))
