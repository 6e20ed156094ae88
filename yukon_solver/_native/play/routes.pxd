# Breadth-first search on real piles, through the shuffles (moves that leave `work_left` as it is)
# to the exits (moves that lower it). The moves out of a position depend on that position alone.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.checker cimport Piles, lay_out_piles, play_on_piles
from yukon_solver._native.play.progress cimport work_left
from yukon_solver._native.position cimport DRAW, REDEAL, TO_FOUNDATION, Move, Position, move_of
from yukon_solver._native.rules cimport COLUMNS, RANKS, SUITS, Rules, lands_on
from yukon_solver._native.search.budget cimport RUNNING, Budget, spend_node
from yukon_solver._native.search.memory cimport Buffer, free_buffer, reserve
from yukon_solver._native.search.table cimport (
    FIRST_VISIT, Key, Table, clear_table, free_table, visit,
)


cdef enum:
    NO_STOP = -1
    # A card for each foundation, at most four kings for each column, a draw and a redeal.
    _MOST_CANDIDATES = SUITS + SUITS * COLUMNS + 2

# A position on a route. Stop 0 is the start, and distances never fall from one to the next.
cdef struct Stop:
    Position position
    Py_ssize_t previous
    Move move  # the one that led here
    int distance  # in moves from the start
    bint is_exit
    bint is_lost

# All zero bytes is safe to free.
cdef struct Routes:
    const Rules* game
    Budget budget
    int work_left  # at the start
    Buffer stops
    Py_ssize_t count
    Table seen


cdef inline Stop* stop_at(const Routes* routes, Py_ssize_t index) noexcept nogil:
    """Valid until the next stop is added."""
    return <Stop*>routes.stops.data + index


cdef inline bint open_routes(Routes* routes, const Rules* game, const Position* start) noexcept nogil:
    """Make `start` the first stop. Here and below, False means that the budget has halted."""
    cdef Stop stop
    memset(&stop, 0, sizeof(Stop))
    stop.position = start[0]
    routes.game = game
    routes.work_left = work_left(game, start)
    routes.count = 0
    if clear_table(&routes.seen, &routes.budget):
        _add_stop(routes, &stop)
    return routes.budget.halt == RUNNING


cdef inline void free_routes(Routes* routes) noexcept nogil:
    free_buffer(&routes.stops)
    free_table(&routes.seen)


cdef inline bint extend_routes(Routes* routes, Py_ssize_t index) noexcept nogil:
    """Add the stops that lie one move beyond this one."""
    cdef Move moves[_MOST_CANDIDATES]
    cdef Piles start, piles
    cdef int number
    if not spend_node(&routes.budget):
        return False
    lay_out_piles(&start, routes.game, &stop_at(routes, index).position)
    piles = start
    for number in range(_list_candidates(&start, moves)):
        if play_on_piles(&piles, moves[number]):
            _arrive(routes, index, moves[number], &piles)
            piles = start
    return routes.budget.halt == RUNNING


cdef inline bint add_if_exit(Routes* routes, Move move) noexcept nogil:
    """Add a legal move from the start as stop 1, provided that it makes progress."""
    cdef Piles piles
    cdef Position after
    lay_out_piles(&piles, routes.game, &stop_at(routes, 0).position)
    play_on_piles(&piles, move)
    _gather(&piles, &after)
    if work_left(routes.game, &after) < routes.work_left:
        _arrive(routes, 0, move, &piles)
    return routes.count == 2


cdef inline int _list_candidates(const Piles* piles, Move* moves) noexcept nogil:
    """Every move that fits its target, but for kings: they try only the first empty column,
    and not from the head of another. Whether the card can be picked up is left open.
    """
    cdef bint kings_listed = False
    cdef int column, suit, card, end, source, count = 0
    for column in range(COLUMNS):
        if piles.height[column]:
            end = piles.cards[column][piles.height[column] - 1]
            for suit in range(SUITS if end % RANKS else 0):
                card = suit * RANKS + end % RANKS - 1
                if lands_on(piles.rules, card, end):
                    moves[count] = move_of(card, column)
                    count += 1
        elif not kings_listed:
            kings_listed = True
            for suit in range(SUITS):
                card = suit * RANKS + RANKS - 1
                source = piles.place_of[card]
                if source >= COLUMNS or piles.cards[source][0] != card:
                    moves[count] = move_of(card, column)
                    count += 1
    # Of equally good routes a hint takes the last found, so the most natural moves come last.
    for suit in range(SUITS):
        if piles.foundation[suit] < RANKS:
            moves[count] = move_of(suit * RANKS + piles.foundation[suit], TO_FOUNDATION)
            count += 1
    moves[count] = DRAW
    moves[count + 1] = REDEAL
    return count + 2


cdef inline void _arrive(
    Routes* routes, Py_ssize_t previous, Move move, const Piles* piles
) noexcept nogil:
    cdef Stop stop
    _gather(piles, &stop.position)
    cdef int left = work_left(routes.game, &stop.position)
    stop.previous = previous
    stop.move = move
    stop.distance = stop_at(routes, previous).distance + 1
    stop.is_exit = left < routes.work_left
    stop.is_lost = False
    if left <= routes.work_left:
        _add_stop(routes, &stop)


cdef inline void _add_stop(Routes* routes, const Stop* stop) noexcept nogil:
    if routes.budget.halt != RUNNING:
        return
    if stop.is_exit or visit(&routes.seen, _key(&stop.position), &routes.budget) == FIRST_VISIT:
        if reserve(&routes.stops, (routes.count + 1) * sizeof(Stop), &routes.budget):
            stop_at(routes, routes.count)[0] = stop[0]
            routes.count += 1


cdef inline Key _key(const Position* position) noexcept nogil:
    """All that shuffles can change: which twin carries each card, the column that each king
    heads, the foundations and the size of the waste.
    """
    cdef const uint8_t* pile = &position.cards[0]
    cdef Key key = Key(0, 1ULL << 63 | <uint64_t>position.waste_size << 32)
    cdef int column, depth, suit
    for suit in range(SUITS):
        key.high |= <uint64_t>position.foundation[suit] << (16 + 4 * suit)
    for column in range(COLUMNS):
        if position.height[column] and pile[0] % RANKS == RANKS - 1:
            key.high |= <uint64_t>column << (4 * (pile[0] // RANKS))
        for depth in range(1, position.height[column]):
            key.low |= <uint64_t>(pile[depth - 1] >= 2 * RANKS) << pile[depth]
        pile += position.height[column]
    return key


cdef inline void _gather(const Piles* piles, Position* position) noexcept nogil:
    """The reverse of `lay_out_piles`."""
    cdef uint8_t* target = &position.cards[0]
    cdef int column, suit
    memset(position, 0, sizeof(Position))
    for column in range(COLUMNS):
        position.height[column] = piles.height[column]
        position.face_down[column] = piles.face_down[column]
        memcpy(target, piles.cards[column], piles.height[column])
        target += piles.height[column]
    for suit in range(SUITS):
        position.foundation[suit] = piles.foundation[suit]
    position.waste_size = piles.waste_size
    position.stock_size = piles.talon_size - piles.waste_size
    memcpy(target, piles.talon + piles.waste_size, position.stock_size)
    memcpy(target + position.stock_size, piles.talon, piles.waste_size)
