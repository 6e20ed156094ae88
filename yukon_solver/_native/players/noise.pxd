# The random points of a grade's games, which run from a careful player's to a careless one's.

from libc.stdint cimport uint16_t, uint64_t

from yukon_solver._native.model.random cimport random_below


cdef enum:
    GAMES_A_ROUND = 8  # one at each level of noise
    MOST_GAMES = 24 * GAMES_A_ROUND
    TAPED_NOISE = 155
    TAPE_LENGTH = 800  # an odd number of cache lines, so that the tapes do not collide there

# A game's random points are the same for every deal, so may be drawn once.
cdef struct Tapes:
    uint16_t noise[MOST_GAMES][TAPE_LENGTH]  # by the game's number, which is its seed


cdef inline int noise_of_game(int noise, int game) noexcept nogil:
    """From half of the player's `noise` up to twice, in nearly equal ratios."""
    cdef int level = game % GAMES_A_ROUND
    return noise * (49 + 7 * level + 2 * level * level) // 98


cdef inline void record_tapes(Tapes* tapes) noexcept nogil:
    cdef int game, index, noise
    cdef uint64_t random
    for game in range(MOST_GAMES):
        random, noise = game, noise_of_game(TAPED_NOISE, game)
        for index in range(TAPE_LENGTH):
            tapes.noise[game][index] = random_below(&random, noise)
