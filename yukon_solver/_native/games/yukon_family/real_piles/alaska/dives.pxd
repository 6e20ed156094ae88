# A dive plays the best event that strands no card, until it wins or has none. It never goes back,
# so it can find a win but never proves a loss. One that fails lays blame, as Yukon's do.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.games.yukon_family.leaning cimport best_below, lean
from yukon_solver._native.games.yukon_family.real_piles.alaska.room cimport (
    TWO_RANKS, Room, movable_cards, neighbours_of, room_in_state, stranded_cards,
)
from yukon_solver._native.games.yukon_family.real_piles.alaska.scores cimport (
    Prospect, landing_score, prospect_of, rising_score,
)
from yukon_solver._native.games.yukon_family.real_piles.moves cimport move_card_to, plain_promotions
from yukon_solver._native.games.yukon_family.real_piles.routes cimport (
    PLAYED, make_way_and_play, play_at_once,
)
from yukon_solver._native.games.yukon_family.real_piles.seating cimport Obstacle, no_whim
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    FOUNDATION, PileState, next_in_suit,
)
from yukon_solver._native.model.bits cimport bit, lowest_bit, pop_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.twins cimport ALL_CARDS, KINGS, Card, CardSet, suit_predecessors
from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, FIRST_PROMOTION, Event, Events, Order, events_of, has_any, promotion_of, without,
)
from yukon_solver._native.search.steps cimport MAX_CHOICES, STEP_CARD, Choice, choice_of, step_of
from yukon_solver._native.search.workspace cimport Workspace


# Refit: python tools/fit.py speed alaska
cdef enum:
    _WAS_REFUSED = -141
    _LAY_LOW = -94
    _LAY_IN_THE_WAY = -128
    _TOOK_LAST_COLUMN = -78
    _PROMOTED_TOO_SOON = -222
    _WAS_MOVABLE = 103
    _FOUND_NO_ROUTE = -72
    _WOULD_BE_STRANDED = 75
    _BY_CHANCE = 23

cdef enum:
    _IS_OUT_OF_ORDER = -1000
    _MOST_POINTS = 10000  # that a choice can hold

cdef struct _Leanings:
    int points[EVENT_SLOTS]

cdef struct _Dive:
    PileState state
    _Leanings leanings
    const Order* guide  # may be NULL
    # Why the events out of `state` were refused:
    CardSet stranded
    CardSet without_route


cdef inline bint dive_in_alaska(
    Workspace* work, const PileState* root, int count, const Order* guide
) noexcept nogil:
    """Extend the line to a win, if one of `count` dives finds it. Each event tried is a node.

    They leave the order of the `guide`, if there is one, only where they must.
    """
    cdef size_t line_length = work.line_length
    cdef _Leanings leanings
    cdef _Dive dive
    if stranded_cards(root, 0):
        return False
    memset(&leanings, 0, sizeof(_Leanings))
    dive.guide = guide
    while count and work.budget.halt == RUNNING:
        dive.state, dive.leanings = root[0], leanings
        while dive.state.found != ALL_CARDS and _advance(work, &dive):
            pass
        if dive.state.found == ALL_CARDS:
            return True
        _lay_blame(leanings.points, root, &dive, &work.random)
        work.line_length = line_length
        count -= 1
    return False


cdef inline bint _advance(Workspace* work, _Dive* dive) noexcept nogil:
    cdef const PileState* state = &dive.state
    cdef Prospect prospect = prospect_of(state)
    cdef Choice choices[MAX_CHOICES]
    cdef CardSet cards = prospect.landing
    cdef int count = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        choices[count] = _choice(dive, card, landing_score(state, &prospect, card))
        count += 1
    cards = prospect.rising
    while cards:
        card = pop_bit(&cards)
        choices[count] = _choice(dive, promotion_of(card), rising_score(state, &prospect, card))
        count += 1
    dive.stranded = dive.without_route = 0
    cdef Choice best = best_below(choices, count, ~<Choice>0)
    while best and spend_node(&work.budget):
        if _try_event(work, dive, step_of(best)):
            return True
        dive.leanings.points[step_of(best)] += _WAS_REFUSED
        best = best_below(choices, count, best)
    return False


cdef inline Choice _choice(const _Dive* dive, Event event, int score) noexcept nogil:
    cdef Events past = events_of(dive.state.moved, dive.state.found)
    cdef bint is_early = dive.guide != NULL and has_any(without(dive.guide.earlier[event], past))
    score += dive.leanings.points[event] + _IS_OUT_OF_ORDER * is_early
    return choice_of(event, max(1 - _MOST_POINTS, min(score, <int>_MOST_POINTS)))


cdef inline bint _try_event(Workspace* work, _Dive* dive, Event event) noexcept nogil:
    cdef PileState after = dive.state
    cdef size_t line_length = work.line_length
    cdef CardSet card = bit(event & STEP_CARD), stranded = 0
    cdef Obstacle unused
    if not play_at_once(&after, event, work):
        if make_way_and_play(&after, event, no_whim(), work, &unused) != PLAYED:
            dive.without_route |= card
            return False
    while plain_promotions(&after):
        move_card_to(&after, lowest_bit(plain_promotions(&after)), FOUNDATION, work)
    if event < FIRST_PROMOTION:
        stranded = stranded_cards(&after, card)
    elif next_in_suit(card) & ~after.moved:
        stranded = stranded_cards(&after, 0)
    if stranded:
        dive.stranded |= stranded
        work.line_length = line_length
    else:
        dive.state = after
    return not stranded


cdef inline void _lay_blame(
    int* points, const PileState* root, const _Dive* dive, uint64_t* random
) noexcept nogil:
    cdef const PileState* end = &dive.state
    cdef Room room = room_in_state(end)
    cdef CardSet placed = end.moved & ~end.found & ~root.moved, movable = movable_cards(end)
    cdef CardSet just_below = suit_predecessors(movable) | movable >> TWO_RANKS
    lean(points, placed & room.low, _LAY_LOW, random)
    lean(points, placed & room.high & just_below, _LAY_IN_THE_WAY, random)
    lean(points, placed & KINGS if movable & KINGS else 0, _TOOK_LAST_COLUMN, random)
    lean(points, movable, _WAS_MOVABLE, random)
    lean(points, dive.without_route, _FOUND_NO_ROUTE, random)
    lean(points, dive.stranded, _WOULD_BE_STRANDED, random)
    lean(points, next_random(random) & ALL_CARDS, _BY_CHANCE, random)
    points += <int>FIRST_PROMOTION
    lean(points, end.found & neighbours_of(movable), _PROMOTED_TOO_SOON, random)
