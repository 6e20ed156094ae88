# How the quick player sees FreeCell: it tries each step in its head, and judges the result.
#
# No card moves twice between two steps that make progress, so its games end.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from yukon_solver._native.games.freecell.choices cimport list_freecell_choices
from yukon_solver._native.games.freecell.costs cimport Survey, cards_above, survey_state
from yukon_solver._native.games.freecell.layout cimport (
    SETTLING, WIDE_PROMOTIONS, FreecellLayout, landing_on,
)
from yukon_solver._native.games.freecell.moves cimport (
    INTO_CELL, ONTO_FLOOR, ONTO_FOUNDATION, freecell_step, step_target, take_freecell_step,
)
from yukon_solver._native.games.freecell.state cimport (
    FreecellState, copy_state, is_freecell_won, load_freecell, riders_above, spare_room,
)
from yukon_solver._native.model.bits cimport (
    Accelerated, can_accelerate, bit, count_bits, has_bit, lowest_bit, pop_bit, static_assert,
)
from yukon_solver._native.model.position cimport TO_CELL, TO_FOUNDATION, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, to_deck_card
from yukon_solver._native.players.player cimport (
    ANY_COLUMN, ANY_PARENT, NO_STEP, CheckView, FindGoal, FindStep, Goal, LayoutRoom, LoadView,
    PlayStep, Player, RateSteps, ViewRoom,
)
from yukon_solver._native.search.steps cimport (
    MAX_CHOICES, SAFE_PROMOTIONS, Choice, Step, step_card, step_of,
)


cdef struct _View:
    FreecellState state
    CardSet shuffled  # the cards moved since one was last promoted or unfixed

# Small beside the noise of grading, so that it varies the games and spreads the scores.
# Refit: python tools/fit.py wins freecell
cdef enum:
    _PER_PROMOTED = 9
    _PER_FIXED = -68
    _PER_BLOCKER = -27
    _PER_FREE_CELL = 121
    _PER_EMPTY_COLUMN = 223
    _NO_ROOM = -47
    _ROOM_FOR_ONE = -46
    _PER_CARD_OVER_NEXT = -13
    _PER_CARD_OVER_SAFE = -4
    _PER_READY_TO_MOVE = 83
    _PER_NEARLY_READY_TO_MOVE = 28
    _PER_READY_TO_PROMOTE = 11
    _PER_RIDER_ON_FIXED = -6
    _PER_RANK_HEADING = 5
    _PER_RANK_IN_CELL = -4
    _PER_RANK_CLEARED = 17


cdef inline Player freecell_player() noexcept nogil:
    static_assert(sizeof(_View) <= sizeof(ViewRoom))
    static_assert(sizeof(FreecellLayout) <= sizeof(LayoutRoom))
    return Player(
        sizeof(_View),
        <LoadView>_load,
        <RateSteps>_rate_steps,
        NULL,
        <PlayStep>_play,
        <FindStep>_obvious_step,
        <CheckView>_is_as_good_as_won,
        <FindGoal>_goal_of,
        NULL,
        NULL,
        NULL,
        250,  # noise
        740,  # effort
    )


cdef inline void _load(
    const Rules* rules, const Position* position, FreecellLayout* layout, _View* view
) noexcept nogil:
    cdef int methods = SAFE_PROMOTIONS | WIDE_PROMOTIONS | SETTLING
    load_freecell(rules, position, methods, layout, &view.state)
    view.shuffled = 0


cdef inline void _play(_View* view, Step step) noexcept nogil:
    cdef CardSet fixed = view.state.fixed, found = view.state.found
    take_freecell_step(&view.state, step, NULL)
    view.shuffled |= bit(step_card(step))
    if view.state.fixed != fixed or view.state.found != found:
        view.shuffled = 0


cdef inline Step _obvious_step(const _View* view) noexcept nogil:
    """Only the first position can have one, since every step ends by settling."""
    cdef const FreecellState* state = &view.state
    cdef CardSet cards = state.safe & (state.ends | state.celled)
    if cards:
        return freecell_step(lowest_bit(cards), ONTO_FOUNDATION)
    cards = state.celled & landing_on(state.layout, state.ends)
    if not cards:
        return NO_STEP
    cdef Card card = lowest_bit(cards)
    return freecell_step(card, lowest_bit(state.layout.parents[card] & state.ends))


