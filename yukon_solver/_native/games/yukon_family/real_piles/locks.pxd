# Clauses about a card that is locked on a seat where it is in the way: an earlier event, or the
# root, put it there, and no move since could have taken it off.

from yukon_solver._native.games.yukon_family.real_piles.routes cimport is_locked
from yukon_solver._native.games.yukon_family.real_piles.seating cimport (
    Obstacle, Seating, may_be_seated, no_whim, scene_of,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    PileState, seat_of, still_to_come,
)
from yukon_solver._native.model.bits cimport has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport Card
from yukon_solver._native.search.ordering.clauses cimport add_clause
from yukon_solver._native.search.ordering.events cimport (
    Event, Events, events_of, has_any, only, pop_event, without,
)
from yukon_solver._native.search.ordering.facts cimport Facts, Literal, comes_before


# The events that a rehearsal has played. A straight promotion stands for its leaving too.
cdef struct History:
    int count
    Event events[2 * DECK_SIZE]
    PileState states[2 * DECK_SIZE + 1]  # the root, and then the state after each

# A clause in the making, whose literals are in `facts.scratch`.
cdef struct _Draft:
    Facts* facts
    const PileState* root
    int size


cdef inline bint forbid_locks(
    Facts* facts, const History* history, Event blocked, Obstacle why
) noexcept nogil:
    """Add the clause for an obstacle with held cards, unless one of them had a choice of seat."""
    cdef _Draft draft = _Draft(facts, &history.states[0], 0)
    while why.held:
        if not _trace_lock(&draft, history, pop_bit(&why.held), blocked):
            return False
    _deny_at(&draft, blocked, why.begins, why.ends)
    add_clause(facts, facts.scratch, draft.size)
    return True


cdef inline bint _trace_lock(
    _Draft* draft, const History* history, Card card, Event blocked
) noexcept nogil:
    """Add literals of which one is true if `card` is off its seat when `blocked` is played."""
    cdef const PileState* now = &history.states[history.count]
    cdef const PileState* past = now
    cdef Card seat = seat_of(now, card)
    cdef Seating seating
    cdef Obstacle lock, cause
    cdef Event event
    while True:
        if not has_bit(past.moved, card) or seat_of(past, card) != seat:
            return False
        if not is_locked(past, now, card, &lock):
            return False
        if past == draft.root:
            break
        past -= 1
        event = history.events[past - draft.root]
        seating.puzzle = scene_of(past, event)
        seating.puzzle.shunner, seating.puzzle.shunned = card, seat
        if not may_be_seated(&seating, no_whim(), &cause):
            _deny_at(draft, event, cause.begins, cause.ends)
            _deny_at(draft, event, lock.begins, only(blocked))
            break
    _deny_at(draft, blocked, events_of(0, 0), lock.ends)
    return True


cdef inline void _deny_at(_Draft* draft, Event event, Events begins, Events ends) noexcept nogil:
    """Add the literals that say: one of `begins` is after `event`, or one of `ends` before it."""
    begins = without(still_to_come(draft.root, begins), only(event))
    ends = without(ends, only(event))
    while has_any(begins):
        _add_literal(draft, comes_before(draft.facts, event, pop_event(&begins)))
    while has_any(ends):
        _add_literal(draft, comes_before(draft.facts, pop_event(&ends), event))


cdef inline void _add_literal(_Draft* draft, Literal literal) noexcept nogil:
    cdef int index
    for index in range(draft.size):
        if draft.facts.scratch[index] == literal:
            return
    draft.facts.scratch[draft.size] = literal
    draft.size += 1
