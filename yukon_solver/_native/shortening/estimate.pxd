# How far a narrow game seems from a win. It steers short lines where no engine has its own guide.

from yukon_solver._native.model.bits cimport count_bits, has_bit
from yukon_solver._native.model.rules cimport UNLIMITED
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, next_for_foundations
from yukon_solver._native.shortening.state cimport FLOOR, Setup, State, cards_left, face_down_cards


# Refit: python tools/fit.py moves freecell:empty=king yukon:empty=any
cdef enum:
    _PER_CARD_LEFT = 6
    _PER_UNMOVED = 20
    _PER_FACE_DOWN = 24
    _PER_CELL_IN_USE = 24
    _PER_COLUMN_IN_USE = 12
    _PER_CARD_OVER_NEXT = 4  # for each foundation's next card that it covers
    _PER_LOWER_CARD_COVERED = 10
    _PER_TURN_USED = 6  # each card that a limited stock has passed over


cdef inline int estimate_points(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet wanted = next_for_foundations(state.found)
    cdef int column, depth, highest, points = (
        _PER_CARD_LEFT * cards_left(state)
        + _PER_UNMOVED * count_bits(ALL_CARDS & ~state.moved)
        + _PER_FACE_DOWN * count_bits(face_down_cards(setup, state))
        + _PER_CELL_IN_USE * count_bits(state.cells)
    )
    cdef Card card
    if setup.rules.redeals != UNLIMITED:
        points += _PER_TURN_USED * (state.redeals * state.stock.size + state.stock.waste)
    for column in range(setup.rules.columns):
        card = state.end[column]
        points += _PER_COLUMN_IN_USE * (card < FLOOR)
        depth = highest = 0
        while card < FLOOR:
            points += _PER_CARD_OVER_NEXT * depth * has_bit(wanted, card)
            points += _PER_LOWER_CARD_COVERED * (card >> 2 < highest)
            highest = max(highest, card >> 2)
            depth += 1
            card = state.under[card]
    return points
