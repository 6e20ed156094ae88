# A position of any game that `is_narrow_game`, on real piles. Cards are numbered as in `twins.pxd`.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.position cimport TO_CELL, TO_FOUNDATION, Position
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_SUIT, DECK_SIZE, DIRECTION_EITHER, EMPTY_ANY, EMPTY_KING,
    LIFT_RUN, UNLIMITED, Rules, keeps_runs,
)
from yukon_solver._native.model.stock cimport (
    Stock, full_stock, index_of, reachable_this_pass, take_from_stock,
)
from yukon_solver._native.model.twins cimport (
    ACES, ALL_CARDS, KINGS, Card, CardSet, foundation_cards, from_deck_card, pair_of, suit_of,
)
from yukon_solver._native.search.wide_table cimport WideKey
from yukon_solver._native.templates cimport NARROW_COLUMNS


cdef enum:
    FLOOR = 52  # `FLOOR + column` stands for the table under that column, in sets of cards too
    NOWHERE = 63  # what a card outside the columns started on

# Where a card lies, in four bits. No code names a column or a cell, so their order is not in a key.
cdef enum:
    UNMOVED = 0  # where it lay at the root, and no move could have put it
    ON_FOUNDATION = 1
    IN_CELL = 2
    ON_FLOOR = 3
    ON_PARENT = 8  # plus the parent's place among its rank, plus ON_LOWER if that rank is lower
    ON_LOWER = 4

# What no move changes.
cdef struct Setup:
    Rules rules
    bint prunes  # whether safe promotions are forced, and never taken back
    bint has_only_runs  # so that any face-up card may be lifted
    CardSet riders[FLOOR + NARROW_COLUMNS]  # the cards that fit on each card or floor
    CardSet awaited[DECK_SIZE]  # once these are up, nothing will need to land on the card
    uint8_t first_under[DECK_SIZE]  # at the root: a card, a floor or NOWHERE
    CardSet face_down  # at the root
    # The talon is the waste from its bottom, then the stock from its next card.
    CardSet talon_cards
    uint8_t talon[DECK_SIZE]
    uint8_t talon_slot[DECK_SIZE]  # a card's index in `talon`

cdef struct State:
    WideKey codes  # each card's, from the lowest bits up
    CardSet moved  # the cards whose code is not UNMOVED
    CardSet found  # on a foundation
    CardSet open  # cards and floors with no unmoved card on them
    CardSet cells
    Stock stock
    uint8_t under[DECK_SIZE]  # a card or a floor, for each card in a column
    uint8_t end[NARROW_COLUMNS]  # the last card, or the floor of an empty column
    int redeals  # used, where they are limited


