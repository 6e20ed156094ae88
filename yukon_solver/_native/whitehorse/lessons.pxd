# Klondike's search, which learns why positions are lost. A Whitehorse position is a Klondike
# position with no card face down, and the losses that fronts find hardest are easy for it.

from libc.stdint cimport uint64_t

from yukon_solver._native.klondike.layout cimport KlondikeLayout, load_klondike_layout
from yukon_solver._native.klondike.lessons cimport Lesson, Library
from yukon_solver._native.klondike.search cimport KlondikeSearch, refute
from yukon_solver._native.klondike.spelling cimport spell_klondike
from yukon_solver._native.klondike.state cimport KlondikeState, first_klondike_state
from yukon_solver._native.position cimport Position
from yukon_solver._native.random cimport next_random
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _FIRST_QUOTA = 300
    _NOISE = 2000

cdef struct Learner:
    const Position* position
    KlondikeLayout layout
    KlondikeState root
    KlondikeSearch search
    uint64_t quota  # for the next start


cdef inline void open_learner(
    Learner* learner, Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    learner.position = position
    load_klondike_layout(rules, position, &learner.layout)
    learner.root = first_klondike_state(rules, position, &learner.layout)
    learner.search.work = work
    learner.search.layout = &learner.layout
    learner.search.library = Library(work, 0)
    learner.search.has_free_stock = False
    learner.search.noise = _NOISE
    learner.quota = _FIRST_QUOTA


cdef inline Outcome learn(Learner* learner, uint64_t nodes) noexcept nogil:
    """Start again and again for about `nodes`, keeping the lessons. A win is left in LINE."""
    cdef KlondikeSearch* search = &learner.search
    cdef Workspace* work = search.work
    cdef uint64_t end = work.budget.nodes + nodes
    cdef Lesson lesson
    cdef Outcome outcome
    while work.budget.nodes < end and spend_node(&work.budget):
        search.quota = learner.quota
        search.noise_seed = next_random(&work.random)
        outcome = refute(search, &learner.root, &lesson)
        if outcome == LOST:
            return LOST
        if outcome == WON and spell_klondike(
            work, learner.position, &learner.layout, learner.root, search.path
        ):
            return WON
        learner.quota += learner.quota // 16
    return UNDECIDED
