# The steps out of a FreeCell position, each scored by the change in cost that it promises.
#
# Steps are listed kind by kind, and one that is out of reach is written but not counted:
# branches here are hard to predict, and cost more than the arithmetic that they would save.

from yukon_solver._native.games.freecell.costs cimport Survey
from yukon_solver._native.games.freecell.moves cimport (
    AS_ITS_TWIN, INTO_CELL, ONTO_FLOOR, ONTO_FOUNDATION, freecell_step,
)
from yukon_solver._native.games.freecell.state cimport (
    SETTLING, FreecellState, exchangeable_twins, landing_on, parents_allowed, riders_above,
)
from yukon_solver._native.games.freecell.step_costs cimport (
    Mover, cell_cost, floor_cost, landing_cost, promotion_cost, weigh_movers,
)
from yukon_solver._native.model.bits cimport has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.steps cimport Choice, choice_of


cdef enum:
    _DEAREST = 9999  # that a choice can hold


cdef inline int list_freecell_choices(
    const FreecellState* state, const Survey* survey, bint is_hasty, Choice* choices
) noexcept nogil:
    """Write the steps and return their count. Haste leaves out kinds that seldom help.

    At most 124 are written: 8 promotions, 52 moves to a cell or a floor (each column has a card
    that goes to no floor), and 64 landings (only 16 cards do not already ride on a parent).
    """
    cdef int lifts = state.free_cells if state.layout.methods & SETTLING else 0
    cdef int longest = (state.free_cells + 1) << state.empty_count
    cdef CardSet at_hand = state.in_runs | state.celled
    cdef CardSet places = state.in_runs if lifts and not is_hasty else state.ends
    cdef CardSet to_foundation = at_hand & state.ready
    cdef CardSet to_parent = at_hand & landing_on(state.layout, places)
    cdef CardSet to_cell = 0, to_floor = 0, targets
    cdef Mover movers[DECK_SIZE]
    cdef const Mover* mover
    cdef Card target
    cdef int riders, cost, count = 0
    if lifts:
        # A card that rides, or fits a column's end, would drop straight out of the cell.
        to_cell = state.in_runs & (state.fixed | state.heads) & ~survey.landers
    elif state.free_cells:
        to_cell = state.ends
    if state.empty_count:
        to_floor = at_hand & ~state.heads
        if is_hasty:
            to_floor &= state.fixed | state.celled | landing_on(
                state.layout, state.in_runs & (state.ready | state.fixed)
            )
    weigh_movers(state, survey, to_foundation | to_parent | to_cell | to_floor, movers)

    while to_foundation:
        mover = movers + pop_bit(&to_foundation)
        choices[count] = _choice(mover, ONTO_FOUNDATION, promotion_cost(state, survey, mover))
        count += mover.riders <= lifts
    while to_parent:
        mover = movers + pop_bit(&to_parent)
        targets = parents_allowed(state.layout, mover.card) & places & ~mover.bared
        while targets:
            target = pop_bit(&targets)
            riders = 0 if is_hasty else riders_above(state, target)
            cost = landing_cost(state, survey, mover, target, riders)
            choices[count] = _choice(mover, target, cost)
            count += mover.riders + riders <= lifts if riders else mover.riders < longest
    while to_cell:
        mover = movers + pop_bit(&to_cell)
        choices[count] = _choice(mover, INTO_CELL, cell_cost(state, mover))
        count += mover.riders < state.free_cells
    while to_floor:
        mover = movers + pop_bit(&to_floor)
        choices[count] = _choice(mover, ONTO_FLOOR, floor_cost(state, survey, mover))
        count += 2 * mover.riders < longest
    return count if is_hasty else count + _list_stand_ins(state, lifts, choices + count)


cdef inline int _list_stand_ins(
    const FreecellState* state, int lifts, Choice* choices
) noexcept nogil:
    """The promotions that would be legal if two twins lay in each other's places."""
    cdef CardSet cards = state.ready & exchangeable_twins(state)
    cdef int count = 0
    cdef Card twin
    while cards:
        twin = pop_bit(&cards) ^ 1
        choices[count] = choice_of(freecell_step(twin, AS_ITS_TWIN), -_DEAREST)
        count += has_bit(state.celled, twin) or riders_above(state, twin) <= lifts
    return count


cdef inline Choice _choice(const Mover* mover, int target, int cost) noexcept nogil:
    cost = max(-_DEAREST, min(mover.cost + cost, _DEAREST))
    return choice_of(freecell_step(mover.card, target), -cost)
