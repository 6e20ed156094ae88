# Finds the entries of a journal that its last one really rests on.
#
# An entry names the longer clauses that it uses, but leans on the clauses of one literal without
# saying so. Which of those it needs is found here, by tracing each chain of edges that it uses.

from libc.stdint cimport uint8_t, uint32_t

from yukon_solver._native.search.ordering.activity cimport MAX_VARIABLES
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, Event, Events, from_event_on, has_any, has_event, joined, pop_event, without,
)
from yukon_solver._native.search.ordering.facts cimport NO_EVENT, Facts, Literal
from yukon_solver._native.search.ordering.journal cimport (
    NO_ENTRY, NO_LABEL, Entry, Item, Journal, entry_at, item_at,
)


cdef enum:
    _NEEDED = 0

# A literal that holds: by an entry of its own, or, with NO_ENTRY, within the entry in hand.
cdef struct _Edge:
    int entry
    Literal literal
    uint8_t first, second

cdef struct Trimmer:
    const Facts* facts
    _Edge edges[MAX_VARIABLES + 2]  # one a variable, and the two that close a contradiction
    int count


cdef inline void trim_journal(Trimmer* trimmer, const Facts* facts) noexcept nogil:
    """Number the needed entries from 0. The journal must be whole, and end in the empty clause."""
    cdef const Journal* journal = facts.journal
    cdef Entry* entry
    cdef int index, kept = 0
    trimmer.facts = facts
    trimmer.count = 0
    for index in range(journal.entry_count):
        entry = entry_at(journal, index)
        if entry.end == entry.literals + 1:
            _add_edge(trimmer, index, item_at(journal, entry.literals).literal)
    entry_at(journal, journal.entry_count - 1).number = _NEEDED
    for index in range(journal.entry_count - 1, -1, -1):
        while trimmer.count and not 0 <= trimmer.edges[trimmer.count - 1].entry < index:
            trimmer.count -= 1
        if entry_at(journal, index).number == _NEEDED:
            _mark_grounds(trimmer, entry_at(journal, index))
    for index in range(journal.entry_count):
        if entry_at(journal, index).number == _NEEDED:
            entry_at(journal, index).number = kept
            kept += 1


cdef inline void _mark_grounds(Trimmer* trimmer, const Entry* entry) noexcept nogil:
    cdef const Journal* journal = trimmer.facts.journal
    cdef Events ends, begins = entry.begins
    cdef uint32_t place, other
    cdef Entry* cited
    cdef Event begin
    cdef Item ground
    for place in range(entry.literals, entry.end):
        _add_edge(trimmer, NO_ENTRY, item_at(journal, place).literal ^ 1)
    for place in range(entry.literals, entry.grounds, -1):
        ground = item_at(journal, place - 1)
        if ground.entry == NO_ENTRY:
            _trace_literal(trimmer, ground.literal)
            continue
        cited = entry_at(journal, ground.entry)
        cited.number = _NEEDED
        for other in range(cited.literals, cited.end):
            if item_at(journal, other).literal != ground.literal:
                _trace_literal(trimmer, item_at(journal, other).literal ^ 1)
        _add_edge(trimmer, NO_ENTRY, ground.literal)
    while entry.label != NO_LABEL and has_any(begins):
        begin, ends = pop_event(&begins), entry.ends
        while has_any(ends):
            _trace_chain(trimmer, begin, pop_event(&ends))


cdef inline void _add_edge(Trimmer* trimmer, int entry, Literal literal) noexcept nogil:
    cdef const uint8_t* first_event = &trimmer.facts.first_event[0]
    trimmer.edges[trimmer.count] = _Edge(
        entry, literal, first_event[literal], first_event[literal ^ 1]
    )
    trimmer.count += 1


cdef inline void _trace_literal(Trimmer* trimmer, Literal literal) noexcept nogil:
    cdef const uint8_t* first_event = &trimmer.facts.first_event[0]
    cdef int index
    if first_event[literal] != NO_EVENT:
        _trace_chain(trimmer, first_event[literal], first_event[literal ^ 1])
        return
    for index in range(trimmer.count):
        if trimmer.edges[index].literal == literal:
            _use(trimmer, &trimmer.edges[index])


cdef inline void _trace_chain(Trimmer* trimmer, Event start, Event goal) noexcept nogil:
    """Mark the entries on a chain of edges, keeping to those already needed where possible."""
    cdef const Journal* journal = trimmer.facts.journal
    cdef Events reached = from_event_on(&journal.fixed, start)
    cdef Events gains[EVENT_SLOTS]  # what each link was the first to reach
    cdef const _Edge* links[EVENT_SLOTS]
    cdef const _Edge* edge
    cdef Events sources
    cdef int index, before, count = 0
    cdef bint takes_new = False
    while not has_event(reached, goal):
        before, sources = count, reached
        for index in range(trimmer.count):
            edge = &trimmer.edges[index]
            if has_event(sources, edge.first) and not has_event(reached, edge.second):
                if takes_new or edge.entry < 0 or entry_at(journal, edge.entry).number == _NEEDED:
                    gains[count] = without(from_event_on(&journal.fixed, edge.second), reached)
                    reached = joined(reached, gains[count])
                    links[count] = edge
                    count += 1
        if count == before and takes_new:
            return  # cannot happen; the checker would say so
        takes_new = count == before
    for index in range(count - 1, -1, -1):
        if has_event(gains[index], goal):
            _use(trimmer, links[index])
            goal = links[index].first


cdef inline void _use(Trimmer* trimmer, const _Edge* edge) noexcept nogil:
    if edge.entry != NO_ENTRY:
        entry_at(trimmer.facts.journal, edge.entry).number = _NEEDED
