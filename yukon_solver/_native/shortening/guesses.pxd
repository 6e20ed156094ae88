# How far a state seems from a win. This only steers the beam, so a poor guess costs moves and
# never a proof. The weights were fitted to narrow beams on default seeds above 2,000,000.

from yukon_solver._native.bits cimport count_bits
from yukon_solver._native.shortening.state cimport (
    RealState, Setting, end_cards, face_down_cards, in_talon,
)
from yukon_solver._native.twins cimport ALL_CARDS, CardSet, both_twins, either_twin, whole_pairs


cdef enum:
    POINTS_PER_MOVE = 64

# Yukon
cdef enum:
    _PER_CUT = 50
    _PER_CARD_LEFT = 40
    _PER_FACE_DOWN = 50
    _PER_UNMOVED = 20
    _PER_PAIR_UNCOVERED = -12
    _PER_READY_TO_MOVE = -8

# Whitehorse
cdef enum:
    _PER_CARD_NOT_UP = 23
    _PER_STOCK_CARD = 122
    _PER_WASTE_CARD = 125
    _PER_FIRST_CARD = 25
    _PER_TALON_RANK = 11
    _PER_TALON_SQUARE = 12
    _PER_WASTE_SQUARE = 6
    _PER_TALON_PAIR = 8
    _PER_ORPHAN = 25


cdef inline int guess_points(
    const Setting* setting, const RealState* state, int bound
) noexcept nogil:
    """The moves left, in points, given the state's `quick_bound`."""
    cdef int points = POINTS_PER_MOVE * state.cards_left
    if setting.has_stock:
        return points + _whitehorse_points(setting, state)
    return points + _PER_CUT * (bound - state.cards_left) + _yukon_points(setting, state)


cdef inline int _yukon_points(const Setting* setting, const RealState* state) noexcept nogil:
    cdef CardSet unmoved = ALL_CARDS & ~state.masks.moved
    cdef CardSet face_down = face_down_cards(setting, state)
    cdef CardSet ready = _riders_of(either_twin(end_cards(state))) & unmoved & ~face_down
    return (
        _PER_CARD_LEFT * state.cards_left
        + _PER_FACE_DOWN * count_bits(face_down)
        + _PER_UNMOVED * count_bits(unmoved)
        + _PER_PAIR_UNCOVERED * count_bits(either_twin(state.masks.open))
        + _PER_READY_TO_MOVE * count_bits(ready)
    )


cdef inline int _whitehorse_points(const Setting* setting, const RealState* state) noexcept nogil:
    cdef CardSet talon = in_talon(setting, state)
    cdef CardSet orphans = talon & _riders_of(both_twins(talon))
    cdef int size = count_bits(talon), waste = state.waste_size
    return (
        _PER_CARD_NOT_UP * state.cards_left
        + _PER_STOCK_CARD * (size - waste)
        + _PER_WASTE_CARD * waste
        + _PER_FIRST_CARD * count_bits(ALL_CARDS & ~state.masks.moved & ~talon)
        + _PER_TALON_RANK * (_total_rank(talon) - 6 * size) // 4
        + (_PER_TALON_SQUARE * size * size + _PER_WASTE_SQUARE * waste * waste) // 32
        + _PER_TALON_PAIR * count_bits(both_twins(talon))
        + _PER_ORPHAN * count_bits(orphans)
    )


cdef inline CardSet _riders_of(CardSet first_twins) noexcept nogil:
    return whole_pairs(first_twins) >> 4


cdef inline int _total_rank(CardSet cards) noexcept nogil:
    """Each mask holds the cards that have one bit of their rank set."""
    return (
        count_bits(cards & 0x0000F0F0F0F0F0F0ULL)
        + 2 * count_bits(cards & 0x0000FF00FF00FF00ULL)
        + 4 * count_bits(cards & 0x000F0000FFFF0000ULL)
        + 8 * count_bits(cards & 0x000FFFFF00000000ULL)
    )
