# The random points of a grade's playouts. They are the same for every deal, so are drawn once.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.model.random cimport random_below


cdef enum:
    GRADING_NOISE = 120  # in points: enough to vary the games, and costs few wins
    TAPE_COUNT = 125
    TAPE_LENGTH = 1088  # an odd number of cache lines, so that the tapes do not collide there

cdef struct Tapes:
    uint8_t noise[TAPE_COUNT][TAPE_LENGTH]  # by the playout's seed


cdef inline void record_tapes(Tapes* tapes) noexcept nogil:
    cdef int seed, index
    cdef uint64_t random
    for seed in range(TAPE_COUNT):
        random = seed
        for index in range(TAPE_LENGTH):
            tapes.noise[seed][index] = random_below(&random, GRADING_NOISE)
