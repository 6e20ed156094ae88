# Decides any game, by one search that serves the stages of the game in turn. It finds most wins
# early, and if left to finish it has taken every step from every state that it met.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from yukon_solver._native.general.dead_ends cimport is_dead_end
from yukon_solver._native.general.estimate cimport rate_talon
from yukon_solver._native.general.frontier cimport (
    Frontier, Waiting, add_waiting, close_frontier, next_waiting,
)
from yukon_solver._native.general.moves cimport MAX_MOVES
from yukon_solver._native.general.seen cimport (
    Node, Seen, close_seen, open_seen, pile_named, recall_node, start_node, visit_node,
)
from yukon_solver._native.general.setup cimport Setup, load_setup
from yukon_solver._native.general.spelling cimport spell_path
from yukon_solver._native.general.state cimport (
    TALON, State, cards_left, cards_of, count_loose_cards, draws_left, load_state, size_of,
    stock_size,
)
from yukon_solver._native.general.steps cimport (
    Walk, begin_walk, list_steps, make_safe_moves, take_step, turn_once, walk_on,
)
from yukon_solver._native.general.weights cimport Weights, weights_for
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport UNLIMITED, Rules
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.steps cimport DEAD_ENDS, Step
from yukon_solver._native.search.table cimport FIRST_VISIT, OUT_OF_ROOM, Visit
from yukon_solver._native.search.workspace cimport Workspace


cdef struct _Search:
    Workspace* work
    Setup setup
    Weights weights
    Seen seen
    Frontier frontier
    State root
    int draws_at_root
    int loose_at_root


cdef inline Outcome search_stages(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef _Search search
    search.work = work
    search.weights = weights_for(rules)
    load_setup(rules, work.methods, &search.setup)
    load_state(&search.setup, position, &search.root)
    work.line_length = 0
    make_safe_moves(&search.setup, &search.root, work)
    if cards_left(&search.root) == 0:
        return WON
    search.draws_at_root = draws_left(&search.setup, &search.root)
    search.loose_at_root = count_loose_cards(&search.setup, &search.root)
    memset(&search.seen, 0, sizeof(Seen))
    memset(&search.frontier, 0, sizeof(Frontier))
    cdef Outcome outcome = _run(&search)
    close_frontier(&search.frontier, &work.budget)
    close_seen(&search.seen)
    return outcome


cdef inline Outcome _run(_Search* search) noexcept nogil:
    cdef Outcome outcome = UNDECIDED
    cdef Node root
    start_node(&root, &search.root)
    if open_seen(&search.seen, &search.setup, &search.weights, &search.root, &search.work.budget):
        outcome = _meet(search, &root, 0)
    while outcome == LOST and search.frontier.stages:
        outcome = _expand(search, next_waiting(&search.frontier))
    return outcome


cdef inline Outcome _expand(_Search* search, Waiting waiting) noexcept nogil:
    """Here and below, LOST means only that the search goes on."""
    cdef const Setup* setup = &search.setup
    cdef Step steps[MAX_MOVES]
    cdef Node node, child
    cdef Outcome outcome
    cdef Walk walk
    cdef int index
    recall_node(&search.seen, waiting.number, &node)
    begin_walk(setup, &node.state, &walk)
    while walk.turns < waiting.turns:
        turn_once(setup, &node.state, &walk)
    if setup.methods & DEAD_ENDS and is_dead_end(setup, &node.state):
        return LOST
    while True:
        for index in range(list_steps(setup, &node.state, &walk, steps)):
            child = node
            take_step(setup, &child.state, steps[index], NULL)
            outcome = _meet(search, &child, waiting.number)
            if outcome != LOST:
                return outcome
        if not walk_on(setup, &node.state, &walk):
            return LOST
        if setup.rules.redeals != UNLIMITED:
            break
    # The steps that draw so far belong to a later stage, and wait their turn there.
    node.points -= pile_named(&search.seen, node.names[TALON]).points
    node.points += rate_talon(
        setup, &search.weights, cards_of(&node.state, TALON), node.state.waste,
        stock_size(&node.state),
    )
    return _wait(search, &node, waiting.number, walk.turns)


cdef inline Outcome _meet(_Search* search, Node* node, uint32_t previous) noexcept nogil:
    """A node is a state met for the first time."""
    cdef uint32_t number
    cdef Visit met = visit_node(&search.seen, node, previous, &number)
    if met != FIRST_VISIT:
        return UNDECIDED if met == OUT_OF_ROOM else LOST
    if not spend_node(&search.work.budget):
        return UNDECIDED
    if cards_left(&node.state):
        return _wait(search, node, number, 0)
    close_frontier(&search.frontier, &search.work.budget)
    return WON if spell_path(search.work, &search.seen, &search.root, number) else UNDECIDED


cdef inline Outcome _wait(
    _Search* search, const Node* node, uint32_t number, int turns
) noexcept nogil:
    cdef Waiting waiting = Waiting(number, turns, node.points)
    if add_waiting(&search.frontier, _stage_of(search, node), waiting, &search.work.budget):
        return LOST
    return UNDECIDED


cdef inline int _stage_of(const _Search* search, const Node* node) noexcept nogil:
    """By the draws that are left, and after them by the loose cards."""
    cdef int draws = draws_left(&search.setup, &node.state)
    cdef int loose = node.loose + size_of(&node.state, TALON)
    if draws:
        return search.weights.late + (search.weights.early - 1) * draws // search.draws_at_root
    return (search.weights.late - 1) * loose // max(search.loose_at_root, 1)
