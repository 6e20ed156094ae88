# FreeCell, as the depth-first search sees it.

from libc.string cimport memcpy

from yukon_solver._native.games.freecell.choices cimport (
    MOST_FREECELL_CHOICES, list_freecell_choices,
)
from yukon_solver._native.games.freecell.costs cimport Survey, survey_state
from yukon_solver._native.games.freecell.keys cimport freecell_key, wide_freecell_key
from yukon_solver._native.games.freecell.layout cimport has_many_parents
from yukon_solver._native.games.freecell.moves cimport take_freecell_step
from yukon_solver._native.games.freecell.state cimport FreecellState, is_freecell_won
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, Outcome
from yukon_solver._native.search.depth_first cimport (
    CheckState, Graph, KeyOf, ListChoices, TakeStep, WideKeyOf, search_with_wide_keys,
)
from yukon_solver._native.search.steps cimport MAX_CHOICES, Choice, Step
from yukon_solver._native.search.workspace cimport Workspace


cdef inline Outcome search_freecell_depth_first(
    Workspace* work, const FreecellState* root
) noexcept nogil:
    cdef WideKeyOf wide_key_of = NULL
    if has_many_parents(root.layout):
        wide_key_of = <WideKeyOf>wide_freecell_key
    cdef Outcome outcome = search_with_wide_keys(
        work, _graph(), wide_key_of, root, work.budget.max_nodes, 0
    )
    return UNDECIDED if outcome == LOST and root.layout.has_dropped_steps else outcome


cdef inline Graph _graph() noexcept nogil:
    return Graph(
        sizeof(FreecellState),
        <CheckState>is_freecell_won,
        <KeyOf>freecell_key,
        <CheckState>_is_dead_end,
        <ListChoices>_list_choices,
        <TakeStep>_take_step,
    )


cdef inline bint _is_dead_end(const FreecellState* state) noexcept nogil:
    return False  # FreeCell has no such test


cdef inline int _list_choices(const FreecellState* state, Choice* choices) noexcept nogil:
    cdef Choice listed[MOST_FREECELL_CHOICES]
    cdef Survey survey
    survey_state(state, &survey)
    cdef int count = list_freecell_choices(state, &survey, False, listed)
    if count > MAX_CHOICES:
        count = MAX_CHOICES
        state.layout.has_dropped_steps = True
    memcpy(choices, listed, count * sizeof(Choice))
    return count


cdef inline bint _take_step(FreecellState* state, Step step, int methods) noexcept nogil:
    take_freecell_step(state, step, NULL)
    return True
