# Positions and moves on real piles: what goes into the engine and what comes out.
#
# A card here is `suit * 13 + rank`, with suits in the order CDHS and ranks from 0. The copies of a
# card are not told apart.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from yukon_solver._native.model.rules cimport (
    DECK_SIZE, FOUNDATION_SUIT, MAX_CARDS, MAX_COLUMNS, MAX_FOUNDATIONS, RANKS, UNLIMITED, Rules,
    deals_face_down, dealt_stock_size, deck_size, foundation_count, foundation_suit, keeps_runs,
    lands_on,
)


# `engine.js` writes this layout, byte for byte.
cdef struct Position:
    uint8_t height[MAX_COLUMNS]
    uint8_t face_down[MAX_COLUMNS]
    uint8_t foundation[MAX_FOUNDATIONS]  # cards on each; see `foundation_suit`
    uint8_t stock_size
    uint8_t waste_size
    uint8_t cell_count  # cells that hold a card
    uint8_t redeals  # used so far; 0 where they are unlimited
    # Columns (deepest card first), stock (next drawn first), waste (top last), cells, padding.
    uint8_t cards[MAX_CARDS]

# From the lowest byte up: the target, the card, the source plus one, and the number of cards that
# leave a column. The last two may be zero, for "the card's one place" and "its copy nearest the
# end", so a move of a game that repeats no card fits 16 bits.
ctypedef uint32_t Move

# Targets and sources, beside the columns from 0.
cdef enum:
    TO_FOUNDATION = 13
    TO_CELL = 14
    DRAW = 15  # this and the next are whole moves too
    REDEAL = 16

cdef enum:
    NO_SOURCE = -1
    FROM_FOUNDATION = 13
    FROM_CELL = 14
    FROM_WASTE = 15


cdef inline Move move_of(int card, int target) noexcept nogil:
    return <Move>(card << 8 | target)


cdef inline Move with_source(Move move, int source, int count) noexcept nogil:
    """`count` is 0 unless the card has a copy nearer the end of its column."""
    return move | <Move>((source + 1) << 16 | count << 24)


cdef inline int move_card(Move move) noexcept nogil:
    return move >> 8 & 255


cdef inline int move_target(Move move) noexcept nogil:
    return move & 255


cdef inline int move_source(Move move) noexcept nogil:
    return <int>(move >> 16 & 255) - 1


cdef inline int move_count(Move move) noexcept nogil:
    return move >> 24


cdef inline bint is_well_formed(Move move) noexcept nogil:
    if move_target(move) >= DRAW:
        return move == DRAW or move == REDEAL
    if move_count(move) > (MAX_CARDS if 0 <= move_source(move) < MAX_COLUMNS else 0):
        return False
    return move_card(move) < DECK_SIZE and move_source(move) <= FROM_WASTE


cdef inline void deal_position(
    const Rules* rules, const uint8_t* deck, Position* position
) noexcept nogil:
    """The deck goes to the columns, the cells and the stock. No suit leaves yet."""
    cdef int stock_size = dealt_stock_size(rules)
    cdef int in_columns = deck_size(rules) - stock_size - rules.filled
    memset(position, 0, sizeof(Position))
    memcpy(position.height, rules.height, MAX_COLUMNS)
    memcpy(position.face_down, rules.face_down, MAX_COLUMNS)
    memcpy(position.cards, deck, in_columns)
    memcpy(position.cards + in_columns, deck + in_columns + rules.filled, stock_size)
    memcpy(position.cards + in_columns + stock_size, deck + in_columns, rules.filled)
    position.stock_size = stock_size
    position.cell_count = rules.filled


cdef inline bint ends_in_suit(const uint8_t* pile, int hidden, int height) noexcept nogil:
    """Whether a column ends in a face-up run from king to ace in one suit."""
    cdef int rank
    if height - hidden < RANKS or pile[height - 1] % RANKS:
        return False
    for rank in range(1, RANKS):
        if pile[height - 1 - rank] != pile[height - 1] + rank:
            return False
    return True


cdef inline bint is_valid_position(const Rules* rules, const Position* position) noexcept nogil:
    """Whether the engine may load `position`. Everything past this check relies on it."""
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, hidden, height
    if not is_valid_unsettled(rules, position):
        return False
    for column in range(rules.columns):
        hidden, height = position.face_down[column], position.height[column]
        if hidden and hidden == height:
            return False
        if rules.foundation == FOUNDATION_SUIT and ends_in_suit(pile, hidden, height):
            return False
        pile += height
    return True


cdef inline bint is_valid_unsettled(const Rules* rules, const Position* position) noexcept nogil:
    """The same, but a column may still end in a face-down card, or in a suit that must leave."""
    cdef int column, count = position.stock_size + position.waste_size
    if count > dealt_stock_size(rules) or position.cell_count > rules.cells:
        return False
    if position.redeals > (0 if rules.redeals == UNLIMITED else rules.redeals):
        return False
    if position.waste_size and rules.deals_rows:
        return False
    count += position.cell_count
    for column in range(MAX_COLUMNS):
        if position.height[column] and column >= rules.columns:
            return False
        if position.face_down[column]:
            if position.face_down[column] > position.height[column] or not deals_face_down(rules):
                return False
        count += position.height[column]
    if not _holds_deck(rules, position, count):
        return False
    return not keeps_runs(rules) or _shows_runs(rules, position)


cdef inline bint _holds_deck(
    const Rules* rules, const Position* position, int count
) noexcept nogil:
    """Whether the first `count` cards are just those that the foundations lack."""
    cdef uint8_t lacking[DECK_SIZE]
    cdef int index, card, first, height, total = 0
    memset(lacking, 0, DECK_SIZE)
    for index in range(foundation_count(rules), MAX_FOUNDATIONS):
        if position.foundation[index]:
            return False
    for index in range(foundation_count(rules)):
        first, height = foundation_suit(rules, index) * RANKS, position.foundation[index]
        if height > RANKS or (rules.foundation == FOUNDATION_SUIT and height % RANKS):
            return False
        total += RANKS - height
        for card in range(first + height, first + RANKS):
            lacking[card] += 1
    if count != total:
        return False
    for index in range(count):
        card = position.cards[index]
        if card >= DECK_SIZE or lacking[card] == 0:
            return False
        lacking[card] -= 1
    return True


cdef inline bint _shows_runs(const Rules* rules, const Position* position) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, index
    for column in range(rules.columns):
        for index in range(position.face_down[column] + 1, position.height[column]):
            if not lands_on(rules, pile[index], pile[index - 1]):
                return False
        pile += position.height[column]
    return True
