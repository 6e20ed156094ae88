# The move generator for any rules. Its moves are laid out as in `position.pxd`, but name cards as
# `twins.pxd` does. They have no source, so a `Step` holds one.

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.position cimport (
    DRAW, REDEAL, TO_CELL, TO_FOUNDATION, Move, move_card, move_of, move_target,
)
from yukon_solver._native.model.rules cimport DECK_SIZE, EMPTY_ANY, LIFT_PILE, LIFT_RUN
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, Card, CardSet, from_deck_card, next_for_foundations, suit_predecessors, to_deck_card,
)
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.shortening.state cimport (
    FLOOR, Setup, State, column_ends, column_of, count_redeal, face_down_cards, in_columns,
    shift_card,
)


cdef enum:
    # Four promotions, eight riders for each of seven columns, every card for the eighth and for a
    # cell, and a turn of the stock.
    MAX_MOVES = 4 + 7 * 8 + 2 * DECK_SIZE + 1


cdef inline int list_card_moves(
    const Setup* setup, const State* state, CardSet offered, Step* moves
) noexcept nogil:
    """Write the moves of the cards in columns and cells, and of those `offered` from the talon or
    the foundations; return their count.

    Empty columns are alike, so only the first is tried, and not for the head of another column.
    """
    cdef CardSet ends = column_ends(setup, state)
    cdef CardSet singles = (ends & ALL_CARDS) | offered | state.cells
    cdef CardSet cards, columns = in_columns(setup, state)
    cdef int empties = count_bits(ends >> FLOOR)
    cdef CardSet liftable = singles | liftable_cards(setup, state, empties)
    cdef CardSet promotions = singles & next_for_foundations(state.found)
    cdef int column, count = _add_moves(promotions, TO_FOUNDATION, moves, 0)
    cdef Card card, end
    for column in range(setup.rules.columns):
        end = state.end[column]
        cards = setup.riders[end] & liftable
        if end >= FLOOR:
            if ends & ~ALL_CARDS & (bit(end) - 1):
                continue
            cards &= singles | liftable_cards(setup, state, empties - 1)
        while cards:
            card = pop_bit(&cards)
            if has_bit(columns, card) and _is_idle(state, card, column):
                continue
            moves[count] = move_of(card, column)
            count += 1
    if setup.rules.cells and count_bits(state.cells) < setup.rules.cells:
        count = _add_moves(singles & ~state.cells, TO_CELL, moves, count)
    return count


cdef inline int _add_moves(CardSet cards, int target, Step* moves, int count) noexcept nogil:
    while cards:
        moves[count] = move_of(pop_bit(&cards), target)
        count += 1
    return count


cdef inline bint _is_idle(const State* state, Card card, int target) noexcept nogil:
    """Whether a card of a column would land on its own pile, or only change the columns' order."""
    if state.end[target] >= FLOOR:
        return state.under[card] >= FLOOR
    return column_of(state, card) == target


cdef inline CardSet liftable_cards(
    const Setup* setup, const State* state, int spare_columns
) noexcept nogil:
    """The cards of the columns that may move with all that lies on them."""
    cdef CardSet face_up = in_columns(setup, state) & ~face_down_cards(setup, state)
    cdef CardSet cards = 0
    cdef int _, column, most = DECK_SIZE
    cdef Card card
    if setup.rules.lift == LIFT_PILE or setup.has_only_runs:
        return face_up
    if setup.rules.lift != LIFT_RUN:
        most = setup.rules.cells - count_bits(state.cells) + 1
        most <<= spare_columns if setup.rules.empty == EMPTY_ANY else 0
    for column in range(setup.rules.columns):
        card = state.end[column]
        for _ in range(most):
            if not has_bit(face_up, card):
                break
            cards |= bit(card)
            if not has_bit(setup.riders[state.under[card]], card):
                break
            card = state.under[card]
    return cards


cdef inline CardSet cards_to_take_back(const Setup* setup, const State* state) noexcept nogil:
    """The cards that may be taken back."""
    return state.found & ~suit_predecessors(state.found) if setup.rules.take_back else 0


cdef inline CardSet unneeded_among(const Setup* setup, CardSet cards, CardSet found) noexcept nogil:
    """Those of `cards` on which nothing will need to land."""
    cdef CardSet unneeded = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        unneeded |= <CardSet>(setup.awaited[card] & ~found == 0) << card
    return unneeded


cdef inline CardSet useful_take_backs(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet tops = cards_to_take_back(setup, state)
    return tops & ~unneeded_among(setup, tops, state.found)


cdef inline CardSet safe_promotions_in(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet bare = column_ends(setup, state) | state.cells
    return unneeded_among(setup, bare & next_for_foundations(state.found), state.found)


cdef inline void make_move(const Setup* setup, State* state, Move move) noexcept nogil:
    if move == DRAW:
        state.stock.waste = min(state.stock.waste + setup.rules.draw, state.stock.size)
    elif move == REDEAL:
        state.stock.waste = 0
        count_redeal(setup, state)
    else:
        shift_card(setup, state, move_card(move), move_target(move))


cdef inline Move to_deck_move(Move move) noexcept nogil:
    if move_target(move) >= DRAW:
        return move
    return move_of(to_deck_card(move_card(move)), move_target(move))


cdef inline Move from_deck_move(Move move) noexcept nogil:
    if move_target(move) >= DRAW:
        return move
    return move_of(from_deck_card(move_card(move)), move_target(move))
