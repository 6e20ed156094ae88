# Breadth-first search on real piles, through the shuffles (moves that leave `work_left` as it is)
# to the exits (moves that lower it).

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memset

from yukon_solver._native.door.hints.progress cimport work_left
from yukon_solver._native.general.moves cimport (
    MAX_MOVES, TURN, card_of, list_moves, make_move, may_turn, target_of, written_move,
)
from yukon_solver._native.general.safe_moves cimport useful_take_backs
from yukon_solver._native.general.seen cimport (
    Node, Seen, close_seen, open_seen, start_node, visit_node,
)
from yukon_solver._native.general.setup cimport Setup, load_setup
from yukon_solver._native.general.state cimport (
    FOUNDATIONS, State, columns_to_be_dealt, draws_left, load_state,
)
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport RUNNING, Budget, spend_node
from yukon_solver._native.search.memory cimport Buffer, free_buffer, reserve
from yukon_solver._native.search.steps cimport COLUMN_SYMMETRY, SAFE_PROMOTIONS, Step
from yukon_solver._native.search.table cimport FIRST_VISIT
from yukon_solver._native.search.workspace cimport Workspace, append_move


cdef enum:
    NO_STOP = -1

# A position on a route. Stop 0 is the start, and distances never fall from one to the next.
cdef struct Stop:
    Node node
    int previous
    Step step  # the one that led here
    Move move  # the same, as it is written
    int distance  # in moves from the start
    bint is_exit
    bint is_lost

# All zero bytes is safe to free.
cdef struct Routes:
    Setup setup
    Budget budget
    bint counts_draws  # whether a turn of a limited stock is an exit
    int work_left  # at the start
    Buffer stops
    int count
    Seen seen


cdef inline Stop* stop_at(const Routes* routes, int index) noexcept nogil:
    """Valid until the next stop is added."""
    return <Stop*>routes.stops.data + index


cdef inline const State* state_at(const Routes* routes, int index) noexcept nogil:
    return &stop_at(routes, index).node.state


cdef inline bint open_routes(
    Routes* routes, const Rules* rules, const Position* start
) noexcept nogil:
    """Make `start` the first stop. Here and below, False means that the budget has halted."""
    cdef State state
    cdef Stop stop
    load_setup(rules, COLUMN_SYMMETRY | SAFE_PROMOTIONS, &routes.setup)
    # A card is home only once its riders are, which is the rule that players know.
    memcpy(routes.setup.awaited_at_least, routes.setup.awaited, sizeof(routes.setup.awaited))
    load_state(&routes.setup, start, &state)
    memset(&stop, 0, sizeof(Stop))
    start_node(&stop.node, &state)
    routes.work_left = _work_left(routes, &state)
    routes.count = 0
    close_seen(&routes.seen)
    if open_seen(&routes.seen, &routes.setup, NULL, &state, &routes.budget):
        _add_if_new(routes, &stop)
    return routes.budget.halt == RUNNING


cdef inline void free_routes(Routes* routes) noexcept nogil:
    free_buffer(&routes.stops)
    close_seen(&routes.seen)


cdef inline bint extend_routes(Routes* routes, int index) noexcept nogil:
    """Add the stops that lie one move beyond this one."""
    cdef const Setup* setup = &routes.setup
    cdef const State* state = state_at(routes, index)
    cdef Step moves[MAX_MOVES]
    if not spend_node(&routes.budget):
        return False
    cdef int number, count = list_moves(
        setup, state, columns_to_be_dealt(setup, state), useful_take_backs(setup, state), moves
    )
    _sort_moves(state, moves, count)
    moves[count] = TURN
    for number in range(count + may_turn(setup, state)):
        add_stop(routes, index, moves[number])
    return routes.budget.halt == RUNNING


cdef inline void _sort_moves(const State* state, Step* moves, int count) noexcept nogil:
    """Of equally good routes a hint takes the last found, so the most natural moves come last."""
    cdef int index, place
    cdef Step move
    for index in range(1, count):
        move, place = moves[index], index
        while place and _oddness(state, moves[place - 1]) < _oddness(state, move):
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = move


cdef inline int _oddness(const State* state, Step move) noexcept nogil:
    """Promotions, then moves to each column in turn, then those to a cell; low cards first."""
    return (target_of(move) + 1) % (FOUNDATIONS + 1) << 6 | card_of(state, move)


cdef inline bint add_stop(Routes* routes, int previous, Step move) noexcept nogil:
    """Whether the legal move leads to a new stop, which is then the last."""
    cdef Stop stop = stop_at(routes, previous)[0]
    stop.previous, stop.step = previous, move
    stop.move = written_move(&routes.setup, &stop.node.state, move)
    make_move(&routes.setup, &stop.node.state, move)
    stop.distance += 1
    stop.is_lost = False
    return _add_if_new(routes, &stop)


cdef inline void spell_route(const Routes* routes, int index, Workspace* work) noexcept nogil:
    """Append the moves that lead to a stop to the workspace's line."""
    if index > 0:
        spell_route(routes, stop_at(routes, index).previous, work)
        append_move(work, stop_at(routes, index).move)


cdef inline int _work_left(const Routes* routes, const State* state) noexcept nogil:
    return work_left(&routes.setup, state) + routes.counts_draws * draws_left(&routes.setup, state)


cdef inline bint _add_if_new(Routes* routes, Stop* stop) noexcept nogil:
    cdef uint32_t number
    if routes.budget.halt != RUNNING:
        return False
    if visit_node(&routes.seen, &stop.node, 0, &number) != FIRST_VISIT:
        return False
    if not reserve(&routes.stops, (<size_t>routes.count + 1) * sizeof(Stop), &routes.budget):
        return False
    stop.is_exit = _work_left(routes, &stop.node.state) < routes.work_left
    stop_at(routes, routes.count)[0] = stop[0]
    routes.count += 1
    return True
