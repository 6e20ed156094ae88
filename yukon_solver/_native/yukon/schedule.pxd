# Which search runs when, for one Yukon position.

from libc.stdint cimport UINT64_MAX, uint64_t

from yukon_solver._native.position cimport Position
from yukon_solver._native.search.budget cimport RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.depth_first cimport search_depth_first
from yukon_solver._native.search.steps cimport DEPTH_FIRST, ORDERING, SAFE_PROMOTIONS, Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of
from yukon_solver._native.twins cimport ALL_CARDS
from yukon_solver._native.yukon.graph cimport yukon_graph
from yukon_solver._native.yukon.ordering.search cimport search_orders
from yukon_solver._native.yukon.spelling cimport Plan, extend_plan, plan_safe_promotions, spell_plan
from yukon_solver._native.yukon.state cimport YukonLayout, YukonState, load_yukon


# Most wins take one dive. A dive that fails has usually gone wrong early, so starting again
# beats backtracking; what a few dives cannot win, the ordering search decides faster.
cdef enum:
    _DIVES = 8
    _NODES_PER_DIVE = 70
    _NOISE = 250


cdef inline Outcome solve_yukon(Workspace* work, const Position* position) noexcept nogil:
    cdef YukonLayout layout
    cdef YukonState start, root
    cdef Plan plan
    load_yukon(position, &layout, &start)
    root = start
    plan.count = 0
    if work.methods & SAFE_PROMOTIONS:
        plan_safe_promotions(&plan, &root)
    cdef Outcome outcome = _find_plan(work, &root, &plan)
    if outcome == WON:
        spell_plan(work, &start, &plan)
    return outcome


cdef inline Outcome _find_plan(Workspace* work, const YukonState* root, Plan* plan) noexcept nogil:
    cdef Outcome outcome
    cdef int dive
    if not work.methods & ORDERING:
        return _plan_depth_first(work, root, plan, UINT64_MAX, 0)
    for dive in range(_DIVES if work.methods & DEPTH_FIRST else 0):
        outcome = _plan_depth_first(work, root, plan, _NODES_PER_DIVE, _NOISE if dive else 0)
        if outcome != UNDECIDED or work.budget.halt != RUNNING:
            return outcome
    return search_orders(work, root, plan, ALL_CARDS, NULL)


cdef inline Outcome _plan_depth_first(
    Workspace* work, const YukonState* root, Plan* plan, uint64_t quota, int noise
) noexcept nogil:
    cdef Outcome outcome = search_depth_first(work, yukon_graph(), root, quota, noise)
    cdef YukonState state = root[0]
    cdef size_t index
    if outcome == WON:
        for index in range(work.step_count):
            extend_plan(plan, &state, (<Step*>contents_of(work, STEPS))[index])
            if work.methods & SAFE_PROMOTIONS:
                plan_safe_promotions(plan, &state)
    return outcome
