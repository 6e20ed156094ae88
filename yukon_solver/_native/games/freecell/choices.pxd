# The steps out of a FreeCell position, each scored by the change in cost that it promises.
#
# Steps are listed kind by kind, and one that is out of reach is written but not counted:
# branches here are hard to predict, and cost more than the arithmetic that they would save.

from yukon_solver._native.games.freecell.costs cimport Survey
from yukon_solver._native.games.freecell.layout cimport SETTLING, landing_on, with_peers
from yukon_solver._native.games.freecell.moves cimport (
    AS_ITS_PEER, INTO_CELL, ONTO_FLOOR, ONTO_FOUNDATION, freecell_step,
)
from yukon_solver._native.games.freecell.promotions cimport cards_to_take_back
from yukon_solver._native.games.freecell.state cimport (
    FreecellState, exchangeable_cards, riders_above,
)
from yukon_solver._native.games.freecell.step_costs cimport (
    Mover, cell_cost, floor_cost, landing_cost, promotion_cost, weigh_movers,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE, RANKS
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.steps cimport Choice, choice_of


cdef enum:
    _DEAREST = 9999  # that a choice can hold
    # With four parents: 192 landings, 56 moves to a cell or a floor, and 16 promotions.
    MOST_FREECELL_CHOICES = 264


cdef inline int list_freecell_choices(
    const FreecellState* state, const Survey* survey, bint is_hasty, Choice* choices
) noexcept nogil:
    """Write the steps and return their count. Haste leaves out kinds that seldom help.

    Haste writes at most 108: 4 promotions, 52 landings, and 52 moves to a cell or a floor.
    """
    cdef int lifts = state.free_cells if state.layout.methods & SETTLING else 0
    # The longest runs that can move: between lifts, onto a column's end, and onto a floor.
    cdef int carried = RANKS + lifts if state.layout.lifts_runs else state.free_cells + 1
    cdef int longest = carried << (state.empty_count * state.layout.opens_floors)
    cdef int longest_to_floor = longest >> state.layout.opens_floors
    cdef CardSet returning = 0 if is_hasty else cards_to_take_back(state.layout, state.found)
    cdef CardSet at_hand = state.in_runs | state.celled | returning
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
        to_cell = (state.in_runs & (state.fixed | state.heads) | returning) & ~survey.landers
    elif state.free_cells:
        to_cell = state.ends | returning
    if state.empty_count:
        to_floor = at_hand & ~state.heads & state.layout.floor_cards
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
        targets = state.layout.parents[mover.card] & places & ~mover.bared
        while targets:
            target = pop_bit(&targets)
            riders = 0 if is_hasty else riders_above(state, target)
            cost = landing_cost(state, survey, mover, target, riders)
            choices[count] = _choice(mover, target, cost)
            if riders:
                count += (riders <= lifts) & (mover.riders + riders < carried)
            else:
                count += mover.riders < longest
    while to_cell:
        mover = movers + pop_bit(&to_cell)
        choices[count] = _choice(mover, INTO_CELL, cell_cost(state, mover))
        count += mover.riders < state.free_cells
    while to_floor:
        mover = movers + pop_bit(&to_floor)
        choices[count] = _choice(mover, ONTO_FLOOR, floor_cost(state, survey, mover))
        count += mover.riders < longest_to_floor
    return count if is_hasty else count + _list_stand_ins(state, lifts, choices + count)


cdef inline int _list_stand_ins(
    const FreecellState* state, int lifts, Choice* choices
) noexcept nogil:
    """The promotions that would be legal if two peers lay in each other's places."""
    cdef CardSet exchangeable = exchangeable_cards(state), cards = state.ready & exchangeable, peers
    cdef int count = 0
    cdef Card card, peer
    while cards:
        card = pop_bit(&cards)
        peers = with_peers(state.layout, bit(card)) & exchangeable & ~bit(card)
        while peers:
            peer = pop_bit(&peers)
            choices[count] = choice_of(freecell_step(peer, AS_ITS_PEER + card), -_DEAREST)
            count += has_bit(state.celled, peer) or riders_above(state, peer) <= lifts
    return count


cdef inline Choice _choice(const Mover* mover, int target, int cost) noexcept nogil:
    cost = max(-_DEAREST, min(mover.cost + cost, _DEAREST))
    return choice_of(freecell_step(mover.card, target), -cost)
