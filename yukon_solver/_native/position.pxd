# Positions and moves on real piles: what goes into the engine and what comes out.
#
# A card here is `suit * 13 + rank`, with suits in the order CDHS and ranks from 0.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.bits cimport bit


cdef enum Game:
    YUKON = 0
    WHITEHORSE = 1
    GAME_COUNT = 2

cdef enum:
    DECK_SIZE = 52
    COLUMNS = 7
    SUITS = 4
    RANKS = 13

# `engine/encoding.py` writes this layout, byte for byte.
cdef struct Position:
    uint8_t height[COLUMNS]
    uint8_t face_down[COLUMNS]
    uint8_t foundation[SUITS]  # cards on each
    uint8_t stock_size
    uint8_t waste_size
    # Columns (deepest card first), stock (next drawn first), waste (top last), then padding.
    uint8_t cards[DECK_SIZE]

# Bits 0-3 hold a column from 0 or one of the values below; bits 4-9 hold the card.
ctypedef uint16_t Move

cdef enum:
    TO_FOUNDATION = 7
    DRAW = 8
    REDEAL = 9
    LONGEST_MOVE_TEXT = 7  # "redeal" and a space


cdef inline Move move_of(int card, int target) noexcept nogil:
    return <Move>(card << 4 | target)


cdef inline int move_card(Move move) noexcept nogil:
    return move >> 4


cdef inline int move_target(Move move) noexcept nogil:
    return move & 15


cdef inline bint is_well_formed(Move move) noexcept nogil:
    if move_target(move) > TO_FOUNDATION:
        return move == DRAW or move == REDEAL
    return move_card(move) < DECK_SIZE


cdef inline void deal_position(Game game, const uint8_t* deck, Position* position) noexcept nogil:
    cdef int column
    memset(position, 0, sizeof(Position))
    memcpy(position.cards, deck, DECK_SIZE)
    for column in range(COLUMNS):
        position.height[column] = 1
        if game == YUKON and column > 0:
            position.height[column] = column + 5
            position.face_down[column] = column
    if game == WHITEHORSE:
        position.stock_size = DECK_SIZE - COLUMNS


cdef inline bint is_valid_position(Game game, const Position* position) noexcept nogil:
    """Whether the engine may load `position`. Everything past this check relies on it."""
    cdef int count = position.stock_size + position.waste_size
    cdef int index
    cdef uint64_t seen = 0
    if game == YUKON and count:
        return False
    for index in range(COLUMNS):
        if position.face_down[index] and position.face_down[index] >= position.height[index]:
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
    return seen == bit(DECK_SIZE) - 1 and (game == YUKON or _holds_only_open_runs(position))


cdef inline bint _holds_only_open_runs(const Position* position) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, index
    for column in range(COLUMNS):
        if position.face_down[column]:
            return False
        for index in range(1, position.height[column]):
            if not lands_on(pile[index], pile[index - 1]):
                return False
        pile += position.height[column]
    return True


cdef inline bint lands_on(int card, int parent) noexcept nogil:
    return card % RANKS + 1 == parent % RANKS and (13 <= card < 39) != (13 <= parent < 39)


cdef inline size_t write_line_text(const Move* moves, size_t count, char* text) noexcept nogil:
    """Spell moves into `count * LONGEST_MOVE_TEXT` bytes of room; return the length used."""
    cdef const char* ranks = b"A23456789TJQK"
    cdef const char* suits = b"CDHS"
    cdef const char* targets = b"1234567F"
    cdef size_t index, length = 0
    for index in range(count):
        if move_target(moves[index]) == DRAW:
            memcpy(text + length, b"draw ", 5)
        elif move_target(moves[index]) == REDEAL:
            memcpy(text + length, b"redeal ", 7)
            length += 2
        else:
            text[length] = ranks[move_card(moves[index]) % RANKS]
            text[length + 1] = suits[move_card(moves[index]) // RANKS]
            text[length + 2] = b"-"
            text[length + 3] = targets[move_target(moves[index])]
            text[length + 4] = b" "
        length += 5
    return length - 1 if count else 0
