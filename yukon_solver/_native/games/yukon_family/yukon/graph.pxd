# Yukon, as the depth-first search sees it.

from yukon_solver._native.games.yukon_family.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.games.yukon_family.yukon.moves cimport list_yukon_choices, take_yukon_step
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState, is_yukon_won, yukon_key
from yukon_solver._native.search.depth_first cimport CheckState, Graph, KeyOf, ListChoices, TakeStep


cdef inline Graph yukon_graph() noexcept nogil:
    return Graph(
        sizeof(YukonState),
        <CheckState>is_yukon_won,
        <KeyOf>yukon_key,
        <CheckState>is_yukon_dead_end,
        <ListChoices>list_yukon_choices,
        <TakeStep>take_yukon_step,
    )
