# Counts the lines of a fixed length, so that the move generator can be compared with plain rules.

from libc.stdint cimport uint64_t

from yukon_solver._native.general.moves cimport (
    MAX_MOVES, TURN, cards_to_take_back, list_moves, make_move, may_turn,
)
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport State
from yukon_solver._native.search.steps cimport Step


cdef enum:
    DEEPEST_COUNT = 8


cdef inline uint64_t count_lines(const Setup* setup, const State* state, int length) noexcept nogil:
    if length == 0:
        return 1
    cdef Step moves[MAX_MOVES]
    cdef uint64_t lines = 0
    cdef State after
    cdef int index, count = list_moves(
        setup, state, setup.rules.columns, cards_to_take_back(setup, state), moves
    )
    moves[count] = TURN
    for index in range(count + may_turn(setup, state)):
        after = state[0]
        make_move(setup, &after, moves[index])
        lines += count_lines(setup, &after, length - 1)
    return lines
