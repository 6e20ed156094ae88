# How an engine says which games its arguments hold for: it takes the template of a layout, allows
# the values that it knows, and compares the whole record. So a rule or a value that is added later
# is refused until someone has thought about it.
#
# Every solve asks every unit, and all the templates together cost a tenth of a Whitehorse deal.
# So a unit first turns away other families' games by one field.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcmp, memset

from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.rules cimport (
    SUITS, BUILD_ANY, BUILD_OTHER_SUIT, BUILD_SUIT, DIRECTION_EITHER, EMPTY_ANY, EMPTY_NONE,
    LIFT_CARD, LIFT_RUN, BUILD_ALTERNATE, COLUMNS, DIRECTION_DOWN, EMPTY_KING, LIFT_PILE, MAX_CELLS,
    MAX_DRAW, MAX_REDEALS, UNLIMITED, Rules,
)


cdef enum LayoutName:
    YUKON_LAYOUT
    KLONDIKE_LAYOUT
    WHITEHORSE_LAYOUT
    FREECELL_LAYOUT
    LAYOUT_NAMES

cdef enum:
    FREECELL_COLUMNS = 8
    NARROW_COLUMNS = 8  # the most in any of these layouts


cdef inline Rules template_of(LayoutName layout) noexcept nogil:
    """Yukon's rules of play, on this layout."""
    cdef Rules template
    cdef int column
    memset(&template, 0, sizeof(Rules))
    template.build, template.direction = BUILD_ALTERNATE, DIRECTION_DOWN
    template.lift, template.empty = LIFT_PILE, EMPTY_KING
    template.redeals = UNLIMITED
    template.decks, template.suits = 1, SUITS
    if layout == FREECELL_LAYOUT:
        template.columns = FREECELL_COLUMNS
        for column in range(FREECELL_COLUMNS):
            template.height[column] = 7 if column < 4 else 6
        return template
    template.columns = COLUMNS
    template.draw = layout != YUKON_LAYOUT
    for column in range(COLUMNS):
        template.face_down[column] = 0 if layout == WHITEHORSE_LAYOUT else column
        template.height[column] = template.face_down[column] + (
            5 if layout == YUKON_LAYOUT and column else 1
        )
    return template


cdef inline void allow(uint8_t* field, uint8_t value, uint64_t choices) noexcept nogil:
    """Copy a game's value into a template's field, if `choices` has its bit."""
    if value < 64 and has_bit(choices, value):
        field[0] = value


cdef inline void allow_take_back(Rules* template, const Rules* rules) noexcept nogil:
    template.take_back = rules.take_back != 0


cdef inline void allow_cells(Rules* template, const Rules* rules) noexcept nogil:
    template.cells = min(rules.cells, MAX_CELLS)


cdef inline void allow_draws_and_redeals(Rules* template, const Rules* rules) noexcept nogil:
    if template.draw and 1 <= rules.draw <= MAX_DRAW:
        template.draw = rules.draw
    if template.draw and rules.redeals <= MAX_REDEALS:
        template.redeals = rules.redeals


cdef inline bint matches_template(const Rules* rules, const Rules* template) noexcept nogil:
    return memcmp(rules, template, sizeof(Rules)) == 0


cdef inline bint is_narrow_game(const Rules* rules) noexcept nogil:
    """One of these layouts, under the rules of play that `general/state.pxd` can hold."""
    cdef Rules template
    cdef int layout
    for layout in range(<int>LAYOUT_NAMES):
        template = template_of(<LayoutName>layout)
        allow(
            &template.build, rules.build, bit(BUILD_SUIT) | bit(BUILD_OTHER_SUIT) | bit(BUILD_ANY)
        )
        allow(&template.direction, rules.direction, bit(DIRECTION_EITHER))
        allow(&template.lift, rules.lift, bit(LIFT_RUN) | bit(LIFT_CARD))
        allow(&template.empty, rules.empty, bit(EMPTY_ANY) | bit(EMPTY_NONE))
        allow_take_back(&template, rules)
        allow_cells(&template, rules)
        allow_draws_and_redeals(&template, rules)
        if matches_template(rules, &template):
            return True
    return False
