# The keen player's games on sampled deals. It has no noise, so the games that follow different
# first steps often meet, and a memo of its choices makes the rest of them nearly free.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.games.yukon_family.yukon.judgement cimport (
    list_keen_steps, rate_keen_steps, take_keen_step,
)
from yukon_solver._native.games.yukon_family.yukon.keen_weights cimport KEEN_WEIGHTS
from yukon_solver._native.games.yukon_family.yukon.moves cimport safe_promotions
from yukon_solver._native.games.yukon_family.yukon.scene cimport (
    Scene, reach_from, still_face_down, survey,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState
from yukon_solver._native.model.bits cimport has_bit, lowest_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.search.steps cimport MAX_CHOICES, PROMOTE, STEP_CARD, Step


cdef enum:
    _MEMO_BITS = 12
    _STUCK = 0xFF
    _WAY_OUT_NODES = 24

cdef struct Memo:
    uint64_t choices[1 << _MEMO_BITS]  # a hash of what was in sight, with the step as its low byte


cdef inline void clear_memo(Memo* memo) noexcept nogil:
    """It serves the games from one position, whatever the order of its face-down cards."""
    memset(memo.choices, 0, sizeof(memo.choices))


cdef inline bint wins_after(const YukonState* start, Step step, Memo* memo) noexcept nogil:
    """Turning up the last card counts as a win. Hardly a game is lost after that."""
    cdef YukonState state = start[0], fork
    cdef uint64_t turned_up = 0  # a hash of which cards have, and where
    cdef bint is_first = True, turns_up
    while step != _STUCK:
        turns_up = _turns_up(&state, step)
        if turns_up:
            turned_up += _hash((step & STEP_CARD) << 6 | state.layout.under[step & STEP_CARD])
        take_keen_step(&state, step)
        if not still_face_down(&state):
            return True
        if turns_up or is_first:
            fork, is_first = state, False
        step = _recall_step(&state, turned_up, memo)
        if step == _STUCK:
            # Nothing has been learnt since the fork, so a player could have foreseen this.
            state = fork
            step = _find_way_out(&state)
    return False


cdef inline bint _turns_up(const YukonState* state, Step step) noexcept nogil:
    return has_bit(still_face_down(state), state.layout.under[step & STEP_CARD])


cdef inline Step _find_way_out(YukonState* state) noexcept nogil:
    """Play on until a step can turn up a card, and return that step."""
    cdef Scene scene
    cdef int nodes = _WAY_OUT_NODES
    survey(state, &scene)
    if not scene.reach.rounds:
        return _STUCK
    return _search_way_out(state, &scene, scene.reach.rounds, &nodes)


cdef inline Step _search_way_out(
    YukonState* state, const Scene* scene, int rounds, int* nodes
) noexcept nogil:
    """Depth first, beginning with the steps that leave the fewest rounds to go."""
    cdef Step steps[MAX_CHOICES]
    cdef int distances[MAX_CHOICES]
    cdef YukonState after
    cdef Step found
    cdef int index, distance, count = list_keen_steps(state, steps)
    for index in range(count):
        if _turns_up(state, steps[index]):
            return steps[index]
        after = state[0]
        take_keen_step(&after, steps[index])
        distances[index] = reach_from(&after, scene).rounds
    for distance in range(1, rounds + 2):
        for index in range(count):
            if distances[index] == distance and nodes[0] > 0:
                nodes[0] -= 1
                after = state[0]
                take_keen_step(&after, steps[index])
                found = _search_way_out(&after, scene, distance, nodes)
                if found != _STUCK:
                    state[0] = after
                    return found
    return _STUCK


cdef inline uint64_t _hash(uint64_t value) noexcept nogil:
    return next_random(&value)


cdef inline Step _recall_step(
    const YukonState* state, uint64_t turned_up, Memo* memo
) noexcept nogil:
    cdef CardSet safe = safe_promotions(state)
    if safe:
        return lowest_bit(safe) | PROMOTE
    cdef uint64_t key = _hash(_hash(_hash(turned_up ^ state.moved) ^ state.found) ^ state.crossed)
    cdef uint64_t* choice = &memo.choices[key >> (64 - _MEMO_BITS)]
    if choice[0] >> 8 != key >> 8:
        choice[0] = key >> 8 << 8 | _best_step(state)
    return <uint8_t>choice[0]


cdef inline Step _best_step(const YukonState* state) noexcept nogil:
    cdef Step steps[MAX_CHOICES]
    cdef int points[MAX_CHOICES]
    cdef int count = list_keen_steps(state, steps)
    return steps[rate_keen_steps(state, KEEN_WEIGHTS, steps, count, points)] if count else _STUCK
