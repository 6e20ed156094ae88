# The move generator for any rules.
#
# A move here is a `Step`. Bits 0-3 hold its target and 4-7 its source, both piles of `state.pxd`.
# The rest hold the number of cards that leave a column, or else the card that moves.

from libc.stdint cimport uint8_t

from yukon_solver._native.general.setup cimport FLOOR, Setup
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, card_under, cards_left, cards_of, end_of, note_foundations,
    shift_cards, size_of, stock_size, waste_top,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_FOUNDATION, FROM_WASTE, REDEAL, TO_CELL, TO_FOUNDATION, Move, move_card,
    move_count, move_of, move_source, move_target, with_source,
)
from yukon_solver._native.model.rules cimport (
    EMPTY_ANY, FOUNDATION_SUIT, LIFT_CARD, MAX_CARDS, MAX_COLUMNS, RANKS, UNLIMITED,
    foundation_count,
)
from yukon_solver._native.model.twins cimport (
    ACES, ALL_CARDS, Card, CardSet, from_deck_card, to_deck_card,
)
from yukon_solver._native.search.steps cimport Step


cdef enum:
    TURN = TALON << 4 | TALON  # a draw, a row or a redeal: whichever is due
    MAX_MOVES = MAX_CARDS * (MAX_COLUMNS + 2) + 1  # every card to every target, and a turn

# Where cards can go from a state.
cdef struct Targets:
    int count
    uint8_t columns[MAX_COLUMNS]
    CardSet fitting[MAX_COLUMNS]  # the cards that fit each of those
    CardSet landers  # all of them
    CardSet takers  # the single cards that have any move
    int kept  # the first columns, whose order matters
    int empty_columns
    int free_cells


cdef inline Step step_from(int source, int what, int target) noexcept nogil:
    return <Step>(what << 8 | source << 4 | target)


cdef inline int source_of(Step step) noexcept nogil:
    return step >> 4 & 15


cdef inline int target_of(Step step) noexcept nogil:
    return step & 15


cdef inline int count_of(Step step) noexcept nogil:
    return step >> 8 if source_of(step) < CELLS else 1


cdef inline Card card_of(const State* state, Step step) noexcept nogil:
    """The card that is picked up."""
    if source_of(step) < CELLS:
        return state.cards[state.start[source_of(step) + 1] - (step >> 8)]
    return step >> 8


cdef inline void find_targets(
    const Setup* setup, const State* state, int kept, Targets* targets
) noexcept nogil:
    """Past the first `kept` columns, empty ones are alike, so only the first is a target."""
    cdef bint has_spare = False
    cdef int column
    cdef Card end
    targets.count = targets.empty_columns = targets.landers = 0
    targets.kept = kept
    for column in range(setup.rules.columns):
        end = end_of(state, column)
        if end == FLOOR:
            targets.empty_columns += 1
            if has_spare:
                continue
            has_spare = column >= kept
        targets.columns[targets.count] = column
        targets.fitting[targets.count] = setup.riders[end]
        targets.landers |= setup.riders[end]
        targets.count += 1
    targets.free_cells = setup.rules.cells - size_of(state, CELLS)
    targets.takers = ALL_CARDS if targets.free_cells else targets.landers | state.wanted


cdef inline int list_table_moves(
    const Setup* setup, const State* state, const Targets* targets, CardSet taken_back, Step* moves
) noexcept nogil:
    """Write the moves from columns and cells, and those of `taken_back`; return their count."""
    cdef CardSet cards = cards_in(state, CELLS) & targets.takers
    cdef int column, count = 0
    for column in range(setup.rules.columns):
        count += _list_column_moves(setup, state, targets, column, moves + count)
    while cards:
        count += list_card_moves(state, targets, CELLS, pop_bit(&cards), moves + count)
    while taken_back:
        count += list_card_moves(state, targets, FOUNDATIONS, pop_bit(&taken_back), moves + count)
    return count


cdef inline int list_card_moves(
    const State* state, const Targets* targets, int source, Card card, Step* moves
) noexcept nogil:
    """The moves of a card from a cell, the top of the waste or a foundation."""
    cdef int index, count = 0
    if source != FOUNDATIONS and has_bit(state.wanted, card):
        moves[0] = step_from(source, card, FOUNDATIONS)
        count = 1
    for index in range(targets.count if has_bit(targets.landers, card) else 0):
        if has_bit(targets.fitting[index], card):
            moves[count] = step_from(source, card, targets.columns[index])
            count += 1
    if source != CELLS and targets.free_cells:
        moves[count] = step_from(source, card, CELLS)
        count += 1
    return count


