# Looks for an order of events that wins. docs/internals/proofs.md says why finding none is a proof.

from yukon_solver._native.games.yukon_family.yukon.dives cimport Experience, dive_by_order
from yukon_solver._native.games.yukon_family.yukon.ordering.clauses cimport (
    Problem, forbid, state_rules,
)
from yukon_solver._native.games.yukon_family.yukon.ordering.head_start cimport take_head_start
from yukon_solver._native.games.yukon_family.yukon.ordering.rehearsal cimport Obstacles, rehearse
from yukon_solver._native.games.yukon_family.yukon.spelling cimport Plan
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.search.budget cimport UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.ordering.facts cimport (
    Facts, backtrack, prefer_present_values, start_facts,
)
from yukon_solver._native.search.ordering.journal cimport Journal
from yukon_solver._native.search.ordering.search cimport satisfy_clauses
from yukon_solver._native.search.steps cimport DEPTH_FIRST
from yukon_solver._native.search.workspace cimport ORDERING_STATE, Workspace, contents_of, room_in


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
    cdef _Search* search = _begin(work, root, tied, journal)
    return UNDECIDED if search == NULL else _run(search, plan, False)


cdef inline Outcome search_orders_after_dives(
    Workspace* work, const YukonState* root, Plan* plan, const Experience* experience
) noexcept nogil:
    """The same for a real game of Yukon, with the help of dives."""
    cdef _Search* search = _begin(work, root, ALL_CARDS, NULL)
    if search == NULL:
        return UNDECIDED
    take_head_start(&search.facts, experience)
    return _run(search, plan, work.methods & DEPTH_FIRST)


cdef inline const Problem* last_problem(const Workspace* work) noexcept nogil:
    """The clauses and variables of the search that has just ended in a verdict."""
    return &(<_Search*>contents_of(work, ORDERING_STATE)).problem


cdef inline _Search* _begin(
    Workspace* work, const YukonState* root, CardSet tied, Journal* journal
) noexcept nogil:
    cdef _Search* search = <_Search*>room_in(work, ORDERING_STATE, sizeof(_Search))
    if search != NULL:
        start_facts(&search.facts, work)
        search.facts.journal = journal
        search.facts.decides_all = False
        search.problem.facts = &search.facts
        search.problem.root = root
        search.problem.tied = tied
        state_rules(&search.problem)
    return search


cdef inline Outcome _run(_Search* search, Plan* plan, bint may_dive) noexcept nogil:
    cdef Facts* facts = &search.facts
    cdef Outcome outcome
    cdef int index
    while True:
        outcome = satisfy_clauses(facts)
        if outcome != WON or rehearse(&search.problem, plan, &search.obstacles):
            return outcome
        # The order has often solved the hard part, and a dive finds a way round the obstacle.
        if may_dive and dive_by_order(facts.work, search.problem.root, &facts.order, plan):
            return WON
        if not spend_node(&facts.work.budget):
            return UNDECIDED
        prefer_present_values(facts, 0)
        backtrack(facts, 0)
        for index in range(search.obstacles.count):
            forbid(&search.problem, search.obstacles.situations[index])
