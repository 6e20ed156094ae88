# FreeCell, as the depth-first search sees it.

from yukon_solver._native.games.freecell.choices cimport list_freecell_choices
from yukon_solver._native.games.freecell.costs cimport Survey, survey_state
from yukon_solver._native.games.freecell.keys cimport freecell_key
from yukon_solver._native.games.freecell.moves cimport take_freecell_step
from yukon_solver._native.games.freecell.state cimport FreecellState, is_freecell_won
from yukon_solver._native.search.depth_first cimport CheckState, Graph, KeyOf, ListChoices, TakeStep
from yukon_solver._native.search.steps cimport Choice, Step


cdef inline Graph freecell_graph() noexcept nogil:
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
    cdef Survey survey
    survey_state(state, &survey)
    return list_freecell_choices(state, &survey, False, choices)


cdef inline bint _take_step(FreecellState* state, Step step, int methods) noexcept nogil:
    take_freecell_step(state, step, NULL)
    return True
