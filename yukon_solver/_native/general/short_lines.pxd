# Shortens a line of any game. Every position along the line is a root of one search, which keeps
# the fewest moves known to each state, so a short cut anywhere shortens the whole.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.general.dead_ends cimport is_dead_end
from yukon_solver._native.general.estimate cimport count_cuts
from yukon_solver._native.general.frontier cimport (
    STAGES, Frontier, Waiting, add_waiting, close_frontier, next_waiting,
)
from yukon_solver._native.general.moves cimport MAX_MOVES, TURN, make_move, read_move
from yukon_solver._native.general.seen cimport (
    Key, Node, Seen, close_seen, count_seen, find_key, open_seen, recall_node, record_of,
    start_node, visit_key,
)
from yukon_solver._native.general.setup cimport Setup, load_setup
from yukon_solver._native.general.spelling cimport root_of, spell_path
from yukon_solver._native.general.state cimport (
    CELLS, TALON, State, cards_left, cards_of, count_loose_cards, load_state, size_of, stock_size,
)
from yukon_solver._native.general.steps cimport (
    Walk, begin_walk, list_steps, make_safe_moves, play, take_step, walk_on,
)
from yukon_solver._native.general.weights cimport Weights, weights_for
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport FOUNDATION_CARD, Rules
from yukon_solver._native.search.budget cimport NODE_LIMIT, RUNNING, halt_search, spend_node
from yukon_solver._native.search.steps cimport (
    BEAMS, COLUMN_SYMMETRY, DEAD_ENDS, SAFE_PROMOTIONS, Step,
)
from yukon_solver._native.search.table cimport FIRST_VISIT, OUT_OF_ROOM, Visit
from yukon_solver._native.search.workspace cimport (
    FIRST_OWN_STORE, LINE, SHORTEST_LINE, Workspace, contents_of, release_stores, room_in,
)
from yukon_solver._native.shortening.widening cimport end_of_share


cdef enum:
    _OLD_LINE = FIRST_OWN_STORE
    _WAYS = FIRST_OWN_STORE + 1
    _NONE = -1
    _SOONEST = -(1 << 22)

# Refit: python tools/fit.py moves easthaven whitehead double-yukon wasp
cdef enum:
    _POINTS_PER_MOVE = 120
    _POINTS_PER_MOVE_LEFT = 60  # by the bound

# The best way known to a state.
cdef struct _Way:
    uint32_t moves
    uint32_t old_moves  # for a root, those of the old line that lead to it
    bint is_waiting

cdef struct _Shortener:
    Workspace* work
    Setup setup
    Weights weights
    State start
    Seen seen
    Frontier frontier
    uint32_t roots  # they have the first numbers
    int bound  # on the moves of any line
    int first_work  # at the start: the bound, and two for each loose card
    bint raises_bound  # by taking the state of least bound first, as A* does


cdef inline int shorten_any_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """Shorten the workspace's checked line and return a lower bound on every line's length.

    Unless the two meet, the budget has halted.
    """
    cdef _Shortener search
    cdef int column, cuts = 0
    search.work = work
    search.weights = weights_for(rules)
    load_setup(rules, work.methods & (COLUMN_SYMMETRY | DEAD_ENDS | SAFE_PROMOTIONS), &search.setup)
    load_state(&search.setup, position, &search.start)
    for column in range(rules.columns):
        cuts += count_cuts(
            &search.setup, cards_of(&search.start, column), size_of(&search.start, column),
            search.start.hidden[column],
        )
    search.bound = cuts + _plain_moves(&search.setup, &search.start)
    search.first_work = search.bound + 2 * count_loose_cards(&search.setup, &search.start)
    if work.methods & BEAMS:
        _search(&search, False, end_of_share(work))
    if work.aim == SHORTEST_LINE:
        _search(&search, True, ~0ULL)
    if <size_t>search.bound < work.line_length:
        halt_search(&work.budget, NODE_LIMIT)
    return min(search.bound, <int>work.line_length)


cdef inline int _plain_moves(const Setup* setup, const State* state) noexcept nogil:
    """The turns that empty the stock, and a move for each card that needs one and is no cut."""
    cdef int per_turn = setup.rules.columns if setup.rules.deals_rows else max(setup.rules.draw, 1)
    cdef int turns = (stock_size(state) + per_turn - 1) // per_turn
    if setup.rules.foundation == FOUNDATION_CARD:
        return turns + cards_left(state)
    return turns + size_of(state, CELLS) + (0 if setup.rules.deals_rows else size_of(state, TALON))


