# Turns a conflict into a clause that the given ones imply, and jumps back to where it applies.

from yukon_solver._native.search.ordering.activity cimport reward
from yukon_solver._native.search.ordering.clauses cimport (
    Clause, clause_at, literals_of, store_clause,
)
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, Event, Events, Order, common, from_event_on, has_any, has_event, pop_event,
    up_to_event, without,
)
from yukon_solver._native.search.ordering.facts cimport (
    NO_REASON, TRANSITIVITY, Facts, Literal, Reason, assign, backtrack, settled_order,
)
from yukon_solver._native.search.ordering.journal cimport (
    NO_ENTRY, entry_for, note_inference, note_item,
)
from yukon_solver._native.search.ordering.propagation cimport Conflict


# False literals that together force some literal, which may itself be among them.
cdef struct _Grounds:
    const Literal* literals
    int size
    Literal chain[EVENT_SLOTS]


cdef inline void learn(Facts* facts, Conflict conflict, Literal* lesson) noexcept nogil:
    """At least one decision must be in force. `lesson` is room for one literal a variable."""
    cdef int size = _resolve_to_one_cause(facts, conflict, lesson)
    cdef int index
    cdef Reason reason = NO_REASON
    for index in range(1, size):
        facts.is_marked[lesson[index] >> 1] = False
        if facts.place_of[lesson[index] >> 1] > facts.place_of[lesson[1] >> 1]:
            lesson[1], lesson[index] = lesson[index], lesson[1]
    if facts.journal != NULL:
        note_inference(facts.journal, lesson, size, facts.clauses_end)
    if size == 1:
        backtrack(facts, 0)
    else:
        backtrack(facts, facts.level_of[lesson[1] >> 1])
        reason = store_clause(facts, lesson, size)
    assign(facts, lesson[0], reason)


cdef inline int _resolve_to_one_cause(
    Facts* facts, Conflict conflict, Literal* lesson
) noexcept nogil:
    """Replace the newest level's literals by their grounds until one is left; it goes first.

    Returns the lesson's size, and leaves the variables of its other literals marked.
    """
    cdef _Grounds grounds
    cdef int index, size = 1, place = facts.trail_size
    cdef Literal literal = conflict.literal
    cdef int unresolved = _include(facts, literal, lesson, &size)
    if facts.journal != NULL:
        note_item(facts.journal, NO_ENTRY, literal ^ 1)
        note_item(facts.journal, NO_ENTRY, literal)
    _find_grounds(facts, literal, conflict.reason, place, &grounds)
    while True:
        for index in range(grounds.size):
            if grounds.literals[index] != literal:
                unresolved += _include(facts, grounds.literals[index], lesson, &size)
        place -= 1
        while not facts.is_marked[facts.trail[place] >> 1]:
            place -= 1
        literal = facts.trail[place]
        facts.is_marked[literal >> 1] = False
        unresolved -= 1
        if unresolved == 0:
            lesson[0] = literal ^ 1
            return size
        _find_grounds(facts, literal, facts.reason[literal >> 1], place, &grounds)


cdef inline int _include(Facts* facts, Literal literal, Literal* lesson, int* size) noexcept nogil:
    """Take a false literal into account. Returns 1 if it is new and of the newest level."""
    cdef int variable = literal >> 1
    if facts.is_marked[variable] or facts.level_of[variable] == 0:
        return 0
    facts.is_marked[variable] = True
    reward(&facts.activity, variable)
    if facts.level_of[variable] == facts.level:
        return 1
    lesson[size[0]] = literal
    size[0] += 1
    return 0


cdef inline void _find_grounds(
    const Facts* facts, Literal literal, Reason reason, int place, _Grounds* grounds
) noexcept nogil:
    cdef Clause* clause
    if reason == TRANSITIVITY:
        grounds.literals = grounds.chain
        grounds.size = _find_chain(facts, literal, place, grounds.chain)
    else:
        clause = clause_at(facts, reason)
        grounds.literals = literals_of(clause)
        grounds.size = clause.size
        if facts.journal != NULL:
            note_item(facts.journal, entry_for(facts.journal, reason), literal)


cdef inline int _find_chain(
    const Facts* facts, Literal literal, int place, Literal* chain
) noexcept nogil:
    """Write the denials of the fewest literals older than `place` that order `literal`'s events.

    This is a breadth-first search in which the settled order costs nothing.
    """
    cdef const Order* settled = settled_order(facts)
    cdef Event start = facts.first_event[literal], goal = facts.first_event[literal ^ 1]
    cdef Events unreached = common(
        from_event_on(&facts.order, start), up_to_event(&facts.order, goal)
    )
    cdef Events reached[EVENT_SLOTS]  # by each link, first
    cdef Literal links[EVENT_SLOTS]
    cdef int sources[EVENT_SLOTS]  # the link that each continues
    cdef int current = 0, count = 1, size = 0
    cdef Event event, following
    cdef Events onward
    cdef Literal link
    reached[0] = common(from_event_on(settled, start), unreached)
    unreached = without(unreached, reached[0])
    while has_event(unreached, goal):
        while not has_any(reached[current]):
            current += 1
        event = pop_event(&reached[current])
        onward = common(facts.compared[event], common(facts.order.later[event], unreached))
        while has_any(onward) and has_event(unreached, goal):
            following = pop_event(&onward)
            link = facts.literal_for[event][following]
            if _was_true(facts, link, place) and has_event(unreached, following):
                links[count], sources[count] = link, current
                reached[count] = common(from_event_on(settled, following), unreached)
                unreached = without(unreached, reached[count])
                count += 1
    current = count - 1
    while current:
        chain[size] = links[current] ^ 1
        size += 1
        current = sources[current]
    return size


cdef inline bint _was_true(const Facts* facts, Literal literal, int place) noexcept nogil:
    return (facts.truth[literal] > 0) & (facts.place_of[literal >> 1] < place)
