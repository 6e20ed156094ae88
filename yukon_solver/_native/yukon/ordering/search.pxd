# Looks for an order of events that wins. docs/internals/proofs.md says why finding none is a proof.

from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.ordering.activity cimport fade, take_most_active
from yukon_solver._native.search.ordering.facts cimport (
    NO_REASON, Facts, Literal, backtrack, decide, start_facts,
)
from yukon_solver._native.search.ordering.learning cimport learn
from yukon_solver._native.search.ordering.propagation cimport Conflict, propagate
from yukon_solver._native.search.workspace cimport ORDERING_STATE, Workspace, room_in
from yukon_solver._native.yukon.ordering.rehearsal cimport Obstacles, rehearse
from yukon_solver._native.yukon.ordering.rules cimport Problem, forbid, state_rules
from yukon_solver._native.yukon.spelling cimport Plan
from yukon_solver._native.yukon.state cimport YukonState


cdef enum:
    _CONFLICTS_PER_RESTART = 64

cdef struct _Search:
    Facts facts
    Problem problem
    Obstacles obstacles


cdef inline Outcome search_orders(
    Workspace* work, const YukonState* root, Plan* plan
) noexcept nogil:
    """Decide `root`, or run until the budget halts. After WON, `plan` goes on to the win.

    A node is a new edge in the order with all that follows from it, or a failed rehearsal.
    """
    cdef _Search* search = <_Search*>room_in(work, ORDERING_STATE, sizeof(_Search))
    if search == NULL:
        return UNDECIDED
    cdef Facts* facts = &search.facts
    cdef Conflict conflict
    cdef int index, conflicts = 0
    start_facts(facts, work)
    search.problem.facts = facts
    search.problem.root = root
    state_rules(&search.problem)
    while not facts.is_refuted:
        conflict = propagate(facts)
        if work.budget.halt != RUNNING:
            return UNDECIDED
        if conflict.reason != NO_REASON:
            if facts.level == 0:
                break
            learn(facts, conflict, search.problem.scratch)
            fade(&facts.activity)
            conflicts += 1
        elif conflicts >= _CONFLICTS_PER_RESTART:
            conflicts = 0
            backtrack(facts, 0)
        elif facts.trail_size < facts.variable_count:
            decide(facts, _next_decision(facts))
        elif rehearse(&search.problem, plan, &search.obstacles):
            return WON
        elif spend_node(&work.budget):
            backtrack(facts, 0)
            for index in range(search.obstacles.count):
                forbid(&search.problem, search.obstacles.situations[index])
    return LOST


cdef inline Literal _next_decision(Facts* facts) noexcept nogil:
    """The most active open variable, as it last stood."""
    cdef int variable = take_most_active(&facts.activity)
    while facts.truth[2 * variable]:
        variable = take_most_active(&facts.activity)
    return facts.last_value[variable]
