# The player who does not peek. A beam goes through the moves in sight, with a blank for each card
# that would turn up. If it cannot turn one up, another prepares for the next row.

from libc.stdint cimport uint32_t, uint64_t

from yukon_solver._native.games.spider.beam cimport (
    NO_COST, Beam, State, meets_goal, open_beam, release_beam, run_phase, spell_trail,
)
from yukon_solver._native.games.spider.cards cimport ACE, KING, Layout, load_layout, rank_of
from yukon_solver._native.games.spider.phases cimport CARD_TURNED_UP, plan_phase
from yukon_solver._native.games.spider.player_weights cimport (
    PER_END_RANK, PER_STUCK_HEAD_RANK, player_weights,
)
from yukon_solver._native.games.spider.runs cimport Run
from yukon_solver._native.games.spider.weights cimport Weights
from yukon_solver._native.model.bits cimport bit, count_bits
from yukon_solver._native.model.position cimport DRAW, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport RUNNING
from yukon_solver._native.search.workspace cimport Workspace, append_move


cdef enum:
    _WIDTH = 256
    _LAST_HOPE_WIDTH = 4 * _WIDTH
    _PATIENCE = 4
    _LAST_HOPE_PATIENCE = 10
    _COST_OF_MOVE = 2
    _COST_OF_HASTY_MOVE = 20  # for each degree of haste
    _PARENT_RANKS = (1 << KING + 1) - (1 << ACE + 1)

cdef struct _Planner:
    Workspace* work
    Layout layout
    const Position* position
    Weights weights
    int cost_of_move


cdef inline bint plan_spider_moves(
    Workspace* work, const Rules* rules, const Position* position, int haste
) noexcept nogil:
    """It reads no face-down card, and of the stock only its size."""
    cdef _Planner planner
    cdef int hidden = 0, column
    load_layout(rules, position, &planner.layout)
    planner.work, planner.position, planner.weights = work, position, player_weights()
    planner.cost_of_move = _COST_OF_MOVE + haste * _COST_OF_HASTY_MOVE
    for column in range(rules.columns):
        hidden += position.face_down[column]
    if hidden and _plan(&planner, False, _WIDTH, _PATIENCE):
        return True
    if position.stock_size == 0:
        return _plan(&planner, False, _LAST_HOPE_WIDTH, _LAST_HOPE_PATIENCE)
    if not _plan(&planner, True, _WIDTH, _PATIENCE):
        return False
    append_move(work, DRAW)
    return True


cdef inline bint _plan(_Planner* planner, bint prepares, int width, int patience) noexcept nogil:
    """Write the moves to the best position, unless no position meets the goal."""
    cdef Workspace* work = planner.work
    cdef const Layout* layout = &planner.layout
    cdef uint64_t random = 0
    cdef bint has_plan = False
    cdef Beam beam
    if open_beam(&beam, work, layout, &planner.weights, planner.position, False, width):
        beam.cost_of_move = planner.cost_of_move
        plan_phase(
            &beam.phase, layout, &planner.weights, layout.stock_size, prepares, False, &random
        )
        if not prepares:
            beam.phase.goal = CARD_TURNED_UP
        if run_phase(&beam, width, patience) != NO_COST and work.budget.halt == RUNNING:
            has_plan = spell_trail(&beam, _best_state(&beam))
    release_beam(work)
    return has_plan


cdef inline uint32_t _best_state(const Beam* beam) noexcept nogil:
    """In a beam's first phase, each state has the number of its step."""
    cdef uint32_t index, first_blank, best = 0
    cdef int cost, least = NO_COST
    for index in range(beam.count):
        if not meets_goal(beam, &beam.states[index]):
            continue
        cost = beam.states[index].cost
        if not beam.phase.prepares:
            first_blank = index
            while beam.states[beam.trail[first_blank].previous].shows_blank:
                first_blank = beam.trail[first_blank].previous
            cost += _cost_of_chances(beam, &beam.states[first_blank])
        if cost < least:
            best, least = index, cost
    return best


cdef inline int _cost_of_chances(const Beam* beam, const State* state) noexcept nogil:
    """By the ranks that a card which turns up here could move onto, or give a place to."""
    cdef uint64_t ends = 0, wanted = 0
    cdef int column
    cdef const Run* run
    for column in range(beam.layout.columns):
        run = &beam.runs[state.ends[column]]
        ends |= bit(rank_of(run.end))
        wanted |= bit(rank_of(run.end) + run.length)
    return (
        PER_END_RANK * count_bits(ends & _PARENT_RANKS)
        + PER_STUCK_HEAD_RANK * count_bits(wanted & ~ends & _PARENT_RANKS)
    )
