# The quick player, for any game: it takes the step that looks best, and never peeks or undoes.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.players.noise cimport GRADING_NOISE, TAPE_COUNT, Tapes
from yukon_solver._native.players.player cimport NO_STEP, LayoutRoom, Player, ViewRoom
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef inline bint is_legal_step(const Player* player, const void* view, Step step) noexcept nogil:
    return player.is_legal == NULL or player.is_legal(view, step)


cdef inline Step quick_step(
    const Player* player, const void* view, int noise, uint64_t* random
) noexcept nogil:
    """The step with the most points, after up to `noise` at random; NO_STEP if there is none."""
    cdef Step steps[MAX_CHOICES]
    cdef int points[MAX_CHOICES]
    cdef Step best = player.obvious_step(view)
    cdef int index, count, score, best_score = 0
    if best != NO_STEP:
        return best
    count = player.rate_steps(view, steps, points)
    for index in range(count):
        score = points[index] + random_below(random, noise) if count > 1 else 0
        if (best == NO_STEP or score > best_score) and is_legal_step(player, view, steps[index]):
            best, best_score = steps[index], score
    return best


cdef inline bint play_out(
    const Player* player, void* view, int noise, uint64_t random
) noexcept nogil:
    """Let the quick player go on until it wins (True) or has no step left."""
    cdef Step step
    while not player.is_as_good_as_won(view):
        step = quick_step(player, view, noise, &random)
        if step == NO_STEP:
            return False
        player.play(view, step)
    return True


cdef inline int count_quick_wins(
    const Player* player, const Rules* rules, const Position* position, int playouts,
    const Tapes* tapes,
) noexcept nogil:
    """Play with the seeds from 0 up to `playouts`. The `tapes` only save time, and may be NULL."""
    cdef LayoutRoom layout
    cdef ViewRoom start, view
    cdef int seed, wins
    player.load(rules, position, &layout, &start)
    if player.count_wins != NULL and tapes != NULL and playouts <= TAPE_COUNT:
        wins = player.count_wins(&start, tapes, playouts)
        if wins >= 0:
            return wins
    wins = 0
    for seed in range(playouts):
        memcpy(&view, &start, player.view_size)
        wins += play_out(player, &view, GRADING_NOISE, seed)
    return wins
