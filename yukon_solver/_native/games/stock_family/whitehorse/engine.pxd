# Whitehorse's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.stock_family.coverage cimport is_stock_game
from yukon_solver._native.games.stock_family.whitehorse.losses cimport (
    explain_whitehorse, is_within_whitehorse, prove_whitehorse,
)
from yukon_solver._native.games.stock_family.whitehorse.player cimport whitehorse_player
from yukon_solver._native.games.stock_family.whitehorse.schedule cimport solve_whitehorse
from yukon_solver._native.games.stock_family.whitehorse.shortening cimport shorten_whitehorse_line
from yukon_solver._native.model.rules cimport UNLIMITED, Rules
from yukon_solver._native.templates cimport WHITEHORSE_LAYOUT


cdef inline void offer_whitehorse(const Rules* rules, Engine* engine) noexcept nogil:
    if is_stock_game(rules, WHITEHORSE_LAYOUT):
        engine.solve = solve_whitehorse
        if rules.draw == 3 and rules.redeals == UNLIMITED:
            engine.player = whitehorse_player
            if rules.take_back:
                engine.shorten = shorten_whitehorse_line
    elif not is_within_whitehorse(rules):
        return
    engine.prove = prove_whitehorse
    engine.explain = explain_whitehorse
