# From steps to moves on real piles: the draws, redeals and hops that the search leaves unsaid.

from libc.stdint cimport uint8_t

from yukon_solver._native.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.position cimport DRAW, REDEAL, TO_FOUNDATION, Move, Position, move_of
from yukon_solver._native.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Step
from yukon_solver._native.search.workspace cimport LINE, STEPS, Workspace, contents_of, room_in
from yukon_solver._native.stock cimport Stock, draws_between, index_of, reachable_this_pass
from yukon_solver._native.twins cimport (
    FIRST_KING, Card, CardSet, from_deck_card, parents_of, riders_of, to_deck_card,
)
from yukon_solver._native.whitehorse.moves cimport (
    CLEARS, PROMOTES, cleared_base, move_whitehorse_card, promote_settled, step_card,
)
from yukon_solver._native.whitehorse.state cimport WhitehorseState, column_cards


cdef enum:
    _DRAWS_AT_ONCE = 16  # a whole pass of a new deal, by threes
    # Two passes, a redeal, a hop or a base, the step's own card, and the safe promotions.
    _LONGEST_STEP = 3 * DECK_SIZE + 3

cdef struct _Speller:
    # A column is a run, so the set of its cards says everything: the lowest is at its end.
    CardSet columns[COLUMNS]
    CardSet ends
    uint8_t column_of[DECK_SIZE]  # undefined for a card in no column
    Move* next_move


cdef inline void spell_whitehorse(
    Workspace* work, const Position* position, const WhitehorseState* start
) noexcept nogil:
    """Write out the win that is in STEPS. At the memory limit the budget halts instead."""
    cdef const Step* steps = <Step*>contents_of(work, STEPS)
    cdef WhitehorseState state = start[0]
    cdef _Speller speller
    cdef CardSet promoted
    cdef Move* line
    cdef size_t done
    _load_columns(&speller, position)
    for done in range(work.step_count + 1):
        line = <Move*>room_in(work, LINE, (work.line_length + _LONGEST_STEP) * sizeof(Move))
        if line == NULL:
            return
        speller.next_move = line + work.line_length
        if done:
            _spell_step(&speller, &state, steps[done - 1])
            move_whitehorse_card(&state, steps[done - 1])
        promoted = promote_settled(&state) if work.methods & SAFE_PROMOTIONS else 0
        while promoted:
            _promote_from_column(&speller, pop_bit(&promoted))
        work.line_length = speller.next_move - line


cdef inline void _load_columns(_Speller* speller, const Position* position) noexcept nogil:
    cdef int column, index, first = 0
    cdef Card card
    speller.ends = 0
    for column in range(COLUMNS):
        speller.columns[column] = 0
        for index in range(first, first + position.height[column]):
            card = from_deck_card(position.cards[index])
            speller.columns[column] |= bit(card)
            speller.column_of[card] = column
        speller.ends |= _end_of(speller.columns[column])
        first += position.height[column]


cdef inline void _spell_step(
    _Speller* speller, const WhitehorseState* state, Step step
) noexcept nogil:
    cdef Card card = step_card(step)
    if step & CLEARS:
        _move_pile(speller, cleared_base(step))
    if has_bit(column_cards(state), card):
        if step & PROMOTES:
            _promote_from_column(speller, card)
        else:
            _move_pile(speller, card)
        return
    if has_bit(state.undealt, card):
        _turn_to(speller, state, card)
    if step & PROMOTES:
        _write(speller, card, TO_FOUNDATION)
    else:
        _land(speller, card, bit(card))
        speller.ends |= bit(card)


cdef inline void _turn_to(
    _Speller* speller, const WhitehorseState* state, Card card
) noexcept nogil:
    cdef const Stock* stock = &state.stock
    cdef int waste = stock.waste, draw = state.layout.draw
    cdef int index = index_of(stock, state.layout.slot_of[card])
    if not has_bit(reachable_this_pass(stock, draw), index):
        _draw(speller, draws_between(waste, stock.size, draw))
        speller.next_move[0] = REDEAL
        speller.next_move += 1
        waste = 0
    _draw(speller, draws_between(waste, index + 1, draw))


cdef inline void _draw(_Speller* speller, int count) noexcept nogil:
    # Writing too many, to be overwritten, is faster than a loop whose length cannot be predicted.
    cdef Move* moves = speller.next_move
    cdef int index
    for index in range(<int>_DRAWS_AT_ONCE):
        moves[index] = DRAW
    for index in range(<int>_DRAWS_AT_ONCE, count):
        moves[index] = DRAW
    speller.next_move += count


cdef inline void _promote_from_column(_Speller* speller, Card card) noexcept nogil:
    cdef CardSet* column = &speller.columns[speller.column_of[card]]
    if not has_bit(speller.ends, card):
        _move_pile(speller, lowest_bit(column[0] & riders_of(card)))  # a hop to the twin
    column[0] ^= bit(card)
    speller.ends ^= bit(card) | _end_of(column[0])
    _write(speller, card, TO_FOUNDATION)


cdef inline void _move_pile(_Speller* speller, Card card) noexcept nogil:
    cdef CardSet* column = &speller.columns[speller.column_of[card]]
    cdef CardSet pile = column[0] & (bit(card + 1) - 1)
    _land(speller, card, pile)
    column[0] ^= pile
    speller.ends |= _end_of(column[0])


cdef inline void _land(_Speller* speller, Card card, CardSet pile) noexcept nogil:
    """Add the pile that `card` heads to a column that accepts it."""
    cdef int column = 0
    if card >= FIRST_KING:
        while speller.columns[column]:
            column += 1
    else:
        column = speller.column_of[lowest_bit(speller.ends & parents_of(card))]
    speller.ends ^= _end_of(speller.columns[column])
    speller.columns[column] |= pile
    while pile:
        speller.column_of[pop_bit(&pile)] = column
    _write(speller, card, column)


cdef inline CardSet _end_of(CardSet column) noexcept nogil:
    return column & ~(column - 1)


cdef inline void _write(_Speller* speller, Card card, int target) noexcept nogil:
    speller.next_move[0] = move_of(to_deck_card(card), target)
    speller.next_move += 1
