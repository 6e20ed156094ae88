# The keen player's points for a step: the quick player's, corrected by a small network.
#
# Each trait of the step picks a row of weights, and the rows are added up. Of the sums that are
# above zero, the first half count for the step and the second half against it.

from libc.stdint cimport int16_t, uint64_t

from yukon_solver._native.games.yukon_family.yukon.moves cimport (
    apply_step, avoids_cycles, safe_promotions,
)
from yukon_solver._native.games.yukon_family.yukon.player cimport list_yukon_steps, rate_yukon_step
from yukon_solver._native.games.yukon_family.yukon.scene cimport Scene, survey
from yukon_solver._native.games.yukon_family.yukon.state cimport TABLE, YukonState
from yukon_solver._native.games.yukon_family.yukon.traits cimport (
    NO_ROW, TRAIT_COUNT, Traits, list_traits,
)
from yukon_solver._native.model.bits cimport has_bit, lowest_bit
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


cdef enum:
    UNITS = 32
    _WORDS = UNITS // 8  # a weight is a byte, and the first unit's is the lowest
    _ZERO_WEIGHT = 128
    _A_QUICK_POINT = 4

cdef struct Judgement:
    Traits traits
    int16_t sums[UNITS]  # or zero, if that is more
    int points


cdef inline int rate_keen_steps(
    const YukonState* state, const uint64_t* weights, const Step* steps, int count, int* points
) noexcept nogil:
    """Returns the index of the best. A lone step gets no points."""
    cdef Scene scene
    cdef Judgement judgement
    cdef int index, best = 0
    if count < 2:
        return 0
    survey(state, &scene)
    for index in range(count):
        judge_step(state, &scene, steps[index], weights, &judgement)
        points[index] = judgement.points
        if points[index] > points[best]:
            best = index
    return best


cdef inline void judge_step(
    const YukonState* state, const Scene* scene, Step step, const uint64_t* weights,
    Judgement* judgement,
) noexcept nogil:
    cdef int unit, quick_points = rate_yukon_step(state, step)
    cdef int points = _A_QUICK_POINT * quick_points
    list_traits(state, scene, step, quick_points, &judgement.traits)
    _add_rows(&judgement.traits, weights, judgement.sums)
    for unit in range(UNITS // 2):
        points += judgement.sums[unit] - judgement.sums[UNITS // 2 + unit]
    judgement.points = points


cdef inline void _add_rows(
    const Traits* traits, const uint64_t* weights, int16_t* sums
) noexcept nogil:
    """Four sums to a word. Left to themselves, compilers add one weight at a time."""
    cdef uint64_t even[_WORDS]
    cdef uint64_t odd[_WORDS]
    cdef uint64_t low_bytes = 0x00FF00FF00FF00FFULL
    cdef const uint64_t* row
    cdef int word, lane, unit, trait = 0
    for word in range(_WORDS):
        even[word] = odd[word] = 0
    while traits.rows[trait] != NO_ROW:  # GCC would vectorise a counted loop the wrong way
        row = weights + _WORDS * traits.rows[trait]
        trait += 1
        for word in range(_WORDS):
            even[word] += row[word] & low_bytes
            odd[word] += row[word] >> 8 & low_bytes
    for word in range(_WORDS):
        for lane in range(4):
            sums[8 * word + 2 * lane] = <int16_t>(even[word] >> 16 * lane)
            sums[8 * word + 2 * lane + 1] = <int16_t>(odd[word] >> 16 * lane)
    for unit in range(UNITS):
        sums[unit] = max(sums[unit] - TRAIT_COUNT * _ZERO_WEIGHT, 0)


cdef inline int list_keen_steps(const YukonState* state, Step* steps) noexcept nogil:
    """The legal steps, or a safe promotion alone."""
    cdef CardSet safe = safe_promotions(state)
    cdef int index, count = 0
    if safe:
        steps[0] = lowest_bit(safe) | PROMOTE
        return 1
    for index in range(list_yukon_steps(state, steps)):
        steps[count] = steps[index]
        count += avoids_cycles(state, steps[index])
    return count


cdef inline void take_keen_step(YukonState* state, Step step) noexcept nogil:
    """A king that turns up on a floor counts as placed, as it would if the board were reloaded."""
    cdef Card under = state.layout.under[step & STEP_CARD]
    apply_step(state, step)
    if FIRST_KING <= under < TABLE and not has_bit(state.moved, under):
        if state.layout.under[under] >= TABLE:
            apply_step(state, under)