cdef inline bint _is_as_good_as_won(const _View* view) noexcept nogil:
    return is_freecell_won(&view.state)


cdef inline Goal _goal_of(const _View* view, Step step) noexcept nogil:
    """The step's first move."""
    cdef const FreecellState* state = &view.state
    cdef Card card = step_card(step)
    cdef int target = step_target(step)
    if target < ONTO_FLOOR:
        return Goal(to_deck_card(card), ANY_COLUMN, to_deck_card(target))
    if target == ONTO_FLOOR:
        return Goal(to_deck_card(card), ANY_COLUMN, ANY_PARENT)
    if not has_bit(state.ends | state.celled, card):
        card, target = state.end[state.column_of[card]], INTO_CELL
    return Goal(to_deck_card(card), TO_CELL if target == INTO_CELL else TO_FOUNDATION, ANY_PARENT)


cdef inline int _rate_steps(const _View* view, Step* steps, int* points) noexcept nogil:
    cdef int count
    if not can_accelerate():
        return _list_and_rate(view, steps, points)
    _rate_accelerated(view, steps, points, &count)
    return count


cdef inline Accelerated _rate_accelerated(
    const _View* view, Step* steps, int* points, int* count
) noexcept nogil:
    count[0] = _list_and_rate(view, steps, points)


cdef inline int _list_and_rate(const _View* view, Step* steps, int* points) noexcept nogil:
    """The steps are those of a hasty search, whose scores are not used."""
    cdef Choice choices[MAX_CHOICES]
    cdef FreecellState after
    cdef Survey survey
    cdef int index, count = 0
    cdef Step step
    if not view.state.ready:
        return 0
    survey_state(&view.state, &survey)
    for index in range(list_freecell_choices(&view.state, &survey, True, choices)):
        step = step_of(choices[index])
        if step_target(step) == ONTO_FOUNDATION or not has_bit(view.shuffled, step_card(step)):
            copy_state(&after, &view.state)
            take_freecell_step(&after, step, NULL)
            steps[count], points[count] = step, _judge(&after)
            count += 1
    return count


cdef inline int _judge(const FreecellState* state) noexcept nogil:
    cdef int room = spare_room(state)
    cdef int points = (
        _PER_PROMOTED * count_bits(state.found)
        + _PER_RANK_CLEARED * (lowest_bit(state.ready | ~ALL_CARDS) >> 2)
        + _PER_FIXED * count_bits(state.fixed)
        + _PER_BLOCKER * count_bits(state.fixed & state.layout.blockers)
        + _PER_FREE_CELL * state.free_cells
        + _PER_EMPTY_COLUMN * state.empty_count
        + _NO_ROOM * (room == 0)
        + _ROOM_FOR_ONE * (room <= 1)
        + _PER_READY_TO_PROMOTE * (state.ready & (state.ends | state.celled) != 0)
        + _PER_RANK_HEADING * _sum_of_ranks(state.heads & state.in_runs)
        + _PER_RANK_IN_CELL * _sum_of_ranks(state.celled)
    )
    cdef CardSet landers = landing_on(state.layout, state.ends) | state.ready
    cdef CardSet cards = state.in_runs & state.fixed
    cdef Card card
    cdef int riders
    while cards:
        card = pop_bit(&cards)
        riders = riders_above(state, card)
        points += _PER_RIDER_ON_FIXED * riders
        points += _PER_READY_TO_MOVE * (has_bit(landers, card) & (riders <= room))
        points += _PER_NEARLY_READY_TO_MOVE * (
            has_bit(landers, state.layout.beneath[card]) & (riders < room)
        )
    cards = state.ready & ~state.celled
    while cards:
        card = pop_bit(&cards)
        points += cards_above(state, card) * (
            _PER_CARD_OVER_NEXT + _PER_CARD_OVER_SAFE * has_bit(state.safe, card)
        )
    return points


cdef inline int _sum_of_ranks(CardSet cards) noexcept nogil:
    cdef int total = 0
    while cards:
        total += pop_bit(&cards) >> 2
    return total
