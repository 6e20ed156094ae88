# The offer for Russian, Alaska and Yukon with take-back, and which search runs when.

from libc.stdint cimport UINT64_MAX, uint64_t

from yukon_solver._native.engine cimport Engine, solve_general
from yukon_solver._native.games.yukon_family.real_piles.alaska.dives cimport dive_in_alaska
from yukon_solver._native.games.yukon_family.real_piles.dives cimport dive_in_russian
from yukon_solver._native.games.yukon_family.real_piles.ordering cimport search_pile_orders
from yukon_solver._native.games.yukon_family.real_piles.player cimport suits_player
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    RUSSIAN, TAKE_BACK, PileLayout, PileState, load_piles,
)
from yukon_solver._native.games.yukon_family.yukon.keen cimport keen_player
from yukon_solver._native.games.yukon_family.yukon.schedule cimport solve_yukon
from yukon_solver._native.games.yukon_family.yukon.shortening cimport guess_yukon_points
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport BUILD_SUIT, DIRECTION_DOWN, DIRECTION_EITHER, Rules
from yukon_solver._native.search.budget cimport RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.steps cimport BEST_FIRST, DEPTH_FIRST, ORDERING
from yukon_solver._native.search.workspace cimport Workspace, release_stores
from yukon_solver._native.shortening.guide cimport Guide
from yukon_solver._native.shortening.schedule cimport shorten_with_guide
from yukon_solver._native.templates cimport (
    YUKON_LAYOUT, allow, allow_take_back, matches_template, template_of,
)


cdef enum:
    _NODES_PER_DIVE = 150
    _ALASKA_DIVES = 12


cdef inline void offer_siblings(const Rules* rules, Engine* engine) noexcept nogil:
    if _covers_take_back(rules):
        engine.solve = _solve
        engine.shorten = _shorten_with_take_back
        engine.player = keen_player  # so a deal has one grade with and without take-back
    elif _covers_suits(rules):
        engine.solve = _solve
        engine.player = suits_player


cdef inline bint _covers_take_back(const Rules* rules) noexcept nogil:
    cdef Rules template = template_of(YUKON_LAYOUT)
    template.take_back = True
    return matches_template(rules, &template)


cdef inline bint _covers_suits(const Rules* rules) noexcept nogil:
    cdef Rules template = template_of(YUKON_LAYOUT)
    template.build = BUILD_SUIT
    allow(&template.direction, rules.direction, bit(DIRECTION_EITHER))
    if template.direction == DIRECTION_DOWN:
        allow_take_back(&template, rules)  # it is no help in Russian
    return matches_template(rules, &template)


cdef inline Outcome _solve(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef PileLayout layout
    cdef PileState root
    cdef Outcome outcome = UNDECIDED
    load_piles(rules, position, &layout, &root)
    if work.methods & DEPTH_FIRST:
        outcome = _search_quickly(work, &root, position)
    if outcome == UNDECIDED and work.budget.halt == RUNNING and work.methods & ORDERING:
        outcome = search_pile_orders(work, &root)
    if outcome == UNDECIDED and work.budget.halt == RUNNING and work.methods & BEST_FIRST:
        release_stores(work)
        outcome = solve_general(work, rules, position)
    return outcome


cdef inline Outcome _search_quickly(
    Workspace* work, const PileState* root, const Position* position
) noexcept nogil:
    """Only in Russian is a loss here a loss of the game."""
    cdef uint64_t quota = _NODES_PER_DIVE if work.methods & ORDERING else UINT64_MAX
    if root.layout.game == RUSSIAN:
        return dive_in_russian(work, root, quota)
    if root.layout.game == TAKE_BACK:
        return WON if solve_yukon(work, position) == WON else UNDECIDED
    return WON if dive_in_alaska(work, root, _ALASKA_DIVES, NULL) else UNDECIDED


cdef inline int _shorten_with_take_back(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """Yukon's guesses still steer well, but its dead-end test does not hold."""
    return shorten_with_guide(work, rules, position, Guide(guess_yukon_points, NULL, NULL))
