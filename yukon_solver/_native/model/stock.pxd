# A stock and its waste, for draws of 1 to 7. Where redeals are limited, the caller counts them:
# a card costs one if it is `reachable`, but not `reachable_this_pass`.
#
# The two piles are one row: the waste from its bottom card to its top, then the stock in drawing
# order. Draws and redeals only move the boundary, so a card's index changes only when an earlier
# card is taken.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit


# By size of draw. Looking up is faster than dividing, and as free when the size is a constant.
cdef extern from *:
    """
    #define YS_TOPS(draw) (((1ULL << 56 / draw * draw) - 1) / ((1ULL << draw) - 1) << (draw - 1))
    static const uint64_t ys_draw_tops[] = {
        0, YS_TOPS(1), YS_TOPS(2), YS_TOPS(3), YS_TOPS(4), YS_TOPS(5), YS_TOPS(6), YS_TOPS(7)
    };
    static const int ys_per_draw[] = {0, 1024, 512, 342, 256, 205, 171, 147};
    """
    const uint64_t* _DRAW_TOPS "ys_draw_tops"
    const int* _PER_DRAW "ys_per_draw"  # 1024 over the size, rounded up; exact for up to 64 cards

cdef struct Stock:
    uint64_t slots  # the indices, at the root of the search, of the cards still in the row
    int size  # of the row
    int waste  # how many of its cards are in the waste


cdef inline Stock full_stock(int size, int waste) noexcept nogil:
    cdef Stock stock
    stock.slots = bit(size) - 1
    stock.size = size
    stock.waste = waste
    return stock


cdef inline int index_of(const Stock* stock, int slot) noexcept nogil:
    return count_bits(stock.slots & (bit(slot) - 1))


cdef inline uint64_t draw_tops(int draw_count) noexcept nogil:
    """The indices that full draws turn up, starting from an empty waste."""
    return _DRAW_TOPS[draw_count]


cdef inline uint64_t reachable_this_pass(const Stock* stock, int draw_count) noexcept nogil:
    """The indices of the cards that draws alone can bring to the top of the waste."""
    cdef uint64_t tops = (draw_tops(draw_count) << stock.waste) | (bit(stock.waste) >> 1)
    return (tops | (bit(stock.size) >> 1)) & (bit(stock.size) - 1)


cdef inline uint64_t reachable(const Stock* stock, int draw_count) noexcept nogil:
    """The same, with redeals."""
    cdef uint64_t next_pass = draw_tops(draw_count) & (bit(stock.size) - 1)
    return reachable_this_pass(stock, draw_count) | next_pass


cdef inline int draws_between(int waste, int later_waste, int draw_count) noexcept nogil:
    return (later_waste - waste + draw_count - 1) * _PER_DRAW[draw_count] >> 10


cdef inline int turns_to_reach(const Stock* stock, int index, int draw_count) noexcept nogil:
    """The fewest draws and redeals that bring a reachable card to the top of the waste."""
    if has_bit(reachable_this_pass(stock, draw_count), index):
        return draws_between(stock.waste, index + 1, draw_count)
    return (
        draws_between(stock.waste, stock.size, draw_count)
        + 1
        + draws_between(0, index + 1, draw_count)
    )


cdef inline void take_from_stock(Stock* stock, int slot) noexcept nogil:
    """Turn up a reachable card and remove it."""
    stock.waste = index_of(stock, slot)
    stock.slots ^= bit(slot)
    stock.size -= 1


cdef inline int waste_key(const Stock* stock, int draw_count) noexcept nogil:
    """The waste's size, or 0 if draws and redeals lead from it to an empty waste and back."""
    if stock.waste == stock.size or has_bit(draw_tops(draw_count) << 1, stock.waste):
        return 0
    return stock.waste


cdef inline uint64_t tops_after(const Stock* stock, uint64_t taken, int draw_count) noexcept nogil:
    """Every index at which a draw might end, in a pass that begins without some of the `taken`."""
    cdef uint64_t indices = draw_tops(draw_count) | bit(stock.size) >> 1
    cdef int shift
    for shift in range(1, draw_count):
        indices |= (draw_tops(draw_count) << shift) & ~(taken ^ (taken - 1))
        taken &= taken - 1
    return indices & (bit(stock.size) - 1)


cdef inline uint64_t reachable_after(
    const Stock* stock, uint64_t taken, int draw_count
) noexcept nogil:
    """Every index that redeals, and taking some of the cards at `taken`, might bring within reach.

    A card comes up when the next one has gone, or when enough earlier ones have gone to shift it
    to the top of a draw.
    """
    return taken >> 1 | tops_after(stock, taken, draw_count)
