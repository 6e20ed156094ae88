# Depth-first search with a transposition table, for any game.

from libc.stdint cimport uint64_t

from yukon_solver._native.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.games cimport State, is_dead_end, is_won, key_of, list_choices, take_step
from yukon_solver._native.random cimport random_below
from yukon_solver._native.steps cimport DEAD_ENDS, MAX_CHOICES, Choice, Step, step_of
from yukon_solver._native.table cimport OUT_OF_ROOM, SEEN_BEFORE, Visit, clear_table, visit
from yukon_solver._native.workspace cimport CHOICES, STATES, STEPS, Workspace, contents_of, room_in


cdef enum:
    _END_OF_CHOICES = 0  # lies under each state's choices, and is less than any of them


cdef inline Outcome search_depth_first(
    Workspace* work, const State* root, uint64_t quota, int noise
) noexcept nogil:
    """Search for at most `quota` nodes, with up to `noise` added at random to each score.

    A node is a state met for the first time. After WON, STEPS holds `work.step_count` steps
    and STATES the state before each. LOST means that no state within reach wins.
    """
    cdef State state = root[0]
    cdef size_t depth = 0  # the states on the path that leads to `state`
    cdef size_t pending = 0  # the entries in CHOICES
    cdef Choice choice
    cdef Visit met
    if not clear_table(&work.table, &work.budget):
        return UNDECIDED
    while not is_won(&state):
        met = visit(&work.table, key_of(&state), &work.budget)
        if met != SEEN_BEFORE:
            if met == OUT_OF_ROOM or quota == 0 or not spend_node(&work.budget):
                return UNDECIDED
            quota -= 1
            if not (work.methods & DEAD_ENDS and is_dead_end(&state)):
                if not _expand(work, &state, depth, &pending, noise):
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
            state = (<State*>contents_of(work, STATES))[depth - 1]
            if take_step(&state, step_of(choice), work.methods):
                (<Step*>contents_of(work, STEPS))[depth - 1] = step_of(choice)
                break
    work.step_count = depth
    return WON


cdef inline bint _expand(
    Workspace* work, const State* state, size_t depth, size_t* pending, int noise
) noexcept nogil:
    """Put `state` on the path and stack its choices, the best on top."""
    cdef size_t most_pending = pending[0] + 1 + MAX_CHOICES
    cdef State* states = <State*>room_in(work, STATES, (depth + 1) * sizeof(State))
    cdef Choice* choices = <Choice*>room_in(work, CHOICES, most_pending * sizeof(Choice))
    if states == NULL or choices == NULL:
        return False
    if room_in(work, STEPS, (depth + 1) * sizeof(Step)) == NULL:
        return False
    states[depth] = state[0]
    choices += pending[0]
    choices[0] = _END_OF_CHOICES
    cdef int count = list_choices(state, choices + 1)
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
