# How far each pile seems from a win, and how far it must be. Points steer the searches, and never
# decide a verdict.

from libc.stdint cimport uint8_t

from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport is_seated
from yukon_solver._native.general.weights cimport PER_RISING_CARD, Weights
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.rules cimport FOUNDATION_SUIT, RANKS
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet, suit_of


cdef enum:
    _LOWNESS_UNIT = 16


cdef inline int rate_column(
    const Setup* setup, const Weights* weights, const uint8_t* cards, int size, int hidden
) noexcept nogil:
    cdef CardSet beneath = 0, loose_beneath = 0
    cdef int depth, lowness = 0, buried = 0
    cdef int points = weights.card * size + weights.face_down * hidden
    cdef bint is_over_lower
    cdef Card card
    if size:
        points += weights.king_column if cards[0] >= FIRST_KING and not hidden else weights.column
    for depth in range(size):
        card = cards[depth]
        is_over_lower = beneath & (bit(card & ~3) - 1) != 0
        if not is_seated(setup, cards, hidden, depth):
            points += weights.loose + weights.loose_over_lower * is_over_lower
            points += weights.over_parent * (beneath & setup.parents[card] != 0)
            buried += weights.loose_over_low * lowness
        elif depth:
            points += weights.seated_over_lower * is_over_lower
            points += weights.off_suit * (not has_bit(suit_of(card), cards[depth - 1]))
            points += PER_RISING_CARD * (card > cards[depth - 1])
            points += weights.seated_over_loose * (loose_beneath != 0)
            buried += weights.seated_over_low * lowness
        points += weights.over_own * (beneath & suit_of(card) & (bit(card) - 1) != 0)
        points += weights.over_rider * (loose_beneath & setup.riders[card] != 0)
        if not is_seated(setup, cards, hidden, depth):
            loose_beneath |= bit(card)
        beneath |= bit(card)
        lowness += RANKS - 1 - (card >> 2)
    return points + buried // _LOWNESS_UNIT


cdef inline int rate_talon(
    const Setup* setup, const Weights* weights, const uint8_t* waste, int size, int in_stock
) noexcept nogil:
    cdef CardSet beneath = 0
    cdef int depth, lowness = 0, buried = 0
    cdef int points = weights.waste * size + weights.stock * in_stock
    cdef Card card
    for depth in range(size if setup.rules.redeals == 0 else 0):
        card = waste[depth]
        points += weights.waste_over_own * (beneath & suit_of(card) & (bit(card) - 1) != 0)
        points += weights.waste_over_parent * (beneath & setup.parents[card] != 0)
        buried += weights.waste_over_low * lowness + weights.waste_rank * (card >> 2) * 4
        beneath |= bit(card)
        lowness += RANKS - 1 - (card >> 2)
    return points + buried // _LOWNESS_UNIT


cdef inline int count_cuts(
    const Setup* setup, const uint8_t* cards, int size, int hidden
) noexcept nogil:
    """The fewest moves that pick up a card of this column, and take it to no foundation.

    docs/internals/general-engine.md has the argument, under "Short lines".
    """
    cdef CardSet uncut = 0  # the cards above, as far as the last cut
    cdef int depth, cuts = 0
    cdef Card card
    if setup.rules.foundation == FOUNDATION_SUIT:
        for depth in range(size):
            card = cards[depth]
            cuts += card < FIRST_KING and (depth <= hidden or cards[depth - 1] != (card + 4) ^ 2)
    elif setup.copies == 1:
        for depth in range(size - 1, -1, -1):
            card = cards[depth]
            if uncut & suit_of(card) & ~(bit(card) - 1):
                cuts += 1
                uncut = 0
            uncut |= bit(card)
    return cuts
