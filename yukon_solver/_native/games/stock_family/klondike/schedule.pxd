# Which search runs when, for one Klondike position. No choice here depends on the limits.

from libc.stdint cimport UINT64_MAX, uint64_t

from yukon_solver._native.games.stock_family.learning.choices cimport DIGGING, EAGER, Chooser
from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, load_klondike_layout,
)
from yukon_solver._native.games.stock_family.learning.library cimport empty_library
from yukon_solver._native.games.stock_family.learning.nogoods cimport Nogood
from yukon_solver._native.games.stock_family.learning.search cimport (
    FREE_STOCK, KlondikeSearch, open_search, refute,
)
from yukon_solver._native.games.stock_family.learning.spelling cimport spell_klondike
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, KlondikeState, first_klondike_state, let_leave, reach_of,
)
from yukon_solver._native.model.bits cimport count_bits, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.workspace cimport Workspace


# This engine's own `Method` bit. Without it, the ladder comes first.
cdef enum:
    LATE_LADDER = 1 << 20

# Refit: python tools/fit.py speed klondike
cdef enum:
    _FIRST_QUOTA = 388
    _NOISE = 414
    _NODES_BEFORE_LADDER = 2062

cdef enum:
    _LADDER_NOISE = 600
    _RUNG = 2  # cards


cdef inline Outcome solve_klondike(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef KlondikeLayout layout
    load_klondike_layout(rules, position, &layout)
    cdef KlondikeState root = first_klondike_state(rules, position, &layout)
    cdef KlondikeSearch search
    cdef Outcome outcome = UNDECIDED
    open_search(&search, work, &layout, Chooser(EAGER, 0, 0))
    if work.methods & FREE_STOCK:
        if work.methods & LATE_LADDER:
            outcome = _play(&search, position, &root, work.budget.nodes + _NODES_BEFORE_LADDER)
        if outcome == UNDECIDED:
            outcome = _climb(&search, &root)
    if outcome == UNDECIDED:
        outcome = _play(&search, position, &root, UINT64_MAX)
    return outcome


cdef inline Outcome _play(
    KlondikeSearch* search, const Position* position, const KlondikeState* root, uint64_t end
) noexcept nogil:
    """The real game, until the count of nodes has passed `end`. A win is left in LINE."""
    cdef Workspace* work = search.work
    cdef bint is_always_free = search.layout.draw_count == 1 and root.redeals_left == ENDLESS
    search.free_cards = search.layout.row if is_always_free else 0
    cdef Outcome outcome = _restart(search, root, end)
    while outcome == WON:
        if spell_klondike(work, position, search.layout, root[0], search.path):
            return WON if work.budget.halt == RUNNING else UNDECIDED
        search.chooser.noise = max(search.chooser.noise, _NOISE)
        outcome = _restart(search, root, end)
    return outcome


cdef inline Outcome _climb(KlondikeSearch* search, const KlondikeState* root) noexcept nogil:
    """The ladder: games in which ever less of the row is free. It can only prove a loss.

    Where redeals are limited, only its first rung pays.
    """
    cdef bint is_endless = root.redeals_left == ENDLESS
    if is_endless:  # the real game's nogoods name much of the row, as would all that used them
        search.library = empty_library(search.work)
    search.chooser = Chooser(DIGGING, _LADDER_NOISE, 0)
    search.free_cards = search.layout.row
    cdef Outcome outcome
    while search.free_cards:
        outcome = _restart(search, root, UINT64_MAX)
        if outcome != WON:
            return outcome
        search.free_cards = _next_rung(search, root[0]) if is_endless else 0
    search.chooser.style = EAGER
    return UNDECIDED


cdef inline CardSet _next_rung(const KlondikeSearch* search, KlondikeState state) noexcept nogil:
    """The cards that stay free after a win: those well past the first that it took out of turn."""
    cdef const KlondikeLayout* layout = search.layout
    cdef int slot = layout.row_size
    cdef Card card
    while state.facts.loose:
        card = search.path[count_bits(state.facts.loose) - 1].card
        if has_bit(search.free_cards & ~reach_of(layout, &state, 0).any_pass, card):
            slot = min(slot, layout.slot_of[card])
        let_leave(layout, &state, card, False)
    return layout.row & ~layout.before_slot[min(slot + _RUNG, layout.row_size)]


cdef inline Outcome _restart(
    KlondikeSearch* search, const KlondikeState* root, uint64_t end
) noexcept nogil:
    """Start again and again, with more nodes and new noise. The nogoods carry over."""
    cdef Workspace* work = search.work
    cdef uint64_t quota = _FIRST_QUOTA
    cdef Outcome outcome
    cdef Nogood nogood
    while work.budget.nodes < end and spend_node(&work.budget):
        search.quota = quota
        search.chooser.seed = next_random(&work.random)
        outcome = refute(search, root, &nogood)
        if outcome != UNDECIDED:
            return outcome
        search.chooser.noise = max(search.chooser.noise, _NOISE)
        quota += quota // 4
    return UNDECIDED
