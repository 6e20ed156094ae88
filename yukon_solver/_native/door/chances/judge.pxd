# Verdicts on positions that lie near one another, with as few searches as will do.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.door.chances.plans cimport Plan, extend_plan, plan_wins
from yukon_solver._native.door.chances.waiting cimport Way
from yukon_solver._native.door.faults cimport LINE_FAILS, NO_FAULT, Fault
from yukon_solver._native.door.solver cimport Report, solve_and_check
from yukon_solver._native.model.checker cimport Piles, gather_piles, lay_out_piles, play_line
from yukon_solver._native.model.listing cimport Fits, find_fits
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport (
    LOST, NO_TIME_LIMIT, RUNNING, STOPPED, UNDECIDED, WON, Budget, Halt, clock_seconds,
)
from yukon_solver._native.search.workspace cimport FIRST_LINE, LINE, Workspace, contents_of


# An `Outcome`, or why there is none. `engine/studies.py` reads these by number.
ctypedef uint8_t Finding
cdef enum:
    HALTED = 3  # plus the `Halt`
    DEPENDS = 9  # on the arrangement
    TOO_MANY = 10  # arrangements to solve

cdef enum:
    _MOST_PLANS = 4
    _MOST_TRIES_IN_DOUBT = 4  # whole solves' worth, for all the moves of an undecided position

cdef struct Judge:
    Workspace* work
    const Rules* rules
    Fits fits
    Budget limits  # for each solve
    double deadline
    uint64_t nodes  # spent so far
    Halt interrupt  # once this is set, nothing more is solved
    Fault fault
    Plan plans[_MOST_PLANS]  # wins that were found in this arrangement
    int plan_count

ctypedef Finding (*Probe)(Judge* judge, const void* subject, int index) noexcept nogil

# The positions of a game. All before a win are won, and all after a loss are lost.
cdef struct Chain:
    Probe probe
    const void* subject
    int count
    const uint8_t* is_undoable  # for each move between them, or NULL
    bint is_likely_lost
    int most_undecided


cdef inline void open_judge(Judge* judge, Workspace* work, const Rules* rules) noexcept nogil:
    """The workspace's limits become those of each solve."""
    judge.work, judge.rules, judge.limits = work, rules, work.budget
    judge.deadline = NO_TIME_LIMIT
    judge.nodes = judge.plan_count = 0
    find_fits(rules, &judge.fits)
    judge.interrupt, judge.fault = RUNNING, NO_FAULT
    work.aim = FIRST_LINE


cdef inline Fault close_judge(Judge* judge) noexcept nogil:
    judge.work.budget = judge.limits
    judge.work.budget.halt = judge.interrupt
    return judge.fault


cdef inline Finding _solve_within(
    Judge* judge, const Position* position, uint64_t max_nodes
) noexcept nogil:
    cdef Budget* budget = &judge.work.budget
    cdef Report report
    if judge.interrupt or judge.fault:
        return HALTED + STOPPED
    budget.max_nodes = max_nodes
    budget.max_seconds = judge.limits.max_seconds
    if judge.deadline != NO_TIME_LIMIT:
        budget.max_seconds = min(budget.max_seconds, judge.deadline - clock_seconds())
    if not solve_and_check(judge.work, judge.rules, position, &report):
        judge.fault = LINE_FAILS
        return HALTED + STOPPED
    if budget.halt >= STOPPED:
        judge.interrupt = budget.halt
    judge.nodes += report.nodes
    return report.outcome if report.outcome != UNDECIDED else HALTED + report.halt


cdef inline Finding solve_alone(Judge* judge, const Position* position) noexcept nogil:
    return _solve_within(judge, position, judge.limits.max_nodes)


