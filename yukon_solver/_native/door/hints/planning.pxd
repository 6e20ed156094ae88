# The hint that does not peek, for a game whose engine plans its own moves. A fresh plan after each
# move could undo the last, so a plan counts only if such plans reach an exit.

from yukon_solver._native.door.hints.routes cimport (
    NO_STOP, Routes, add_stop, extend_routes, open_routes, state_at, stop_at,
)
from yukon_solver._native.engine cimport Plan
from yukon_solver._native.general.moves cimport read_move
from yukon_solver._native.general.state cimport gather_position
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.players.unseen cimport Unseen, forget_unseen
from yukon_solver._native.search.budget cimport RUNNING, halt_search, start_budget
from yukon_solver._native.search.workspace cimport LINE, Workspace, begin_solve, contents_of


cdef enum:
    _DEGREES_OF_HASTE = 3
    _MOST_STOPS = 20000


cdef inline int advise_by_plans(
    Workspace* work, Routes* routes, Plan plan, const Rules* rules, const Position* position
) noexcept nogil:
    """The stop to head for, or NO_STOP if the player gives up."""
    cdef Unseen unseen
    cdef int haste, goal
    forget_unseen(position, False, &unseen)  # Nothing below has the real order.
    start_budget(&routes.budget)
    work.budget = routes.budget
    for haste in range(_DEGREES_OF_HASTE):
        if not open_routes(routes, rules, &unseen.position):
            return NO_STOP
        goal = _follow_plans(work, routes, plan, rules, haste)
        if goal != NO_STOP or routes.count == 1 or routes.budget.halt != RUNNING:
            return goal
    return _nearest_exit(routes) if open_routes(routes, rules, &unseen.position) else NO_STOP


cdef inline int _follow_plans(
    Workspace* work, Routes* routes, Plan plan, const Rules* rules, int haste
) noexcept nogil:
    """NO_STOP if they come to an end, or go round in a circle."""
    cdef Position position
    cdef int last = 0
    cdef bint has_plan
    cdef Move move
    while not stop_at(routes, last).is_exit:
        gather_position(&routes.setup, state_at(routes, last), rules.columns, &position)
        begin_solve(work)
        has_plan = plan(work, rules, &position, haste)
        routes.budget.nodes += work.budget.nodes
        if work.budget.halt != RUNNING:
            halt_search(&routes.budget, work.budget.halt)
            return NO_STOP
        if not has_plan:
            return NO_STOP
        move = (<Move*>contents_of(work, LINE))[0]
        if not add_stop(routes, last, read_move(&routes.setup, state_at(routes, last), move)):
            return NO_STOP
        last += 1
    return last


cdef inline int _nearest_exit(Routes* routes) noexcept nogil:
    cdef int index = 0
    while index < routes.count < _MOST_STOPS:
        if stop_at(routes, index).is_exit:
            return index
        if not extend_routes(routes, index):
            break
        index += 1
    return NO_STOP
