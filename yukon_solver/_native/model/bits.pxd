# Sets of up to 64 small numbers, one bit each.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "platform.h" nogil:
    # Fails to compile unless the constant comparison holds.
    void static_assert "YS_STATIC_ASSERT" (bint holds) noexcept
    int count_bits "ys_count_bits" (uint64_t bits) noexcept
    # `bits` must not be zero.
    int lowest_bit "ys_lowest_bit" (uint64_t bits) noexcept
    int highest_bit "ys_highest_bit" (uint64_t bits) noexcept

    # The return type (void) of a function that is compiled for POPCNT, BMI2 and AVX2, with all
    # that it calls directly. Call one only if `can_accelerate()`. See docs/internals/engine.md.
    ctypedef void Accelerated "YS_ACCELERATED"
    bint can_accelerate "ys_can_accelerate" () noexcept
    # Bit `i` is bit `sources[i]` of `bits`, for 64 sources. Likewise only if `can_accelerate()`.
    uint64_t gather_bits "ys_gather_bits" (uint64_t bits, const uint8_t* sources) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return 1ULL << index


cdef inline bint has_bit(uint64_t bits, int index) noexcept nogil:
    return (bits >> index) & 1


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    """Remove the lowest member of a set that is not empty, and return it."""
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index
