# Steers the searches for short Whitehorse lines.

from yukon_solver._native.model.bits cimport count_bits
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet, both_twins, whole_pairs
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.guide cimport POINTS_PER_MOVE, Guide
from yukon_solver._native.shortening.schedule cimport shorten_with_guide
from yukon_solver._native.shortening.state cimport Setup, State, cards_left, in_talon


# Refit: python tools/fit.py moves whitehorse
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


cdef inline int shorten_whitehorse_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return shorten_with_guide(work, rules, position, Guide(_guess_points, NULL, NULL))


cdef inline int _guess_points(const Setup* setup, const State* state, int cuts) noexcept nogil:
    cdef CardSet talon = in_talon(setup, state)
    cdef CardSet orphans = talon & (whole_pairs(both_twins(talon)) >> 4)
    cdef int size = state.stock.size, waste = state.stock.waste
    return (
        (POINTS_PER_MOVE + _PER_CARD_NOT_UP) * cards_left(state)
        + _PER_STOCK_CARD * (size - waste)
        + _PER_WASTE_CARD * waste
        + _PER_FIRST_CARD * count_bits(ALL_CARDS & ~state.moved & ~talon)
        + _PER_TALON_RANK * (_total_rank(talon) - 6 * size) // 4
        + (_PER_TALON_SQUARE * size * size + _PER_WASTE_SQUARE * waste * waste) // 32
        + _PER_TALON_PAIR * count_bits(both_twins(talon))
        + _PER_ORPHAN * count_bits(orphans)
    )


cdef inline int _total_rank(CardSet cards) noexcept nogil:
    """Each mask holds the cards that have one bit of their rank set."""
    return (
        count_bits(cards & 0x0000F0F0F0F0F0F0ULL)
        + 2 * count_bits(cards & 0x0000FF00FF00FF00ULL)
        + 4 * count_bits(cards & 0x000F0000FFFF0000ULL)
        + 8 * count_bits(cards & 0x000FFFFF00000000ULL)
    )
