# Which search runs when, to shorten a line that wins.

from libc.stdint cimport uint64_t

from yukon_solver._native.general.moves cimport from_deck_move, make_move
from yukon_solver._native.general.state cimport State
from yukon_solver._native.model.position cimport DRAW, Move, Position, move_target
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport MEMORY_LIMIT, NODE_LIMIT, RUNNING, halt_search
from yukon_solver._native.search.steps cimport BEAMS
from yukon_solver._native.search.workspace cimport (
    LINE, SHORTEST_LINE, Workspace, contents_of, release_stores,
)
from yukon_solver._native.shortening.beam cimport EXHAUSTIVE, search_beam
from yukon_solver._native.shortening.bounds cimport Setting, load_setting
from yukon_solver._native.shortening.deepening cimport deepen, strong_bound
from yukon_solver._native.shortening.guide cimport Guide, general_guide


cdef enum:
    # The beams plan on a share of the node limit. At the default, the rest would buy less than
    # one move in a hundred, for four times the wait.
    _SHARE_OF_LIMIT = 4
    _NODES_BEYOND_SHARE = 100000
    FIRST_WIDTH = 8
    WIDENING = 4
    _WIDEST_BEFORE_PROOF = 8192
    _WIDEST = 1 << 19  # sorting a wider layer would keep Ctrl-C waiting
    _LATER_STARTS = 3
    _MOVES_BETWEEN_STARTS = 8


cdef inline int shorten_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return shorten_with_guide(work, rules, position, general_guide())


cdef inline int shorten_with_guide(
    Workspace* work, const Rules* rules, const Position* position, Guide guide
) noexcept nogil:
    """Shorten the workspace's checked line and return a lower bound on every line's length.

    Unless the two meet, the budget has halted.
    """
    cdef Setting setting
    cdef State start
    load_setting(rules, position, guide, &setting, &start)
    release_stores(work)
    cdef int bound = strong_bound(work, &setting, &start)
    if work.methods & BEAMS and _widen_beams(work, &setting, &start, bound):
        return <int>work.line_length
    if work.aim == SHORTEST_LINE:
        release_stores(work)
        if work.budget.halt == MEMORY_LIMIT:  # unlike a beam, A* makes do with what there is
            work.budget.halt = RUNNING
        bound = deepen(work, &setting, &start, bound)
    if <size_t>bound < work.line_length:
        halt_search(&work.budget, NODE_LIMIT)
    return bound


cdef inline uint64_t end_of_share(const Workspace* work) noexcept nogil:
    """The node count that beams which start now should not pass."""
    cdef uint64_t share = work.budget.max_nodes // _SHARE_OF_LIMIT + _NODES_BEYOND_SHARE
    return min(work.budget.nodes + share, work.budget.max_nodes)


cdef inline bint _widen_beams(
    Workspace* work, const Setting* setting, const State* start, int bound
) noexcept nogil:
    """Run ever wider beams while the nodes last. True if the line is then proved shortest."""
    cdef int width = FIRST_WIDTH
    cdef int widest = _WIDEST_BEFORE_PROOF if work.aim == SHORTEST_LINE else _WIDEST
    cdef uint64_t nodes_before, cost, last_node = end_of_share(work)
    cdef size_t length_before
    while <size_t>bound < work.line_length:
        nodes_before = work.budget.nodes
        length_before = work.line_length
        release_stores(work)
        if search_beam(work, setting, start, 0, width) == EXHAUSTIVE:
            return True
        cost = work.budget.nodes - nodes_before
        if work.line_length == length_before:
            _start_later(work, setting, start, width // WIDENING)
        width *= WIDENING
        # A beam finds its line at the very end, so one that cannot finish is not worth starting.
        if work.budget.nodes + cost * WIDENING > last_node:
            return False
        if work.budget.halt != RUNNING or width > widest:
            return False
    return True


cdef inline void _start_later(
    Workspace* work, const Setting* setting, const State* start, int width
) noexcept nogil:
    """Search from points along the line: in a hard deal, a beam misses the few good openings."""
    cdef State state = start[0]
    cdef size_t played = 0
    cdef int _start, card_moves
    cdef Move move
    for _start in range(_LATER_STARTS):
        card_moves = 0
        while card_moves < _MOVES_BETWEEN_STARTS:
            if played == work.line_length or work.budget.halt != RUNNING:
                return
            move = (<Move*>contents_of(work, LINE))[played]
            played += 1
            make_move(&setting.setup, &state, from_deck_move(move))
            card_moves += move_target(move) < DRAW
        search_beam(work, setting, &state, played, width)
