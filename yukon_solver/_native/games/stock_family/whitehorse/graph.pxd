# Whitehorse, as the depth-first search sees it.

from yukon_solver._native.games.stock_family.whitehorse.dead_ends cimport is_whitehorse_dead_end
from yukon_solver._native.games.stock_family.whitehorse.moves cimport (
    list_whitehorse_choices, take_whitehorse_step,
)
from yukon_solver._native.games.stock_family.whitehorse.state cimport (
    WhitehorseState, is_whitehorse_won, whitehorse_key,
)
from yukon_solver._native.search.depth_first cimport CheckState, Graph, KeyOf, ListChoices, TakeStep


cdef inline Graph whitehorse_graph() noexcept nogil:
    return Graph(
        sizeof(WhitehorseState),
        <CheckState>is_whitehorse_won,
        <KeyOf>whitehorse_key,
        <CheckState>is_whitehorse_dead_end,
        <ListChoices>list_whitehorse_choices,
        <TakeStep>take_whitehorse_step,
    )
