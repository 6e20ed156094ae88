# The hint that sees every card: a route to an exit after which the game is proved winnable.

from libc.stdint cimport uint64_t

from yukon_solver._native.play.routes cimport (
    NO_STOP, Routes, Stop, add_if_exit, extend_routes, open_routes, stop_at,
)
from yukon_solver._native.position cimport Move, Position
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport (
    LOST, NODE_LIMIT, RUNNING, UNDECIDED, WON, Budget, check_interrupts, clock_seconds, halt_search,
    start_budget,
)
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of
from yukon_solver._native.solver cimport Report, solve_and_check


cdef enum:
    _FIRST_QUOTA = 250  # nodes for an exit's first try; each later try gets four times as many
    _MOVES_A_TRY = 4  # needing one more try counts as lying this much further away


cdef inline int advise(
    Workspace* work, Routes* routes, const Rules* game, const Position* position, Py_ssize_t* goal
) except -1 nogil:
    """The `Outcome` of `position` within `routes.budget`, which all the searches share.

    After WON, `goal` is the stop to head for: the start itself if the game is over.
    """
    start_budget(&routes.budget)
    cdef int outcome = _try(work, &routes.budget, game, position, routes.budget.max_nodes)
    if outcome == UNDECIDED:
        halt_search(&routes.budget, NODE_LIMIT)
    if outcome != WON:
        return outcome
    # Fixed shares, so that no verdict depends on how far the routes have grown.
    work.budget.max_bytes = routes.budget.max_bytes = routes.budget.max_bytes // 2
    if not open_routes(routes, game, position):
        return UNDECIDED
    if routes.work_left == 0:
        goal[0] = 0
    elif add_if_exit(routes, (<Move*>contents_of(work, LINE))[0]):
        goal[0] = 1
    else:
        goal[0] = _find_cheapest_exit(work, routes)
    return UNDECIDED if goal[0] == NO_STOP else WON


cdef inline Py_ssize_t _find_cheapest_exit(Workspace* work, Routes* routes) except -2 nogil:
    """An exit costs its distance, plus `_MOVES_A_TRY` for each try that fails to decide it.

    The answer is always a true minimum: a budget that runs out gives NO_STOP, not second best.
    """
    cdef Py_ssize_t index, extended = 0
    cdef int cost = 0, slack, outcome
    cdef bint has_hope = True
    cdef uint64_t quota
    cdef Stop* stop
    while has_hope:
        cost += 1
        while extended < routes.count and stop_at(routes, extended).distance < cost:
            if not stop_at(routes, extended).is_exit and not extend_routes(routes, extended):
                return NO_STOP
            extended += 1
        has_hope = extended < routes.count
        # The latest exits go first, because their tries are the cheapest.
        for index in range(routes.count - 1, 0, -1):
            stop = stop_at(routes, index)
            if not stop.is_exit or stop.is_lost:
                continue
            has_hope = True
            slack = cost - stop.distance
            if slack % _MOVES_A_TRY == 0:
                quota = <uint64_t>_FIRST_QUOTA << min(2 * slack // _MOVES_A_TRY, 54)
                outcome = _try(work, &routes.budget, routes.game, &stop.position, quota)
                if outcome == WON:
                    return index
                if routes.budget.halt != RUNNING:
                    return NO_STOP
                stop.is_lost = outcome == LOST
    raise RuntimeError("a winnable position has no winnable exit")


cdef inline int _try(
    Workspace* work, Budget* total, const Rules* game, const Position* position, uint64_t quota
) except -1 nogil:
    """Solve from scratch in `quota` nodes. Any other reason to stop halts `total`."""
    cdef Report report
    cdef double now = clock_seconds()
    if not check_interrupts(total, now):
        return UNDECIDED
    work.budget.max_nodes = min(quota, total.max_nodes - total.nodes)
    work.budget.max_seconds = total.max_seconds - (now - total.started)
    if not solve_and_check(work, game, position, &report):
        raise RuntimeError("the search found a line that does not win")
    total.nodes += report.nodes
    if report.halt != RUNNING and (report.halt != NODE_LIMIT or work.budget.max_nodes < quota):
        halt_search(total, work.budget.halt)
    return report.outcome
