# The dead-end test, with the empty columns counted: each holds one card, until that has another
# place. docs/internals/general-engine.md has the argument.

from yukon_solver._native.general.dead_ends cimport Copies, Reach, ends_stuck, open_reach, park
from yukon_solver._native.general.setup cimport FLOOR, Setup
from yukon_solver._native.general.state cimport State, cards_of, size_of
from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.steps cimport FLOOR_COUNTS
from yukon_solver._native.search.table cimport FIRST_VISIT, SEEN_BEFORE, Visit
from yukon_solver._native.search.wide_table cimport (
    WideKey, clear_wide_table, release_wide_table, visit_wide,
)
from yukon_solver._native.search.workspace cimport STATES, Workspace, room_in


cdef enum:
    _MOST_NODES = 5000


cdef inline bint has_too_few_floors(
    Workspace* work, const Setup* setup, const State* state
) noexcept nogil:
    """True only for a lost state. A node is one choice of cards for the floors."""
    cdef CardSet movers = setup.riders[FLOOR]
    cdef int column
    if setup.copies > 1 or setup.rules.take_back or not (movers and setup.methods & FLOOR_COUNTS):
        return False
    # No card is parked twice, so that is the search's greatest depth.
    cdef Reach* reach = <Reach*>room_in(work, STATES, (DECK_SIZE + 1) * sizeof(Reach))
    if reach == NULL or not clear_wide_table(&work.wide_table, &work.budget):
        return False
    for column in range(setup.rules.columns):
        if size_of(state, column):
            movers &= ~bit(cards_of(state, column)[0])  # it has a floor
    open_reach(setup, state, True, reach)
    cdef bint is_lost = _stays_stuck(work, reach, movers)
    release_wide_table(&work.wide_table, &work.budget)
    return is_lost


cdef inline bint _stays_stuck(Workspace* work, Reach* reach, CardSet movers) noexcept nogil:
    """Whichever of the `movers` go to the spare floors. The next `Reach` is scratch."""
    cdef const Copies* cards = &reach.copies[0]
    cdef WideKey key
    if not ends_stuck(reach):
        return False
    if reach.spare_floors == 0:
        return True
    key.words[:] = [cards.staying, cards.aside, reach.parked, 0]
    cdef Visit met = visit_wide(&work.wide_table, key, 0, &work.budget)
    if met != FIRST_VISIT:
        return met == SEEN_BEFORE
    if work.wide_table.count > _MOST_NODES or not spend_node(&work.budget):
        return False
    cdef CardSet choices = movers & cards.free & (cards.staying | cards.aside)
    while choices:
        reach[1] = reach[0]
        park(reach + 1, pop_bit(&choices))
        if not _stays_stuck(work, reach + 1, movers):
            return False
    return True
