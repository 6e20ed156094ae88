# A position of either game on real piles. The verdict searches leave hops and draws unsaid;
# here they cost moves, so the state knows where every card lies.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.bits cimport bit, count_bits, has_bit
from yukon_solver._native.position cimport TO_FOUNDATION, Position
from yukon_solver._native.rules cimport COLUMNS, DECK_SIZE, RANKS, SUITS, Rules
from yukon_solver._native.search.table cimport Key
from yukon_solver._native.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, from_deck_card, pack_foundations,
)
from yukon_solver._native.yukon.state cimport TABLE, YukonLayout, YukonState, load_yukon


# What no move changes. The talon is the waste from its bottom, then the stock from its next card.
cdef struct Setting:
    bint has_stock
    YukonLayout layout
    CardSet higher_in_suit[DECK_SIZE]
    # These two hold only for the cards that start face down.
    CardSet waiting_for[DECK_SIZE]  # cannot be promoted until this card has turned up
    uint8_t cuts_beneath[DECK_SIZE]  # of this card and those under it, how many must move aside
    CardSet talon_cards
    uint8_t talon[DECK_SIZE]
    uint8_t talon_slot[DECK_SIZE]  # a card's index in `talon`

cdef struct RealState:
    YukonState masks  # `crossed` goes unused, and so does `open` in Whitehorse
    CardSet sides  # the placed cards that ride on the second of their two parents
    uint64_t talon_slots  # those still filled
    uint8_t under[DECK_SIZE]  # a card or a floor, for each card in a column
    uint8_t end[COLUMNS]  # the last card, or the floor of an empty column
    uint8_t waste_size
    uint8_t cards_left  # not on a foundation
    uint8_t changed  # one bit for each column whose `cuts` are out of date
    uint8_t cuts[COLUMNS]


cdef inline void load_real_state(
    const Rules* game, const Position* position, Setting* setting, RealState* state
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, height
    memset(setting, 0, sizeof(Setting))
    memset(state, 0, sizeof(RealState))
    setting.has_stock = game.draw > 0
    _list_higher_cards(setting)
    # Whitehorse's columns are valid Yukon columns.
    load_yukon(position, &setting.layout, &state.masks)
    memcpy(state.under, setting.layout.under, DECK_SIZE)
    for column in range(COLUMNS):
        height = position.height[column]
        state.end[column] = from_deck_card(pile[height - 1]) if height else TABLE + column
        _note_face_down(setting, pile, position.face_down[column])
        _note_sides(state, state.end[column])
        pile += height
    _extend_talon(setting, state, pile + position.stock_size, position.waste_size)
    _extend_talon(setting, state, pile, position.stock_size)
    state.waste_size = position.waste_size
    state.cards_left = DECK_SIZE - count_bits(state.masks.found)
    state.changed = (1 << COLUMNS) - 1


cdef inline void _list_higher_cards(Setting* setting) noexcept nogil:
    cdef CardSet higher
    cdef int suit, rank
    cdef Card card
    for suit in range(SUITS):
        higher = 0
        for rank in range(RANKS - 1, -1, -1):
            card = from_deck_card(suit * RANKS + rank)
            setting.higher_in_suit[card] = higher
            higher |= bit(card)


cdef inline void _note_face_down(Setting* setting, const uint8_t* pile, int count) noexcept nogil:
    cdef CardSet waiting = 0
    cdef int depth, cuts = 0
    cdef Card card
    for depth in range(count):
        card = from_deck_card(pile[depth])
        cuts += has_bit(waiting, card)
        waiting |= setting.higher_in_suit[card]
        setting.waiting_for[card] = waiting
        setting.cuts_beneath[card] = cuts


cdef inline void _note_sides(RealState* state, Card card) noexcept nogil:
    while card < TABLE:
        if has_bit(state.masks.moved, card):
            _note_side(state, card)
        card = state.under[card]


cdef inline void _note_side(RealState* state, Card card) noexcept nogil:
    if card < FIRST_KING:
        state.sides |= <CardSet>(state.under[card] & 1) << card


cdef inline void _extend_talon(
    Setting* setting, RealState* state, const uint8_t* pile, int count
) noexcept nogil:
    cdef int index, slot
    cdef Card card
    for index in range(count):
        card = from_deck_card(pile[index])
        slot = count_bits(state.talon_slots)
        setting.talon[slot] = card
        setting.talon_slot[card] = slot
        setting.talon_cards |= bit(card)
        state.talon_slots |= bit(slot)


cdef inline Key real_key(const RealState* state) noexcept nogil:
    """Equal for two states only if they differ in nothing but which king heads which column."""
    cdef Key key
    key.low = state.masks.moved | (<uint64_t>state.waste_size << DECK_SIZE)
    key.high = state.sides | (pack_foundations(state.masks.found) << FIRST_KING)
    return key


cdef inline CardSet in_talon(const Setting* setting, const RealState* state) noexcept nogil:
    return setting.talon_cards & ~state.masks.moved


cdef inline CardSet face_down_cards(const Setting* setting, const RealState* state) noexcept nogil:
    return ALL_CARDS & ~(setting.layout.face_up | setting.talon_cards | state.masks.open)


cdef inline CardSet end_cards(const RealState* state) noexcept nogil:
    cdef CardSet ends = 0
    cdef int column
    for column in range(COLUMNS):
        ends |= bit(state.end[column])
    return ends & ALL_CARDS


cdef inline int cards_before(
    const Setting* setting, const RealState* state, Card card
) noexcept nogil:
    """How many cards of the talon come before this one."""
    return count_bits(state.talon_slots & (bit(setting.talon_slot[card]) - 1))


cdef inline int column_of(const RealState* state, Card card) noexcept nogil:
    while card < TABLE:
        card = state.under[card]
    return card - TABLE


cdef inline void shift_card(
    const Setting* setting, RealState* state, Card card, int target
) noexcept nogil:
    """Make one legal move, after drawing as far as the card if it is in the talon."""
    cdef Card end = card
    cdef int source
    if has_bit(in_talon(setting, state), card):
        state.waste_size = cards_before(setting, state, card)
        state.talon_slots ^= bit(setting.talon_slot[card])
    elif has_bit(state.masks.found, card):
        state.masks.found ^= bit(card)
        state.cards_left += 1
    else:
        source = column_of(state, card)
        end = state.end[source]
        state.end[source] = state.under[card]
        state.changed |= 1 << source
        state.masks.open |= bit(setting.layout.under[card])
    state.masks.moved |= bit(card)
    state.sides &= ~bit(card)
    if target == TO_FOUNDATION:
        state.masks.found |= bit(card)
        state.cards_left -= 1
    else:
        state.under[card] = state.end[target]
        state.end[target] = end
        state.changed |= 1 << target
        _note_side(state, card)
