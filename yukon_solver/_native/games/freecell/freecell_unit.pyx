# FreeCell's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.freecell.player cimport freecell_player
from yukon_solver._native.games.freecell.schedule cimport solve_freecell
from yukon_solver._native.games.freecell.shortening cimport shorten_freecell_line
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_SUIT, DIRECTION_DOWN, EMPTY_ANY, LIFT_CARD, MAX_COLUMNS, Rules,
    deals_face_down,
)


cdef public void offer_freecell(const Rules* rules, Engine* engine) noexcept nogil:
    if _is_freecell(rules):
        engine.solve = solve_freecell
        engine.shorten = shorten_freecell_line
        engine.player = freecell_player


cdef inline bint _is_freecell(const Rules* rules) noexcept nogil:
    return (
        rules.columns == MAX_COLUMNS
        and (rules.build == BUILD_ALTERNATE or rules.build == BUILD_SUIT)
        and rules.direction == DIRECTION_DOWN
        and rules.lift == LIFT_CARD
        and rules.empty == EMPTY_ANY
        and not (rules.take_back or rules.draw or deals_face_down(rules))
    )
