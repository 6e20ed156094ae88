# Best-first search. A step waits under its promised cost, and is only taken when its turn comes.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.games.freecell cimport weights
from yukon_solver._native.games.freecell.choices cimport (
    MOST_FREECELL_CHOICES, list_freecell_choices,
)
from yukon_solver._native.games.freecell.costs cimport Survey, survey_state
from yukon_solver._native.games.freecell.keys cimport freecell_key, hasty_key, wide_freecell_key
from yukon_solver._native.games.freecell.layout cimport has_many_parents
from yukon_solver._native.games.freecell.moves cimport AS_ITS_PEER, step_target, take_freecell_step
from yukon_solver._native.games.freecell.state cimport FreecellState, copy_state, is_freecell_won
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.steps cimport Choice, Step, step_of
from yukon_solver._native.search.table cimport OUT_OF_ROOM, SEEN_BEFORE, Visit, clear_table, visit
from yukon_solver._native.search.wide_table cimport clear_wide_table, visit_wide
from yukon_solver._native.search.workspace cimport (
    CHOICES, STATES, STEPS, Workspace, contents_of, room_in,
)


cdef enum:
    _BUCKETS = 4096
    _COST_BITS_DROPPED = 4
    _LOWEST_COST = -8192
    _CROWD_BITS = 10
    _NO_OFFER = -1

cdef struct Node:
    FreecellState state
    int parent
    int depth
    Step step  # from the parent

# A step that waits in a bucket.
cdef struct QueuedStep:
    int node
    int earlier  # in the same bucket
    Step step

cdef struct Queue:
    int offer_count
    uint64_t words_in_use
    uint64_t in_use[_BUCKETS >> 6]
    int latest[_BUCKETS]  # for the buckets in use
    # Roughly how many nodes have had the same fixed cards, foundations, and cells.
    uint8_t crowds[3][1 << _CROWD_BITS]


cdef inline Outcome search_best_first(
    Workspace* work, const FreecellState* root, int quota, bint is_hasty
) noexcept nogil:
    """As `search_depth_first`, but of a win it leaves only the steps.

    A hasty search skips steps and positions, so its LOST proves nothing.
    """
    cdef Queue queue
    cdef QueuedStep offer
    cdef Visit met
    cdef int count = 0
    cdef Node* nodes = <Node*>room_in(work, STATES, sizeof(Node))
    if nodes == NULL or not clear_table(&work.table, &work.budget):
        return UNDECIDED
    cdef bint is_wide = not is_hasty and has_many_parents(root.layout)
    if is_wide and not clear_wide_table(&work.wide_table, &work.budget):
        return UNDECIDED
    cdef Node* node = nodes
    queue.offer_count = queue.words_in_use = 0
    memset(queue.in_use, 0, sizeof(queue.in_use))
    memset(queue.crowds, 0, sizeof(queue.crowds))
    node.state = root[0]
    node.depth = 0
    while not is_freecell_won(&node.state):
        if is_hasty:
            met = visit(&work.table, hasty_key(&node.state), &work.budget)
        elif is_wide:
            met = visit_wide(&work.wide_table, wide_freecell_key(&node.state), 0, &work.budget)
        else:
            met = visit(&work.table, freecell_key(&node.state), &work.budget)
        if met != SEEN_BEFORE:
            if met == OUT_OF_ROOM or count == quota or not spend_node(&work.budget):
                return UNDECIDED
            if not _offer_steps(work, &queue, node, count, is_hasty):
                return UNDECIDED
            count += 1
            nodes = <Node*>room_in(work, STATES, (count + 1) * sizeof(Node))
            if nodes == NULL:
                return UNDECIDED
            node = nodes + count
        if not queue.words_in_use:
            return LOST
        offer = _take_cheapest(&queue, <QueuedStep*>contents_of(work, CHOICES))
        copy_state(&node.state, &nodes[offer.node].state)
        node.parent, node.depth, node.step = offer.node, nodes[offer.node].depth + 1, offer.step
        take_freecell_step(&node.state, offer.step, NULL)
    return _trace_steps(work, nodes, node)


cdef inline bint _offer_steps(
    Workspace* work, Queue* queue, const Node* node, int number, bint is_hasty
) noexcept nogil:
    cdef Choice choices[MOST_FREECELL_CHOICES]
    cdef Survey survey
    cdef size_t most = queue.offer_count + MOST_FREECELL_CHOICES
    cdef QueuedStep* offers = <QueuedStep*>room_in(work, CHOICES, most * sizeof(QueuedStep))
    if offers == NULL:
        return False
    survey_state(&node.state, &survey)
    cdef int cost = survey.cost + weights.STEP * node.depth - _LOWEST_COST
    cdef int index, bucket
    cdef QueuedStep* offer
    # Steps from a much-searched kind of position wait longer, lest a plateau take all the nodes.
    cost += weights.CROWDED_FIXED * _join_crowd(queue.crowds[0], node.state.fixed)
    cost += weights.CROWDED_FOUND * _join_crowd(queue.crowds[1], node.state.found)
    if node.state.celled:
        cost += weights.CROWDED_CELLS * _join_crowd(queue.crowds[2], node.state.celled)
    for index in range(list_freecell_choices(&node.state, &survey, is_hasty, choices)):
        bucket = (cost - (<int>(choices[index] >> 16) - 10000)) >> _COST_BITS_DROPPED
        bucket = max(0, min(bucket, _BUCKETS - 2))
        if not is_hasty and step_target(step_of(choices[index])) >= AS_ITS_PEER:
            bucket = _BUCKETS - 1
        offer = offers + queue.offer_count
        offer.node, offer.step = number, step_of(choices[index])
        offer.earlier = queue.latest[bucket] | (has_bit(queue.in_use[bucket >> 6], bucket & 63) - 1)
        queue.latest[bucket] = queue.offer_count
        queue.offer_count += 1
        queue.in_use[bucket >> 6] |= bit(bucket & 63)
        queue.words_in_use |= bit(bucket >> 6)
    return True


cdef inline QueuedStep _take_cheapest(Queue* queue, const QueuedStep* offers) noexcept nogil:
    cdef int word = lowest_bit(queue.words_in_use)
    cdef int bucket = word << 6 | lowest_bit(queue.in_use[word])
    cdef QueuedStep offer = offers[queue.latest[bucket]]
    queue.latest[bucket] = offer.earlier
    queue.in_use[word] ^= <uint64_t>(offer.earlier == _NO_OFFER) << (bucket & 63)
    queue.words_in_use ^= <uint64_t>(queue.in_use[word] == 0) << word
    return offer


cdef inline Outcome _trace_steps(
    Workspace* work, const Node* nodes, const Node* node
) noexcept nogil:
    cdef Step* steps = <Step*>room_in(work, STEPS, (node.depth + 1) * sizeof(Step))
    if steps == NULL:
        return UNDECIDED
    work.step_count = node.depth
    while node.depth:
        steps[node.depth - 1] = node.step
        node = nodes + node.parent
    return WON


cdef inline int _join_crowd(uint8_t* counts, uint64_t cards) noexcept nogil:
    cdef uint8_t* count = counts + (cards * 0x9E3779B97F4A7C15ULL >> (64 - _CROWD_BITS))
    count[0] += count[0] < 255
    return count[0]
