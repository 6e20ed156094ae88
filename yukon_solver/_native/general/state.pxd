# A position of any game: its piles, side by side in one row of bytes.

from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memcmp, memcpy, memmove, memset

from yukon_solver._native.general.setup cimport FLOOR, Setup
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport (
    FOUNDATION_CARD, MAX_CARDS, MAX_COLUMNS, MAX_FOUNDATIONS, UNLIMITED, foundation_count,
)
from yukon_solver._native.model.twins cimport ACES, Card, CardSet, from_deck_card, to_deck_card


# The piles, after the columns.
cdef enum:
    CELLS = MAX_COLUMNS  # lowest card first
    TALON = MAX_COLUMNS + 1  # the waste from its bottom, then the stock from its next card
    FOUNDATIONS = MAX_COLUMNS + 2  # only their heights are kept

cdef struct State:
    uint8_t cards[MAX_CARDS + 8]  # so that a pile can be read and written in whole words
    uint8_t start[FOUNDATIONS + 1]  # of each pile in `cards`
    uint8_t hidden[MAX_COLUMNS]  # the face-down cards of each column
    uint8_t waste  # how many of the talon's cards are in it
    uint8_t redeals  # used, where they are limited
    uint8_t heights[MAX_FOUNDATIONS]  # of two in one suit, the first is never the lower
    uint16_t changed  # a bit for each pile that was touched since `seen.pxd` last named it
    CardSet wanted  # the cards that may go to a foundation next
    CardSet finished  # those of which every copy is on a foundation


cdef inline int size_of(const State* state, int pile) noexcept nogil:
    return state.start[pile + 1] - state.start[pile]


cdef inline const uint8_t* cards_of(const State* state, int pile) noexcept nogil:
    return &state.cards[state.start[pile]]


cdef inline Card card_under(const State* state, int column, int count) noexcept nogil:
    """What the column's last `count` cards lie on: a card, or FLOOR."""
    if count == size_of(state, column):
        return FLOOR
    return state.cards[state.start[column + 1] - count - 1]


cdef inline Card end_of(const State* state, int column) noexcept nogil:
    return card_under(state, column, 0)


cdef inline Card waste_top(const State* state) noexcept nogil:
    """The waste must not be empty."""
    return cards_of(state, TALON)[state.waste - 1]


cdef inline int stock_size(const State* state) noexcept nogil:
    return size_of(state, TALON) - state.waste


cdef inline int cards_left(const State* state) noexcept nogil:
    return state.start[FOUNDATIONS]


cdef inline int draws_left(const Setup* setup, const State* state) noexcept nogil:
    """How many more cards a limited stock can turn; zero for any other."""
    if setup.rules.redeals == UNLIMITED:
        return stock_size(state) if setup.rules.deals_rows else 0
    return stock_size(state) + (setup.rules.redeals - state.redeals) * size_of(state, TALON)


cdef inline int columns_to_be_dealt(const Setup* setup, const State* state) noexcept nogil:
    """How many columns a row will still reach. The order of the others changes no verdict."""
    return min(size_of(state, TALON), setup.rules.columns) if setup.rules.deals_rows else 0


cdef inline bint is_seated(
    const Setup* setup, const uint8_t* column, int hidden, int depth
) noexcept nogil:
    """Whether the card lies where a move could have put it. Any other is loose."""
    if depth == 0:
        return has_bit(setup.riders[FLOOR], column[0])
    return depth > hidden and has_bit(setup.riders[column[depth - 1]], column[depth])


cdef inline int count_loose_cards(const Setup* setup, const State* state) noexcept nogil:
    """In the columns and the talon."""
    cdef int column, depth, loose = size_of(state, TALON)
    for column in range(setup.rules.columns):
        for depth in range(size_of(state, column)):
            loose += not is_seated(setup, cards_of(state, column), state.hidden[column], depth)
    return loose


cdef inline void note_foundations(const Setup* setup, State* state) noexcept nogil:
    """Call it whenever a height has changed."""
    cdef CardSet wanted = 0, unfinished = 0
    cdef int foundation, first
    for foundation in range(foundation_count(&setup.rules)):
        first = 4 * state.heights[foundation]
        wanted |= setup.suit_at[foundation] & ACES << first
        unfinished |= setup.suit_at[foundation] & ~(bit(first) - 1)
    state.wanted = wanted if setup.rules.foundation == FOUNDATION_CARD else 0
    state.finished = setup.deck & ~unfinished


