# What the family's dives share: points that a failed dive leaves for the next, and second choices.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.steps cimport Choice


cdef inline void lean(int* points, CardSet cards, int mean, uint64_t* random) noexcept nogil:
    """Give each card from half of `mean` to half as much again, so that no two dives agree."""
    cdef uint64_t noise = next_random(random)
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        points[card] += mean * (8 + <int>(noise >> card & 15)) / 16


cdef inline Choice best_below(const Choice* choices, int count, Choice bound) noexcept nogil:
    cdef Choice best = 0
    cdef int index
    for index in range(count):
        best = max(best, choices[index] if choices[index] < bound else 0)
    return best
