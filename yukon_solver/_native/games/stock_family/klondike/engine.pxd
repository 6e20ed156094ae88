# Klondike's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.stock_family.klondike.player cimport klondike_player
from yukon_solver._native.games.stock_family.klondike.schedule cimport solve_klondike
from yukon_solver._native.games.stock_family.klondike.shortening.schedule cimport (
    shorten_klondike_line,
)
from yukon_solver._native.model.rules cimport (
    LIFT_CARD, Rules, builds_like_yukon, deals_face_down, keeps_runs,
)


cdef inline void offer_klondike(const Rules* rules, Engine* engine) noexcept nogil:
    if _covers(rules):
        engine.solve = solve_klondike
        engine.shorten = shorten_klondike_line
        engine.player = klondike_player


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return (
        builds_like_yukon(rules)
        and keeps_runs(rules)
        and deals_face_down(rules)
        and rules.lift != LIFT_CARD
    )
