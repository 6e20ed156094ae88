# FreeCell's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.freecell.player cimport freecell_player
from yukon_solver._native.games.freecell.schedule cimport solve_freecell
from yukon_solver._native.games.freecell.shortening cimport shorten_freecell_line
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport BUILD_SUIT, EMPTY_ANY, LIFT_CARD, Rules
from yukon_solver._native.templates cimport (
    FREECELL_COLUMNS, FREECELL_LAYOUT, allow, allow_cells, matches_template, template_of,
)


cdef public void offer_freecell(const Rules* rules, Engine* engine) noexcept nogil:
    if rules.columns == FREECELL_COLUMNS and _is_freecell(rules):
        engine.solve = solve_freecell
        engine.shorten = shorten_freecell_line
        engine.player = freecell_player


cdef inline bint _is_freecell(const Rules* rules) noexcept nogil:
    cdef Rules template = template_of(FREECELL_LAYOUT)
    template.lift, template.empty = LIFT_CARD, EMPTY_ANY
    allow(&template.build, rules.build, bit(BUILD_SUIT))
    allow_cells(&template, rules)
    return matches_template(rules, &template)