cdef inline void load_state(
    const Rules* rules, const Position* position, Setup* setup, State* state
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef CardSet found = foundation_cards(position.foundation)
    cdef int column, height, index, size = position.stock_size + position.waste_size
    cdef Card card
    _load_rules(rules, setup)
    memset(state, 0, sizeof(State))
    state.open = state.found = found
    while found:
        _set_code(state, pop_bit(&found), ON_FOUNDATION)
    for column in range(rules.columns):
        height = position.height[column]
        _load_column(setup, state, column, pile, height, position.face_down[column])
        pile += height
    for index in range(size):
        card = from_deck_card(pile[(index + position.stock_size) % size])
        setup.talon[index] = card
        setup.talon_slot[card] = index
        setup.talon_cards |= bit(card)
    for index in range(position.cell_count):
        state.cells |= bit(from_deck_card(pile[size + index]))
        _set_code(state, from_deck_card(pile[size + index]), IN_CELL)
    state.stock = full_stock(size, position.waste_size)
    state.redeals = position.redeals


cdef inline void _load_rules(const Rules* rules, Setup* setup) noexcept nogil:
    cdef CardSet riders
    cdef Card card
    memset(setup, 0, sizeof(Setup))
    memset(setup.first_under, NOWHERE, DECK_SIZE)
    setup.rules = rules[0]
    setup.prunes = True
    setup.has_only_runs = rules.lift == LIFT_RUN and keeps_runs(rules)
    for card in range(FLOOR, FLOOR + NARROW_COLUMNS):
        if rules.empty == EMPTY_ANY or rules.empty == EMPTY_KING:
            setup.riders[card] = ALL_CARDS if rules.empty == EMPTY_ANY else KINGS
    for card in range(DECK_SIZE):
        riders = setup.riders[card] = setup.awaited[card] = _riders_under(rules, card)
        if rules.take_back and rules.direction == DIRECTION_EITHER:
            setup.awaited[card] = ~0ULL  # any card might be wanted back, to carry a higher one
        elif rules.take_back:
            while riders:  # the riders could come back, for riders of their own
                setup.awaited[card] |= setup.riders[pop_bit(&riders)]


cdef inline CardSet _riders_under(const Rules* rules, Card card) noexcept nogil:
    cdef CardSet rank = ACES << (card & ~3)
    cdef CardSet riders = rank >> 4
    if rules.direction == DIRECTION_EITHER:
        riders |= (rank << 4) & ALL_CARDS
    if rules.build == BUILD_ALTERNATE:
        return riders & ((pair_of(card) >> 4) | (pair_of(card) << 4))
    if rules.build == BUILD_ANY:
        return riders
    return riders & (suit_of(card) if rules.build == BUILD_SUIT else ~suit_of(card))


cdef inline void _load_column(
    Setup* setup, State* state, int column, const uint8_t* pile, int height, int hidden
) noexcept nogil:
    cdef Card card, under = FLOOR + column
    cdef int depth
    for depth in range(height):
        card = from_deck_card(pile[depth])
        state.under[card] = setup.first_under[card] = under
        if depth < hidden:
            setup.face_down |= bit(card)
        elif has_bit(setup.riders[under], card) and not has_bit(setup.face_down, under):
            _set_code(state, card, _code_on(card, under))
            state.open |= bit(under)
        under = card
    state.open |= bit(under)
    state.end[column] = under


cdef inline int code_of(const WideKey* codes, Card card) noexcept nogil:
    return (codes.words[card >> 4] >> (4 * (card & 15))) & 15


cdef inline int _code_on(Card card, Card under) noexcept nogil:
    return ON_FLOOR if under >= FLOOR else ON_PARENT + ON_LOWER * (under < card) + (under & 3)


cdef inline void _set_code(State* state, Card card, int code) noexcept nogil:
    cdef uint64_t change = code ^ code_of(&state.codes, card)
    state.codes.words[card >> 4] ^= change << (4 * (card & 15))
    state.moved |= bit(card)


cdef inline CardSet in_talon(const Setup* setup, const State* state) noexcept nogil:
    return setup.talon_cards & ~state.moved


cdef inline CardSet in_columns(const Setup* setup, const State* state) noexcept nogil:
    return ALL_CARDS & ~(state.found | state.cells | in_talon(setup, state))


cdef inline CardSet face_down_cards(const Setup* setup, const State* state) noexcept nogil:
    return setup.face_down & ~state.open


cdef inline int cards_left(const State* state) noexcept nogil:
    return DECK_SIZE - count_bits(state.found)


cdef inline CardSet column_ends(const Setup* setup, const State* state) noexcept nogil:
    """The last card of each column, or its floor."""
    cdef CardSet ends = 0
    cdef int column
    for column in range(setup.rules.columns):
        ends |= bit(state.end[column])
    return ends


cdef inline int column_of(const State* state, Card card) noexcept nogil:
    while card < FLOOR:
        card = state.under[card]
    return card - FLOOR


cdef inline int talon_index(const Setup* setup, const State* state, Card card) noexcept nogil:
    return index_of(&state.stock, setup.talon_slot[card])


cdef inline bint may_redeal(const Setup* setup, const State* state) noexcept nogil:
    return state.redeals < setup.rules.redeals


cdef inline void count_redeal(const Setup* setup, State* state) noexcept nogil:
    state.redeals += setup.rules.redeals != UNLIMITED


cdef inline void shift_card(const Setup* setup, State* state, Card card, int target) noexcept nogil:
    """Make one legal move, after turning the stock as far as the card if it is in the talon."""
    cdef Card end = card
    cdef uint64_t this_pass
    cdef int source
    if has_bit(in_talon(setup, state), card):
        if setup.rules.redeals != UNLIMITED:
            this_pass = reachable_this_pass(&state.stock, setup.rules.draw)
            state.redeals += not has_bit(this_pass, talon_index(setup, state, card))
        take_from_stock(&state.stock, setup.talon_slot[card])
    elif has_bit(state.found | state.cells, card):
        state.found &= ~bit(card)
        state.cells &= ~bit(card)
    else:
        source = column_of(state, card)
        end = state.end[source]
        state.end[source] = state.under[card]
        state.open |= bit(setup.first_under[card])
    if target == TO_FOUNDATION:
        state.found |= bit(card)
        _set_code(state, card, ON_FOUNDATION)
    elif target == TO_CELL:
        state.cells |= bit(card)
        _set_code(state, card, IN_CELL)
    else:
        state.under[card] = state.end[target]
        state.end[target] = end
        _set_code(state, card, _code_on(card, state.under[card]))
