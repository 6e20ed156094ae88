# The quick player, for any game: it takes the step that looks best, and never peeks or undoes.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.players.player cimport NO_STEP, LayoutRoom, Player, ViewRoom
from yukon_solver._native.players.tally cimport Game
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef enum:
    _USUAL_NOISE = 120  # in points: enough to vary the games, and costs few wins


cdef inline bint is_legal_step(const Player* player, const void* view, Step step) noexcept nogil:
    return player.is_legal == NULL or player.is_legal(view, step)


cdef inline Step _quick_step(
    const Player* player, const void* view, int noise, uint64_t* random, Game* game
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
    game.turns += best != NO_STEP
    game.options += count
    return best


cdef inline Game play_game(
    const Player* player, void* view, int noise, uint64_t random
) noexcept nogil:
    """Let the quick player go on until it wins or has no step left."""
    cdef Game game = Game(False, 0, 0)
    cdef Step step
    while not player.is_as_good_as_won(view):
        step = _quick_step(player, view, noise, &random, &game)
        if step == NO_STEP:
            return game
        player.play(view, step)
    game.is_won = True
    return game


cdef inline bint play_out(
    const Player* player, void* view, int noise, uint64_t random
) noexcept nogil:
    return play_game(player, view, noise, random).is_won


cdef inline int count_quick_wins(
    const Player* player, const Rules* rules, const Position* position, int playouts
) noexcept nogil:
    """Play with the seeds from 0 up to `playouts`."""
    cdef LayoutRoom layout
    cdef ViewRoom start, view
    cdef int seed, wins = 0
    player.load(rules, position, &layout, &start)
    for seed in range(playouts):
        memcpy(&view, &start, player.view_size)
        wins += play_out(player, &view, _USUAL_NOISE, seed)
    return wins
