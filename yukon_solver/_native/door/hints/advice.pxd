# The hint that sees every card: a route to an exit after which the game is proved winnable.

from libc.stdint cimport uint64_t

from yukon_solver._native.door.faults cimport LINE_FAILS, NO_EXIT, NO_FAULT, Fault
from yukon_solver._native.door.hints.routes cimport (
    NO_STOP, Routes, Stop, add_stop, extend_routes, open_routes, state_at, stop_at,
)
from yukon_solver._native.door.solver cimport Report, solve_and_check
from yukon_solver._native.general.moves cimport TURN, read_move
from yukon_solver._native.general.state cimport (
    columns_to_be_dealt, count_loose_cards, gather_position,
)
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport DIRECTION_EITHER, Rules, builds_like_yukon
from yukon_solver._native.search.budget cimport (
    LOST, NODE_LIMIT, RUNNING, UNDECIDED, WON, Budget, Outcome, check_interrupts, clock_seconds,
    halt_search, start_budget,
)
from yukon_solver._native.search.workspace cimport (
    FIRST_LINE, LINE, SHORT_LINE, Workspace, contents_of,
)
from yukon_solver._native.templates cimport is_narrow_game


cdef enum:
    _FIRST_QUOTA = 250  # nodes for an exit's first try; each later try gets four times as many
    _MOVES_A_TRY = 4  # needing one more try counts as lying this much further away
    _MOVES_A_LOOSE_TRY = 1  # in games whose shuffles are too many to search so deep
    _SHORTENINGS = 4
    _FIRST_SHORTENING = 12000  # nodes; each later one gets twice as many

cdef struct Advice:
    Outcome outcome
    int goal  # after WON, the stop to head for: the start itself if the game is over
    Fault fault

cdef struct _Adviser:
    Workspace* work
    Routes* routes
    Rules rules  # under which exits are solved
    bint tries_every_stop  # and not only the exits
    bint follows_lines  # where exits are too many and too hard to try them all
    Fault fault


cdef inline Advice advise(
    Workspace* work, Routes* routes, const Rules* rules, const Position* position
) noexcept nogil:
    """Decide `position` and find a goal within `routes.budget`, which all the searches share."""
    cdef bint follows_lines = not is_narrow_game(rules)
    cdef _Adviser adviser = _Adviser(work, routes, rules[0], False, follows_lines, NO_FAULT)
    cdef int goal = NO_STOP
    cdef Position start = position[0]
    # Fixed shares, so that no verdict depends on how far the routes have grown.
    cdef size_t share = routes.budget.max_bytes // 2
    if follows_lines:  # and so that a position has one line, whether it comes first or later
        work.budget.max_bytes = share
    start_budget(&routes.budget)
    routes.counts_draws = adviser.follows_lines
    if adviser.follows_lines and open_routes(routes, rules, position):
        # As `_follow_lines` would give it, whatever the order of its cells and foundations.
        gather_position(&routes.setup, state_at(routes, 0), rules.columns, &start)
    position = &start
    cdef Outcome outcome = _try(&adviser, position, routes.budget.max_nodes)
    if outcome == WON:
        work.budget.max_bytes = routes.budget.max_bytes = share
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
    cdef int _degree, goal = _follow_lines(adviser, 0)
    cdef uint64_t effort = _FIRST_SHORTENING
    for _degree in range(_SHORTENINGS if adviser.follows_lines else 0):
        if goal != NO_STOP or routes.budget.halt != RUNNING:
            return goal
        if open_routes(routes, &adviser.rules, position) and _find_line(adviser, position, effort):
            goal = _follow_lines(adviser, effort)
        effort *= 2
    if goal != NO_STOP or routes.budget.halt != RUNNING:
        return goal
    if not open_routes(routes, &adviser.rules, position):
        return NO_STOP
    return _find_cheapest_exit(adviser)


cdef inline int _follow_lines(_Adviser* adviser, uint64_t effort) noexcept nogil:
    """Play the line's first move, solve afresh, and so on to an exit. NO_STOP if that goes round
    in a circle, or if it takes more than one move in a game that does not follow lines.
    """
    cdef Routes* routes = adviser.routes
    cdef Position position
    while _add_move_of_line(adviser, 0):
        if stop_at(routes, routes.count - 1).is_exit:
            return _draw_to_card(adviser)
        if not adviser.follows_lines:
            break
        gather_position(
            &routes.setup, state_at(routes, routes.count - 1), adviser.rules.columns, &position
        )
        _find_line(adviser, &position, effort)
    return NO_STOP


cdef inline bint _find_line(
    _Adviser* adviser, const Position* position, uint64_t effort
) noexcept nogil:
    """Win a winnable position, and spend `effort` nodes on a shorter line; or halt the routes.

    A first line may undo the last move, as when Spider fills its gaps. A short one seldom does.
    """
    cdef Budget* total = &adviser.routes.budget
    cdef uint64_t first_node = total.nodes
    cdef Outcome outcome = _try(adviser, position, total.max_nodes)
    if outcome == WON and effort:
        adviser.work.aim = SHORT_LINE
        outcome = _try(adviser, position, total.nodes - first_node + effort)
        adviser.work.aim = FIRST_LINE
    if outcome != WON:
        halt_search(total, NODE_LIMIT)
    return total.halt == RUNNING


cdef inline int _draw_to_card(_Adviser* adviser) noexcept nogil:
    """A draw is an exit, but its reason is the card that the line goes on to play."""
    cdef Routes* routes = adviser.routes
    cdef int played = 1
    while adviser.rules.draw and stop_at(routes, routes.count - 1).step == TURN:
        if not _add_move_of_line(adviser, played):
            break
        played += 1
    return routes.count - 1


cdef inline bint _add_move_of_line(_Adviser* adviser, int index) noexcept nogil:
    cdef Routes* routes = adviser.routes
    cdef int last = routes.count - 1
    if routes.budget.halt != RUNNING:
        return False
    cdef Move move = (<Move*>contents_of(adviser.work, LINE))[index]
    return add_stop(routes, last, read_move(&routes.setup, state_at(routes, last), move))


cdef inline bint _has_no_exit_left(const Routes* routes) noexcept nogil:
    """With take-back and building both ways no card is ever home, so only loose cards count.
    Once there are none, the way out is to a position that is won without taking back.
    """
    return (
        routes.setup.rules.take_back
        and routes.setup.rules.direction == DIRECTION_EITHER
        and count_loose_cards(&routes.setup, state_at(routes, 0)) == 0
    )


cdef inline int _find_cheapest_exit(_Adviser* adviser) noexcept nogil:
    """An exit costs its distance, plus a few moves for each try that fails to decide it.

    The answer is always a true minimum: a budget that runs out gives NO_STOP, not second best.
    """
    cdef Routes* routes = adviser.routes
    cdef int index, slack, kept, extended = 0, cost = 0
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
                kept = columns_to_be_dealt(&routes.setup, &stop.node.state)
                gather_position(&routes.setup, &stop.node.state, kept, &position)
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
