# Which search runs when, to shorten a line that wins.

from libc.stdint cimport uint64_t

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
from yukon_solver._native.shortening.moves cimport from_deck_move, make_move
from yukon_solver._native.shortening.state cimport State
from yukon_solver._native.shortening.widening cimport WIDENING, Widening, first_width, widen


cdef enum:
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


cdef inline bint _widen_beams(
    Workspace* work, const Setting* setting, const State* start, int bound
) noexcept nogil:
    """Run ever wider beams while the nodes last. True if the line is then proved shortest."""
    cdef Widening widening = first_width(work)
    cdef uint64_t nodes_before, cost
    cdef size_t length_before
    while <size_t>bound < work.line_length:
        nodes_before = work.budget.nodes
        length_before = work.line_length
        release_stores(work)
        if search_beam(work, setting, start, 0, widening.width) == EXHAUSTIVE:
            return True
        cost = work.budget.nodes - nodes_before
        if work.line_length == length_before:
            _start_later(work, setting, start, widening.width // WIDENING)
        if not widen(&widening, work, cost):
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
