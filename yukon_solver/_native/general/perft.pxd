# Counts the lines of a fixed length, so that the move generator can be compared with plain rules.

from libc.stdint cimport uint64_t

from yukon_solver._native.general.moves cimport (
    MAX_MOVES, cards_to_take_back, liftable_cards, list_card_moves, list_stock_turn, make_move,
    waste_top,
)
from yukon_solver._native.general.state cimport FLOOR, Setup, State, column_ends
from yukon_solver._native.model.bits cimport count_bits, has_bit, pop_bit
from yukon_solver._native.model.position cimport move_target
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.search.steps cimport Step


cdef enum:
    DEEPEST_COUNT = 8


cdef inline uint64_t count_lines(const Setup* setup, const State* state, int length) noexcept nogil:
    if length == 0:
        return 1
    cdef Step moves[MAX_MOVES]
    cdef CardSet empties = column_ends(setup, state) >> FLOOR
    cdef CardSet offered = waste_top(setup, state) | cards_to_take_back(setup, state)
    cdef int index, alike, count = list_card_moves(setup, state, offered, moves)
    cdef uint64_t lines = 0
    cdef State after
    count += list_stock_turn(setup, state, moves + count)
    for index in range(count):
        after = state[0]
        make_move(setup, &after, moves[index])
        alike = count_bits(empties) if has_bit(empties, move_target(moves[index])) else 1
        lines += alike * count_lines(setup, &after, length - 1)
    alike = _count_column_swaps(setup, state, count_bits(empties)) if empties else 0
    return lines + (alike * count_lines(setup, state, length - 1) if alike else 0)


cdef inline int _count_column_swaps(
    const Setup* setup, const State* state, int empties
) noexcept nogil:
    """The moves of a whole column to an empty one, which the generator leaves out."""
    cdef CardSet cards = liftable_cards(setup, state, empties - 1) & setup.riders[FLOOR]
    cdef int count = 0
    while cards:
        count += empties * (state.under[pop_bit(&cards)] >= FLOOR)
    return count
