# Which search runs when, for one Whitehorse position. No choice here depends on the limits.

from libc.stdint cimport uint64_t

from yukon_solver._native.position cimport Position
from yukon_solver._native.random cimport next_random
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.depth_first cimport search_depth_first
from yukon_solver._native.search.steps cimport (
    DEAD_ENDS, DEPTH_FIRST, FRONTS, PLAYOUTS, SAFE_PROMOTIONS,
)
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.twins cimport CardSet, foundation_cards
from yukon_solver._native.whitehorse.dead_ends cimport is_whitehorse_dead_end
from yukon_solver._native.whitehorse.fronts cimport Fronts, lengthen_fronts, open_fronts
from yukon_solver._native.whitehorse.graph cimport whitehorse_graph
from yukon_solver._native.whitehorse.layout cimport WhitehorseLayout, load_layout
from yukon_solver._native.whitehorse.moves cimport promote_settled
from yukon_solver._native.whitehorse.playouts cimport play_out
from yukon_solver._native.whitehorse.spelling cimport spell_whitehorse
from yukon_solver._native.whitehorse.state cimport WhitehorseState, first_state


cdef enum:
    _PLAYOUTS = 16
    _NOISE = 400
    _DIVE_NODES = 200  # in the first round
    _DIVE_GROWTH = 40  # nodes more with each round
    _FRONT_NODES = 1500  # for each dive of a round
    _FIRST_ROUND_WITH_FRONTS = 3  # most searches are over by then


cdef inline Outcome solve_whitehorse(Workspace* work, const Position* position) noexcept nogil:
    cdef WhitehorseLayout layout
    load_layout(position, work.methods, &layout)
    cdef WhitehorseState start = first_state(&layout, foundation_cards(position.foundation))
    cdef WhitehorseState root = start
    if work.methods & SAFE_PROMOTIONS:
        promote_settled(&root)
    cdef Outcome outcome = _try_quickly(work, &root)
    if outcome == UNDECIDED:
        outcome = _search_in_rounds(work, root)
    if work.budget.halt != RUNNING:
        return UNDECIDED  # a halt inside a dead-end test does not end the search at once
    if outcome == WON:
        spell_whitehorse(work, position, &start)
    return outcome


cdef inline Outcome _try_quickly(Workspace* work, const WhitehorseState* root) noexcept nogil:
    cdef CardSet shunned = 0
    cdef int _
    for _ in range(_PLAYOUTS if work.methods & PLAYOUTS else 0):
        if play_out(work, root, shunned):
            return WON
        # One card in eight. Shunning more saves little, and lengthens the lines.
        shunned = next_random(&work.random)
        shunned &= next_random(&work.random)
        shunned &= next_random(&work.random)
    if work.methods & DEAD_ENDS and spend_node(&work.budget) and is_whitehorse_dead_end(root):
        return LOST
    return UNDECIDED


cdef inline Outcome _search_in_rounds(Workspace* work, WhitehorseState root) noexcept nogil:
    """Each round doubles the effort spent on fronts, on short dives and on one long search."""
    cdef Outcome outcome = UNDECIDED
    cdef uint64_t _, dives = 1, round = 0
    cdef Fronts fronts
    if work.methods & FRONTS and open_fronts(&fronts, work, root.layout):
        root.fronts = &fronts
    if not work.methods & DEPTH_FIRST:
        return LOST if root.fronts and lengthen_fronts(&fronts, ~0ULL) == LOST else UNDECIDED
    while outcome == UNDECIDED and work.budget.halt == RUNNING:
        if root.fronts and round >= _FIRST_ROUND_WITH_FRONTS:
            if lengthen_fronts(&fronts, dives * _FRONT_NODES) == LOST:
                return LOST
        for _ in range(dives):
            outcome = search_depth_first(
                work, whitehorse_graph(), &root, _DIVE_NODES + _DIVE_GROWTH * round, _NOISE
            )
            if outcome != UNDECIDED or work.budget.halt != RUNNING:
                return outcome
        outcome = search_depth_first(work, whitehorse_graph(), &root, dives * _DIVE_NODES, _NOISE)
        dives *= 2
        round += 1
    return outcome
