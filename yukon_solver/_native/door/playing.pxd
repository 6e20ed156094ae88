# Play for a caller that keeps its own position. Unlike the jobs of `api.pxd`, these do not check
# it again: it must have come from `settle_job`, or from here.

from yukon_solver._native.model.checker cimport Piles, gather_piles, lay_out_piles, play_on_piles
from yukon_solver._native.model.listing cimport Fits, list_legal_moves
from yukon_solver._native.model.position cimport REDEAL, Move, Position, is_well_formed
from yukon_solver._native.model.rules cimport Rules


cdef inline int list_job(
    const Rules* rules, const Fits* fits, const Position* position, Move* moves
) noexcept nogil:
    """Write the legal moves, at most MAX_LEGAL_MOVES, and return their count."""
    cdef Piles piles
    lay_out_piles(&piles, rules, position)
    return list_legal_moves(&piles, fits, moves)


cdef inline bint play_job(
    const Rules* rules, Position* position, bint* seen_stock, const Move* moves, size_t count
) noexcept nogil:
    """Make the moves, and return whether all are legal. If not, the position is as it was."""
    cdef Piles piles
    cdef size_t index
    lay_out_piles(&piles, rules, position)
    for index in range(count):
        if not (is_well_formed(moves[index]) and play_on_piles(&piles, moves[index])):
            return False
        seen_stock[0] |= moves[index] == REDEAL
    gather_piles(&piles, position)
    return True
