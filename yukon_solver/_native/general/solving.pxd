# Decides any game, by a search that serves the stages of the game in turn. It finds most wins
# early, and if left to finish it has taken every step from every state that it met.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.general.dead_ends cimport is_dead_end
from yukon_solver._native.general.estimate cimport rate_talon
from yukon_solver._native.general.floors cimport has_too_few_floors
from yukon_solver._native.general.frontier cimport (
    STAGES, Frontier, Waiting, add_waiting, close_frontier, next_waiting,
)
from yukon_solver._native.general.hops cimport drop_early_hops, frees_next
from yukon_solver._native.general.moves cimport MAX_MOVES
from yukon_solver._native.general.outlines cimport Outlines, has_met_outline, hops_freely
from yukon_solver._native.general.piles cimport pile_named
from yukon_solver._native.general.seen cimport (
    Key, Node, Seen, close_seen, find_key, open_seen, prefetch_record, recall_node, start_node,
    visit_key,
)
from yukon_solver._native.general.setup cimport Setup, load_setup
from yukon_solver._native.general.spelling cimport spell_path
from yukon_solver._native.general.state cimport (
    TALON, State, cards_left, cards_of, columns_to_be_dealt, count_loose_cards, draws_left,
    load_state, size_of, stock_size,
)
from yukon_solver._native.general.steps cimport (
    Walk, begin_walk, list_steps, make_safe_moves, take_step, turn_once, walk_on,
)
from yukon_solver._native.general.weights cimport Weights, weights_for
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport LIFT_PILE, UNLIMITED, Rules
from yukon_solver._native.search.budget cimport (
    LOST, RUNNING, UNDECIDED, WON, Budget, Outcome, spend_node,
)
from yukon_solver._native.search.steps cimport BEST_FIRST, DEAD_ENDS, Step
from yukon_solver._native.search.table cimport OUT_OF_ROOM, SEEN_BEFORE, Visit
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    # In dead-end tests. One that prunes pays for a few more.
    _FIRST_CREDIT = 16
    _MOST_CREDIT = 4096
    _PAY = 4
    _PAY_WITH_PILES = 16
    _STATES_BETWEEN_TRIALS = 32  # once the credit is spent

cdef enum:
    _MOST_CHILDREN = 32

# A state whose key has yet to be looked up. A few wait together, while their slots are fetched.
cdef struct _Child:
    Key key
    int points
    int stage
    bint is_won

cdef struct _Search:
    Workspace* work
    Setup setup
    Weights weights
    State root
    int draws_at_root
    int loose_at_root
    Seen seen
    Frontier frontier
    Outlines outlines
    bint skips_alike
    bint has_skipped
    int credit
    _Child children[_MOST_CHILDREN]
    int child_count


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
    if has_too_few_floors(work, &search.setup, &search.root):
        return LOST
    search.draws_at_root = draws_left(&search.setup, &search.root)
    search.loose_at_root = count_loose_cards(&search.setup, &search.root)
    cdef bint skips_alike = work.methods & BEST_FIRST != 0 and hops_freely(&search.setup)
    cdef Outcome outcome = _run(&search, skips_alike)
    return _run(&search, False) if outcome == LOST and search.has_skipped else outcome


cdef inline Outcome _run(_Search* search, bint skips_alike) noexcept nogil:
    """LOST is a proof unless it `has_skipped` a state."""
    cdef Budget* budget = &search.work.budget
    cdef Outcome outcome = UNDECIDED
    cdef Node root
    start_node(&root, &search.root)
    memset(&search.seen, 0, sizeof(Seen))
    memset(&search.frontier, 0, sizeof(Frontier))
    memset(&search.outlines, 0, sizeof(Outlines))
    search.skips_alike, search.has_skipped = skips_alike, False
    search.credit = _FIRST_CREDIT
    search.child_count = 0
    if open_seen(&search.seen, &search.setup, &search.weights, &search.root, budget):
        if _add_child(search, &root, False):
            outcome = _meet_children(search, 0)
    while outcome == LOST and search.frontier.stages:
        outcome = _expand(search, next_waiting(&search.frontier))
    close_frontier(&search.frontier, budget)
    close_seen(&search.seen)
    return outcome if budget.halt == RUNNING else UNDECIDED


