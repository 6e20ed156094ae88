# How a game states its rules: as fixed edges, and as stretches of time that may not all overlap.

from yukon_solver._native.search.ordering.clauses cimport add_clause
from yukon_solver._native.search.ordering.events cimport (
    Event, Events, Order, common, events_of, from_event_on, has_any, joined, only, pop_event,
    up_to_event, without,
)
from yukon_solver._native.search.ordering.facts cimport Facts, comes_before


cdef enum:
    TRUE_ALREADY = -1

cdef struct Edge:
    Event first
    Event second


cdef inline void require(Facts* facts, const Edge* edges, int count) noexcept nogil:
    """Fix the edges, before any clause is given.

    None may end where an earlier one in the list starts, so one pass each way closes the order.
    """
    cdef Order* order = &facts.order
    cdef Edge edge
    cdef int index
    for index in range(count):
        edge = edges[index]
        order.earlier[edge.second] = joined(
            order.earlier[edge.second], up_to_event(order, edge.first)
        )
        edge = edges[count - 1 - index]
        order.later[edge.first] = joined(order.later[edge.first], from_event_on(order, edge.second))
    facts.change_count = 1  # `decide` must see that there was a change


cdef inline void forbid_overlap(Facts* facts, Events begins, Events ends) noexcept nogil:
    """Add the clause that some end comes before some beginning. No decision may be in force."""
    cdef int size = draft_overlap(facts, begins, ends)
    if size != TRUE_ALREADY:
        add_clause(facts, facts.scratch, size)


cdef inline int draft_overlap(Facts* facts, Events begins, Events ends) noexcept nogil:
    """Write that clause to `facts.scratch`, for more literals to follow, and return its size."""
    cdef Events rest, before_a_begin = events_of(0, 0), after_an_end = events_of(0, 0)
    cdef Event begin
    cdef int size = 0
    if facts.journal != NULL:
        facts.journal.draft.begins, facts.journal.draft.ends = begins, ends
    # A beginning before another adds nothing to the clause, nor does an end after another.
    rest = begins
    while has_any(rest):
        before_a_begin = joined(before_a_begin, facts.order.earlier[pop_event(&rest)])
    if has_any(common(before_a_begin, ends)):
        return TRUE_ALREADY
    rest = ends
    while has_any(rest):
        after_an_end = joined(after_an_end, facts.order.later[pop_event(&rest)])
    begins, ends = without(begins, before_a_begin), without(ends, after_an_end)
    while has_any(begins):
        begin = pop_event(&begins)
        rest = without(ends, only(begin))
        while has_any(rest):
            facts.scratch[size] = comes_before(facts, pop_event(&rest), begin)
            size += 1
    return size