cdef inline int _list_column_moves(
    const Setup* setup, const State* state, const Targets* targets, int column, Step* moves
) noexcept nogil:
    cdef const uint8_t* end = cards_of(state, column + 1)
    cdef int size = size_of(state, column), index, lifted, target, count = 0
    cdef int most = _most_lifted(setup, targets, 0)
    cdef Card card
    if size and has_bit(state.wanted, end_of(state, column)):
        moves[0] = step_from(column, 1, FOUNDATIONS)
        count = 1
    for lifted in range(1, min(size - state.hidden[column], most) + 1):
        card = end[-lifted]
        if lifted > 1 and not has_bit(setup.carried[card], end[1 - lifted]):
            break
        for index in range(targets.count if has_bit(targets.landers, card) else 0):
            target = targets.columns[index]
            if not has_bit(targets.fitting[index], card) or target == column:
                continue
            if size_of(state, target) == 0 and (
                lifted > _most_lifted(setup, targets, 1)
                or (lifted == size and min(column, target) >= targets.kept)  # only a new order
            ):
                continue
            moves[count] = step_from(column, lifted, target)
            count += 1
    if size and targets.free_cells:
        moves[count] = step_from(column, 1, CELLS)
        count += 1
    return count


cdef inline int _most_lifted(
    const Setup* setup, const Targets* targets, int columns_filled
) noexcept nogil:
    if setup.rules.lift != LIFT_CARD:
        return MAX_CARDS
    if setup.rules.empty != EMPTY_ANY:
        return targets.free_cells + 1
    return (targets.free_cells + 1) << (targets.empty_columns - columns_filled)


cdef inline int list_moves(
    const Setup* setup, const State* state, int kept, CardSet taken_back, Step* moves
) noexcept nogil:
    """Every move of a card, with that of the waste's top."""
    cdef Targets targets
    find_targets(setup, state, kept, &targets)
    cdef int count = list_table_moves(setup, state, &targets, taken_back, moves)
    if state.waste:
        count += list_card_moves(state, &targets, TALON, waste_top(state), moves + count)
    return count


cdef inline CardSet cards_in(const State* state, int pile) noexcept nogil:
    cdef CardSet cards = 0
    cdef int index
    for index in range(state.start[pile], state.start[pile + 1]):
        cards |= bit(state.cards[index])
    return cards


