# From a state's number to the moves that lead there. Keys name no columns, so each step is found
# again among those of the real position.

from libc.stdint cimport uint32_t

from yukon_solver._native.general.moves cimport MAX_MOVES, TURN
from yukon_solver._native.general.seen cimport (
    Key, Node, Seen, find_key, has_key, record_of, start_node,
)
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport State
from yukon_solver._native.general.steps cimport (
    Walk, begin_walk, list_steps, play, take_step, walk_on,
)
from yukon_solver._native.search.budget cimport RUNNING
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, room_in


cdef inline uint32_t root_of(const Seen* seen, uint32_t number) noexcept nogil:
    """A root is its own state before."""
    while record_of(seen, number)[0] != number:
        number = record_of(seen, number)[0]
    return number


cdef inline bint spell_path(
    Workspace* work, Seen* seen, const State* root, uint32_t number
) noexcept nogil:
    """Append the moves from the state's root. False means that the budget has halted."""
    cdef uint32_t* path = NULL
    cdef size_t length = 0
    cdef Node node
    while record_of(seen, number)[0] != number:
        path = <uint32_t*>room_in(work, STEPS, (length + 1) * sizeof(uint32_t))
        if path == NULL:
            return False
        path[length] = number
        length += 1
        number = record_of(seen, number)[0]
    start_node(&node, root)
    while length and work.budget.halt == RUNNING:
        length -= 1
        _step_to(work, seen, &node, path[length])
    return work.budget.halt == RUNNING


cdef inline void _step_to(Workspace* work, Seen* seen, Node* node, uint32_t goal) noexcept nogil:
    cdef const Setup* setup = seen.setup
    cdef Step steps[MAX_MOVES]
    cdef Node turned, child
    cdef Walk walk
    cdef Key key
    cdef int _, index
    if not find_key(seen, node, &key):
        return
    turned = node[0]
    begin_walk(setup, &turned.state, &walk)
    while True:
        for index in range(list_steps(setup, &turned.state, &walk, steps)):
            child = turned
            take_step(setup, &child.state, steps[index], NULL)
            if not find_key(seen, &child, &key):
                return
            if has_key(seen, goal, &key):
                for _ in range(walk.turns):
                    play(setup, &node.state, TURN, work)
                take_step(setup, &node.state, steps[index], work)
                return
        if not walk_on(setup, &turned.state, &walk):
            return
