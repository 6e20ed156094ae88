# The stock and the waste, as a quick player holds them.

from libc.stdint cimport uint8_t
from libc.string cimport memmove

from yukon_solver._native.model.bits cimport has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport CardSet, from_deck_card


cdef struct Talon:
    uint8_t cards[DECK_SIZE]  # the waste from its bottom, then the stock from its next card
    int size
    int waste  # how many of the cards are in the waste


cdef inline void load_talon(
    Talon* talon, const Position* position, const uint8_t* stock
) noexcept nogil:
    """`stock` points into `position`, just past its columns."""
    cdef int index
    talon.waste = position.waste_size
    talon.size = position.waste_size + position.stock_size
    for index in range(position.waste_size):
        talon.cards[index] = from_deck_card(stock[position.stock_size + index])
    for index in range(position.stock_size):
        talon.cards[position.waste_size + index] = from_deck_card(stock[index])


cdef inline void turn_talon(Talon* talon, int draw_count) noexcept nogil:
    """A draw, or a redeal once the stock is empty."""
    talon.waste = 0 if talon.waste == talon.size else min(talon.waste + draw_count, talon.size)


cdef inline void take_waste_top(Talon* talon) noexcept nogil:
    talon.waste -= 1
    talon.size -= 1
    memmove(talon.cards + talon.waste, talon.cards + talon.waste + 1, talon.size - talon.waste)


cdef inline bint may_turn_without_memory(
    const Talon* talon, int draw_count, CardSet playable
) noexcept nogil:
    """Never go past the first playable card of a pass, nor begin a pass that has none.

    That is what ends a game without any memory of the passes before; see docs/internals/hints.md.
    """
    cdef int waste = talon.waste, stop = draw_count
    if waste < talon.size:
        if waste == 0 or waste % draw_count or not has_bit(playable, talon.cards[waste - 1]):
            return True
    while stop < waste:
        if has_bit(playable, talon.cards[stop - 1]):
            return True
        stop += draw_count
    return False
