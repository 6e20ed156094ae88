# Spider's cards, its stock and its moves, as both searches see them.
#
# A card is `suit << 5 | rank`, with ranks from 1. So its parent in suit is one more, and a run is
# known by its end card and its length.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.position cimport DRAW, Move, Position, move_of, with_source
from yukon_solver._native.model.rules cimport MAX_CARDS, RANKS, Rules, repeats_cards


cdef enum:
    NO_CARD = 0
    ACE = 1
    KING = 13
    BLANK = 15  # an unseen card, to a player who does not peek: it neither moves nor takes a rider
    RANK_BITS = 15
    NEXT_SUIT = 32

# What no move changes.
cdef struct Layout:
    int columns
    bint forbids_gaps
    bint names_sources
    int stock_size  # at the start
    uint8_t stock[MAX_CARDS]  # by how many cards lie under each, so the next is the last


cdef inline int spider_card(int deck_card) noexcept nogil:
    return deck_card // RANKS * NEXT_SUIT + deck_card % RANKS + ACE


cdef inline int rank_of(int card) noexcept nogil:
    return card & RANK_BITS


cdef inline void load_layout(
    const Rules* rules, const Position* position, Layout* layout
) noexcept nogil:
    cdef int index, end = position.stock_size
    layout.columns = rules.columns
    layout.forbids_gaps = rules.forbids_gaps
    layout.names_sources = repeats_cards(rules)
    layout.stock_size = position.stock_size
    for index in range(rules.columns):
        end += position.height[index]
    for index in range(position.stock_size):
        layout.stock[index] = spider_card(position.cards[end - 1 - index])


cdef inline int card_dealt_to(const Layout* layout, int stock_size, int column) noexcept nogil:
    """By the next row of a stock of this size, which may be below zero; or NO_CARD."""
    return layout.stock[stock_size - 1 - column] if column < stock_size else NO_CARD


cdef inline int stock_after_row(const Layout* layout, int stock_size) noexcept nogil:
    return max(stock_size - layout.columns, 0)


cdef inline int rows_in(const Layout* layout, int stock_size) noexcept nogil:
    return (stock_size + layout.columns - 1) // layout.columns


cdef inline Move lift_of(int head, int source, int target) noexcept nogil:
    """No run holds its head twice, so the move needs no count."""
    cdef int deck_card = head // NEXT_SUIT * RANKS + rank_of(head) - ACE
    return with_source(move_of(deck_card, target), source, 0)


cdef inline Move as_written(const Layout* layout, Move move) noexcept nogil:
    return move if layout.names_sources or move == DRAW else move & 0xFFFF
