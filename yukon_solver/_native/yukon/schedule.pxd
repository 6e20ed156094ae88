# Which search runs when, for one Yukon position.

from libc.stdint cimport uint64_t

from yukon_solver._native.budget cimport RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.depth_first cimport search_depth_first
from yukon_solver._native.position cimport Position
from yukon_solver._native.steps cimport SAFE_PROMOTIONS, Step
from yukon_solver._native.workspace cimport STEPS, Workspace, contents_of
from yukon_solver._native.yukon.spelling cimport Plan, extend_plan, plan_safe_promotions, spell_plan
from yukon_solver._native.yukon.state cimport YukonLayout, YukonState, load_yukon


cdef inline Outcome solve_yukon(Workspace* work, const Position* position) noexcept nogil:
    cdef YukonLayout layout
    cdef YukonState start, root
    cdef Plan plan
    cdef Outcome outcome = UNDECIDED
    cdef uint64_t attempt = 0
    load_yukon(position, &layout, &start)
    root = start
    plan.count = 0
    if work.methods & SAFE_PROMOTIONS:
        plan_safe_promotions(&plan, &root)
    while outcome == UNDECIDED and work.budget.halt == RUNNING:
        outcome = _plan_depth_first(
            work, &root, &plan, 200 << min(attempt // 8, 20ULL), 40 if attempt else 0
        )
        attempt += 1
    if outcome == WON:
        spell_plan(work, &start, &plan)
    return outcome


cdef inline Outcome _plan_depth_first(
    Workspace* work, const YukonState* root, Plan* plan, uint64_t quota, int noise
) noexcept nogil:
    cdef Outcome outcome = search_depth_first(work, root, quota, noise)
    cdef YukonState state = root[0]
    cdef size_t index
    if outcome == WON:
        for index in range(work.step_count):
            extend_plan(plan, &state, (<Step*>contents_of(work, STEPS))[index])
            if work.methods & SAFE_PROMOTIONS:
                plan_safe_promotions(plan, &state)
    return outcome
