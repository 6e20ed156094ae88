# The change in cost that a step promises, guessed without taking it.

from yukon_solver._native.games.freecell cimport weights
from yukon_solver._native.games.freecell.costs cimport Survey
from yukon_solver._native.games.freecell.state cimport FreecellState, spare_room
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet


# A card that might move, with its riders.
cdef struct Mover:
    CardSet bared  # the card that it lies on, if any
    Card card
    Card end  # its last rider, or itself
    int riders
    int cost  # of its leaving, wherever it goes


cdef inline void weigh_movers(
    const FreecellState* state, const Survey* survey, CardSet cards, Mover* movers
) noexcept nogil:
    """Fill in `movers[card]` for each of `cards`, which are in cells, runs or foundations."""
    cdef CardSet fixed = cards & state.fixed, celled = cards & state.celled, next_bared
    cdef CardSet found = cards & state.found, loose = cards ^ fixed ^ celled ^ found
    cdef Mover* mover
    cdef Card card
    while celled:
        card = pop_bit(&celled)
        movers[card] = Mover(0, card, card, 0, weights.LEAVE_CELL)
    while found:
        card = pop_bit(&found)
        movers[card] = Mover(0, card, card, 0, weights.LEAVE_FOUNDATION)
    while fixed:
        card = pop_bit(&fixed)
        mover = _leave_column(state, survey, card, bit(state.layout.beneath[card]), movers)
        next_bared = bit(state.layout.beneath[state.layout.beneath[card]])
        mover.cost += (
            weights.LEAVE_FIXED
            + (weights.LEAVE_BURDEN * state.layout.burden[card] >> 4)
            + weights.NEARLY_BARE_READY * (next_bared & state.ready != 0)
            + weights.NEARLY_BARE_USEFUL * (next_bared & (survey.landers | survey.take_celled) != 0)
        )
    while loose:
        card = pop_bit(&loose)
        next_bared = state.pile[state.column_of[card]] & state.in_runs
        mover = _leave_column(state, survey, card, state.layout.parents[card] & next_bared, movers)
        mover.cost += weights.LEAVE_PARENT if mover.bared else weights.LEAVE_HEAD
        mover.cost += weights.BARE_BASE * (mover.bared & state.fixed != 0)


cdef inline Mover* _leave_column(
    const FreecellState* state, const Survey* survey, Card card, CardSet bared, Mover* movers
) noexcept nogil:
    cdef int column = state.column_of[card]
    cdef Mover* mover = movers + card
    mover.bared, mover.card, mover.end = bared, card, state.end[column]
    mover.riders = (card >> 2) - (mover.end >> 2)
    mover.cost = (
        (weights.LEAVE_COVER * survey.urgency[column] * (mover.riders + 1) >> 4)
        + weights.BARE_SAFE * (bared & state.safe != 0)
        + weights.BARE_READY * (bared & state.ready != 0)
        + weights.BARE_MOVABLE * (bared & survey.landers != 0)
        + weights.BARE_FOR_CELL * (bared & survey.take_celled != 0)
        + weights.BARE_FOR_BASE * (bared & survey.take_bases != 0)
    )
    return mover


cdef inline int promotion_cost(
    const FreecellState* state, const Survey* survey, const Mover* mover
) noexcept nogil:
    cdef Card successor = (mover.card + 4) ^ 2
    return (
        weights.PROMOTE
        + weights.PROMOTE_RIDERS * mover.riders
        + weights.PROMOTE_LEAD * ((mover.card >> 2) - survey.lowest_rank)
        + weights.PROMOTE_FREES_NEXT * has_bit(state.ends | mover.bared, successor)
        + weights.PROMOTE_FREES_CELL * has_bit(state.celled, successor)
        + weights.PROMOTE_WANTED * has_bit(survey.take_bases | survey.take_celled, mover.card)
    )


cdef inline int landing_cost(
    const FreecellState* state, const Survey* survey, const Mover* mover, Card target, int lifts
) noexcept nogil:
    cdef int column = state.column_of[target]
    cdef CardSet blockers = state.pile[column] & state.fixed & state.layout.blockers
    return (
        weights.LAND
        + weights.LAND_RIDERS * mover.riders
        + (weights.LAND_COVER * survey.urgency[column] * (mover.riders + 1) >> 4)
        + weights.LAND_ON_BLOCKER * (blockers != 0) * (mover.riders + 1)
        + weights.LAND_ON_MOVABLE * has_bit(survey.landers & state.fixed, target)
        + weights.LAND_SWAP * lifts
    )


cdef inline int cell_cost(const FreecellState* state, const Mover* mover) noexcept nogil:
    cdef int room_left = spare_room(state) - mover.riders - 1
    return (
        weights.CELL
        + weights.CELL_RIDERS * mover.riders
        + weights.CELL_LAST * (room_left == 0)
        + weights.CELL_LAST_BUT_ONE * (room_left <= 1)
        + weights.CELL_STEP_RANK * (mover.card >> 2)
    )


cdef inline int floor_cost(
    const FreecellState* state, const Survey* survey, const Mover* mover
) noexcept nogil:
    return (
        weights.FLOOR
        + weights.FLOOR_RANK * (mover.card >> 2)
        + weights.FLOOR_KING * (mover.card >= FIRST_KING)
        + weights.FLOOR_RIDERS * mover.riders
        + weights.FLOOR_FOR_CELL * has_bit(survey.take_celled, mover.end)
        + weights.FLOOR_FOR_BASE * has_bit(survey.take_bases, mover.end)
        + weights.FLOOR_NEEDLESS * has_bit(survey.landers, mover.card)
    )
