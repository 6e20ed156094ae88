# From steps to moves on real piles: the draws, redeals and hops that the search leaves unsaid.

from yukon_solver._native.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.position cimport COLUMNS, DRAW, REDEAL, TO_FOUNDATION, Position, move_of
from yukon_solver._native.steps cimport SAFE_PROMOTIONS, Step
from yukon_solver._native.twins cimport (
    FIRST_KING, Card, CardSet, from_deck_card, parents_of, to_deck_card,
)
from yukon_solver._native.whitehorse.moves cimport (
    CLEARS, PROMOTES, cleared_base, move_whitehorse_card, promote_settled, step_card,
)
from yukon_solver._native.whitehorse.state cimport DRAW_COUNT, WhitehorseState
from yukon_solver._native.whitehorse.stock cimport Stock, index_of
from yukon_solver._native.workspace cimport STEPS, Workspace, append_move, contents_of


cdef inline void spell_whitehorse(
    Workspace* work, const Position* position, const WhitehorseState* start
) noexcept nogil:
    """Write out the win that the depth-first search has just found.

    A column is a run, so the set of its cards says everything: the lowest is the one at its end.
    """
    cdef CardSet columns[COLUMNS]
    cdef WhitehorseState state = start[0]
    cdef size_t index
    cdef Step step
    cdef Card card
    _load_columns(position, columns)
    _spell_safe_promotions(work, columns, &state)
    for index in range(work.step_count):
        step = (<Step*>contents_of(work, STEPS))[index]
        card = step_card(step)
        if step & CLEARS:
            _spell_landing(work, columns, cleared_base(step))
        if has_bit(state.undealt, card):
            _spell_turns(work, &state.stock, state.layout.slot_of[card])
        if step & PROMOTES:
            _spell_promotion(work, columns, card)
        else:
            _spell_landing(work, columns, card)
        move_whitehorse_card(&state, step)
        _spell_safe_promotions(work, columns, &state)


cdef inline void _load_columns(const Position* position, CardSet* columns) noexcept nogil:
    cdef int column, index, first = 0
    for column in range(COLUMNS):
        columns[column] = 0
        for index in range(first, first + position.height[column]):
            columns[column] |= bit(from_deck_card(position.cards[index]))
        first += position.height[column]


cdef inline void _spell_safe_promotions(
    Workspace* work, CardSet* columns, WhitehorseState* state
) noexcept nogil:
    cdef CardSet cards = promote_settled(state) if work.methods & SAFE_PROMOTIONS else 0
    while cards:
        _spell_promotion(work, columns, pop_bit(&cards))


cdef inline void _spell_turns(Workspace* work, const Stock* stock, int slot) noexcept nogil:
    cdef int waste = stock.waste, wanted = index_of(stock, slot) + 1
    while waste != wanted:
        if waste == stock.size:
            append_move(work, REDEAL)
            waste = 0
        else:
            append_move(work, DRAW)
            waste = min(waste + DRAW_COUNT, stock.size)


cdef inline void _spell_promotion(Workspace* work, CardSet* columns, Card card) noexcept nogil:
    cdef CardSet pile = _pile_from(columns, card)
    if pile != bit(card):
        # The rider hops to the card's twin.
        _spell_landing(work, columns, _rider_in(pile, card))
    _lift(columns, bit(card))
    append_move(work, move_of(to_deck_card(card), TO_FOUNDATION))


cdef inline void _spell_landing(Workspace* work, CardSet* columns, Card card) noexcept nogil:
    cdef CardSet pile = _pile_from(columns, card)
    cdef int column = 0
    while column < COLUMNS - 1 and not _accepts(columns[column], card):
        column += 1
    _lift(columns, pile)
    columns[column] |= pile
    append_move(work, move_of(to_deck_card(card), column))


cdef inline bint _accepts(CardSet column, Card card) noexcept nogil:
    if card >= FIRST_KING:
        return column == 0
    return column & ~(column - 1) & parents_of(card) != 0


cdef inline Card _rider_in(CardSet pile, Card card) noexcept nogil:
    return lowest_bit(pile & (parents_of(card) >> 8))


cdef inline CardSet _pile_from(const CardSet* columns, Card card) noexcept nogil:
    """The card, wherever it is, and whatever lies on it in a column."""
    cdef CardSet pile = bit(card)
    cdef int column
    for column in range(COLUMNS):
        pile |= columns[column] & (bit(card) - 1) if has_bit(columns[column], card) else 0
    return pile


cdef inline void _lift(CardSet* columns, CardSet pile) noexcept nogil:
    cdef int column
    for column in range(COLUMNS):
        columns[column] &= ~pile
