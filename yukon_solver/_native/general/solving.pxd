# Decides any game: dives and best-first searches, each of which is exhaustive if left to finish.

from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t

from yukon_solver._native.general.estimate cimport estimate_points
from yukon_solver._native.general.keys cimport unpack_key, verdict_key
from yukon_solver._native.general.moves cimport MAX_MOVES
from yukon_solver._native.general.state cimport Setup, State, load_state
from yukon_solver._native.general.steps cimport list_steps, promote_safely, take_step
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.queue cimport dequeue, enqueue
from yukon_solver._native.search.steps cimport BEST_FIRST, DEPTH_FIRST, SAFE_PROMOTIONS, Step
from yukon_solver._native.search.table cimport OUT_OF_ROOM, SEEN_BEFORE, Visit
from yukon_solver._native.search.wide_table cimport (
    WideKey, are_same_key, clear_wide_table, key_at, tag_at, visit_wide,
)
from yukon_solver._native.search.workspace cimport QUEUE, Workspace, room_in


cdef enum:
    _FIRST_QUOTA = 2000
    _ROUNDS = 7  # each has twice the quota of the last
    _DIVES = 4
    _NOISE = 24
    _DIVE_STRIDE = 1 << 13  # more than any estimate, so that a dive takes the newest states first


cdef inline Outcome solve_general(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """A search that fails has often gone wrong early, so short ones come first."""
    cdef Setup setup
    cdef State root
    cdef Outcome outcome
    cdef int attempt, noise
    load_state(rules, position, &setup, &root)
    setup.prunes = work.methods & SAFE_PROMOTIONS != 0
    work.line_length = 0
    promote_safely(&setup, &root, work)
    if root.found == ALL_CARDS:
        return WON
    for attempt in range(_ROUNDS if work.methods & BEST_FIRST else 0):
        noise = _NOISE if attempt else 0
        outcome = _search(work, &setup, &root, _FIRST_QUOTA << attempt, noise, False)
        if outcome == UNDECIDED and attempt < _DIVES and work.methods & DEPTH_FIRST:
            outcome = _search(work, &setup, &root, _FIRST_QUOTA, _NOISE, True)
        if outcome != UNDECIDED or work.budget.halt != RUNNING:
            return outcome
    return _search(work, &setup, &root, UINT64_MAX, 0, False)


cdef inline Outcome _search(
    Workspace* work, const Setup* setup, const State* root, uint64_t quota, int noise, bint dives
) noexcept nogil:
    """A node is a state met for the first time. Its tag is the number of the one before it."""
    cdef Step steps[MAX_MOVES]
    cdef State state, child
    cdef size_t waiting = 0
    cdef uint32_t parent, points, base = ~<uint32_t>0 if dives else 0
    cdef int index
    cdef Visit met
    if not (spend_node(&work.budget) and clear_wide_table(&work.wide_table, &work.budget)):
        return UNDECIDED
    met = visit_wide(&work.wide_table, verdict_key(setup, root), 0, &work.budget)
    if met == OUT_OF_ROOM or not enqueue(work, &waiting, 0, 0):
        return UNDECIDED
    while waiting:
        parent = dequeue(work, &waiting)
        unpack_key(setup, key_at(&work.wide_table, parent), &state)
        base -= _DIVE_STRIDE * dives
        for index in range(list_steps(setup, &state, steps)):
            child = state
            take_step(setup, &child, steps[index], NULL)
            met = visit_wide(&work.wide_table, verdict_key(setup, &child), parent, &work.budget)
            if met == SEEN_BEFORE:
                continue
            if met == OUT_OF_ROOM or work.wide_table.count > quota or not spend_node(&work.budget):
                return UNDECIDED
            if child.found == ALL_CARDS:
                return _spell_path(work, setup, root[0])
            points = base + estimate_points(setup, &child) + random_below(&work.random, noise)
            if not enqueue(work, &waiting, points, work.wide_table.count - 1):
                return UNDECIDED
    return LOST


cdef inline Outcome _spell_path(Workspace* work, const Setup* setup, State state) noexcept nogil:
    """Append the moves from the root to the newest state. Keys name no columns, so each step is
    found again among those of the real position.
    """
    cdef uint32_t number = work.wide_table.count - 1
    # The queue is done with.
    cdef uint32_t* path = <uint32_t*>room_in(work, QUEUE, <size_t>number * sizeof(uint32_t))
    cdef size_t length = 0
    if path == NULL:
        return UNDECIDED
    while number:
        path[length] = number
        length += 1
        number = tag_at(&work.wide_table, number)
    while length:
        length -= 1
        _step_to(work, setup, &state, key_at(&work.wide_table, path[length]))
    return WON


cdef inline void _step_to(
    Workspace* work, const Setup* setup, State* state, const WideKey* goal
) noexcept nogil:
    cdef Step steps[MAX_MOVES]
    cdef State child
    cdef WideKey key
    cdef int index
    for index in range(list_steps(setup, state, steps)):
        child = state[0]
        take_step(setup, &child, steps[index], NULL)
        key = verdict_key(setup, &child)
        if are_same_key(&key, goal):
            take_step(setup, state, steps[index], work)
            return
