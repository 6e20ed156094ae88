# Iterative-deepening A*: look for a line as short as the lower bound, and raise the bound by one
# each time that there is none. So the first line found is a shortest one.

from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.bounds cimport is_lost, quick_bound
from yukon_solver._native.shortening.cuts cimport CutSearch, cuts_suffice, open_cut_search
from yukon_solver._native.shortening.marks cimport (
    Marks, clear_marks, raise_mark, widen_marks_if_full,
)
from yukon_solver._native.shortening.moves cimport (
    MAX_REAL_STEPS, list_real_steps, promote_without_loss, take_real_step,
)
from yukon_solver._native.shortening.state cimport RealState, Setting, real_key
from yukon_solver._native.shortening.talon cimport talon_bound


cdef enum:
    _LONGEST_TARGET = 512  # caps the recursion; no search gets near it
    _FIRST_MARKS = 1 << 12

cdef struct _Deepening:
    Workspace* work
    const Setting* setting
    CutSearch cuts
    Marks marks
    Step path[_LONGEST_TARGET]
    int path_length  # once it wins


cdef inline int strong_bound(
    Workspace* work, const Setting* setting, const RealState* start
) noexcept nogil:
    """No line from `start` is shorter. This takes no nodes, so it is known at any limit."""
    cdef RealState state = start[0]
    cdef CutSearch cuts
    cdef int moves = quick_bound(setting, &state)
    if setting.has_stock or open_cut_search(&cuts, work):
        while not _may_win_within(&cuts, setting, &state, moves):
            moves += 1
    return moves


cdef inline int deepen(
    Workspace* work, const Setting* setting, const RealState* start, int bound
) noexcept nogil:
    """Raise a lower bound until a limit stops it or the line, shortened if need be, meets it."""
    cdef _Deepening search
    cdef RealState root = start[0]
    cdef int index, forced = promote_without_loss(setting, &root, NULL)
    search.work = work
    search.setting = setting
    if not setting.has_stock and not open_cut_search(&search.cuts, work):
        return bound
    if not clear_marks(&search.marks, work, _FIRST_MARKS):
        return bound
    while <size_t>bound < min(work.line_length, <size_t>_LONGEST_TARGET):
        if _wins_within(&search, &root, bound - forced, 0):
            root = start[0]
            work.line_length = 0
            promote_without_loss(setting, &root, work)
            for index in range(search.path_length):
                take_real_step(setting, &root, search.path[index], work)
        elif work.budget.halt == RUNNING:
            bound += 1
        else:
            break
    return bound


cdef inline bint _wins_within(
    _Deepening* search, RealState* state, int moves, int depth
) noexcept nogil:
    cdef const Setting* setting = search.setting
    cdef Step steps[MAX_REAL_STEPS]
    cdef RealState child
    cdef int index, cost
    if quick_bound(setting, state) > moves:
        return False
    if state.cards_left == 0:
        search.path_length = depth
        return True
    if not widen_marks_if_full(&search.marks, search.work):
        return False
    if not raise_mark(&search.marks, real_key(state), moves) or is_lost(setting, state):
        return False
    if not _may_win_within(&search.cuts, setting, state, moves):
        return False
    for index in range(list_real_steps(setting, state, steps)):
        if not spend_node(&search.work.budget):
            return False
        child = state[0]
        cost = take_real_step(setting, &child, steps[index], NULL)
        search.path[depth] = steps[index]
        if _wins_within(search, &child, moves - cost, depth + 1):
            return True
    return False


cdef inline bint _may_win_within(
    CutSearch* cuts, const Setting* setting, RealState* state, int moves
) noexcept nogil:
    if setting.has_stock:
        return quick_bound(setting, state) + talon_bound(setting, state) <= moves
    return cuts_suffice(cuts, setting, state, moves - state.cards_left)
