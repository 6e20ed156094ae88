# The games of `fit_player.py`, which builds this beside a copy of the engine whose points are
# variables. A step's points are linear in them, so probing them reveals the step's features.

from libc.math cimport exp
from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.fitted cimport make_player
from yukon_solver._native.model.position cimport Position, deal_position
from yukon_solver._native.model.random cimport next_random, shuffle_default
from yukon_solver._native.model.rules cimport DECK_SIZE, Rules
from yukon_solver._native.players.player cimport NO_STEP, LayoutRoom, Player, ViewRoom
from yukon_solver._native.players.playouts cimport is_legal_step
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef extern from *:
    """
    static const int *fitted_points;
    """
    const int* fitted_points

cdef enum:
    MOST_WEIGHTS = 128
    FEATURES_A_PROBE = 4  # a signed byte of the points for each

cdef struct Options:
    int count
    Step steps[MAX_CHOICES]
    int points[MAX_CHOICES]
    double chances[MAX_CHOICES]


cdef class Trials:
    """Games in which a step's chance grows as exp(points / temperature)."""

    cdef Player player
    cdef const int[::1] weights
    cdef double temperature

    def __init__(self, const int[::1] weights, double temperature):
        if len(weights) > MOST_WEIGHTS:
            raise ValueError(f"a player may have at most {MOST_WEIGHTS} weights")
        self.player = make_player()
        self.weights = weights
        self.temperature = temperature

    def play(self, bytes rules, uint64_t seed, uint64_t luck, double[::1] slope=None):
        """Whether the game is won. `slope` gets the gradient of the log of its chance."""
        global fitted_points
        cdef const Rules* record = <const Rules*><const char*>rules
        cdef uint8_t deck[DECK_SIZE]
        cdef Position position
        cdef LayoutRoom layout
        cdef ViewRoom view
        cdef Options options
        cdef Step step
        cdef int choice
        shuffle_default(seed, deck)
        deal_position(record, deck, &position)
        self.player.load(record, &position, &layout, &view)
        while not self.player.is_as_good_as_won(&view):
            fitted_points = &self.weights[0]
            step = self.player.obvious_step(&view)
            if step == NO_STEP:
                choice = self._choose(&view, &options, &luck)
                if choice < 0:
                    return False
                if slope is not None and options.count > 1:
                    self._add_slope(&view, &options, choice, slope)
                step = options.steps[choice]
            self.player.play(&view, step)
        return True

    cdef int _choose(self, const void* view, Options* options, uint64_t* luck) noexcept:
        """The index of a legal step, or -1."""
        cdef int index, best = -1
        cdef double total = 0, lead
        options.points[0] = 0
        options.count = self.player.rate_steps(view, options.steps, options.points)
        for index in range(options.count):
            options.chances[index] = is_legal_step(&self.player, view, options.steps[index])
            if options.chances[index]:
                if best < 0 or options.points[index] > options.points[best]:
                    best = index
        if best < 0:
            return -1
        for index in range(options.count):
            if options.chances[index]:
                lead = options.points[index] - options.points[best]
                options.chances[index] = exp(lead / self.temperature)
                total += options.chances[index]
        cdef double lot = (next_random(luck) >> 11) / <double>(1ULL << 53)
        for index in range(options.count):
            options.chances[index] /= total
            if 0 <= lot < options.chances[index]:
                best = index
            lot -= options.chances[index]
        return best

    cdef void _add_slope(
        self, const void* view, const Options* options, int choice, double[::1] slope
    ):
        global fitted_points
        cdef int probe[MOST_WEIGHTS]
        cdef int unexplained[MAX_CHOICES]
        cdef Options probed
        cdef int first, weight, last, index, packed, feature
        memcpy(unexplained, options.points, options.count * sizeof(int))
        fitted_points = probe
        for first in range(0, len(self.weights), FEATURES_A_PROBE):
            last = min(first + FEATURES_A_PROBE, len(self.weights))
            memset(probe, 0, sizeof(probe))
            for weight in range(first, last):
                probe[weight] = 1 << (8 * (weight - first))
            self.player.rate_steps(view, probed.steps, probed.points)
            for index in range(options.count):
                packed = probed.points[index]
                for weight in range(first, last):
                    feature = <int8_t>packed
                    packed = (packed - feature) >> 8
                    slope[weight] += feature * ((index == choice) - options.chances[index])
                    unexplained[index] -= feature * self.weights[weight]
        for index in range(options.count):
            if unexplained[index]:
                raise ValueError("a step's points must be its weights times counts below 128")
