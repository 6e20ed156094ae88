# Draws the consequences of new facts: through the clauses, and by transitivity.

from libc.stdint cimport uint32_t

from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.ordering.clauses cimport Clause, clause_at, literals_of
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, Event, Events, Order, common, from_event_on, has_any, has_event, joined, pop_event,
    up_to_event, without,
)
from yukon_solver._native.search.ordering.facts cimport (
    NO_EVENT, NO_REASON, TRANSITIVITY, Change, Facts, Literal, Reason, assign,
)
from yukon_solver._native.search.workspace cimport ORDERING_CHANGES, room_in


# `reason` implies `literal`, which is false. NO_REASON means that there is no conflict.
cdef struct Conflict:
    Reason reason
    Literal literal


cdef inline Conflict propagate(Facts* facts) noexcept nogil:
    """Run until nothing more follows, there is a conflict, or the budget halts."""
    cdef Conflict conflict = Conflict(NO_REASON, 0)
    cdef Literal literal
    cdef Event first, second
    while facts.ordered < facts.trail_size and conflict.reason == NO_REASON:
        if facts.watched < facts.trail_size:
            facts.watched += 1
            _visit_watchers(facts, facts.trail[facts.watched - 1] ^ 1, &conflict)
            continue
        literal = facts.trail[facts.ordered]
        facts.ordered += 1
        first, second = facts.first_event[literal], facts.first_event[literal ^ 1]
        if first != NO_EVENT and not has_event(facts.order.later[first], second):
            if not spend_node(&facts.work.budget):
                break
            put_in_order(facts, first, second, &conflict)
    return conflict


cdef inline void put_in_order(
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
    cdef Events settled[EVENT_SLOTS]  # the events newly after each of `settling` and compared to it
    cdef Event settling[EVENT_SLOTS]
    cdef Events rest = targets
    cdef Event event
    cdef int index, count = 0
    if changes == NULL:
        return
    cdef Change* change = changes + facts.change_count
    while has_any(rest):
        _extend_row(&order.earlier[pop_event(&rest)], sources, change)
        change += 1
    while has_any(sources):
        event = settling[count] = pop_event(&sources)
        settled[count] = common(without(targets, order.later[event]), facts.compared[event])
        count += has_any(settled[count])
        _extend_row(&order.later[event], targets, change)
        change += 1
    # With no decision there is nothing to undo, but `decide` must see that there was a change.
    facts.change_count = <int>(change - changes) if facts.level else 1
    for index in range(count):
        _settle(facts, settling[index], settled[index], conflict)


cdef inline void _extend_row(Events* row, Events more, Change* change) noexcept nogil:
    change[0] = Change(row[0], row)
    row[0] = joined(row[0], more)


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
