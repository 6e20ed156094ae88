# `sources.py` appends this to its copy of `_core.pyx`: a way to set the weights, and the games of
# `network.py`, in which the keen player chooses at random.

from libc.math cimport expf
from libc.stdint cimport uint64_t

from yukon_solver._native.games.yukon_family.yukon.judgement cimport (
    UNITS, Judgement, judge_step, list_keen_steps, take_keen_step,
)
from yukon_solver._native.games.yukon_family.yukon.scene cimport Scene, still_face_down, survey
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonLayout, YukonState, load_yukon
from yukon_solver._native.games.yukon_family.yukon.traits cimport TRAIT_COUNT, Traits, list_traits
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.search.steps cimport MAX_CHOICES, PROMOTE, Step


cdef enum:
    TRIES = 3  # on each deal; a game is judged against the others
    MOST_OPTIONS = 104 * 56  # in a game: its steps, times the choices at each

cdef struct Option:
    Judgement judgement
    float surprise  # 1 if it was chosen, less its chance
    float variety  # the slope of the choice's entropy

cdef struct Game:
    Option options[MOST_OPTIONS]
    int count
    bint won


def set_weights(int place, weights):
    for weight in weights:
        ys_weights[place] = weight
        place += 1


cdef class Trials:
    """Games in which a step's chance grows as exp(points / temperature)."""

    cdef Game games[TRIES]
    cdef const uint64_t* weights
    cdef float temperature
    cdef YukonLayout layout
    cdef YukonState start

    def shape(self, position):
        """That of the weights."""
        cdef Scene scene
        cdef Traits traits
        self._load(position)
        survey(&self.start, &scene)
        list_traits(&self.start, &scene, PROMOTE, 0, &traits)
        if traits.count != TRAIT_COUNT:
            raise ValueError(f"TRAIT_COUNT should be {traits.count}")
        return traits.next_block, <int>UNITS

    def count_wins(self, const uint64_t[:, ::1] weights, float temperature, deals):
        cdef int wins = 0
        self.weights, self.temperature = &weights[0, 0], temperature
        for seed, position in deals:
            self._load(position)
            wins += self._play(seed, &self.games[0])
        return wins

    def add_gradient(
        self, const uint64_t[:, ::1] weights, float temperature, float curiosity, deals,
        float[:, ::1] gradient,
    ):
        """Only deals with mixed results count. `curiosity` is the worth of their entropy."""
        cdef uint64_t seed
        cdef int index, wins
        cdef Game* game
        self.weights, self.temperature = &weights[0, 0], temperature
        for seed, position in deals:
            self._load(position)
            wins = 0
            for index in range(TRIES):
                wins += self._play(~(seed * TRIES + index), &self.games[index])
            for index in range(TRIES if 0 < wins < TRIES else 0):
                game = &self.games[index]
                _reward(game, game.won - wins / <float>TRIES, curiosity, &gradient[0, 0])

    cdef _load(self, bytes position):
        load_yukon(to_position(position), &self.layout, &self.start)

    cdef bint _play(self, uint64_t luck, Game* game) noexcept:
        cdef Step steps[MAX_CHOICES]
        cdef YukonState state = self.start
        cdef int index, count
        game.count = game.won = 0
        while still_face_down(&state):
            index, count = 0, list_keen_steps(&state, steps)
            if count == 0:
                return False
            if count > 1:
                index = self._choose(&state, steps, count, &game.options[game.count], &luck)
                game.count += count
            take_keen_step(&state, steps[index])
        game.won = True
        return True

    cdef int _choose(
        self, const YukonState* state, const Step* steps, int count, Option* options, uint64_t* luck
    ) noexcept:
        cdef float chances[MAX_CHOICES]
        cdef float leads[MAX_CHOICES]
        cdef float total = 0, mean_lead = 0
        cdef int index, best = 0
        cdef Scene scene
        survey(state, &scene)
        for index in range(count):
            judge_step(state, &scene, steps[index], self.weights, &options[index].judgement)
            if options[index].judgement.points > options[best].judgement.points:
                best = index
        for index in range(count):
            leads[index] = options[index].judgement.points - options[best].judgement.points
            leads[index] = max(leads[index] / self.temperature, -30)
            chances[index] = expf(leads[index])
            total += chances[index]
            mean_lead += chances[index] * leads[index]
        cdef double lot = total * (next_random(luck) >> 11) / <double>(1ULL << 53)
        for index in range(count):
            options[index].surprise = -chances[index] / total
            options[index].variety = chances[index] / total * (mean_lead / total - leads[index])
            if 0 <= lot < chances[index]:
                best = index
            lot -= chances[index]
        options[best].surprise += 1
        return best


cdef void _reward(const Game* game, float gain, float curiosity, float* gradient) noexcept:
    cdef float change[UNITS]
    cdef const Option* option
    cdef float* row
    cdef float slope
    cdef int index, trait, unit
    for index in range(game.count):
        option = &game.options[index]
        slope = gain * option.surprise + curiosity * option.variety
        if -0.0002 < slope < 0.0002:
            continue
        for unit in range(UNITS):
            change[unit] = slope * (option.judgement.sums[unit] > 0)
        for unit in range(UNITS // 2, UNITS):
            change[unit] = -change[unit]
        for trait in range(TRAIT_COUNT):
            row = gradient + UNITS * option.judgement.traits.rows[trait]
            for unit in range(UNITS):
                row[unit] += change[unit]
