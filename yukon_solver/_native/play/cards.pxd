# Questions about one card that both games' players ask.

from yukon_solver._native.bits cimport bit, count_bits
from yukon_solver._native.twins cimport Card, CardSet


cdef inline int cards_before(Card card, CardSet excepted) noexcept nogil:
    """How many lower cards of its suit are not in `excepted`."""
    # A suit keeps one bit of each rank's four, and swaps pairs from one rank to the next.
    cdef CardSet suit = 0x1414141414141414ULL if (card ^ (card >> 1)) & 2 else 0x4141414141414141ULL
    return count_bits((suit << (card & 1)) & (bit(card) - 1) & ~excepted)