cdef inline void _search(_Shortener* search, bint raises_bound, uint64_t last_node) noexcept nogil:
    cdef Workspace* work = search.work
    cdef Waiting waiting
    if <size_t>search.bound >= work.line_length or work.budget.halt != RUNNING:
        return
    search.raises_bound = raises_bound
    memset(&search.seen, 0, sizeof(Seen))
    memset(&search.frontier, 0, sizeof(Frontier))
    release_stores(work)
    _plant_roots(search)
    while work.budget.halt == RUNNING and work.budget.nodes < last_node:
        if not search.frontier.stages or <size_t>search.bound >= work.line_length:
            search.bound = work.line_length
            break
        waiting = next_waiting(&search.frontier)
        if raises_bound:
            search.bound = max(search.bound, waiting.points // STAGES)
        _expand(search, waiting.number)
    close_frontier(&search.frontier, &work.budget)
    close_seen(&search.seen)


cdef inline void _plant_roots(_Shortener* search) noexcept nogil:
    cdef Workspace* work = search.work
    cdef const Setup* setup = &search.setup
    cdef size_t played, length = work.line_length
    cdef Move* line = <Move*>room_in(work, _OLD_LINE, length * sizeof(Move))
    cdef State state = search.start
    cdef Step step = 0
    cdef Node node
    cdef _Way way
    if line == NULL or not open_seen(&search.seen, setup, &search.weights, &state, &work.budget):
        return
    memcpy(line, contents_of(work, LINE), length * sizeof(Move))
    search.roots = 0
    for played in range(length):
        if step != TURN or setup.rules.deals_rows:
            start_node(&node, &state)
            way = _Way(played + make_safe_moves(setup, &node.state, NULL), played, True)
            if not _meet(search, &node, way, _NONE):
                return
        step = read_move(setup, &state, line[played])
        make_move(setup, &state, step)
    search.roots = count_seen(&search.seen)


cdef inline _Way* _way_to(const _Shortener* search, uint32_t number) noexcept nogil:
    return <_Way*>contents_of(search.work, _WAYS) + number


cdef inline void _expand(_Shortener* search, uint32_t number) noexcept nogil:
    """A node is a step tried."""
    cdef const Setup* setup = &search.setup
    cdef uint32_t moves = _way_to(search, number).moves, cost
    cdef Step steps[MAX_MOVES]
    cdef Node node, child
    cdef Walk walk
    cdef int index
    if not _way_to(search, number).is_waiting:
        return
    _way_to(search, number).is_waiting = False
    recall_node(&search.seen, number, &node)
    if moves + node.cuts + _plain_moves(setup, &node.state) >= search.work.line_length:
        return
    if setup.methods & DEAD_ENDS and is_dead_end(setup, &node.state):
        return
    begin_walk(setup, &node.state, &walk)
    while True:
        for index in range(list_steps(setup, &node.state, &walk, steps)):
            if not spend_node(&search.work.budget):
                return
            child = node
            cost = walk.turns + take_step(setup, &child.state, steps[index], NULL)
            if not _meet(search, &child, _Way(moves + cost, 0, True), number):
                return
        if not walk_on(setup, &node.state, &walk):
            return


cdef inline bint _meet(_Shortener* search, Node* node, _Way way, uint32_t previous) noexcept nogil:
    """Keep the way if it is the state's best. False means that the budget has halted."""
    cdef Workspace* work = search.work
    cdef uint32_t number
    cdef Key key
    if not find_key(&search.seen, node, &key):
        return False
    cdef int bound = node.cuts + _plain_moves(&search.setup, &node.state)
    if way.moves + bound >= work.line_length and previous != <uint32_t>_NONE:
        return True
    cdef Visit met = visit_key(&search.seen, &key, previous, &number)
    if met == OUT_OF_ROOM or room_in(work, _WAYS, (number + <size_t>1) * sizeof(_Way)) == NULL:
        return False
    if met != FIRST_VISIT and _way_to(search, number).moves <= way.moves:
        return True
    _way_to(search, number)[0] = way
    record_of(&search.seen, number)[0] = number if previous == <uint32_t>_NONE else previous
    if cards_left(&node.state) == 0:
        return way.moves >= work.line_length or _rewrite_line(search, number)
    cdef int work_left = bound + 2 * (node.loose + size_of(&node.state, TALON))
    cdef int stage = min(STAGES * work_left // (search.first_work + 1), STAGES - 1)
    cdef int points = _POINTS_PER_MOVE * <int>way.moves + _POINTS_PER_MOVE_LEFT * bound
    points += node.points
    if search.raises_bound:
        stage, points = 0, STAGES * (<int>way.moves + bound) + stage
    elif number < search.roots:
        points = _SOONEST  # so that the gain is passed on down the old line
    return add_waiting(&search.frontier, stage, Waiting(number, 0, points), &work.budget)


cdef inline bint _rewrite_line(_Shortener* search, uint32_t goal) noexcept nogil:
    """The new line is spelled after the best so far, which a limit must leave whole."""
    cdef Workspace* work = search.work
    cdef const Setup* setup = &search.setup
    cdef size_t index, length = work.line_length
    cdef State state = search.start
    cdef Move* line = <Move*>contents_of(work, _OLD_LINE)
    for index in range(_way_to(search, root_of(&search.seen, goal)).old_moves):
        play(setup, &state, read_move(setup, &state, line[index]), work)
    make_safe_moves(setup, &state, work)
    if spell_path(work, &search.seen, &state, goal) and work.line_length < 2 * length:
        line = <Move*>contents_of(work, LINE)
        memcpy(line, line + length, (work.line_length - length) * sizeof(Move))
        length = work.line_length - length
    work.line_length = length
    return work.budget.halt == RUNNING