cdef inline CardSet cards_to_take_back(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet cards = 0
    cdef int foundation
    for foundation in range(foundation_count(&setup.rules) if setup.rules.take_back else 0):
        cards |= setup.suit_at[foundation] & (ACES << 4 * state.heights[foundation]) >> 4
    return cards


cdef inline bint has_gap(const Setup* setup, const State* state) noexcept nogil:
    cdef int column
    for column in range(setup.rules.columns):
        if size_of(state, column) == 0:
            return True
    return False


cdef inline bint may_turn(const Setup* setup, const State* state) noexcept nogil:
    if stock_size(state):
        return not (setup.rules.forbids_gaps and has_gap(setup, state))
    return state.waste != 0 and state.redeals < setup.rules.redeals


cdef inline void turn_waste(const Setup* setup, State* state) noexcept nogil:
    if stock_size(state):
        state.waste += min(setup.rules.draw, stock_size(state))
    else:
        state.waste = 0
        state.redeals += setup.rules.redeals != UNLIMITED
    state.changed |= 1 << TALON


cdef inline void make_move(const Setup* setup, State* state, Step move) noexcept nogil:
    cdef int column
    if move != TURN:
        _move_cards(setup, state, move)
    elif setup.rules.deals_rows:
        for column in range(min(setup.rules.columns, stock_size(state))):
            shift_cards(state, TALON, state.start[TALON], 1, column, state.start[column + 1])
            _settle(setup, state, column)
    else:
        turn_waste(setup, state)


cdef inline void _move_cards(const Setup* setup, State* state, Step move) noexcept nogil:
    cdef int source = source_of(move), target = target_of(move), count = count_of(move)
    cdef Card card = card_of(state, move)
    cdef int index, place
    if source == FOUNDATIONS:
        index = cards_left(state)
        state.cards[index] = card
        _change_height(setup, state, card, (card >> 2) + 1, card >> 2)
    elif source == TALON:
        state.waste -= 1
        index = state.start[TALON] + state.waste
    else:
        index = _place_in_cells(state, card) if source == CELLS else state.start[source + 1] - count
    if target == FOUNDATIONS:
        place = cards_left(state)
        _change_height(setup, state, card, card >> 2, (card >> 2) + 1)
    else:
        place = _place_in_cells(state, card) if target == CELLS else state.start[target + 1]
    shift_cards(state, source, index, count, target, place)
    if source < CELLS:
        _settle(setup, state, source)
    if target < CELLS:
        _settle(setup, state, target)


cdef inline int _place_in_cells(const State* state, Card card) noexcept nogil:
    cdef int index = state.start[CELLS]
    while index < state.start[TALON] and state.cards[index] < card:
        index += 1
    return index


cdef inline void _change_height(
    const Setup* setup, State* state, Card card, int height, int new_height
) noexcept nogil:
    """Of the suit's foundations at that height, the first rises or the last falls."""
    cdef int foundation, chosen = 0
    for foundation in range(foundation_count(&setup.rules)):
        if state.heights[foundation] == height and has_bit(setup.suit_at[foundation], card):
            chosen = foundation
            if new_height > height:
                break
    state.heights[chosen] = new_height
    note_foundations(setup, state)


cdef inline void _settle(const Setup* setup, State* state, int column) noexcept nogil:
    """Whole suits leave, and a face-down end card turns up."""
    while setup.rules.foundation == FOUNDATION_SUIT and _ends_in_suit(state, column):
        _change_height(setup, state, end_of(state, column), 0, RANKS)
        shift_cards(
            state, column, state.start[column + 1] - RANKS, RANKS, FOUNDATIONS, cards_left(state)
        )
    if state.hidden[column] and state.hidden[column] == size_of(state, column):
        state.hidden[column] -= 1


cdef inline bint _ends_in_suit(const State* state, int column) noexcept nogil:
    cdef int count
    if size_of(state, column) - state.hidden[column] < RANKS:
        return False
    for count in range(1, RANKS):
        if card_under(state, column, count) != (card_under(state, column, count - 1) + 4) ^ 2:
            return False
    return True


cdef inline Move written_move(const Setup* setup, const State* state, Step move) noexcept nogil:
    """The move that is about to be made, in its one form of `position.pxd`."""
    cdef int source = source_of(move), target = target_of(move), above, count = 0
    if move == TURN:
        return DRAW if stock_size(state) else REDEAL
    cdef Card card = card_of(state, move)
    if target >= CELLS:
        target = TO_CELL if target == CELLS else TO_FOUNDATION
    if setup.copies == 1:
        return move_of(to_deck_card(card), target)
    for above in range(count_of(move) - 1):
        if card_under(state, source, above) == card:
            count = count_of(move)
    if source == FOUNDATIONS:
        source = FROM_FOUNDATION
    elif source >= CELLS:
        source = FROM_CELL if source == CELLS else FROM_WASTE
    return with_source(move_of(to_deck_card(card), target), source, count)


cdef inline Step read_move(const Setup* setup, const State* state, Move move) noexcept nogil:
    """The reverse, for a legal move."""
    cdef int source = move_source(move), target = move_target(move), count
    if target >= DRAW:
        return TURN
    cdef Card card = from_deck_card(move_card(move))
    if target >= TO_FOUNDATION:
        target = CELLS if target == TO_CELL else FOUNDATIONS
    if source < 0:
        source = _only_place_of(state, card)
    elif source >= FROM_FOUNDATION:
        source = CELLS if source == FROM_CELL else TALON if source == FROM_WASTE else FOUNDATIONS
    if source >= CELLS:
        return step_from(source, card, target)
    count = max(move_count(move), 1)
    while card_under(state, source, count - 1) != card:
        count += 1
    return step_from(source, count, target)


cdef inline int _only_place_of(const State* state, Card card) noexcept nogil:
    cdef int pile = 0
    while pile < FOUNDATIONS and not has_bit(cards_in(state, pile), card):
        pile += 1
    return pile
