# The clause store. A clause says that at least one of its literals is true.
# Nothing is ever forgotten: a hard deal learns only a few thousand.

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from yukon_solver._native.search.budget cimport MEMORY_LIMIT, halt_search
from yukon_solver._native.search.ordering.facts cimport NO_REASON, Facts, Literal, Reason, assign
from yukon_solver._native.search.ordering.journal cimport NO_ENTRY, note_clause, note_item
from yukon_solver._native.search.workspace cimport ORDERING_CLAUSES, contents_of, room_in


cdef enum:
    _LARGEST_STORE = 1 << 30  # in bytes, so that a `Reason` can address it

# Its literals follow it. It watches the first two, and is linked into the list of each.
cdef struct Clause:
    uint32_t next[2]
    Reason given_before  # if it was given: the one given before it
    int size


cdef inline Clause* clause_at(const Facts* facts, Reason start) noexcept nogil:
    return <Clause*>(<char*>contents_of(facts.work, ORDERING_CLAUSES) + start)


cdef inline Literal* literals_of(Clause* clause) noexcept nogil:
    return <Literal*>(clause + 1)


cdef inline Reason store_clause(Facts* facts, const Literal* literals, int size) noexcept nogil:
    """Keep a clause of two or more literals. Gives NO_REASON at the memory limit."""
    cdef Reason start = facts.clauses_end
    cdef size_t end = start + sizeof(Clause) + ((size + 1) & ~1) * sizeof(Literal)
    cdef int side
    if end > _LARGEST_STORE:
        halt_search(&facts.work.budget, MEMORY_LIMIT)
        return NO_REASON
    if room_in(facts.work, ORDERING_CLAUSES, end) == NULL:
        return NO_REASON
    cdef Clause* clause = clause_at(facts, start)
    facts.clauses_end = <Reason>end
    clause.size = size
    memcpy(literals_of(clause), literals, size * sizeof(Literal))
    for side in range(2):
        clause.next[side] = facts.watchers[literals[side]]
        facts.watchers[literals[side]] = start
    return start


cdef inline void add_clause(Facts* facts, Literal* literals, int size) noexcept nogil:
    """Take in a clause of distinct literals while no decision is in force."""
    cdef int index, kept = 0
    cdef Reason start
    if facts.is_refuted:
        return
    for index in range(size):
        if facts.truth[literals[index]] > 0:
            return
    for index in range(size):
        if facts.journal != NULL and facts.truth[literals[index]]:
            note_item(facts.journal, NO_ENTRY, literals[index] ^ 1)
        literals[kept] = literals[index]
        kept += facts.truth[literals[index]] == 0
    if facts.journal != NULL:
        note_clause(facts.journal, literals, kept, facts.clauses_end)
    if kept == 0:
        facts.is_refuted = True
    elif kept == 1:
        assign(facts, literals[0], NO_REASON)
    else:
        start = store_clause(facts, literals, kept)
        if start != NO_REASON:
            clause_at(facts, start).given_before = facts.last_given
            facts.last_given = facts.unchecked = start
