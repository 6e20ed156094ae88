# How a game states its rules: as fixed edges, and as stretches of time that may not all overlap.

from yukon_solver._native.search.ordering.clauses cimport add_clause
from yukon_solver._native.search.ordering.events cimport (
    Event, Events, common, has_any, only, pop_event, without,
)
from yukon_solver._native.search.ordering.facts cimport Facts, comes_before
from yukon_solver._native.search.ordering.propagation cimport Conflict, put_in_order


cdef enum:
    TRUE_ALREADY = -1


cdef inline void require(Facts* facts, Event first, Event second) noexcept nogil:
    """Fix an edge, before any clause is given. The fixed edges must not form a cycle."""
    cdef Conflict unused
    put_in_order(facts, first, second, &unused)


cdef inline void forbid_overlap(Facts* facts, Events begins, Events ends) noexcept nogil:
    """Add the clause that some end comes before some beginning. No decision may be in force."""
    cdef int size = draft_overlap(facts, begins, ends)
    if size != TRUE_ALREADY:
        add_clause(facts, facts.scratch, size)


cdef inline int draft_overlap(Facts* facts, Events begins, Events ends) noexcept nogil:
    """Write that clause to `facts.scratch`, for more literals to follow, and return its size."""
    cdef Events rest
    cdef Event begin
    cdef int size = 0
    if facts.journal != NULL:
        facts.journal.draft.begins, facts.journal.draft.ends = begins, ends
    rest = begins
    while has_any(rest):
        if has_any(common(facts.order.earlier[pop_event(&rest)], ends)):
            return TRUE_ALREADY
    begins = _outermost(begins, facts.order.later)
    ends = _outermost(ends, facts.order.earlier)
    while has_any(begins):
        begin = pop_event(&begins)
        rest = without(ends, only(begin))
        while has_any(rest):
            facts.scratch[size] = comes_before(facts, pop_event(&rest), begin)
            size += 1
    return size


cdef inline Events _outermost(Events events, const Events* beyond) noexcept nogil:
    """Drop each event that has another of `events` beyond it."""
    cdef Events rest = events
    cdef Event event
    while has_any(rest):
        event = pop_event(&rest)
        if has_any(common(beyond[event], events)):
            events = without(events, only(event))
    return events