cdef inline void shift_cards(
    State* state, int source, int index, int count, int target, int place
) noexcept nogil:
    """Take `count` cards from `index` in `cards`, and put them before the one at `place`."""
    cdef uint8_t lifted[MAX_CARDS]
    cdef uint8_t* cards = &state.cards[0]
    cdef int pile
    lifted[0] = cards[index]
    if count > 1:
        memcpy(lifted, cards + index, count)
    if source < target:
        place -= count
        memmove(cards + index, cards + index + count, place - index)
    else:
        memmove(cards + place + count, cards + place, index - place)
    cards[place] = lifted[0]
    if count > 1:
        memcpy(cards + place, lifted, count)
    for pile in range(FOUNDATIONS + 1):
        state.start[pile] += count * ((pile > target) - (pile > source))
    state.changed |= 1 << source | 1 << target


cdef inline void load_state(
    const Setup* setup, const Position* position, State* state
) noexcept nogil:
    cdef int pile, index, used = 0, size = position.stock_size + position.waste_size
    memset(state, 0, sizeof(State))
    for pile in range(MAX_COLUMNS):
        used += position.height[pile]
        state.start[pile + 1] = used
        state.hidden[pile] = position.face_down[pile]
    for index in range(used):
        state.cards[index] = from_deck_card(position.cards[index])
    for index in range(position.cell_count):
        _insert(&state.cards[used], index, 1, from_deck_card(position.cards[used + size + index]))
    state.start[TALON] = used + position.cell_count
    state.start[FOUNDATIONS] = state.start[TALON] + size
    for index in range(size):
        state.cards[state.start[TALON] + index] = from_deck_card(
            position.cards[used + (index + position.stock_size) % size]
        )
    state.waste, state.redeals = position.waste_size, position.redeals
    for index in range(foundation_count(&setup.rules)):
        pile = index % setup.rules.suits + setup.rules.suits * (setup.copies - 1)
        _insert(
            &state.heights[pile], index // setup.rules.suits, -setup.rules.suits,
            position.foundation[index],
        )
    state.changed = bit(FOUNDATIONS) - 1
    note_foundations(setup, state)


cdef inline void _insert(uint8_t* values, int count, int stride, int value) noexcept nogil:
    """Among `count` values that rise, and lie `stride` apart."""
    while count and values[(count - 1) * stride] > value:
        values[count * stride] = values[(count - 1) * stride]
        count -= 1
    values[count * stride] = value


cdef inline void gather_position(
    const Setup* setup, const State* state, int kept, Position* position
) noexcept nogil:
    """The state's position, with all but the first `kept` columns sorted by their last cards.

    States that differ only in the order of those give the same bytes.
    """
    cdef uint8_t order[MAX_COLUMNS]
    cdef uint8_t* cards = &position.cards[0]
    cdef int column, place
    memset(position, 0, sizeof(Position))
    for column in range(setup.rules.columns):
        place = column
        while place > kept and _sorts_before(state, column, order[place - 1]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = column
    for place in range(setup.rules.columns):
        position.height[place] = size_of(state, order[place])
        position.face_down[place] = state.hidden[order[place]]
        cards = _gather(cards, cards_of(state, order[place]), position.height[place])
    position.stock_size, position.waste_size = stock_size(state), state.waste
    position.cell_count, position.redeals = size_of(state, CELLS), state.redeals
    cards = _gather(cards, cards_of(state, TALON) + state.waste, position.stock_size)
    cards = _gather(cards, cards_of(state, TALON), position.waste_size)
    _gather(cards, cards_of(state, CELLS), position.cell_count)
    memcpy(position.foundation, state.heights, MAX_FOUNDATIONS)


cdef inline uint8_t* _gather(uint8_t* target, const uint8_t* cards, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        target[index] = to_deck_card(cards[index])
    return target + count


cdef inline bint _sorts_before(const State* state, int one, int other) noexcept nogil:
    cdef int difference = end_of(state, one) - end_of(state, other)
    if difference == 0:
        difference = size_of(state, one) - size_of(state, other)
    if difference == 0:
        difference = memcmp(cards_of(state, one), cards_of(state, other), size_of(state, one))
    return (difference if difference else state.hidden[one] - state.hidden[other]) < 0
