# A hop takes a card off a parent that it fits, to another column. In the games here a hop can wait
# until it is needed. docs/internals/general-engine.md has the arguments.

from yukon_solver._native.general.moves cimport TURN, count_of, source_of, target_of
from yukon_solver._native.general.setup cimport Setup, has_one_parent
from yukon_solver._native.general.state cimport (
    CELLS, State, card_under, cards_of, columns_to_be_dealt, end_of, is_seated, size_of,
)
from yukon_solver._native.model.bits cimport has_bit
from yukon_solver._native.model.rules cimport (
    BUILD_OTHER_SUIT, DIRECTION_DOWN, EMPTY_ANY, FOUNDATION_CARD, LIFT_PILE, LIFT_RUN, Rules,
)
from yukon_solver._native.search.steps cimport LATE_HOPS, Step


cdef inline bint has_alike_parents(const Rules* rules) noexcept nogil:
    """Runs move whole, and two cards have all their parents in common or none."""
    return (
        rules.lift == LIFT_RUN
        and rules.build != BUILD_OTHER_SUIT
        and rules.direction == DIRECTION_DOWN
        and rules.foundation == FOUNDATION_CARD
        and rules.cells == 0
    )


cdef inline int drop_early_hops(
    const Setup* setup, const State* state, Step* steps, int count
) noexcept nogil:
    """Return how many steps are left. Those of one card must come together."""
    if not setup.methods & LATE_HOPS or columns_to_be_dealt(setup, state):
        return count
    if has_alike_parents(&setup.rules):
        return _keep_one_landing(setup, state, steps, count)
    if has_one_parent(setup) and setup.rules.lift == LIFT_PILE and setup.rules.empty == EMPTY_ANY:
        return _keep_hops_that_unblock(setup, state, steps, count)
    return count


cdef inline bint _is_hop(const Setup* setup, const State* state, Step step) noexcept nogil:
    cdef int source = source_of(step)
    if source >= CELLS or target_of(step) >= CELLS:
        return False
    cdef int depth = size_of(state, source) - count_of(step)
    return depth > 0 and is_seated(setup, cards_of(state, source), state.hidden[source], depth)


cdef inline bint frees_next(const State* state, Step step) noexcept nogil:
    """Whether it uncovers a foundation's next card."""
    if source_of(step) >= CELLS:
        return False
    return has_bit(state.wanted, card_under(state, source_of(step), count_of(step)))


cdef inline int _keep_one_landing(
    const Setup* setup, const State* state, Step* steps, int count
) noexcept nogil:
    """A parent if the card has one, or else a floor. A hop is kept only if it `frees_next`."""
    cdef int index, kept = 0
    cdef Step step, last
    for index in range(count):
        step = steps[index]
        if _is_hop(setup, state, step) and not frees_next(state, step):
            continue
        last = steps[kept - 1] if kept else TURN
        if last >> 4 != step >> 4 or max(target_of(last), target_of(step)) >= CELLS:
            steps[kept] = step
            kept += 1
        elif size_of(state, target_of(last)) == 0:
            steps[kept - 1] = step
    return kept


cdef inline int _keep_hops_that_unblock(
    const Setup* setup, const State* state, Step* steps, int count
) noexcept nogil:
    cdef int index, kept = 0
    for index in range(count):
        if not _is_hop(setup, state, steps[index]) or _unblocks(setup, state, steps[index]):
            steps[kept] = steps[index]
            kept += 1
    return kept


cdef inline bint _unblocks(const Setup* setup, const State* state, Step hop) noexcept nogil:
    """Whether a face-up card that it leaves behind fits the end of the pile that it takes away."""
    cdef int depth, column = source_of(hop)
    for depth in range(state.hidden[column], size_of(state, column) - count_of(hop)):
        if has_bit(setup.riders[end_of(state, column)], cards_of(state, column)[depth]):
            return True
    return False
