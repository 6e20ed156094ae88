# The general engine's offer: whatever no family has offered, for the games that it can hold.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.general.player cimport general_player
from yukon_solver._native.general.solving cimport solve_general
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.shortening.schedule cimport shorten_line
from yukon_solver._native.templates cimport is_narrow_game


cdef public void offer_general(const Rules* rules, Engine* engine) noexcept nogil:
    if not is_narrow_game(rules):
        return
    if engine.solve == NULL:
        engine.solve = solve_general
    if engine.shorten == NULL:
        engine.shorten = shorten_line
    if engine.player == NULL:
        engine.player = general_player
