# The search that can say "lost": breadth-first through every legal move, with whole keys.
# docs/internals/spider-engine.md has the arguments. It shares no state with the beams.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.games.spider.cards cimport (
    KING, NO_CARD, Layout, as_written, card_dealt_to, lift_of, rank_of, rows_in, spider_card,
    stock_after_row,
)
from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.position cimport DRAW, Move, Position
from yukon_solver._native.model.rules cimport MAX_COLUMNS, RANKS
from yukon_solver._native.search.budget cimport (
    LOST, MEMORY_LIMIT, RUNNING, UNDECIDED, WON, Outcome, halt_search, spend_node,
)
from yukon_solver._native.search.steps cimport COLUMN_SYMMETRY
from yukon_solver._native.search.table cimport FIRST_VISIT
from yukon_solver._native.search.wide_table cimport (
    WideKey, WideTable, are_same_key, clear_wide_table, free_wide_table, key_at, number_wide,
    release_wide_table, tag_at, visit_wide,
)
from yukon_solver._native.search.workspace cimport STATES, STEPS, Workspace, append_move, room_in


cdef enum:
    ANY_LENGTH = 1 << 30
    _EMPTY = 0
    _KEY_BITS = 224
    _STOCK_BITS = 7
    # A column takes one count of cards from each other one, or any count if it is empty.
    _MAX_CHILDREN = MAX_COLUMNS * MAX_COLUMNS * RANKS

# A column is its last run and the column under that. Equal columns get one number.
cdef struct _Column:
    uint32_t under
    int end
    int length  # as long as the face-up cards allow
    bint covers_face_down
    int runs_to_move  # in the whole column: those that no king heads

cdef struct _State:
    uint32_t columns[MAX_COLUMNS]
    int stock_size

cdef struct _Child:
    _State state
    Move move

# The states are in the workspace's wide table, in the order of the search, tagged with a parent.
cdef struct Proof:
    Workspace* work
    const Layout* layout
    WideTable columns
    int column_bits
    _State start
    int most_moves  # in a line that is still of interest
    uint32_t next_state
    uint32_t end_of_depth
    int depth  # of the next state


