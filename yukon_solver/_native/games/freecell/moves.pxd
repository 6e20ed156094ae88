# FreeCell's steps: one chosen move, the lifts that make way for it, and the moves that follow.

from yukon_solver._native.games.freecell.layout cimport SETTLING, landing_on
from yukon_solver._native.games.freecell.state cimport (
    FreecellState, exchange_peers, put_in_cell, put_on_column, put_on_foundation, take_up,
)
from yukon_solver._native.model.bits cimport has_bit, lowest_bit
from yukon_solver._native.model.position cimport TO_CELL, TO_FOUNDATION, move_of
from yukon_solver._native.model.twins cimport Card, CardSet, to_deck_card
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Step, step_card
from yukon_solver._native.search.workspace cimport STEPS, Workspace, append_move, contents_of


# A step has its card in bits 0-5, and above them the card to land on or one of these.
cdef enum:
    ONTO_FLOOR = 52  # of an empty column
    INTO_CELL = 53
    ONTO_FOUNDATION = 54
    # Plus a ready peer. No real move: the card goes up as that peer, which becomes this card.
    AS_ITS_PEER = 64


cdef inline Step freecell_step(Card card, int target) noexcept nogil:
    return <Step>(card | target << 6)


cdef inline int step_target(Step step) noexcept nogil:
    return step >> 6


cdef inline void take_freecell_step(
    FreecellState* state, Step step, Workspace* scribe
) noexcept nogil:
    """Take a listed step. Unless `scribe` is NULL, its line gains the moves."""
    cdef Card card = step_card(step)
    cdef int target = step_target(step)
    if target == ONTO_FLOOR:
        _move_to_column(state, card, lowest_bit(state.empty_columns), scribe)
    elif target < ONTO_FLOOR:
        _lift_riders(state, target, scribe)
        _move_to_column(state, card, state.column_of[target], scribe)
    else:
        _lift_riders(state, card, scribe)
        if target >= AS_ITS_PEER:
            exchange_peers(state, card, target - AS_ITS_PEER)
            card = target - AS_ITS_PEER
        if target == INTO_CELL:
            _move_to_cell(state, card, scribe)
        else:
            promote_card(state, card, scribe)
    settle(state, scribe)


cdef inline void settle(FreecellState* state, Workspace* scribe) noexcept nogil:
    """Make the safe promotions, and drop onto the columns each cell's card that fits one.

    Blind keys rely on the lowest safe card going up first.
    """
    cdef CardSet cards
    cdef Card card
    while True:
        cards = state.safe & (state.ends | state.celled)
        if cards and state.layout.methods & SAFE_PROMOTIONS:
            promote_card(state, lowest_bit(cards), scribe)
            continue
        cards = state.celled & landing_on(state.layout, state.ends)
        if not (cards and state.layout.methods & SETTLING):
            return
        card = lowest_bit(cards)
        cards = state.layout.parents[card] & state.ends
        _move_to_column(state, card, state.column_of[lowest_bit(cards)], scribe)


cdef inline void spell_freecell(Workspace* work, FreecellState* state) noexcept nogil:
    """Play the steps in STEPS from a position not yet settled, and finish the win, in the line."""
    cdef size_t index
    settle(state, work)
    for index in range(work.step_count):
        take_freecell_step(state, (<Step*>contents_of(work, STEPS))[index], work)
    while state.ready:
        promote_card(state, lowest_bit(state.ready & (state.ends | state.celled)), work)


cdef inline void promote_card(FreecellState* state, Card card, Workspace* scribe) noexcept nogil:
    take_up(state, card)
    put_on_foundation(state, card)
    _note(scribe, card, TO_FOUNDATION)


cdef inline void _lift_riders(FreecellState* state, Card card, Workspace* scribe) noexcept nogil:
    while has_bit(state.in_runs ^ state.ends, card):
        _move_to_cell(state, state.end[state.column_of[card]], scribe)


cdef inline void _move_to_cell(FreecellState* state, Card card, Workspace* scribe) noexcept nogil:
    take_up(state, card)
    put_in_cell(state, card)
    _note(scribe, card, TO_CELL)


cdef inline void _move_to_column(
    FreecellState* state, Card card, int column, Workspace* scribe
) noexcept nogil:
    put_on_column(state, card, take_up(state, card), column)
    _note(scribe, card, column)


cdef inline void _note(Workspace* scribe, Card card, int target) noexcept nogil:
    if scribe != NULL:
        append_move(scribe, move_of(to_deck_card(card), target))
