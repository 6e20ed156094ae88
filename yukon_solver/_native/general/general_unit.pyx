# The general engine's offer: whatever no family has offered.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.general.player cimport general_player
from yukon_solver._native.general.short_lines cimport shorten_any_line
from yukon_solver._native.general.solving cimport search_stages
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.shortening.schedule cimport shorten_line
from yukon_solver._native.templates cimport is_narrow_game


cdef public void offer_general(const Rules* rules, Engine* engine) noexcept nogil:
    if engine.solve == NULL:
        engine.solve = search_stages
    if engine.shorten == NULL:
        engine.shorten = shorten_line if is_narrow_game(rules) else shorten_any_line
    if engine.player == NULL:
        engine.player = general_player
