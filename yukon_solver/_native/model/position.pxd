# Positions and moves on real piles: what goes into the engine and what comes out.
#
# A card here is `suit * 13 + rank`, with suits in the order CDHS and ranks from 0.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, MAX_COLUMNS, RANKS, SUITS, UNLIMITED, Rules, deals_face_down, dealt_stock_size,
    keeps_runs, lands_on,
)


# `engine/encoding.py` and `engine.js` write this layout, byte for byte.
cdef struct Position:
    uint8_t height[MAX_COLUMNS]
    uint8_t face_down[MAX_COLUMNS]
    uint8_t foundation[SUITS]  # cards on each
    uint8_t stock_size
    uint8_t waste_size
    uint8_t cell_count  # cells that hold a card
    uint8_t redeals  # used so far; 0 where they are unlimited
    # Columns (deepest card first), stock (next drawn first), waste (top last), cells, padding.
    uint8_t cards[DECK_SIZE]

# Bits 0-3 hold a column from 0 or one of the values below; bits 4-9 hold the card.
ctypedef uint16_t Move

cdef enum:
    TO_FOUNDATION = 8
    TO_CELL = 9
    DRAW = 10
    REDEAL = 11


cdef inline Move move_of(int card, int target) noexcept nogil:
    return <Move>(card << 4 | target)


cdef inline int move_card(Move move) noexcept nogil:
    return move >> 4


cdef inline int move_target(Move move) noexcept nogil:
    return move & 15


cdef inline bint is_well_formed(Move move) noexcept nogil:
    if move_target(move) >= DRAW:
        return move == DRAW or move == REDEAL
    return move_card(move) < DECK_SIZE


cdef inline void deal_position(
    const Rules* rules, const uint8_t* deck, Position* position
) noexcept nogil:
    memset(position, 0, sizeof(Position))
    memcpy(position.height, rules.height, MAX_COLUMNS)
    memcpy(position.face_down, rules.face_down, MAX_COLUMNS)
    memcpy(position.cards, deck, DECK_SIZE)
    position.stock_size = dealt_stock_size(rules)


cdef inline bint is_valid_position(const Rules* rules, const Position* position) noexcept nogil:
    """Whether the engine may load `position`. Everything past this check relies on it."""
    cdef int count = position.stock_size + position.waste_size
    cdef int index
    cdef uint64_t seen = 0
    if count > dealt_stock_size(rules) or position.cell_count > rules.cells:
        return False
    if position.redeals > (0 if rules.redeals == UNLIMITED else rules.redeals):
        return False
    count += position.cell_count
    for index in range(MAX_COLUMNS):
        if position.height[index] and index >= rules.columns:
            return False
        if position.face_down[index]:
            if position.face_down[index] >= position.height[index] or not deals_face_down(rules):
                return False
        count += position.height[index]
    for index in range(SUITS):
        if position.foundation[index] > RANKS:
            return False
        seen |= (bit(position.foundation[index]) - 1) << (RANKS * index)
    if count > DECK_SIZE:
        return False
    for index in range(count):
        if position.cards[index] >= DECK_SIZE or seen & bit(position.cards[index]):
            return False
        seen |= bit(position.cards[index])
    return seen == bit(DECK_SIZE) - 1 and (not keeps_runs(rules) or _shows_runs(rules, position))


cdef inline bint _shows_runs(const Rules* rules, const Position* position) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, index
    for column in range(rules.columns):
        for index in range(position.face_down[column] + 1, position.height[column]):
            if not lands_on(rules, pile[index], pile[index - 1]):
                return False
        pile += position.height[column]
    return True
