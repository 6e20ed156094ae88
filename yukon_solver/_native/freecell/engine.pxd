# The table's row for FreeCell.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.freecell.player cimport freecell_player
from yukon_solver._native.freecell.schedule cimport solve_freecell
from yukon_solver._native.freecell.shortening cimport shorten_freecell_line
from yukon_solver._native.rules cimport (
    BUILD_ALTERNATE, BUILD_SUIT, DIRECTION_DOWN, EMPTY_ANY, LIFT_CARD, MAX_COLUMNS, Rules,
    deals_face_down,
)


cdef inline Engine freecell_engine() noexcept nogil:
    return Engine(_covers, solve_freecell, shorten_freecell_line, freecell_player)


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return (
        rules.columns == MAX_COLUMNS
        and (rules.build == BUILD_ALTERNATE or rules.build == BUILD_SUIT)
        and rules.direction == DIRECTION_DOWN
        and rules.lift == LIFT_CARD
        and rules.empty == EMPTY_ANY
        and not (rules.take_back or rules.draw or deals_face_down(rules))
    )
