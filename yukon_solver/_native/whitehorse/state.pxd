# A Whitehorse position as sets of cards. docs/whitehorse-engine.md has the model.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.bits cimport bit, count_bits
from yukon_solver._native.position cimport COLUMNS, DECK_SIZE, Position
from yukon_solver._native.steps cimport SHARED_WASTE_KEYS
from yukon_solver._native.table cimport Key
from yukon_solver._native.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, foundation_cards, from_deck_card, pairs_with_room,
)
from yukon_solver._native.whitehorse.stock cimport Stock, full_stock, waste_key


cdef enum:
    DRAW_COUNT = 3

# What stays the same throughout one search.
cdef struct WhitehorseLayout:
    uint8_t card_in[DECK_SIZE]  # by slot of the stock's row
    uint8_t slot_of[DECK_SIZE]  # by card; undefined for a card outside the row
    int methods  # the `Method` bits in force
    bint takes_back  # a search without take-backs can only prove a win

cdef struct WhitehorseState:
    const WhitehorseLayout* layout
    Stock stock
    CardSet undealt  # in the stock or the waste
    CardSet found  # on a foundation
    CardSet bases  # first in a column, and not a king: once gone, a base cannot come back


cdef inline void load_whitehorse(
    const Position* position, WhitehorseLayout* layout, WhitehorseState* state
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, slot, size = position.stock_size + position.waste_size
    cdef Card card
    state.layout = layout
    state.stock = full_stock(size, position.waste_size)
    state.found = foundation_cards(position.foundation)
    state.undealt = state.bases = 0
    for column in range(COLUMNS):
        if position.height[column]:
            state.bases |= bit(from_deck_card(pile[0])) & ~KINGS
        pile += position.height[column]
    for slot in range(size):
        if slot < position.waste_size:
            card = from_deck_card(pile[position.stock_size + slot])
        else:
            card = from_deck_card(pile[slot - position.waste_size])
        layout.card_in[slot] = card
        layout.slot_of[card] = slot
        state.undealt |= bit(card)


cdef inline CardSet column_cards(const WhitehorseState* state) noexcept nogil:
    return ALL_CARDS & ~(state.undealt | state.found)


cdef inline CardSet pairs_with_bare_card(const WhitehorseState* state) noexcept nogil:
    """The pairs of which a member ends a column."""
    cdef CardSet laid = column_cards(state)
    return pairs_with_room(laid, laid & ~state.bases)


cdef inline bint has_free_column(const WhitehorseState* state) noexcept nogil:
    return count_bits(state.bases | (column_cards(state) & KINGS)) < COLUMNS


cdef inline bint is_whitehorse_won(const WhitehorseState* state) noexcept nogil:
    return state.found == ALL_CARDS


cdef inline uint64_t waste_bits(const WhitehorseLayout* layout, const Stock* stock) noexcept nogil:
    """The waste's part of a key, clear of any set of cards."""
    if layout.methods & SHARED_WASTE_KEYS:
        return <uint64_t>waste_key(stock, DRAW_COUNT) << DECK_SIZE
    return <uint64_t>stock.waste << DECK_SIZE


cdef inline Key whitehorse_key(const WhitehorseState* state) noexcept nogil:
    """A base never began in the stock, so the two sets can share a word."""
    cdef Key key
    key.low = state.undealt | state.bases | waste_bits(state.layout, &state.stock)
    key.high = state.found | bit(63)
    return key
