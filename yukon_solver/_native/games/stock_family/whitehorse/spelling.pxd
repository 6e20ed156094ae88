# From the steps of a dive to moves on real piles.

from yukon_solver._native.games.stock_family.runs cimport (
    RunPiles, close_step, lay_card, load_runs, move_pile, open_step, promote_from_column,
    turn_stock, write_promotion,
)
from yukon_solver._native.games.stock_family.whitehorse.moves cimport (
    CLEARS, PROMOTES, cleared_base, move_whitehorse_card, promote_settled,
)
from yukon_solver._native.games.stock_family.whitehorse.state cimport WhitehorseState, column_cards
from yukon_solver._native.model.bits cimport has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.stock cimport index_of, reachable_this_pass
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Step, step_card
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of


cdef inline void spell_whitehorse(
    Workspace* work, const Position* position, WhitehorseState state
) noexcept nogil:
    """Write out the win that is in STEPS. At the memory limit the budget halts instead."""
    cdef const Step* steps = <Step*>contents_of(work, STEPS)
    cdef RunPiles piles
    cdef CardSet promoted
    cdef size_t done
    load_runs(&piles, position, 0)
    work.line_length = 0
    for done in range(work.step_count + 1):
        if not open_step(&piles, work):
            return
        if done:
            _spell_step(&piles, &state, steps[done - 1])
            move_whitehorse_card(&state, steps[done - 1])
        promoted = promote_settled(&state) if work.methods & SAFE_PROMOTIONS else 0
        while promoted:
            promote_from_column(&piles, pop_bit(&promoted))
        close_step(&piles, work)


cdef inline void _spell_step(
    RunPiles* piles, const WhitehorseState* state, Step step
) noexcept nogil:
    cdef Card card = step_card(step)
    cdef int index, draw = state.layout.draw
    cdef bint redeals
    if step & CLEARS:
        move_pile(piles, cleared_base(step))
    if has_bit(column_cards(state), card):
        if step & PROMOTES:
            promote_from_column(piles, card)
        else:
            move_pile(piles, card)
        return
    if has_bit(state.undealt, card):
        index = index_of(&state.stock, state.layout.slot_of[card])
        redeals = not has_bit(reachable_this_pass(&state.stock, draw), index)
        turn_stock(piles, state.stock.waste, state.stock.size, index, redeals, draw)
    if step & PROMOTES:
        write_promotion(piles, card)
    else:
        lay_card(piles, card)
