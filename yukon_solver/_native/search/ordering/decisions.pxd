# What to assume when nothing more follows.

from libc.stdint cimport uint64_t

from yukon_solver._native.search.ordering.activity cimport is_stale, most_active
from yukon_solver._native.search.ordering.clauses cimport Clause, clause_at, literals_of
from yukon_solver._native.search.ordering.facts cimport ALWAYS, Facts, Literal


cdef inline Literal next_decision(Facts* facts) noexcept nogil:
    """The most active open variable, the way it is preferred. ALWAYS if there is nothing to decide.

    Once the recent conflicts are settled, it is enough to satisfy the given clauses one by one.
    """
    cdef int variable = most_active(&facts.activity)
    cdef Literal literal
    cdef Clause* clause
    if variable == 0:
        return ALWAYS
    if facts.decides_all or not is_stale(&facts.activity, variable):
        return facts.preferred[variable]
    while facts.unchecked:
        clause = clause_at(facts, facts.unchecked)
        literal = _way_to_satisfy(facts, clause)
        if literal != ALWAYS:
            return literal
        facts.unchecked = clause.given_before
    return ALWAYS


cdef inline Literal _way_to_satisfy(const Facts* facts, Clause* clause) noexcept nogil:
    """Its most active open literal, of the preferred ones if any; ALWAYS if it holds."""
    cdef const Literal* literals = literals_of(clause)
    cdef uint64_t merit, best = 0
    cdef Literal literal
    cdef int index
    for index in range(clause.size):
        if facts.truth[literals[index]] > 0:
            return ALWAYS
    for index in range(clause.size):
        literal = literals[index]
        merit = facts.preferred[literal >> 1] == literal
        merit = (merit << 32 | facts.activity.score[literal >> 1]) << 16 | literal
        best = max(best, merit if facts.truth[literal] == 0 else 0)
    return <Literal>best