cdef inline void open_proof(
    Proof* proof, Workspace* work, const Layout* layout, const Position* position, int most_moves
) noexcept nogil:
    """Always follow it with `close_proof`."""
    cdef int column, depth, place = 0
    memset(proof, 0, sizeof(Proof))
    proof.work, proof.layout, proof.most_moves = work, layout, most_moves
    proof.column_bits = min((_KEY_BITS - _STOCK_BITS) // layout.columns, 31)
    proof.end_of_depth = 1
    if not clear_wide_table(&proof.columns, &work.budget):
        return
    proof.start.stock_size = position.stock_size
    for column in range(layout.columns):
        for depth in range(position.height[column]):
            proof.start.columns[column] = _with_run(
                proof, proof.start.columns[column], spider_card(position.cards[place]), 1,
                0 < depth <= position.face_down[column],
            )
            place += 1
    if work.budget.halt == RUNNING and clear_wide_table(&work.wide_table, &work.budget):
        visit_wide(&work.wide_table, _key_of(proof, proof.start), 0, &work.budget)


cdef inline void close_proof(Proof* proof) noexcept nogil:
    release_wide_table(&proof.work.wide_table, &proof.work.budget)
    release_wide_table(&proof.columns, &proof.work.budget)
    free_wide_table(&proof.columns)


cdef inline Outcome continue_proof(Proof* proof, uint64_t quota) noexcept nogil:
    """Go on for about `quota` nodes. LOST means that no line of `most_moves` or fewer wins.
    After WON, the workspace has a shortest line.
    """
    cdef Workspace* work = proof.work
    cdef WideTable* states = &work.wide_table
    cdef uint64_t first_node = work.budget.nodes
    cdef _Child* children = <_Child*>room_in(work, STATES, _MAX_CHILDREN * sizeof(_Child))
    cdef _State state
    cdef _State* child
    cdef int index
    while work.budget.halt == RUNNING and work.budget.nodes - first_node < quota:
        if proof.next_state == states.count:
            return LOST
        if proof.next_state == proof.end_of_depth:
            proof.depth, proof.end_of_depth = proof.depth + 1, states.count
        _unpack(proof, key_at(states, proof.next_state), &state)
        if _is_won(proof, &state):
            return _spell(proof, proof.next_state, children)
        for index in range(_list_children(proof, &state, children)):
            if work.budget.halt != RUNNING:
                return UNDECIDED
            child = &children[index].state
            if proof.most_moves != ANY_LENGTH:
                if proof.depth + 1 + _least_moves(proof, child) > proof.most_moves:
                    continue
            if visit_wide(
                states, _key_of(proof, child[0]), proof.next_state, &work.budget
            ) == FIRST_VISIT:
                spend_node(&work.budget)
        proof.next_state += 1
    return UNDECIDED


cdef inline int least_moves_at_start(const Proof* proof) noexcept nogil:
    return _least_moves(proof, &proof.start)


cdef inline int _least_moves(const Proof* proof, const _State* state) noexcept nogil:
    """Every row is dealt, and a run's head reaches its parent in suit only by a move of its own."""
    cdef int column, moves = rows_in(proof.layout, state.stock_size)
    for column in range(proof.layout.columns):
        moves += _column_at(proof, state.columns[column]).runs_to_move
    return moves


cdef inline bint _is_won(const Proof* proof, const _State* state) noexcept nogil:
    cdef int column
    for column in range(proof.layout.columns):
        if state.columns[column] != _EMPTY:
            return False
    return state.stock_size == 0


cdef inline int _list_children(Proof* proof, const _State* state, _Child* children) noexcept nogil:
    """Every legal move. If the budget halts meanwhile, they are worthless."""
    cdef uint64_t ending_in[KING + 2]  # columns by their end's rank; the empty ones at NO_CARD
    cdef uint64_t targets
    cdef int source, target, lifted, count = 0
    cdef _Column run
    cdef uint32_t rest
    cdef _Child* child
    memset(ending_in, 0, sizeof(ending_in))
    for target in range(proof.layout.columns):
        ending_in[rank_of(_column_at(proof, state.columns[target]).end)] |= 1 << target
    for source in range(proof.layout.columns):
        run = _column_at(proof, state.columns[source])
        for lifted in range(1, run.length + 1):
            targets = ending_in[rank_of(run.end) + lifted] | ending_in[NO_CARD]
            if targets == 0:
                continue
            rest = _settled(proof, run.under) if lifted == run.length else _with_run(
                proof, run.under, run.end + lifted, run.length - lifted, run.covers_face_down
            )
            while targets:
                target = pop_bit(&targets)
                child = &children[count]
                child.state, child.move = state[0], lift_of(run.end + lifted - 1, source, target)
                child.state.columns[source] = rest
                _land(proof, &child.state.columns[target], run.end, lifted)
                count += 1
    if state.stock_size and not (proof.layout.forbids_gaps and ending_in[NO_CARD]):
        child = &children[count]
        child.state, child.move = state[0], DRAW
        for target in range(min(state.stock_size, proof.layout.columns)):
            _land(
                proof, &child.state.columns[target],
                card_dealt_to(proof.layout, state.stock_size, target), 1,
            )
        child.state.stock_size = stock_after_row(proof.layout, state.stock_size)
        count += 1
    return count


cdef inline void _land(Proof* proof, uint32_t* column, int end, int length) noexcept nogil:
    column[0] = _settled(proof, _with_run(proof, column[0], end, length, False))


cdef inline uint32_t _settled(const Proof* proof, uint32_t number) noexcept nogil:
    """The column once its whole suits have left. A deal or a board can hold one under another."""
    while _column_at(proof, number).length == RANKS:
        number = _column_at(proof, number).under
    return number


cdef inline uint32_t _with_run(
    Proof* proof, uint32_t under, int end, int length, bint covers_face_down
) noexcept nogil:
    """The number of the column that has these cards on `under`. It may halt the budget."""
    cdef _Column base = _column_at(proof, under)
    cdef WideKey key
    if base.end == end + length and not covers_face_down:
        under, length, covers_face_down = base.under, length + base.length, base.covers_face_down
        base = _column_at(proof, under)
    cdef uint64_t runs_to_move = base.runs_to_move + (rank_of(end) + length - 1 != KING)
    key.words[0] = (
        <uint64_t>under << 32 | runs_to_move << 24 | covers_face_down << 16 | length << 8 | end
    )
    key.words[1] = key.words[2] = key.words[3] = 0
    cdef uint32_t number = number_wide(&proof.columns, key, &proof.work.budget)
    if number >> proof.column_bits:  # it would not fit a key
        halt_search(&proof.work.budget, MEMORY_LIMIT)
        return _EMPTY
    return number


cdef inline _Column _column_at(const Proof* proof, uint32_t number) noexcept nogil:
    cdef uint64_t word = key_at(&proof.columns, number - 1).words[0] if number != _EMPTY else 0
    return _Column(word >> 32, word & 255, word >> 8 & 255, word >> 16 & 1, word >> 24 & 255)


cdef inline WideKey _key_of(const Proof* proof, _State state) noexcept nogil:
    """The stock's size, then the columns' numbers."""
    cdef WideKey key
    cdef int column, place = _STOCK_BITS
    cdef uint64_t number
    if proof.work.methods & COLUMN_SYMMETRY:
        _sort_columns(state.columns, state.stock_size, proof.layout.columns)
    key.words[0] = state.stock_size
    key.words[1] = key.words[2] = key.words[3] = 0
    for column in range(proof.layout.columns):
        number = state.columns[column]
        key.words[place >> 6] |= number << (place & 63)
        if (place & 63) + proof.column_bits > 64:
            key.words[(place >> 6) + 1] |= number >> (64 - (place & 63))
        place += proof.column_bits
    return key


cdef inline void _sort_columns(uint32_t* columns, int first, int end) noexcept nogil:
    """The columns from the stock's size on will be dealt no card, so their order is idle."""
    cdef int index, hole
    cdef uint32_t number
    for index in range(first + 1, end):
        number, hole = columns[index], index
        while hole > first and columns[hole - 1] > number:
            columns[hole] = columns[hole - 1]
            hole -= 1
        columns[hole] = number


cdef inline void _unpack(const Proof* proof, const WideKey* key, _State* state) noexcept nogil:
    cdef int column, place = _STOCK_BITS
    cdef uint64_t bits
    memset(state, 0, sizeof(_State))
    state.stock_size = key.words[0] & ((1 << _STOCK_BITS) - 1)
    for column in range(proof.layout.columns):
        bits = key.words[place >> 6] >> (place & 63)
        if (place & 63) + proof.column_bits > 64:
            bits |= key.words[(place >> 6) + 1] << (64 - (place & 63))
        state.columns[column] = bits & ((1ULL << proof.column_bits) - 1)
        place += proof.column_bits


cdef inline Outcome _spell(Proof* proof, uint32_t last, _Child* children) noexcept nogil:
    """Keys have lost the columns' order, so find each move again from the start."""
    cdef Workspace* work = proof.work
    cdef uint32_t* path = <uint32_t*>room_in(work, STEPS, (proof.depth + 1) * sizeof(uint32_t))
    cdef _State state = proof.start
    cdef WideKey key
    cdef int depth, index
    if path == NULL:
        return UNDECIDED
    for depth in range(proof.depth, 0, -1):
        path[depth], last = last, tag_at(&work.wide_table, last)
    # The path becomes the moves, so that a halt leaves the workspace's line as it was.
    for depth in range(1, proof.depth + 1):
        for index in range(_list_children(proof, &state, children)):
            key = _key_of(proof, children[index].state)
            if are_same_key(&key, key_at(&work.wide_table, path[depth])):
                state, path[depth] = children[index].state, children[index].move
                break
    if work.budget.halt != RUNNING:
        return UNDECIDED
    work.line_length = 0
    for depth in range(1, proof.depth + 1):
        append_move(work, as_written(proof.layout, path[depth]))
    return WON
