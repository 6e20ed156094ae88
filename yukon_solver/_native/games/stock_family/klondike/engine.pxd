# Klondike's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.stock_family.coverage cimport is_stock_game
from yukon_solver._native.games.stock_family.klondike.player cimport klondike_player
from yukon_solver._native.games.stock_family.klondike.schedule cimport solve_klondike
from yukon_solver._native.games.stock_family.klondike.shortening.schedule cimport (
    shorten_klondike_line,
)
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.templates cimport KLONDIKE_LAYOUT


cdef inline void offer_klondike(const Rules* rules, Engine* engine) noexcept nogil:
    if is_stock_game(rules, KLONDIKE_LAYOUT):
        engine.solve = solve_klondike
        engine.shorten = shorten_klondike_line
        engine.player = klondike_player
