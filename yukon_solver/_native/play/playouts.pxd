# The quick player, for any game: it takes the step that looks best, and never peeks or undoes.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t

from yukon_solver._native.bits cimport lowest_bit
from yukon_solver._native.play.whitehorse_player cimport (
    WhitehorseView,
    list_whitehorse_steps, load_view, rate_whitehorse_step, safe_column_promotions,
    take_whitehorse_step,
)
from yukon_solver._native.play.yukon_player cimport list_yukon_steps, rate_yukon_step
from yukon_solver._native.position cimport YUKON, Game, Position
from yukon_solver._native.random cimport random_below
from yukon_solver._native.steps cimport MAX_CHOICES, Step
from yukon_solver._native.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.yukon.moves cimport PROMOTE, apply_step, avoids_cycles, safe_promotions
from yukon_solver._native.yukon.state cimport YukonLayout, YukonState, load_yukon


ctypedef fused View:
    YukonState
    WhitehorseView

cdef enum:
    NO_STEP = 0xFFFF
    _GRADING_NOISE = 120  # in points: enough to vary the games, and costs few wins


cdef inline void load_position(
    const Position* position, YukonLayout* layout, View* view
) noexcept nogil:
    """`layout` is room that the view may point into."""
    if View is YukonState:
        load_yukon(position, layout, view)
    else:
        load_view(position, view)


cdef inline int list_steps(const View* view, Step* steps) noexcept nogil:
    """Write at most MAX_CHOICES steps, to be sifted by `is_legal_step`; return the count."""
    if View is YukonState:
        return list_yukon_steps(view, steps)
    else:
        return list_whitehorse_steps(view, steps)


cdef inline bint is_legal_step(const View* view, Step step) noexcept nogil:
    if View is YukonState:
        return avoids_cycles(view, step)
    else:
        return True


cdef inline int rate_step(const View* view, Step step) noexcept nogil:
    if View is YukonState:
        return rate_yukon_step(view, step)
    else:
        return rate_whitehorse_step(view, step)


cdef inline void play_step(View* view, Step step) noexcept nogil:
    if View is YukonState:
        apply_step(view, step)
    else:
        take_whitehorse_step(view, step)


cdef inline Step obvious_step(const View* view) noexcept nogil:
    """A promotion that costs nothing, or NO_STEP."""
    cdef CardSet cards
    if View is YukonState:
        cards = safe_promotions(view)
    else:
        cards = safe_column_promotions(view)
    return lowest_bit(cards) | PROMOTE if cards else NO_STEP


cdef inline bint is_as_good_as_won(const View* view) noexcept nogil:
    """Whether only runs are left, so that the lowest card can always go up."""
    if View is YukonState:
        return view.moved == ALL_CARDS
    else:
        return view.talon_size == 0


cdef inline Step quick_step(const View* view, int noise, uint64_t* random) noexcept nogil:
    """The step with the most points, after up to `noise` at random; NO_STEP if there is none."""
    cdef Step steps[MAX_CHOICES]
    cdef Step best = obvious_step(view)
    cdef int index, count, score, best_score = 0
    if best != NO_STEP:
        return best
    count = list_steps(view, steps)
    for index in range(count):
        score = rate_step(view, steps[index]) + random_below(random, noise) if count > 1 else 0
        if (best == NO_STEP or score > best_score) and is_legal_step(view, steps[index]):
            best, best_score = steps[index], score
    return best


cdef inline bint play_out(View* view, int noise, uint64_t random) noexcept nogil:
    """Let the quick player go on until it wins (True) or has no step left."""
    cdef Step step
    while not is_as_good_as_won(view):
        step = quick_step(view, noise, &random)
        if step == NO_STEP:
            return False
        play_step(view, step)
    return True


cdef inline int count_quick_wins(Game game, const Position* position, int playouts) noexcept nogil:
    """Play with the seeds from 0 up to `playouts`."""
    cdef YukonState yukon
    cdef WhitehorseView whitehorse
    if game == YUKON:
        return _count_wins(position, &yukon, playouts)
    return _count_wins(position, &whitehorse, playouts)


cdef inline int _count_wins(const Position* position, View* start, int playouts) noexcept nogil:
    cdef YukonLayout layout
    cdef View view
    cdef int seed, wins = 0
    load_position(position, &layout, start)
    for seed in range(playouts):
        view = start[0]
        wins += play_out(&view, _GRADING_NOISE, seed)
    return wins
