# Looks for an order of events that wins. docs/internals/proofs.md says why finding none is a proof.

from yukon_solver._native.search.budget cimport UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.ordering.facts cimport Facts, backtrack, start_facts
from yukon_solver._native.search.ordering.journal cimport Journal
from yukon_solver._native.search.ordering.search cimport satisfy_clauses
from yukon_solver._native.search.workspace cimport ORDERING_STATE, Workspace, contents_of, room_in
from yukon_solver._native.twins cimport CardSet
from yukon_solver._native.yukon.ordering.rehearsal cimport Obstacles, rehearse
from yukon_solver._native.yukon.ordering.rules cimport Problem, forbid, state_rules
from yukon_solver._native.yukon.spelling cimport Plan
from yukon_solver._native.yukon.state cimport YukonState


cdef struct _Search:
    Facts facts
    Problem problem
    Obstacles obstacles


cdef inline Outcome search_orders(
    Workspace* work, const YukonState* root, Plan* plan, CardSet tied, Journal* journal
) noexcept nogil:
    """Decide `root`, or run until the budget halts. `journal` may be NULL.

    After WON with every card `tied`, `plan` goes on to the win. A failed rehearsal is a node.
    """
    cdef _Search* search = <_Search*>room_in(work, ORDERING_STATE, sizeof(_Search))
    if search == NULL:
        return UNDECIDED
    cdef Facts* facts = &search.facts
    cdef Outcome outcome
    cdef int index
    start_facts(facts, work)
    facts.journal = journal
    search.problem.facts = facts
    search.problem.root = root
    search.problem.tied = tied
    state_rules(&search.problem)
    while True:
        outcome = satisfy_clauses(facts)
        if outcome != WON or rehearse(&search.problem, plan, &search.obstacles):
            return outcome
        if not spend_node(&work.budget):
            return UNDECIDED
        backtrack(facts, 0)
        for index in range(search.obstacles.count):
            forbid(&search.problem, search.obstacles.situations[index])


cdef inline const Problem* last_problem(const Workspace* work) noexcept nogil:
    """The clauses and variables of the search that has just ended in a verdict."""
    return &(<_Search*>contents_of(work, ORDERING_STATE)).problem
