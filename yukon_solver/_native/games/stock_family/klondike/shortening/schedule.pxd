# Which sweep runs when, to shorten a Klondike line that wins.

from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t

from yukon_solver._native.games.stock_family.klondike.shortening.costs cimport pricing_for
from yukon_solver._native.games.stock_family.klondike.shortening.seating cimport SeatedState
from yukon_solver._native.games.stock_family.klondike.shortening.spelling cimport (
    seated_as, spell_log,
)
from yukon_solver._native.games.stock_family.klondike.shortening.steps cimport (
    MOST_COST, Log, promote_in_order,
)
from yukon_solver._native.games.stock_family.klondike.shortening.sweep cimport (
    Sweep, log_winner, run_sweep,
)
from yukon_solver._native.games.stock_family.learning.choices cimport DIGGING, Chooser
from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, load_klondike_layout,
)
from yukon_solver._native.games.stock_family.learning.search cimport KlondikeSearch, open_search
from yukon_solver._native.games.stock_family.learning.state cimport ENDLESS, first_klondike_state
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS
from yukon_solver._native.search.budget cimport MEMORY_LIMIT, NODE_LIMIT, RUNNING, halt_search
from yukon_solver._native.search.steps cimport BEAMS
from yukon_solver._native.search.workspace cimport SHORTEST_LINE, Workspace, release_stores
from yukon_solver._native.shortening.bounds cimport Setting, load_setting
from yukon_solver._native.shortening.deepening cimport deepen, strong_bound
from yukon_solver._native.shortening.guide cimport general_guide
from yukon_solver._native.shortening.state cimport State, cards_left
from yukon_solver._native.shortening.widening cimport Widening, first_width, widen


cdef enum:
    _COST_BETWEEN_PROOFS = 5

cdef struct _Shortener:
    Workspace* work
    Setting setting
    State piles
    Sweep sweep
    int bound  # in moves


cdef inline int shorten_klondike_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef _Shortener shortener
    cdef KlondikeLayout layout
    cdef KlondikeSearch judge
    cdef Sweep* sweep = &shortener.sweep
    shortener.work = sweep.work = work
    sweep.layout = &layout
    load_klondike_layout(rules, position, &layout)
    load_setting(rules, position, general_guide(), &shortener.setting, &shortener.piles)
    release_stores(work)
    shortener.bound = strong_bound(work, &shortener.setting, &shortener.piles)
    sweep.start = seated_as(first_klondike_state(rules, position, &layout), &shortener.piles)
    sweep.pricing = pricing_for(&layout, &shortener.setting)
    sweep.judge = &judge
    open_search(&judge, work, &layout, Chooser(DIGGING, 0, 0))
    cdef bint is_free = rules.draw == 1 and sweep.start.plain.redeals_left == ENDLESS
    judge.free_cards = layout.row if is_free else 0
    if work.methods & BEAMS:
        _run_beams(&shortener)
    if work.aim == SHORTEST_LINE:
        _prove(&shortener)
    if not _is_proved(&shortener):
        halt_search(&work.budget, NODE_LIMIT)
    return shortener.bound


cdef inline bint _is_proved(const _Shortener* shortener) noexcept nogil:
    return <size_t>shortener.bound >= shortener.work.line_length


cdef inline void _run_beams(_Shortener* shortener) noexcept nogil:
    cdef Workspace* work = shortener.work
    cdef Widening widening = first_width(work)
    cdef uint64_t nodes_before
    while not _is_proved(shortener) and work.budget.halt == RUNNING:
        nodes_before = work.budget.nodes
        _look_for_line(shortener, widening.width, <int>work.line_length - 1)
        if not widen(&widening, work, work.budget.nodes - nodes_before):
            return


cdef inline void _prove(_Shortener* shortener) noexcept nogil:
    """Raise the bound in strides, of which the last ends at the line's length."""
    cdef Workspace* work = shortener.work
    cdef int gap
    while not _is_proved(shortener) and work.budget.halt == RUNNING:
        gap = <int>work.line_length - 1 - shortener.bound
        if not _look_for_line(shortener, UINT32_MAX, shortener.bound + gap % _COST_BETWEEN_PROOFS):
            break
    if not _is_proved(shortener) and work.budget.halt in (RUNNING, MEMORY_LIMIT):
        release_stores(work)  # unlike a sweep, A* makes do with what there is
        work.budget.halt = RUNNING
        shortener.bound = deepen(work, &shortener.setting, &shortener.piles, shortener.bound)


cdef inline bint _look_for_line(_Shortener* shortener, uint32_t width, int moves) noexcept nogil:
    """For one of at most `moves`. True if the sweep tried them all, which raises the bound."""
    cdef Sweep* sweep = &shortener.sweep
    cdef int most_cost = moves - cards_left(&shortener.piles)
    cdef SeatedState end
    cdef Log log
    run_sweep(sweep, width, min(most_cost, MOST_COST))
    if sweep.has_won:
        end = log_winner(sweep, &log)
        promote_in_order(&end, ALL_CARDS & ~end.plain.facts.found, &log)
        spell_log(shortener.work, shortener.setting.setup, shortener.piles, &log)
    if not sweep.is_exhaustive or (most_cost > MOST_COST and not sweep.has_won):
        return False
    shortener.bound = <int>shortener.work.line_length if sweep.has_won else moves + 1
    return True
