# Yukon's no-peek hint. It deals the face-down cards at random, plays the game out after each
# step, and takes the step that wins most. docs/internals/hints.md has the method.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from yukon_solver._native.games.yukon_family.yukon.judgement cimport (
    list_keen_steps, rate_keen_steps,
)
from yukon_solver._native.games.yukon_family.yukon.keen_weights cimport KEEN_WEIGHTS
from yukon_solver._native.games.yukon_family.yukon.player cimport yukon_player
from yukon_solver._native.games.yukon_family.yukon.rollouts cimport Memo, clear_memo, wins_after
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonLayout, YukonState, load_yukon
from yukon_solver._native.model.bits cimport Accelerated, can_accelerate, count_bits
from yukon_solver._native.players.player cimport NO_STEP, Player
from yukon_solver._native.players.unseen cimport Unseen, shuffle_unseen
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef enum:
    _ROUNDS = 16
    _SAMPLES_A_ROUND = 8
    _POINTS_A_WIN = 1000  # against the judgement's points, which break near ties
    # A step must differ from the leader in one game by this many samples, and then in one in 40.
    _FIRST_DIFFERENCE = 16
    _SAMPLES_A_DIFFERENCE = 40

cdef struct _Candidate:
    Step step
    int points
    uint8_t wins[_ROUNDS]  # a bit for each sample


cdef inline Player keen_player() noexcept nogil:
    cdef Player player = yukon_player()
    player.choose_step = _choose_step
    return player


cdef inline Step _choose_step(Unseen* unseen) noexcept nogil:
    cdef Step step
    if can_accelerate():
        _race_accelerated(unseen, &step)
        return step
    return _race(unseen)


cdef inline Accelerated _race_accelerated(Unseen* unseen, Step* step) noexcept nogil:
    step[0] = _race(unseen)


cdef inline Step _race(Unseen* unseen) noexcept nogil:
    cdef _Candidate candidates[MAX_CHOICES]
    cdef YukonLayout layout
    cdef YukonState state
    cdef Memo memo
    cdef uint64_t random = unseen.cards
    cdef int index, sample, rounds = 0
    cdef bint is_won
    load_yukon(&unseen.position, &layout, &state)
    cdef int count = _list_candidates(&state, candidates)
    clear_memo(&memo)
    while count > 1 and rounds < _ROUNDS:
        for index in range(count):
            candidates[index].wins[rounds] = 0
        for sample in range(_SAMPLES_A_ROUND):
            shuffle_unseen(unseen, &random)
            load_yukon(&unseen.position, &layout, &state)
            for index in range(count):
                is_won = wins_after(&state, candidates[index].step, &memo)
                candidates[index].wins[rounds] |= is_won << sample
                candidates[index].points += _POINTS_A_WIN * is_won
        rounds += 1
        count = _keep_contenders(candidates, count, rounds)
    return candidates[0].step if count else NO_STEP


cdef inline int _list_candidates(const YukonState* state, _Candidate* candidates) noexcept nogil:
    cdef Step steps[MAX_CHOICES]
    cdef int points[MAX_CHOICES]
    cdef int index, count = list_keen_steps(state, steps)
    points[0] = 0
    rate_keen_steps(state, KEEN_WEIGHTS, steps, count, points)
    for index in range(count):
        candidates[index].step, candidates[index].points = steps[index], points[index]
    return count


cdef inline int _keep_contenders(_Candidate* candidates, int count, int rounds) noexcept nogil:
    """The leader goes first."""
    cdef int index, kept = 1
    for index in range(1, count):
        if candidates[index].points > candidates[0].points:
            candidates[0], candidates[index] = candidates[index], candidates[0]
    for index in range(1, count):
        if _may_catch_up(&candidates[index], &candidates[0], rounds):
            candidates[kept] = candidates[index]
            kept += 1
    return kept


cdef inline bint _may_catch_up(
    const _Candidate* candidate, const _Candidate* leader, int rounds
) noexcept nogil:
    """Only the samples on which the two differ tell them apart. Their number is the variance of
    the lead, and a step may trail by one win and 1.5 standard deviations.
    """
    cdef int64_t behind = max(leader.points - candidate.points - _POINTS_A_WIN, 0)
    cdef int64_t differences = 0
    cdef int index
    for index in range(rounds):
        differences += count_bits(candidate.wins[index] ^ leader.wins[index])
    if differences * _SAMPLES_A_DIFFERENCE <= rounds * _SAMPLES_A_ROUND - _FIRST_DIFFERENCE:
        return False
    return 4 * behind * behind <= 9 * differences * _POINTS_A_WIN * _POINTS_A_WIN
