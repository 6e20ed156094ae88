# Short lines: the solver's rounds again, with a price on each move.

from libc.stdint cimport UINT64_MAX, uint64_t

from yukon_solver._native.games.spider.cards cimport Layout, load_layout
from yukon_solver._native.games.spider.exhaustive cimport (
    Proof, close_proof, continue_proof, least_moves_at_start, open_proof,
)
from yukon_solver._native.games.spider.rounds cimport Round, play_round, widest_round
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport SUITS, Rules
from yukon_solver._native.search.budget cimport (
    MEMORY_LIMIT, NODE_LIMIT, RUNNING, UNDECIDED, halt_search,
)
from yukon_solver._native.search.steps cimport BEAMS
from yukon_solver._native.search.workspace cimport SHORTEST_LINE, Workspace
from yukon_solver._native.shortening.widening cimport end_of_share


# A dearer move gives a shorter line, until the beam digs too little to win.
# Refit: python tools/fit.py moves spider spider:suits=2 spider:suits=1
cdef enum:
    _FIRST_COST_OF_MOVE = 60
    _MORE_FOR_A_SUIT_FEWER = 15
    _RISE_AFTER_WIN = 5
    _FALL_AFTER_FAILURE = 10

cdef enum:
    _FIRST_WIDTH = 8
    _QUICK_PROOF_NODES = 5000  # enough for the end of a game
    _SHARES = 8  # of the nodes left, of which that quick proof takes at most one


cdef inline int shorten_spider_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef Layout layout
    load_layout(rules, position, &layout)
    if work.line_length == 0:
        return 0
    cdef uint64_t quota = (work.budget.max_nodes - work.budget.nodes) // _SHARES
    cdef int bound = _prove_shortest(
        work, &layout, position, min(quota, <uint64_t>_QUICK_PROOF_NODES)
    )
    if work.methods & BEAMS:
        _widen_rounds(
            work, &layout, position, bound,
            _FIRST_COST_OF_MOVE + _MORE_FOR_A_SUIT_FEWER * (SUITS - rules.suits),
        )
    if work.aim == SHORTEST_LINE and <size_t>bound < work.line_length:
        if work.budget.halt == MEMORY_LIMIT:
            work.budget.halt = RUNNING
        bound = max(bound, _prove_shortest(work, &layout, position, UINT64_MAX))
    if <size_t>bound < work.line_length:
        halt_search(&work.budget, NODE_LIMIT)
    return bound


cdef inline void _widen_rounds(
    Workspace* work, const Layout* layout, const Position* position, int bound, int cost_of_move
) noexcept nogil:
    """A round finds its line at the very end, so one that cannot finish is not worth starting."""
    cdef Round round = Round(_FIRST_WIDTH, cost_of_move, False, False)
    cdef uint64_t first_node, dearest = 0, last_node = end_of_share(work)
    while <size_t>bound < work.line_length and work.budget.halt == RUNNING:
        if work.budget.nodes + 2 * dearest > last_node or round.width > widest_round(work):
            return
        first_node = work.budget.nodes
        round.cost_of_move = max(round.cost_of_move, 1)
        if play_round(work, layout, position, round):
            round.cost_of_move += _RISE_AFTER_WIN
        else:
            round.cost_of_move -= _FALL_AFTER_FAILURE
        dearest = max(dearest, work.budget.nodes - first_node)
        round.width += round.width // 2


cdef inline int _prove_shortest(
    Workspace* work, const Layout* layout, const Position* position, uint64_t quota
) noexcept nogil:
    """Look through every shorter line, and return a lower bound."""
    cdef Proof proof
    cdef int bound = 0
    open_proof(&proof, work, layout, position, work.line_length - 1)
    if work.budget.halt == RUNNING:
        bound = least_moves_at_start(&proof)
        if continue_proof(&proof, quota) != UNDECIDED:
            bound = work.line_length
    close_proof(&proof)
    return bound
