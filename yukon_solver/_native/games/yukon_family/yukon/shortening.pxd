# Steers the searches for short Yukon lines.

from yukon_solver._native.games.yukon_family.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonLayout, YukonState, load_yukon
from yukon_solver._native.model.bits cimport count_bits
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet, either_twin, whole_pairs
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.guide cimport POINTS_PER_MOVE, Guide, IsLost
from yukon_solver._native.shortening.schedule cimport shorten_with_guide
from yukon_solver._native.shortening.state cimport (
    Setup, State, cards_left, column_ends, face_down_cards,
)


# Refit: python tools/fit.py moves yukon
cdef enum:
    _PER_CUT = 50
    _PER_CARD_LEFT = 40
    _PER_FACE_DOWN = 50
    _PER_UNMOVED = 20
    _PER_PAIR_UNCOVERED = -12
    _PER_READY_TO_MOVE = -8


cdef inline int shorten_yukon_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef YukonLayout layout
    cdef YukonState start
    load_yukon(position, &layout, &start)
    return shorten_with_guide(
        work, rules, position, Guide(guess_yukon_points, <IsLost>_is_lost, &layout)
    )


cdef inline bint _is_lost(const YukonLayout* layout, const State* state) noexcept nogil:
    cdef YukonState masks = YukonState(layout, state.moved, state.found, state.open, 0, 0)
    return is_yukon_dead_end(&masks)


cdef inline int guess_yukon_points(const Setup* setup, const State* state, int cuts) noexcept nogil:
    cdef CardSet unmoved = ALL_CARDS & ~state.moved
    cdef CardSet face_down = face_down_cards(setup, state)
    cdef CardSet riders = whole_pairs(either_twin(column_ends(setup, state))) >> 4
    return (
        (POINTS_PER_MOVE + _PER_CARD_LEFT) * cards_left(state)
        + _PER_CUT * cuts
        + _PER_FACE_DOWN * count_bits(face_down)
        + _PER_UNMOVED * count_bits(unmoved)
        + _PER_PAIR_UNCOVERED * count_bits(either_twin(state.open))
        + _PER_READY_TO_MOVE * count_bits(riders & unmoved & ~face_down)
    )