cdef inline Outcome _expand(_Search* search, Waiting waiting) noexcept nogil:
    """Here and below, LOST means only that the search goes on."""
    cdef const Setup* setup = &search.setup
    cdef Outcome outcome
    cdef Node node
    cdef Walk walk
    recall_node(&search.seen, waiting.number, &node)
    begin_walk(setup, &node.state, &walk)
    while walk.turns < waiting.turns:
        turn_once(setup, &node.state, &walk)
    if _tests_dead(search, &node.state):
        return LOST
    while True:
        outcome = _take_steps(search, &node, &walk, waiting.number)
        if outcome != LOST:
            return outcome
        if not walk_on(setup, &node.state, &walk):
            return LOST
        if setup.rules.redeals != UNLIMITED:
            break
    # The steps that draw so far belong to a later stage, and wait their turn there.
    node.points -= pile_named(&search.seen.piles, node.names[TALON]).points
    node.points += rate_talon(
        setup, &search.weights, cards_of(&node.state, TALON), node.state.waste,
        stock_size(&node.state),
    )
    waiting.turns, waiting.points = walk.turns, node.points
    if not add_waiting(&search.frontier, _stage_of(search, &node), waiting, &search.work.budget):
        return UNDECIDED
    return LOST


cdef inline Outcome _take_steps(
    _Search* search, const Node* node, const Walk* walk, uint32_t number
) noexcept nogil:
    cdef const Setup* setup = &search.setup
    cdef const State* state = &node.state
    cdef bint skips = search.skips_alike and columns_to_be_dealt(setup, state) == 0
    cdef Step steps[MAX_MOVES]
    cdef Outcome outcome
    cdef Node child
    cdef int index, count = list_steps(setup, state, walk, steps)
    for index in range(drop_early_hops(setup, state, steps, count)):
        child = node[0]
        take_step(setup, &child.state, steps[index], NULL)
        if not _add_child(search, &child, skips and not frees_next(state, steps[index])):
            return UNDECIDED
        if search.child_count == _MOST_CHILDREN:
            outcome = _meet_children(search, number)
            if outcome != LOST:
                return outcome
    return _meet_children(search, number)


cdef inline bint _tests_dead(_Search* search, const State* state) noexcept nogil:
    """The dead-end test costs several steps, so it is seldom run where it seldom prunes."""
    cdef int pay = _PAY_WITH_PILES if search.setup.rules.lift == LIFT_PILE else _PAY
    if not search.setup.methods & DEAD_ENDS:
        return False
    search.credit -= 1
    if -_STATES_BETWEEN_TRIALS < search.credit <= 0:
        return False
    cdef bint is_dead = is_dead_end(&search.setup, state)
    search.credit = min(max(search.credit, 0) + pay * is_dead, _MOST_CREDIT)
    return is_dead


cdef inline bint _add_child(_Search* search, Node* node, bint may_skip) noexcept nogil:
    """False means that the budget has halted."""
    cdef _Child* child = &search.children[search.child_count]
    if not find_key(&search.seen, node, &child.key):
        return False
    cdef uint64_t outline = node.outline + node.state.redeals
    if search.skips_alike and has_met_outline(&search.outlines, search.work, outline) and may_skip:
        search.has_skipped = True
        return True
    child.points, child.stage = node.points, _stage_of(search, node)
    child.is_won = cards_left(&node.state) == 0
    search.child_count += 1
    return True


cdef inline Outcome _meet_children(_Search* search, uint32_t previous) noexcept nogil:
    """A node is a state met for the first time."""
    cdef Workspace* work = search.work
    cdef int index, count = search.child_count
    cdef const _Child* child
    cdef uint32_t number
    cdef Visit met
    search.child_count = 0
    for index in range(count):
        prefetch_record(&search.seen, &search.children[index].key)
    for index in range(count):
        child = &search.children[index]
        met = visit_key(&search.seen, &child.key, previous, &number)
        if met == SEEN_BEFORE:
            continue
        if met == OUT_OF_ROOM or not spend_node(&work.budget):
            return UNDECIDED
        if child.is_won:
            close_frontier(&search.frontier, &work.budget)
            return WON if spell_path(work, &search.seen, &search.root, number) else UNDECIDED
        if not add_waiting(
            &search.frontier, child.stage, Waiting(number, 0, child.points), &work.budget
        ):
            return UNDECIDED
    return LOST


cdef inline int _stage_of(const _Search* search, const Node* node) noexcept nogil:
    """By the draws that are left, and after them by the loose cards."""
    cdef int draws = draws_left(&search.setup, &node.state)
    cdef int loose = node.loose + size_of(&node.state, TALON)
    cdef int late = search.weights.late_stages
    if draws:
        return late + (STAGES - 1 - late) * draws // search.draws_at_root
    return late * loose // (search.loose_at_root + 1)
