# Iterative-deepening A*: look for a line as short as the lower bound, and raise the bound by one
# each time that there is none. So the first line found is a shortest one.

from yukon_solver._native.model.twins cimport ALL_CARDS
from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.bounds cimport (
    Cuts, Setting, cuts_after_step, cuts_of, plain_moves, total_of,
)
from yukon_solver._native.shortening.cuts cimport CutSearch, cuts_suffice, open_cut_search
from yukon_solver._native.shortening.guide cimport is_lost
from yukon_solver._native.shortening.keys cimport exact_key
from yukon_solver._native.shortening.marks cimport (
    Marks, clear_marks, raise_mark, widen_marks_if_full,
)
from yukon_solver._native.shortening.moves cimport MAX_MOVES
from yukon_solver._native.shortening.state cimport State
from yukon_solver._native.shortening.steps cimport list_steps, promote_safely, take_step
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
    Workspace* work, const Setting* setting, const State* start
) noexcept nogil:
    """No line from `start` is shorter. This takes no nodes, so it is known at any limit."""
    cdef CutSearch cuts
    cdef int moves = plain_moves(setting, start) + total_of(cuts_of(setting, start))
    if not setting.may_need_cuts or open_cut_search(&cuts, work):
        while not _may_win_within(&cuts, setting, start, moves):
            moves += 1
    return moves


cdef inline int deepen(
    Workspace* work, const Setting* setting, const State* start, int bound
) noexcept nogil:
    """Raise a lower bound until a limit stops it or the line, shortened if need be, meets it."""
    cdef _Deepening search
    cdef State root = start[0]
    cdef int index, forced = promote_safely(&setting.setup, &root, NULL)
    search.work = work
    search.setting = setting
    if setting.may_need_cuts and not open_cut_search(&search.cuts, work):
        return bound
    if not clear_marks(&search.marks, work, _FIRST_MARKS):
        return bound
    while <size_t>bound < min(work.line_length, <size_t>_LONGEST_TARGET):
        if _wins_within(&search, &root, cuts_of(setting, &root), bound - forced, 0):
            root = start[0]
            work.line_length = 0
            promote_safely(&setting.setup, &root, work)
            for index in range(search.path_length):
                take_step(&setting.setup, &root, search.path[index], work)
        elif work.budget.halt == RUNNING:
            bound += 1
        else:
            break
    return bound


cdef inline bint _wins_within(
    _Deepening* search, const State* state, Cuts cuts, int moves, int depth
) noexcept nogil:
    cdef const Setting* setting = search.setting
    cdef Step steps[MAX_MOVES]
    cdef State child
    cdef Cuts child_cuts
    cdef int index, cost
    if plain_moves(setting, state) + total_of(cuts) > moves:
        return False
    if state.found == ALL_CARDS:
        search.path_length = depth
        return True
    if not widen_marks_if_full(&search.marks, search.work):
        return False
    if not raise_mark(&search.marks, exact_key(state), moves) or is_lost(&setting.guide, state):
        return False
    if not _may_win_within(&search.cuts, setting, state, moves):
        return False
    for index in range(list_steps(&setting.setup, state, steps)):
        if not spend_node(&search.work.budget):
            return False
        child = state[0]
        cost = take_step(&setting.setup, &child, steps[index], NULL)
        search.path[depth] = steps[index]
        child_cuts = cuts_after_step(setting, state, cuts, &child)
        if _wins_within(search, &child, child_cuts, moves - cost, depth + 1):
            return True
    return False


cdef inline bint _may_win_within(
    CutSearch* cuts, const Setting* setting, const State* state, int moves
) noexcept nogil:
    moves -= plain_moves(setting, state) + (talon_bound(setting, state) if state.stock.size else 0)
    if moves < 0 or not setting.may_need_cuts:
        return moves >= 0
    return cuts_suffice(cuts, setting, state, moves)
