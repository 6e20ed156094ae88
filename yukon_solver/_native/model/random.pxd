# SplitMix64: the default dealer's generator, and the searches' source of repeatable noise.

from libc.stdint cimport uint8_t, uint64_t


cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = state[0]
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
    return mixed ^ (mixed >> 31)


cdef inline int random_below(uint64_t* state, int bound) noexcept nogil:
    return <int>(((next_random(state) >> 32) * <uint64_t>bound) >> 32)


cdef inline void shuffle_default(uint64_t seed, uint8_t* deck, int size) noexcept nogil:
    """Shuffle a starting deck as the default dealer does. This mapping must never change."""
    cdef int last, other
    for last in range(size - 1, 0, -1):
        other = <int>(next_random(&seed) % <uint64_t>(last + 1))
        deck[last], deck[other] = deck[other], deck[last]
