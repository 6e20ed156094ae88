# FreeCell's offer: one deck, all face up, with no stock.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.freecell.player cimport freecell_player
from yukon_solver._native.games.freecell.schedule cimport solve_freecell
from yukon_solver._native.games.freecell.shortening cimport shorten_freecell_line
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport (
    BUILD_ANY, BUILD_COLOUR, BUILD_OTHER_SUIT, BUILD_SUIT, EMPTY_ANY, EMPTY_KING, EMPTY_NONE,
    LIFT_CARD, LIFT_RUN, MAX_COLUMNS, MIN_COLUMNS, Rules, dealt_stock_size,
)
from yukon_solver._native.templates cimport (
    FREECELL_LAYOUT, allow, allow_cells, allow_take_back, is_narrow_game, matches_template,
    template_of,
)


cdef public void offer_freecell(const Rules* rules, Engine* engine) noexcept nogil:
    if rules.draw or rules.face_down[1] or not _is_in_family(rules):
        return
    engine.solve = solve_freecell
    engine.player = freecell_player
    if is_narrow_game(rules):
        engine.shorten = shorten_freecell_line


cdef inline bint _is_in_family(const Rules* rules) noexcept nogil:
    cdef Rules template = template_of(FREECELL_LAYOUT)
    cdef int column
    template.lift, template.empty = LIFT_CARD, EMPTY_ANY
    allow_cells(&template, rules)
    template.columns = max(<int>MIN_COLUMNS, min(<int>rules.columns, <int>MAX_COLUMNS))
    for column in range(MAX_COLUMNS):
        template.height[column] = max(rules.height[column], 1) if column < template.columns else 0
    template.filled = min(rules.filled, template.cells)
    allow(
        &template.build, rules.build,
        bit(BUILD_SUIT) | bit(BUILD_OTHER_SUIT) | bit(BUILD_ANY) | bit(BUILD_COLOUR),
    )
    allow(&template.lift, rules.lift, bit(LIFT_RUN))
    allow(&template.empty, rules.empty, bit(EMPTY_KING) | bit(EMPTY_NONE))
    allow_take_back(&template, rules)
    return matches_template(rules, &template) and dealt_stock_size(rules) == 0
