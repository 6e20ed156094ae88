# The hint that sees every card: a route to an exit after which the game is proved winnable.

from libc.stdint cimport uint64_t

from yukon_solver._native.door.faults cimport LINE_FAILS, NO_EXIT, NO_FAULT, Fault
from yukon_solver._native.door.hints.progress cimport count_loose_cards
from yukon_solver._native.door.hints.routes cimport (
    NO_STOP, Routes, Stop, add_if_exit, extend_routes, open_routes, stop_at,
)
from yukon_solver._native.door.solver cimport Report, solve_and_check
from yukon_solver._native.general.keys cimport gather_position
from yukon_solver._native.general.moves cimport from_deck_move
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport DIRECTION_EITHER, Rules, builds_like_yukon
from yukon_solver._native.search.budget cimport (
    LOST, NODE_LIMIT, RUNNING, UNDECIDED, WON, Budget, Outcome, check_interrupts, clock_seconds,
    halt_search, start_budget,
)
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of


cdef enum:
    _FIRST_QUOTA = 250  # nodes for an exit's first try; each later try gets four times as many
    _MOVES_A_TRY = 4  # needing one more try counts as lying this much further away
    _MOVES_A_LOOSE_TRY = 1  # in games whose shuffles are too many to search so deep

cdef struct Advice:
    Outcome outcome
    int goal  # after WON, the stop to head for: the start itself if the game is over
    Fault fault

cdef struct _Adviser:
    Workspace* work
    Routes* routes
    Rules rules  # under which exits are solved
    bint tries_every_stop  # and not only the exits
    Fault fault


cdef inline Advice advise(
    Workspace* work, Routes* routes, const Rules* rules, const Position* position
) noexcept nogil:
    """Decide `position` and find a goal within `routes.budget`, which all the searches share."""
    cdef _Adviser adviser = _Adviser(work, routes, rules[0], False, NO_FAULT)
    cdef int goal = NO_STOP
    start_budget(&routes.budget)
    cdef Outcome outcome = _try(&adviser, position, routes.budget.max_nodes)
    if outcome == WON:
        # Fixed shares, so that no verdict depends on how far the routes have grown.
        work.budget.max_bytes = routes.budget.max_bytes = routes.budget.max_bytes // 2
        goal = _find_goal(&adviser, position)
        outcome = UNDECIDED if goal == NO_STOP else WON
    if outcome == UNDECIDED:
        halt_search(&routes.budget, NODE_LIMIT)
    return Advice(outcome, goal, adviser.fault)


cdef inline int _find_goal(_Adviser* adviser, const Position* position) noexcept nogil:
    """The workspace holds a line that wins from `position`."""
    cdef Routes* routes = adviser.routes
    cdef Outcome outcome
    if adviser.work.line_length == 0:
        return 0
    if not open_routes(routes, &adviser.rules, position):
        return NO_STOP
    if _has_no_exit_left(routes):
        adviser.rules.take_back = False
        outcome = _try(adviser, position, routes.budget.max_nodes)
        if outcome == LOST:
            adviser.tries_every_stop = True
            return _find_cheapest_exit(adviser)
        if outcome == UNDECIDED or not open_routes(routes, &adviser.rules, position):
            return NO_STOP
    if add_if_exit(routes, from_deck_move((<Move*>contents_of(adviser.work, LINE))[0])):
        return 1
    return _find_cheapest_exit(adviser)


cdef inline bint _has_no_exit_left(const Routes* routes) noexcept nogil:
    """With take-back and building both ways no card is ever home, so only loose cards count.
    Once there are none, the way out is to a position that is won without taking back.
    """
    return (
        routes.setup.rules.take_back
        and routes.setup.rules.direction == DIRECTION_EITHER
        and count_loose_cards(&routes.setup, &stop_at(routes, 0).state) == 0
    )


cdef inline int _find_cheapest_exit(_Adviser* adviser) noexcept nogil:
    """An exit costs its distance, plus a few moves for each try that fails to decide it.

    The answer is always a true minimum: a budget that runs out gives NO_STOP, not second best.
    """
    cdef Routes* routes = adviser.routes
    cdef int index, slack, extended = 0, cost = 0
    cdef int penalty = _MOVES_A_TRY if builds_like_yukon(&adviser.rules) else _MOVES_A_LOOSE_TRY
    cdef bint has_hope = True
    cdef uint64_t quota
    cdef Position position
    cdef Outcome outcome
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
            if stop.is_lost or not (stop.is_exit or adviser.tries_every_stop):
                continue
            has_hope = True
            slack = cost - stop.distance
            if slack % penalty == 0:
                quota = <uint64_t>_FIRST_QUOTA << min(2 * slack // penalty, 54)
                gather_position(&routes.setup, &stop.state, &position)
                outcome = _try(adviser, &position, quota)
                if outcome == WON:
                    return index
                if routes.budget.halt != RUNNING:
                    return NO_STOP
                stop.is_lost = outcome == LOST
    adviser.fault = NO_EXIT
    return NO_STOP


cdef inline Outcome _try(
    _Adviser* adviser, const Position* position, uint64_t quota
) noexcept nogil:
    """Solve from scratch in `quota` nodes. Any other reason to stop halts the routes' budget."""
    cdef Workspace* work = adviser.work
    cdef Budget* total = &adviser.routes.budget
    cdef Report report
    cdef double now = clock_seconds()
    if not check_interrupts(total, now):
        return UNDECIDED
    work.budget.max_nodes = min(quota, total.max_nodes - total.nodes)
    work.budget.max_seconds = total.max_seconds - (now - total.started)
    if not solve_and_check(work, &adviser.rules, position, &report):
        adviser.fault = LINE_FAILS
        halt_search(total, NODE_LIMIT)
        return UNDECIDED
    total.nodes += report.nodes
    if report.halt != RUNNING and (report.halt != NODE_LIMIT or work.budget.max_nodes < quota):
        halt_search(total, work.budget.halt)
    return <Outcome>report.outcome
