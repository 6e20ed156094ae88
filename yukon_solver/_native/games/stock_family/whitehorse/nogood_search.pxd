# Klondike's search, which learns why positions are lost. A Whitehorse position is a Klondike
# position with no card face down, and the losses that fronts find hardest are easy for it.
#
# The ladder plays games in which only a front of the row keeps the stock's rules, each front
# longer than the last that was won.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.choices cimport DIGGING, LOWEST_FIRST, Chooser
from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, load_klondike_layout,
)
from yukon_solver._native.games.stock_family.learning.library cimport empty_library
from yukon_solver._native.games.stock_family.learning.nogoods cimport Nogood
from yukon_solver._native.games.stock_family.learning.search cimport (
    KlondikeSearch, open_search, refute,
)
from yukon_solver._native.games.stock_family.learning.spelling cimport spell_klondike
from yukon_solver._native.games.stock_family.learning.state cimport (
    KlondikeState, first_klondike_state,
)
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _FIRST_QUOTA = 300
    _NOISE = 2000
    _LADDER_NOISE = 60
    _RUNG = 3  # cards

cdef struct Learner:
    const Position* position
    KlondikeLayout layout
    KlondikeState root
    KlondikeSearch search
    uint64_t quota  # for the next start
    int front  # how many cards of the row keep the rules on the ladder's present rung


cdef inline void open_learner(
    Learner* learner, Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    learner.position = position
    load_klondike_layout(rules, position, &learner.layout)
    learner.root = first_klondike_state(rules, position, &learner.layout)
    open_search(&learner.search, work, &learner.layout, Chooser(DIGGING, _NOISE, 0))
    learner.quota = _FIRST_QUOTA
    learner.front = 0


cdef inline Outcome learn_nogoods(Learner* learner, uint64_t nodes) noexcept nogil:
    """Start again and again for about `nodes`, keeping the nogoods. A win is left in LINE."""
    cdef Workspace* work = learner.search.work
    cdef uint64_t end = work.budget.nodes + nodes
    cdef Outcome outcome
    learner.search.free_cards = 0
    learner.search.chooser = Chooser(DIGGING, _NOISE, 0)
    while work.budget.nodes < end and spend_node(&work.budget):
        outcome = _start(learner, learner.quota)
        if outcome == LOST:
            return LOST
        if outcome == WON and _spell(learner):
            return WON
        learner.quota += learner.quota // 16
    return UNDECIDED


cdef inline Outcome climb(Learner* learner, uint64_t nodes) noexcept nogil:
    """The same on the ladder, whose top rung is the real game."""
    cdef const KlondikeLayout* layout = &learner.layout
    cdef KlondikeSearch* search = &learner.search
    cdef uint64_t end = search.work.budget.nodes + nodes, quota = _FIRST_QUOTA
    cdef Outcome outcome
    # The real game's nogoods name much of the row, and so would every nogood that used one.
    search.library = empty_library(search.work)
    search.chooser = Chooser(LOWEST_FIRST, _LADDER_NOISE, 0)
    while search.work.budget.nodes < end and spend_node(&search.work.budget):
        search.free_cards = layout.row & ~layout.before_slot[learner.front]
        outcome = _start(learner, quota)
        quota += quota // 16
        if outcome == LOST:
            return LOST
        if outcome == WON and search.free_cards:
            learner.front = min(learner.front + _RUNG, layout.row_size)
            quota = _FIRST_QUOTA
        elif outcome == WON and _spell(learner):
            return WON
    return UNDECIDED


cdef inline Outcome _start(Learner* learner, uint64_t quota) noexcept nogil:
    cdef Nogood nogood
    learner.search.quota = quota
    learner.search.chooser.seed = next_random(&learner.search.work.random)
    return refute(&learner.search, &learner.root, &nogood)


cdef inline bint _spell(Learner* learner) noexcept nogil:
    return spell_klondike(
        learner.search.work, learner.position, &learner.layout, learner.root, learner.search.path
    )
