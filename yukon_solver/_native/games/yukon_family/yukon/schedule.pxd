# Which search runs when, for one Yukon position.

from libc.stdint cimport UINT64_MAX

from yukon_solver._native.games.yukon_family.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.games.yukon_family.yukon.dives cimport DIVES, Experience, dive_repeatedly
from yukon_solver._native.games.yukon_family.yukon.graph cimport yukon_graph
from yukon_solver._native.games.yukon_family.yukon.ordering.search cimport search_orders_after_dives
from yukon_solver._native.games.yukon_family.yukon.scores cimport score_layout
from yukon_solver._native.games.yukon_family.yukon.spelling cimport (
    Plan, extend_plan, plan_safe_promotions, spell_plan,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonLayout, YukonState, load_yukon
from yukon_solver._native.model.bits cimport Accelerated, can_accelerate
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.depth_first cimport search_depth_first
from yukon_solver._native.search.steps cimport (
    DEAD_ENDS, DEPTH_FIRST, ORDERING, SAFE_PROMOTIONS, Step,
)
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of


cdef inline Outcome solve_yukon(Workspace* work, const Position* position) noexcept nogil:
    cdef Outcome outcome
    if can_accelerate():
        _solve_accelerated(work, position, &outcome)
        return outcome
    return _solve(work, position)


cdef inline Accelerated _solve_accelerated(
    Workspace* work, const Position* position, Outcome* outcome
) noexcept nogil:
    outcome[0] = _solve(work, position)


cdef inline Outcome _solve(Workspace* work, const Position* position) noexcept nogil:
    cdef YukonLayout layout
    cdef YukonState start, root
    cdef Plan plan
    load_yukon(position, &layout, &start)
    score_layout(&layout, start.found)
    root = start
    plan.count = 0
    if work.methods & SAFE_PROMOTIONS:
        plan_safe_promotions(&plan, &root)
    cdef Outcome outcome = _find_plan(work, &root, &plan)
    if outcome == WON:
        spell_plan(work, &start, &plan)
    return outcome


cdef inline Outcome _find_plan(Workspace* work, const YukonState* root, Plan* plan) noexcept nogil:
    cdef Experience experience
    if not work.methods & ORDERING:
        return _plan_depth_first(work, root, plan)
    if work.methods & DEAD_ENDS and is_yukon_dead_end(root):
        return LOST if spend_node(&work.budget) else UNDECIDED
    if dive_repeatedly(work, root, DIVES if work.methods & DEPTH_FIRST else 0, plan, &experience):
        return WON
    if work.budget.halt != RUNNING:
        return UNDECIDED
    return search_orders_after_dives(work, root, plan, &experience)


cdef inline Outcome _plan_depth_first(
    Workspace* work, const YukonState* root, Plan* plan
) noexcept nogil:
    cdef Outcome outcome = search_depth_first(work, yukon_graph(), root, UINT64_MAX, 0)
    cdef YukonState state = root[0]
    cdef size_t index
    if outcome == WON:
        for index in range(work.step_count):
            extend_plan(plan, &state, (<Step*>contents_of(work, STEPS))[index])
            if work.methods & SAFE_PROMOTIONS:
                plan_safe_promotions(plan, &state)
    return outcome
