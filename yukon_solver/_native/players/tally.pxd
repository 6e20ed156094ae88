# From a grade's games to its score. docs/internals/players.md has the reasons.
#
# Difficulty scores rest on this file: any change in its results needs a new DIFFICULTY_VERSION.

from libc.stdint cimport int64_t

from yukon_solver._native.players.noise cimport GAMES_A_ROUND, MOST_GAMES


cdef enum:
    TOP_SCORE = 1000000  # scores are millionths
    _NARROW_WIN = 60000  # the cost of a win that never offered a choice
    _LONG_LOSS = 12000  # the most that a loss can earn back: less than a rare win
    _HALFWAY_TURNS = 52  # a game that is lost after so many has earned half of that

# A turn is a step that was not obvious.
cdef struct Game:
    bint is_won
    int turns
    int options  # the steps listed at those turns

cdef struct Tally:
    int games
    int turns
    int cost

# The scores at which the medium and the hard tier begin.
cdef struct CutOffs:
    int medium
    int hard


cdef inline bint wants_game(const Tally* tally, int effort) noexcept nogil:
    """Lost games are short, so a hard deal gets more, and needs them to show its rare wins."""
    if tally.games % GAMES_A_ROUND:
        return True
    return tally.turns < effort and tally.games < MOST_GAMES


cdef inline void add_game(Tally* tally, Game game) noexcept nogil:
    """A win costs more if it offered few options, and a loss less if it went on for long."""
    cdef int64_t turns = game.turns
    tally.games += 1
    tally.turns += game.turns
    if game.is_won:
        tally.cost += <int>(_NARROW_WIN * turns // max(game.options, 1))
    else:
        tally.cost += TOP_SCORE - <int>(_LONG_LOSS * turns // (turns + _HALFWAY_TURNS))


cdef inline int score_of(const Tally* tally) noexcept nogil:
    """The top score is kept for positions that are proved lost."""
    return min(tally.cost // tally.games, TOP_SCORE - 1)
