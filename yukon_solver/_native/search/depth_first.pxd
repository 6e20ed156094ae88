# Depth-first search with a transposition table, for any game.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.steps cimport DEAD_ENDS, MAX_CHOICES, Choice, Step, step_of
from yukon_solver._native.search.table cimport (
    OUT_OF_ROOM, SEEN_BEFORE, Key, Visit, clear_table, visit,
)
from yukon_solver._native.search.wide_table cimport WideKey, clear_wide_table, visit_wide
from yukon_solver._native.search.workspace cimport (
    CHOICES, STATES, STEPS, Workspace, contents_of, room_in,
)


ctypedef bint (*CheckState)(const void* state) noexcept nogil
ctypedef Key (*KeyOf)(const void* state) noexcept nogil
ctypedef WideKey (*WideKeyOf)(const void* state) noexcept nogil
ctypedef int (*ListChoices)(const void* state, Choice* choices) noexcept nogil
ctypedef bint (*TakeStep)(void* state, Step step, int methods) noexcept nogil

# What the search asks of a game.
cdef struct Graph:
    size_t state_size  # a multiple of 8
    CheckState is_won
    KeyOf key_of  # two states with one key must be both winnable or both lost
    CheckState is_dead_end  # true only for a state that cannot be won
    ListChoices list_choices  # at most MAX_CHOICES, with every legal step among them
    TakeStep take_step  # with whatever it forces; false if it turns out to be illegal

cdef enum:
    _END_OF_CHOICES = 0  # lies under each state's choices, and is less than any of them


cdef inline Outcome search_depth_first(
    Workspace* work, Graph graph, const void* root, uint64_t quota, int noise
) noexcept nogil:
    """Search for at most `quota` nodes, with up to `noise` added at random to each score.

    A node is a state met for the first time. After WON, STEPS holds `work.step_count` steps
    and STATES the state before each. LOST means that no state within reach wins.
    """
    return search_with_wide_keys(work, graph, NULL, root, quota, noise)


cdef inline Outcome search_with_wide_keys(
    Workspace* work, Graph graph, WideKeyOf wide_key_of, const void* root, uint64_t quota, int noise
) noexcept nogil:
    """The same, with `wide_key_of` in place of the graph's keys unless it is NULL."""
    cdef size_t size = graph.state_size
    cdef char* state = <char*>room_in(work, STATES, size)
    cdef size_t depth = 0  # the states on the path that leads to `state`
    cdef size_t pending = 0  # the entries in CHOICES
    cdef Choice choice
    cdef Visit met
    if state == NULL or not clear_table(&work.table, &work.budget):
        return UNDECIDED
    if wide_key_of != NULL and not clear_wide_table(&work.wide_table, &work.budget):
        return UNDECIDED
    memcpy(state, root, size)
    while not graph.is_won(state):
        if wide_key_of == NULL:
            met = visit(&work.table, graph.key_of(state), &work.budget)
        else:
            met = visit_wide(&work.wide_table, wide_key_of(state), 0, &work.budget)
        if met != SEEN_BEFORE:
            if met == OUT_OF_ROOM or quota == 0 or not spend_node(&work.budget):
                return UNDECIDED
            quota -= 1
            if not (work.methods & DEAD_ENDS and graph.is_dead_end(state)):
                if not _expand(work, &graph, depth, &pending, noise):
                    return UNDECIDED
                depth += 1
        while True:
            if depth == 0:
                return LOST
            pending -= 1
            choice = (<Choice*>contents_of(work, CHOICES))[pending]
            if choice == _END_OF_CHOICES:
                depth -= 1
                continue
            state = <char*>contents_of(work, STATES) + depth * size
            memcpy(state, state - size, size)
            if graph.take_step(state, step_of(choice), work.methods):
                (<Step*>contents_of(work, STEPS))[depth - 1] = step_of(choice)
                break
    work.step_count = depth
    return WON


cdef inline bint _expand(
    Workspace* work, const Graph* graph, size_t depth, size_t* pending, int noise
) noexcept nogil:
    """Stack the choices of the state at `depth`, the best on top, and make room for the next."""
    cdef size_t most_pending = pending[0] + 1 + MAX_CHOICES
    cdef char* states = <char*>room_in(work, STATES, (depth + 2) * graph.state_size)
    cdef Choice* choices = <Choice*>room_in(work, CHOICES, most_pending * sizeof(Choice))
    if states == NULL or choices == NULL:
        return False
    if room_in(work, STEPS, (depth + 1) * sizeof(Step)) == NULL:
        return False
    choices += pending[0]
    choices[0] = _END_OF_CHOICES
    cdef int count = graph.list_choices(states + depth * graph.state_size, choices + 1)
    cdef int index, place
    cdef Choice choice
    for index in range(1, count + 1):
        choice = choices[index]
        if noise:
            choice += <Choice>random_below(&work.random, noise) << 16
        place = index
        while choices[place - 1] > choice:
            choices[place] = choices[place - 1]
            place -= 1
        choices[place] = choice
    pending[0] += count + 1
    return True
