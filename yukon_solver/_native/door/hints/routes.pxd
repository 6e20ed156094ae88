# Breadth-first search on real piles, through the shuffles (moves that leave `work_left` as it is)
# to the exits (moves that lower it).

from libc.string cimport memset

from yukon_solver._native.door.hints.progress cimport work_left
from yukon_solver._native.general.keys cimport exact_key
from yukon_solver._native.general.moves cimport (
    MAX_MOVES, list_card_moves, list_stock_turn, make_move, to_deck_move, useful_take_backs,
    waste_top,
)
from yukon_solver._native.general.state cimport Setup, State, load_state
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.search.budget cimport RUNNING, Budget, spend_node
from yukon_solver._native.search.memory cimport Buffer, free_buffer, reserve
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.table cimport FIRST_VISIT
from yukon_solver._native.search.wide_table cimport (
    WideTable, clear_wide_table, free_wide_table, visit_wide,
)
from yukon_solver._native.search.workspace cimport Workspace, append_move


cdef enum:
    NO_STOP = -1

# A position on a route. Stop 0 is the start, and distances never fall from one to the next.
cdef struct Stop:
    State state
    int previous
    Step move  # the one that led here, as `general/moves.pxd` writes it
    int distance  # in moves from the start
    bint is_exit
    bint is_lost

# All zero bytes is safe to free.
cdef struct Routes:
    Setup setup
    Budget budget
    int work_left  # at the start
    Buffer stops
    int count
    WideTable seen


cdef inline Stop* stop_at(const Routes* routes, int index) noexcept nogil:
    """Valid until the next stop is added."""
    return <Stop*>routes.stops.data + index


cdef inline bint open_routes(
    Routes* routes, const Rules* rules, const Position* start
) noexcept nogil:
    """Make `start` the first stop. Here and below, False means that the budget has halted."""
    cdef Stop stop
    memset(&stop, 0, sizeof(Stop))
    load_state(rules, start, &routes.setup, &stop.state)
    routes.work_left = work_left(&routes.setup, &stop.state)
    routes.count = 0
    if clear_wide_table(&routes.seen, &routes.budget):
        _add_stop(routes, &stop)
    return routes.budget.halt == RUNNING


cdef inline void free_routes(Routes* routes) noexcept nogil:
    free_buffer(&routes.stops)
    free_wide_table(&routes.seen)


cdef inline bint extend_routes(Routes* routes, int index) noexcept nogil:
    """Add the stops that lie one move beyond this one."""
    cdef const Setup* setup = &routes.setup
    cdef const State* state = &stop_at(routes, index).state
    cdef Step moves[MAX_MOVES]
    cdef Step turn
    cdef Stop stop
    if not spend_node(&routes.budget):
        return False
    cdef CardSet offered = waste_top(setup, state) | useful_take_backs(setup, state)
    cdef int number, count = list_card_moves(setup, state, offered, moves)
    cdef bint may_turn = list_stock_turn(setup, state, &turn)
    # Of equally good routes a hint takes the last found, so the most natural moves come last.
    for number in range(count - 1, -1, -1):
        stop = _stop_after(routes, index, moves[number])
        _add_stop(routes, &stop)
    if may_turn:
        stop = _stop_after(routes, index, turn)
        _add_stop(routes, &stop)
    return routes.budget.halt == RUNNING


cdef inline bint add_if_exit(Routes* routes, Move move) noexcept nogil:
    """Add a legal move from the start as stop 1, provided that it makes progress."""
    cdef Stop stop = _stop_after(routes, 0, move)
    if stop.is_exit:
        _add_stop(routes, &stop)
    return routes.count == 2


cdef inline void spell_route(const Routes* routes, int index, Workspace* work) noexcept nogil:
    """Append the moves that lead to a stop to the workspace's line."""
    if index > 0:
        spell_route(routes, stop_at(routes, index).previous, work)
        append_move(work, to_deck_move(stop_at(routes, index).move))


cdef inline Stop _stop_after(const Routes* routes, int previous, Move move) noexcept nogil:
    cdef Stop stop = stop_at(routes, previous)[0]
    make_move(&routes.setup, &stop.state, move)
    stop.previous = previous
    stop.move = move
    stop.distance += 1
    stop.is_exit = work_left(&routes.setup, &stop.state) < routes.work_left
    stop.is_lost = False
    return stop


cdef inline void _add_stop(Routes* routes, const Stop* stop) noexcept nogil:
    if routes.budget.halt != RUNNING:
        return
    if visit_wide(&routes.seen, exact_key(&stop.state), 0, &routes.budget) == FIRST_VISIT:
        if reserve(&routes.stops, (<size_t>routes.count + 1) * sizeof(Stop), &routes.budget):
            stop_at(routes, routes.count)[0] = stop[0]
            routes.count += 1
