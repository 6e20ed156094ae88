# A position's difficulty score: the quick player's games on it, at several levels of noise.
#
# Difficulty scores rest on this file: any change in its results needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.players.noise cimport Tapes, noise_of_game
from yukon_solver._native.players.player cimport Player, ViewRoom
from yukon_solver._native.players.playouts cimport play_game
from yukon_solver._native.players.tally cimport Tally, add_game, wants_game


cdef inline Tally tally_games(
    const Player* player, const void* start, const Tapes* tapes
) noexcept nogil:
    """The `tapes` only save time, and may be NULL."""
    cdef Tally tally = Tally(0, 0, 0)
    cdef ViewRoom view
    cdef int noise
    if player.tally_on_tapes != NULL and tapes != NULL:
        player.tally_on_tapes(start, tapes, player.effort, &tally)
    while wants_game(&tally, player.effort):
        memcpy(&view, start, player.view_size)
        noise = noise_of_game(player.noise, tally.games)
        add_game(&tally, play_game(player, &view, noise, <uint64_t>tally.games))
    return tally
