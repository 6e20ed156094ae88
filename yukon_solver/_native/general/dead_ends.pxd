# A position is lost if it stays lost when no move uses up a place, and no card comes to lie in
# another's way. docs/internals/general-engine.md has the argument.

from libc.stdint cimport uint8_t

from yukon_solver._native.general.setup cimport FLOOR, Setup
from yukon_solver._native.general.state cimport (
    CELLS, TALON, State, cards_left, cards_of, is_seated, size_of,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, EMPTY_ANY, FOUNDATION_SUIT, LIFT_CARD, LIFT_PILE, MAX_CARDS, MAX_FOUNDATIONS,
    foundation_count,
)
from yukon_solver._native.model.twins cimport KINGS, Card, CardSet, suit_successors


# One copy of each card.
cdef struct Copies:
    CardSet present
    CardSet staying  # has not yet left its place
    CardSet loose  # and will have to
    CardSet free  # can be picked up
    CardSet bare
    CardSet aside  # outside the columns, until it lands in one
    uint8_t index_of[DECK_SIZE]  # in the state's cards

# All that might ever come about. It only grows.
cdef struct Reach:
    const Setup* setup
    const State* state
    Copies copies[MAX_FOUNDATIONS]
    uint8_t copy_at[MAX_CARDS]
    uint8_t pile_at[MAX_CARDS]
    CardSet places  # cards that can be bare in a column, and FLOOR
    CardSet places_twice
    CardSet landers  # the cards that fit one of those
    CardSet wanted  # by a foundation
    CardSet linked  # cards that might come to lie on the next of their suit
    CardSet returning  # cards that could be taken back, once they have a place
    bint frees_cell
    # For `floors.pxd`, which decides itself what goes to a floor. FLOOR is then never a place.
    bint counts_floors
    int spare_floors
    CardSet parked  # on a floor, until they have some other place


cdef inline bint is_dead_end(const Setup* setup, const State* state) noexcept nogil:
    cdef Reach reach
    cdef int column
    for column in range(setup.rules.columns if setup.rules.empty == EMPTY_ANY else 0):
        if size_of(state, column) == 0:
            return False
    open_reach(setup, state, False, &reach)
    return ends_stuck(&reach)


cdef inline bint ends_stuck(Reach* reach) noexcept nogil:
    """Extend the reach as far as it goes. False as soon as it shows that nothing need be stuck."""
    cdef const Setup* setup = reach.setup
    cdef bint has_grown = True
    cdef CardSet stuck = 1
    cdef int copy
    while has_grown and stuck:
        has_grown = _take_back(reach)
        stuck = 0
        for copy in range(setup.copies):
            has_grown |= _move_copies(reach, &reach.copies[copy])
            stuck |= reach.copies[copy].loose & reach.copies[copy].staying
        stuck |= reach.parked
        if reach.frees_cell or (setup.rules.empty == EMPTY_ANY and has_bit(reach.places, FLOOR)):
            return False
    return stuck != 0


cdef inline void open_reach(
    const Setup* setup, const State* state, bint counts_floors, Reach* reach
) noexcept nogil:
    cdef Copies* copies
    cdef int pile, index
    reach.setup, reach.state, reach.wanted = setup, state, state.wanted
    reach.places = reach.places_twice = reach.landers = reach.linked = reach.returning = 0
    reach.frees_cell = size_of(state, CELLS) < setup.rules.cells
    reach.counts_floors, reach.spare_floors, reach.parked = counts_floors, 0, 0
    for index in range(setup.copies):
        copies = &reach.copies[index]
        copies.present = copies.staying = copies.loose = copies.free = copies.bare = 0
        copies.aside = 0
    for index in range(foundation_count(&setup.rules) if setup.rules.take_back else 0):
        reach.returning |= setup.suit_at[index] & (bit(4 * state.heights[index]) - 1)
    for pile in range(setup.rules.columns):
        _add_column(reach, pile)
    for index in range(state.start[CELLS], cards_left(state)):
        _add_card_aside(reach, index)


cdef inline Copies* _add_card(Reach* reach, int pile, int index) noexcept nogil:
    cdef Card card = reach.state.cards[index]
    cdef int copy = 0
    while has_bit(reach.copies[copy].present, card):
        copy += 1
    cdef Copies* copies = &reach.copies[copy]
    reach.copy_at[index], reach.pile_at[index] = copy, pile
    copies.present |= bit(card)
    copies.staying |= bit(card)
    copies.index_of[card] = index
    return copies


cdef inline void _add_column(Reach* reach, int column) noexcept nogil:
    cdef const State* state = reach.state
    cdef const uint8_t* cards = cards_of(state, column)
    cdef int depth, hidden = state.hidden[column]
    cdef bint leaves_in_suits = reach.setup.rules.foundation == FOUNDATION_SUIT
    cdef Copies* copies
    for depth in range(size_of(state, column)):
        copies = _add_card(reach, column, state.start[column] + depth)
        if leaves_in_suits and depth > hidden and cards[depth - 1] == (cards[depth] + 4) ^ 2:
            reach.linked |= bit(cards[depth])
        elif not is_seated(reach.setup, cards, hidden, depth):
            copies.loose |= bit(cards[depth])
        if depth >= hidden and reach.setup.rules.lift == LIFT_PILE:
            copies.free |= bit(cards[depth])
    _uncover(reach, column, state.start[column + 1])


