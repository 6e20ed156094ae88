# States to and from whole keys, and back to positions.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.general.state cimport (
    FLOOR, IN_CELL, ON_FLOOR, ON_FOUNDATION, ON_LOWER, UNMOVED, Setup, State, code_of, column_ends,
    face_down_cards, in_talon,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DECK_SIZE, RANKS, UNLIMITED
from yukon_solver._native.model.stock cimport waste_key
from yukon_solver._native.model.twins cimport Card, CardSet, to_deck_card
from yukon_solver._native.search.wide_table cimport WideKey


# In a key's last word, above the last four cards' codes.
cdef enum:
    _WASTE_SHIFT = 16
    _REDEALS_SHIFT = 24


cdef inline WideKey exact_key(const State* state) noexcept nogil:
    """Equal for two states only if they differ in nothing but the order of columns or cells."""
    return _key_with_waste(state, state.stock.waste)


cdef inline WideKey verdict_key(const Setup* setup, const State* state) noexcept nogil:
    """Equal also for states that turns of the stock lead between, both ways."""
    if setup.rules.draw and setup.rules.redeals == UNLIMITED:
        return _key_with_waste(state, waste_key(&state.stock, setup.rules.draw))
    return exact_key(state)


cdef inline WideKey _key_with_waste(const State* state, int waste) noexcept nogil:
    cdef WideKey key = state.codes
    key.words[3] |= <uint64_t>(waste << _WASTE_SHIFT | state.redeals << _REDEALS_SHIFT)
    return key


cdef inline void unpack_key(const Setup* setup, const WideKey* key, State* state) noexcept nogil:
    """A state that has this key."""
    cdef uint8_t over[64]
    cdef CardSet covered = 0, heads = 0, talon, held = 0
    cdef Card card, under
    cdef int code, column
    memset(state, 0, sizeof(State))
    for card in range(DECK_SIZE):
        code = code_of(key, card)
        state.moved |= <CardSet>(code != UNMOVED) << card
        if code == ON_FOUNDATION:
            state.found |= bit(card)
        elif code == IN_CELL:
            state.cells |= bit(card)
        elif code == ON_FLOOR:
            heads |= bit(card)
        else:
            if code == UNMOVED:
                under = setup.first_under[card]
                held |= bit(under)
            else:
                under = (card & ~3) + (-4 if code & ON_LOWER else 4) + (code & 3)
            state.under[card] = under
            over[under] = card
            covered |= bit(under)
    for column in range(setup.rules.columns):
        card = FLOOR + column
        if heads and not has_bit(covered, card):
            card = pop_bit(&heads)
            state.under[card] = FLOOR + column
        while has_bit(covered, card):
            card = over[card]
        state.end[column] = card
    state.open = ~held
    state.codes = key[0]
    state.codes.words[3] &= bit(_WASTE_SHIFT) - 1
    state.stock.waste = <uint8_t>(key.words[3] >> _WASTE_SHIFT)
    state.redeals = <uint8_t>(key.words[3] >> _REDEALS_SHIFT)
    talon = in_talon(setup, state)
    while talon:
        state.stock.slots |= bit(setup.talon_slot[pop_bit(&talon)])
        state.stock.size += 1


cdef inline void gather_position(
    const Setup* setup, const State* state, Position* position
) noexcept nogil:
    """The state's position, with its columns in the order of their last cards.

    States that differ only in the order of columns or cells give the same bytes.
    """
    cdef uint8_t* cards = &position.cards[0]
    cdef CardSet ends = column_ends(setup, state), rest = state.found
    cdef uint64_t slots = state.stock.slots
    cdef int index, column = 0
    memset(position, 0, sizeof(Position))
    while rest:
        position.foundation[to_deck_card(pop_bit(&rest)) // RANKS] += 1
    while ends:
        _gather_column(setup, state, pop_bit(&ends), position, column, cards)
        cards += position.height[column]
        column += 1
    position.waste_size = state.stock.waste
    position.stock_size = state.stock.size - state.stock.waste
    for index in range(state.stock.size):
        cards[(index + position.stock_size) % state.stock.size] = to_deck_card(
            setup.talon[pop_bit(&slots)]
        )
    rest = state.cells
    while rest:
        cards[state.stock.size + position.cell_count] = to_deck_card(pop_bit(&rest))
        position.cell_count += 1
    position.redeals = state.redeals


cdef inline void _gather_column(
    const Setup* setup, const State* state, Card end, Position* position, int column, uint8_t* cards
) noexcept nogil:
    cdef Card card = end
    cdef int depth
    while card < FLOOR:
        position.height[column] += 1
        position.face_down[column] += has_bit(face_down_cards(setup, state), card)
        card = state.under[card]
    for depth in range(position.height[column] - 1, -1, -1):
        cards[depth] = to_deck_card(end)
        end = state.under[end]
