# What stays the same throughout one Klondike solve: the position that it began from.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, lowest_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE, Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, KINGS, Card, CardSet, from_deck_card


cdef struct KlondikeLayout:
    int draw_count
    bint takes_back
    CardSet row  # the waste and the stock
    CardSet stacks[COLUMNS]  # each column's face-down cards and its first face-up one
    CardSet hidden  # face down
    CardSet loose  # the row and the stacks, but for kings that head a column
    CardSet floors  # the loose cards that head a column
    CardSet beneath[DECK_SIZE]  # by card: the face-down cards under it
    CardSet next_beneath[DECK_SIZE]  # the first of those
    uint8_t cover_of[DECK_SIZE]  # by face-down card: the one on it
    CardSet stack_of[DECK_SIZE]
    int row_size
    uint8_t card_in[DECK_SIZE]  # by slot of the row
    uint8_t slot_of[DECK_SIZE]  # by card; undefined for a card outside the row
    CardSet before_slot[DECK_SIZE + 1]  # the row's cards in earlier slots


cdef inline void load_klondike_layout(
    const Rules* rules, const Position* position, KlondikeLayout* layout
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column
    memset(layout, 0, sizeof(KlondikeLayout))
    layout.draw_count = rules.draw
    layout.takes_back = rules.take_back
    for column in range(COLUMNS):
        if position.height[column]:
            layout.stacks[column] = _load_stack(layout, pile, position.face_down[column] + 1)
        pile += position.height[column]
    _extend_row(layout, pile + position.stock_size, position.waste_size)
    _extend_row(layout, pile, position.stock_size)
    layout.loose = (layout.loose | layout.row) & ~(layout.floors & KINGS)
    layout.floors &= ~KINGS


cdef inline CardSet stacked_above(const KlondikeLayout* layout, Card card) noexcept nogil:
    """The cards of its stack that must leave before `card` can."""
    return layout.stack_of[card] & ~layout.beneath[card] & ~bit(card)


cdef inline CardSet never_loose(const KlondikeLayout* layout) noexcept nogil:
    return ALL_CARDS & ~layout.loose


cdef inline CardSet _load_stack(
    KlondikeLayout* layout, const uint8_t* pile, int size
) noexcept nogil:
    cdef CardSet stack = 0, last = 0
    cdef Card card
    cdef int depth
    for depth in range(size):
        card = from_deck_card(pile[depth])
        layout.beneath[card] = stack
        layout.next_beneath[card] = last
        if last:
            layout.cover_of[lowest_bit(last)] = card
        last = bit(card)
        stack |= last
    for depth in range(size):
        layout.stack_of[from_deck_card(pile[depth])] = stack
    layout.loose |= stack
    layout.hidden |= stack ^ last
    layout.floors |= bit(from_deck_card(pile[0]))
    return stack


cdef inline void _extend_row(KlondikeLayout* layout, const uint8_t* cards, int size) noexcept nogil:
    cdef Card card
    cdef int index
    for index in range(size):
        card = from_deck_card(cards[index])
        layout.card_in[layout.row_size] = card
        layout.slot_of[card] = layout.row_size
        layout.row |= bit(card)
        layout.row_size += 1
        layout.before_slot[layout.row_size] = layout.row