cdef inline void _add_card_aside(Reach* reach, int index) noexcept nogil:
    cdef const State* state = reach.state
    cdef Card card = state.cards[index]
    cdef Copies* copies
    if index >= state.start[TALON] and reach.setup.rules.deals_rows:
        # Wherever it falls, it might be bare there, and it need never move.
        copies = _add_card(reach, TALON, index)
        copies.staying &= ~bit(card)
        reach.linked |= bit(card)
        _add_place(reach, card)
    else:
        copies = _add_card(reach, TALON if index >= state.start[TALON] else CELLS, index)
        copies.loose |= bit(card)
        copies.aside |= bit(card)
    if not _is_in_last_waste(reach, index + 1) or index < state.start[TALON]:
        copies.free |= bit(card)
        copies.bare |= bit(card)


cdef inline bint _is_in_last_waste(const Reach* reach, int index) noexcept nogil:
    """Whether the card is in a waste that will not be turned over."""
    cdef const State* state = reach.state
    if state.redeals < reach.setup.rules.redeals:
        return False
    return state.start[TALON] <= index < state.start[TALON] + state.waste


cdef inline void _add_place(Reach* reach, Card place) noexcept nogil:
    reach.places_twice |= reach.places & bit(place)
    reach.places |= bit(place)
    reach.landers |= reach.setup.riders[place]


cdef inline void _uncover(Reach* reach, int pile, int index) noexcept nogil:
    """The cards from `index` on have left the pile."""
    cdef const State* state = reach.state
    cdef const Setup* setup = reach.setup
    if index == state.start[pile]:
        if pile < CELLS and reach.counts_floors:
            reach.spare_floors += 1
        elif pile < CELLS:
            _add_place(reach, FLOOR)
        return
    index -= 1
    cdef Copies* copies = &reach.copies[reach.copy_at[index]]
    copies.bare |= bit(state.cards[index])
    copies.free |= bit(state.cards[index])
    if pile == TALON:
        return
    _add_place(reach, state.cards[index])
    if setup.rules.lift == LIFT_PILE or setup.rules.lift == LIFT_CARD:
        return
    while index > state.start[pile] + state.hidden[pile]:
        if not has_bit(setup.carried[state.cards[index - 1]], state.cards[index]):
            break
        index -= 1
        reach.copies[reach.copy_at[index]].free |= bit(state.cards[index])


cdef inline bint _take_back(Reach* reach) noexcept nogil:
    cdef CardSet cards = reach.returning & reach.landers
    cdef bint has_grown = cards != 0
    reach.returning &= ~cards
    reach.wanted |= cards  # another copy could take its place
    while cards:
        _add_place(reach, pop_bit(&cards))
    return has_grown


cdef inline bint _move_copies(Reach* reach, Copies* copies) noexcept nogil:
    """Whether anything new has become possible."""
    cdef CardSet wanted = reach.wanted, rising = copies.bare & wanted
    cdef CardSet cards = copies.aside & copies.free & reach.landers
    cdef bint has_grown = cards != 0
    cdef Card card
    copies.aside &= ~cards
    while cards:
        _add_place(reach, pop_bit(&cards))
    reach.wanted |= suit_successors(rising)
    if reach.setup.rules.foundation == FOUNDATION_SUIT:
        rising = _kings_that_leave(reach)
    cards = (copies.staying | reach.parked) & (rising | (copies.free & reach.landers))
    while cards:
        card = pop_bit(&cards)
        if has_bit(rising, card) or _has_landing(reach, copies.index_of[card]):
            has_grown = True
            reach.linked |= bit(card)
            if has_bit(reach.parked, card):
                reach.parked ^= bit(card)
                reach.spare_floors += 1
            else:
                _leave(reach, copies, card)
    return has_grown or reach.wanted != wanted


cdef inline void _leave(Reach* reach, Copies* copies, Card card) noexcept nogil:
    cdef int index = copies.index_of[card]
    copies.staying &= ~bit(card)
    if reach.pile_at[index] == CELLS:
        reach.frees_cell = True
    elif reach.pile_at[index] < CELLS or _is_in_last_waste(reach, index):
        _uncover(reach, reach.pile_at[index], index)


cdef inline void park(Reach* reach, Card card) noexcept nogil:
    """Move a card that has no copy to a spare floor."""
    cdef Copies* copies = &reach.copies[0]
    reach.spare_floors -= 1
    reach.parked |= bit(card)
    if has_bit(copies.aside, card):
        copies.aside ^= bit(card)
        _add_place(reach, card)
    if has_bit(copies.staying, card):
        _leave(reach, copies, card)


cdef inline CardSet _kings_that_leave(const Reach* reach) noexcept nogil:
    cdef const CardSet* suits = &reach.setup.suit_at[0]
    cdef CardSet kings = 0
    cdef int suit
    for suit in range(reach.setup.rules.suits):
        if suits[suit] & ~(reach.linked | KINGS) == 0:
            kings |= suits[suit] & KINGS
    return kings


cdef inline bint _has_landing(const Reach* reach, int index) noexcept nogil:
    """Whether a card that fits some place has one outside the pile that it must carry."""
    cdef const State* state = reach.state
    cdef Card card = state.cards[index]
    cdef int pile = reach.pile_at[index], last = index
    if pile >= CELLS or reach.setup.rules.lift != LIFT_PILE:
        return True
    if has_bit(reach.places, FLOOR) and has_bit(reach.setup.riders[FLOOR], card):
        return True
    while last + 1 < state.start[pile + 1] and has_bit(
        reach.copies[reach.copy_at[last + 1]].staying, state.cards[last + 1]
    ):
        last += 1
    cdef CardSet places = reach.places & ~bit(state.cards[last]) | reach.places_twice
    return reach.setup.parents[card] & places != 0
