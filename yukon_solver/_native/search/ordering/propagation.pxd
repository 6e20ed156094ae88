# Draws the consequences of new facts: through the clauses, and by transitivity.

from libc.stdint cimport uint32_t, uint64_t

from yukon_solver._native.model.bits cimport Accelerated, can_accelerate, pop_bit
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.ordering.clauses cimport Clause, clause_at, literals_of
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, FIRST_PROMOTION, Event, Events, Order, common, from_event_on, has_any, has_event,
    joined, pop_event, up_to_event, without,
)
from yukon_solver._native.search.ordering.facts cimport (
    NO_EVENT, NO_REASON, TRANSITIVITY, Backlog, Change, Facts, Literal, Reason, assign,
)
from yukon_solver._native.search.workspace cimport ORDERING_CHANGES, room_in


# `reason` implies `literal`, which is false. NO_REASON means that there is no conflict.
cdef struct Conflict:
    Reason reason
    Literal literal

# The events that are newly after `event` and share a variable with it.
cdef struct _Gain:
    Events compared
    Py_ssize_t event

ctypedef void (*_PutInOrder)(Facts*, Event, Event, Conflict*) noexcept nogil


cdef inline Conflict propagate(Facts* facts) noexcept nogil:
    """Run until nothing more follows, there is a conflict, or the budget halts."""
    cdef Conflict conflict = Conflict(NO_REASON, 0)
    cdef Literal literal
    cdef Event first, second
    # A pointer keeps it out of line. Inside a whole solver, its loops run out of registers.
    cdef _PutInOrder put_in_order = _put_in_order
    if can_accelerate():
        put_in_order = <_PutInOrder>_put_in_order_accelerated
    while conflict.reason == NO_REASON:
        if facts.unwatched.start < facts.unwatched.end:
            _visit_watchers(facts, _take_from(&facts.unwatched) ^ 1, &conflict)
            continue
        if facts.unordered.start == facts.unordered.end:
            break
        literal = _take_from(&facts.unordered)
        first, second = facts.first_event[literal], facts.first_event[literal ^ 1]
        if first != NO_EVENT and not has_event(facts.order.later[first], second):
            if not spend_node(&facts.work.budget):
                break
            put_in_order(facts, first, second, &conflict)
    return conflict


cdef inline Literal _take_from(Backlog* backlog) noexcept nogil:
    backlog.start += 1
    return backlog.literals[backlog.start - 1]


cdef inline Accelerated _put_in_order_accelerated(
    Facts* facts, Event first, Event second, Conflict* conflict
) noexcept nogil:
    _put_in_order(facts, first, second, conflict)


cdef inline void _put_in_order(
    Facts* facts, Event first, Event second, Conflict* conflict
) noexcept nogil:
    """Close the order over `first` before `second`, and assign the literals that this settles.

    At the memory limit the budget halts instead.
    """
    cdef Order* order = &facts.order
    cdef Events sources = without(up_to_event(order, first), order.earlier[second])
    cdef Events targets = without(from_event_on(order, second), order.later[first])
    cdef size_t size = (facts.change_count + EVENT_SLOTS) * sizeof(Change)
    cdef Change* changes = <Change*>room_in(facts.work, ORDERING_CHANGES, size)
    cdef _Gain gains[EVENT_SLOTS]
    cdef _Gain* gain = gains
    cdef Py_ssize_t half
    cdef uint64_t cards
    if changes == NULL:
        return
    cdef Change* change = changes + facts.change_count
    # These are the hottest loops of the search, so each runs through a plain word.
    for half in range(2):
        cards = targets.promotions if half else targets.leavings
        while cards:
            _extend_row(&order.earlier[half * FIRST_PROMOTION + pop_bit(&cards)], sources, change)
            change += 1
        cards = sources.promotions if half else sources.leavings
        while cards:
            gain.event = half * FIRST_PROMOTION + pop_bit(&cards)
            gain = _extend_later(facts, gain, targets, change)
            change += 1
    # With no decision there is nothing to undo, but `decide` must see that there was a change.
    facts.change_count = <int>(change - changes) if facts.level else 1
    cdef _Gain* end = gain
    gain = gains
    while gain != end:
        _settle(facts, gain.event, gain.compared, conflict)
        gain += 1


cdef inline void _extend_row(Events* row, Events more, Change* change) noexcept nogil:
    cdef Events before = row[0]
    change.before, change.row = before, row
    row[0] = joined(before, more)


cdef inline _Gain* _extend_later(
    Facts* facts, _Gain* gain, Events targets, Change* change
) noexcept nogil:
    """Returns where the next gain goes: over this one, if it is empty."""
    cdef Events* row = &facts.order.later[gain.event]
    cdef Events compared = common(without(targets, row[0]), facts.compared[gain.event])
    _extend_row(row, targets, change)
    gain.compared = compared
    return gain + has_any(compared)


cdef inline void _settle(
    Facts* facts, Event first, Events seconds, Conflict* conflict
) noexcept nogil:
    cdef Literal literal
    while has_any(seconds):
        literal = facts.literal_for[first][pop_event(&seconds)]
        if facts.truth[literal] == 0:
            assign(facts, literal, TRANSITIVITY)
        elif facts.truth[literal] < 0:
            conflict[0] = Conflict(TRANSITIVITY, literal)


cdef inline void _visit_watchers(
    Facts* facts, Literal falsified, Conflict* conflict
) noexcept nogil:
    cdef uint32_t* link = &facts.watchers[falsified]
    cdef Reason start
    cdef Clause* clause
    cdef Literal* literals
    cdef Literal other
    cdef int side, index
    while link[0]:
        start = link[0]
        clause = clause_at(facts, start)
        literals = literals_of(clause)
        side = literals[1] == falsified
        other = literals[side ^ 1]
        if facts.truth[other] <= 0:
            index = 2
            while index < clause.size and facts.truth[literals[index]] < 0:
                index += 1
            if index < clause.size:
                literals[side], literals[index] = literals[index], falsified
                link[0] = clause.next[side]
                clause.next[side] = facts.watchers[literals[side]]
                facts.watchers[literals[side]] = start
                continue
            if facts.truth[other] < 0:
                conflict[0] = Conflict(start, other)
                return
            assign(facts, other, start)
        link = &clause.next[side]
