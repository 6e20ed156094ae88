# Which search runs when, on a position of the Spider family.

from libc.stdint cimport UINT64_MAX, uint64_t

from yukon_solver._native.games.spider.cards cimport Layout, load_layout
from yukon_solver._native.games.spider.exhaustive cimport (
    ANY_LENGTH, Proof, close_proof, continue_proof, open_proof,
)
from yukon_solver._native.games.spider.rounds cimport Round, play_round, widest_round
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport (
    MEMORY_LIMIT, RUNNING, UNDECIDED, WON, Outcome, halt_search,
)
from yukon_solver._native.search.steps cimport BEAMS
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _ROUNDS_BEFORE_PROOF = 2
    _NARROWEST_TO_SPLIT_FREELY = 100
    # The proof's nodes after a round, for each of the round's width. It has little hope while two
    # decks have rows to come.
    _HOPEFUL_PROOF_NODES = 32
    _OTHER_PROOF_NODES = 4

cdef enum _ProofStage:
    _NOT_BEGUN
    _UNDER_WAY
    _OUT_OF_MEMORY

cdef struct _Search:
    Workspace* work
    Layout layout
    const Position* position
    Proof proof
    _ProofStage stage


cdef inline Outcome solve_spider(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef _Search search
    cdef Outcome outcome
    search.work, search.position, search.stage = work, position, _NOT_BEGUN
    load_layout(rules, position, &search.layout)
    if _is_over(position):
        return WON
    if work.methods & BEAMS:
        outcome = _take_turns(&search, rules)
    else:
        outcome = _prove(&search, UINT64_MAX)
    if search.stage == _UNDER_WAY:
        close_proof(&search.proof)
    return outcome


cdef inline bint _is_over(const Position* position) noexcept nogil:
    cdef size_t column
    for column in range(sizeof(position.height)):
        if position.height[column]:
            return False
    return position.stock_size == 0


cdef inline Outcome _take_turns(_Search* search, const Rules* rules) noexcept nogil:
    """Ever wider rounds, with a little more of the proof after each."""
    cdef Workspace* work = search.work
    cdef bint is_hopeful = rules.decks == 1 or search.layout.stock_size <= rules.columns
    cdef uint64_t proof_nodes = _HOPEFUL_PROOF_NODES if is_hopeful else _OTHER_PROOF_NODES
    cdef Round round = Round(_first_width(rules), 0, False, False)
    cdef int tries = 0, widest = widest_round(work)
    cdef uint64_t first_node
    cdef Outcome outcome = UNDECIDED
    while outcome == UNDECIDED and work.budget.halt == RUNNING:
        round.width = min(round.width, widest, widest_round(work))
        first_node = work.budget.nodes
        if play_round(work, &search.layout, search.position, round):
            return WON
        if work.budget.halt == MEMORY_LIMIT and round.width > 1:
            work.budget.halt, widest = RUNNING, round.width // 2
        elif search.stage == _OUT_OF_MEMORY and work.budget.nodes < first_node + round.width:
            halt_search(&work.budget, MEMORY_LIMIT)  # a wider round would meet nothing new
        tries += 1
        if tries >= _ROUNDS_BEFORE_PROOF and work.budget.halt == RUNNING:
            outcome = _prove(search, round.width * proof_nodes)
            if work.budget.halt == MEMORY_LIMIT:
                work.budget.halt = RUNNING
        round.width += round.width // 2 + 1
        round.is_shaken = True
        round.splits_freely = round.width >= _NARROWEST_TO_SPLIT_FREELY and tries & 1
    return outcome


cdef inline int _first_width(const Rules* rules) noexcept nogil:
    return 1 if rules.suits == 1 else 3 if rules.suits == 2 else 10


cdef inline Outcome _prove(_Search* search, uint64_t quota) noexcept nogil:
    """A proof that has run out of memory is never taken up again: it has lost states."""
    if search.stage == _OUT_OF_MEMORY:
        return UNDECIDED
    if search.stage == _NOT_BEGUN:
        open_proof(&search.proof, search.work, &search.layout, search.position, ANY_LENGTH)
        search.stage = _UNDER_WAY
    cdef Outcome outcome = continue_proof(&search.proof, quota)
    if search.work.budget.halt == MEMORY_LIMIT:
        close_proof(&search.proof)
        search.stage = _OUT_OF_MEMORY
        return UNDECIDED
    return outcome
