# What stays the same throughout one Whitehorse solve: the position that it began from.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE, UNLIMITED, Rules
from yukon_solver._native.model.stock cimport Stock, full_stock, waste_key
from yukon_solver._native.model.twins cimport KINGS, Card, CardSet, from_deck_card
from yukon_solver._native.search.steps cimport SHARED_WASTE_KEYS


# This engine's own `Method` bits. They lie above Klondike's, which act on the nogoods.
cdef enum:
    LADDER = 1 << 25
    LATE_FRONTS = 1 << 26  # without it they prune from the first dive on, and the ladder begins
    PASS_GAME = 1 << 27
    PASS_TEST = 1 << 28
    NOGOODS = 1 << 29
    FRONT_TEST = 1 << 30

cdef struct WhitehorseLayout:
    Stock stock
    uint8_t card_in[DECK_SIZE]  # by slot of the stock's row
    uint8_t slot_of[DECK_SIZE]  # by card; undefined for a card outside the row
    CardSet before_slot[DECK_SIZE + 1]  # the cards of the row up to each slot
    CardSet undealt  # in the stock or the waste
    CardSet bases  # first in a column, and not a king
    CardSet let_off  # need neither a parent nor a column; only to find a deadlock
    int draw  # cards at a time
    int redeals  # how many are left, or UNLIMITED
    bint takes_back
    int methods  # the `Method` bits in force


cdef inline void load_layout(
    const Rules* rules, const Position* position, int methods, WhitehorseLayout* layout
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, slot, size = position.stock_size + position.waste_size
    cdef Card card
    layout.stock = full_stock(size, position.waste_size)
    layout.draw = rules.draw
    layout.redeals = rules.redeals - position.redeals
    layout.takes_back = rules.take_back
    # Where redeals are limited, the pass game does the work of these two, and sooner.
    layout.methods = methods & ~(PASS_GAME if rules.redeals == UNLIMITED else NOGOODS | FRONT_TEST)
    memset(layout.card_in, 0, DECK_SIZE)
    layout.undealt = layout.bases = layout.let_off = layout.before_slot[0] = 0
    for column in range(COLUMNS):
        if position.height[column]:
            layout.bases |= bit(from_deck_card(pile[0])) & ~KINGS
        pile += position.height[column]
    for slot in range(size):
        if slot < position.waste_size:
            card = from_deck_card(pile[position.stock_size + slot])
        else:
            card = from_deck_card(pile[slot - position.waste_size])
        layout.card_in[slot] = card
        layout.slot_of[card] = slot
        layout.undealt |= bit(card)
        layout.before_slot[slot + 1] = layout.undealt


cdef inline void list_row(
    const WhitehorseLayout* layout, const Stock* stock, uint8_t* card_at
) noexcept nogil:
    """Write the cards that are left in the row, by index."""
    cdef uint64_t slots = stock.slots
    cdef int index
    for index in range(stock.size):
        card_at[index] = layout.card_in[pop_bit(&slots)]


cdef inline uint64_t waste_bits(const WhitehorseLayout* layout, const Stock* stock) noexcept nogil:
    """The waste's part of a key where redeals are unlimited, clear of any set of cards."""
    if layout.methods & SHARED_WASTE_KEYS:
        return <uint64_t>waste_key(stock, layout.draw) << DECK_SIZE
    return <uint64_t>stock.waste << DECK_SIZE
