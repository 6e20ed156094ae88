# Which search runs when, for one Klondike position. No choice here depends on the limits.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, load_klondike_layout,
)
from yukon_solver._native.games.stock_family.learning.nogoods cimport Nogood, Library
from yukon_solver._native.games.stock_family.learning.search cimport (
    FREE_STOCK, KlondikeSearch, refute,
)
from yukon_solver._native.games.stock_family.learning.spelling cimport spell_klondike
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, KlondikeState, first_klondike_state,
)
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _FIRST_QUOTA = 200
    _NOISE = 200


cdef inline Outcome solve_klondike(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """Start again and again, with more nodes and new noise. The nogoods carry over."""
    cdef KlondikeLayout layout
    load_klondike_layout(rules, position, &layout)
    cdef KlondikeState root = first_klondike_state(rules, position, &layout)
    cdef KlondikeSearch search
    cdef Outcome outcome
    cdef uint64_t quota = _FIRST_QUOTA
    cdef bint is_always_free = rules.draw == 1 and root.redeals_left == ENDLESS
    # A loss with a free stock is a loss, and far cheaper to prove.
    cdef bint may_lose_free = work.methods & FREE_STOCK and not is_always_free
    cdef bint has_free_stock = is_always_free
    search.work = work
    search.layout = &layout
    search.library = Library(work, 0)
    search.goes_by_rank = False
    search.noise = 0
    while spend_node(&work.budget):
        search.free_cards = layout.row if has_free_stock else 0
        outcome = _search_once(&search, &root, quota)
        if outcome == LOST:
            return LOST
        if outcome == WON and has_free_stock and not is_always_free:
            may_lose_free = False
        elif outcome == WON and spell_klondike(work, position, &layout, root, search.path):
            return WON if work.budget.halt == RUNNING else UNDECIDED
        has_free_stock = is_always_free or may_lose_free
        search.noise = _NOISE
        quota += quota // 4
    return UNDECIDED


cdef inline Outcome _search_once(
    KlondikeSearch* search, const KlondikeState* root, uint64_t quota
) noexcept nogil:
    cdef Nogood nogood
    search.quota = quota
    search.noise_seed = next_random(&search.work.random)
    return refute(search, root, &nogood)