cdef inline void keep_plan(Judge* judge, const Position* start, const Way* way) noexcept nogil:
    """The latest solve was a win, from `start` or else from the end of the `way`."""
    cdef Plan* plan = &judge.plans[judge.plan_count % _MOST_PLANS]
    cdef Piles piles
    lay_out_piles(&piles, judge.rules, start)
    plan.length = 0
    judge.plan_count += 1
    if way != NULL:
        extend_plan(plan, &piles, way.moves, way.length)
    extend_plan(plan, &piles, <Move*>contents_of(judge.work, LINE), judge.work.line_length)


cdef inline bint any_plan_wins(const Judge* judge, const Position* position) noexcept nogil:
    cdef Piles piles
    cdef int index
    for index in range(min(judge.plan_count, _MOST_PLANS)):
        lay_out_piles(&piles, judge.rules, position)
        if plan_wins(&judge.plans[index], &piles):
            return True
    return False


cdef inline void position_after(
    const Rules* rules, const Position* start, const Move* moves, int count, Position* position
) noexcept nogil:
    """The moves are legal in every arrangement, since only the last may show an unseen card."""
    cdef Piles piles
    lay_out_piles(&piles, rules, start)
    play_line(&piles, moves, count)
    gather_piles(&piles, position)


cdef inline Finding judge_ways(
    Judge* judge, const Position* start, const Way* ways, int count, Finding* findings
) noexcept nogil:
    """The finding on `start`, and in `findings` that after each way."""
    cdef Finding found = solve_alone(judge, start)
    cdef uint64_t max_nodes = judge.limits.max_nodes
    cdef Position position
    cdef int index
    if found == LOST:
        memset(findings, LOST, count)
        return LOST
    if found == WON and count:
        keep_plan(judge, start, NULL)
    elif count > _MOST_TRIES_IN_DOUBT:
        max_nodes = max_nodes // count * _MOST_TRIES_IN_DOUBT
    for index in range(count):
        position_after(judge.rules, start, ways[index].moves, ways[index].length, &position)
        findings[index] = WON
        if not any_plan_wins(judge, &position):
            findings[index] = _solve_within(judge, &position, max_nodes)
            if findings[index] == WON:
                keep_plan(judge, start, &ways[index])
                found, max_nodes = WON, judge.limits.max_nodes
    return found


cdef inline void judge_chain(Judge* judge, const Chain* chain, Finding* findings) noexcept nogil:
    """Bisect for the loss, stepping round the positions that cannot be decided.

    An end goes first, since a win at the last position or a loss at the first settles them all.
    """
    cdef int won = -1, lost = chain.count, undecided = 0, first, last
    cdef int index = 0 if chain.is_likely_lost else chain.count - 1
    cdef Finding found = HALTED, obstacle = HALTED
    memset(findings, UNDECIDED, chain.count)
    while index >= 0 and undecided < chain.most_undecided:
        found = chain.probe(judge, chain.subject, index)
        first = last = index
        while chain.is_undoable != NULL and first > won + 1 and chain.is_undoable[first - 1]:
            first -= 1
        while chain.is_undoable != NULL and last < lost - 1 and chain.is_undoable[last]:
            last += 1
        if found == WON:
            won = last
        elif found == LOST:
            lost = first
        else:
            memset(findings + first, found, last - first + 1)
            undecided, obstacle = undecided + 1, found
        index = _next_probe(chain, findings, won, lost)
    for index in range(chain.count):
        if not won < index < lost:
            findings[index] = WON if index <= won else LOST
        elif findings[index] == UNDECIDED:
            findings[index] = obstacle


cdef inline int _next_probe(
    const Chain* chain, const Finding* findings, int won, int lost
) noexcept nogil:
    """An end that is still open, or else the middle one of the untried; -1 if there is none."""
    cdef int index, untried = 0
    if lost == chain.count and won < lost - 1 and findings[lost - 1] == UNDECIDED:
        return lost - 1
    if won < 0 < lost and findings[0] == UNDECIDED:
        return 0
    for index in range(won + 1, lost):
        untried += findings[index] == UNDECIDED
    untried = untried // 2 + 1
    for index in range(won + 1, lost):
        untried -= findings[index] == UNDECIDED
        if untried == 0:
            return index
    return -1
