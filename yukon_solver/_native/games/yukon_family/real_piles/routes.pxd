# Plays one event, after the hops, take-backs and second promotions that make way for it.

from yukon_solver._native.games.yukon_family.real_piles.moves cimport try_placing, try_promoting
from yukon_solver._native.games.yukon_family.real_piles.seating cimport (
    LANDING, NO_CARD, Obstacle, Puzzle, Seating, Whim, may_be_seated, no_whim, scene_of,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, FLOOR, FOUNDATION, PileState, places_for, seat_of,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.ordering.events cimport FIRST_PROMOTION, Event, joined
from yukon_solver._native.search.workspace cimport Workspace


cdef enum Attempt:
    PLAYED
    OBSTRUCTED  # no board lets it be played, while the obstacle's held cards stay where they are
    NO_ROUTE  # some board does, but no way to it was found


cdef inline bint play_at_once(PileState* state, Event event, Workspace* work) noexcept nogil:
    if event >= FIRST_PROMOTION:
        return try_promoting(state, event - FIRST_PROMOTION, work)
    return try_placing(state, event, places_for(state.layout, event), work)


cdef inline Attempt make_way_and_play(
    PileState* state, Event event, Whim whim, Workspace* work, Obstacle* why
) noexcept nogil:
    """A leaving must be of a face-up card, and a promotion of an open one that is next."""
    cdef Seating seating
    cdef Obstacle unused
    cdef CardSet astray, locked
    cdef Card card
    seating.puzzle = scene_of(state, event)
    while may_be_seated(&seating, whim, why):
        if _follow_route(state, &seating, work, &astray):
            return PLAYED
        locked = 0
        astray &= ~(state.found | seating.puzzle.held)
        while astray:
            card = pop_bit(&astray)
            if is_locked(state, state, card, &unused):
                locked |= bit(card)
        if not locked:
            return NO_ROUTE
        seating.puzzle.held |= locked
    return OBSTRUCTED


cdef inline bint is_locked(
    const PileState* past, const PileState* future, Card card, Obstacle* why
) noexcept nogil:
    """Whether no move between two states could take `card` off the seat it has in `future`."""
    cdef Seating seating
    cdef Obstacle no_promotion
    seating.puzzle = Puzzle(past, future, card, NO_CARD, bit(card), card, seat_of(future, card))
    if may_be_seated(&seating, no_whim(), why):
        return False
    if not has_bit(future.promoted, card):
        why.ends.promotions |= bit(card)
        return True
    seating.puzzle = Puzzle(past, future, NO_CARD, card, bit(card), NO_CARD, NO_CARD)
    if may_be_seated(&seating, no_whim(), &no_promotion):
        return False
    why.begins = joined(why.begins, no_promotion.begins)
    why.ends = joined(why.ends, no_promotion.ends)
    return True


cdef inline bint _follow_route(
    PileState* state, const Seating* seating, Workspace* work, CardSet* astray
) noexcept nogil:
    """Move cards straight to their seats until the puzzle's move can be made, and make it.

    On failure nothing has changed, and `astray` holds the cards that could not get there.
    """
    cdef const Puzzle* puzzle = &seating.puzzle
    cdef PileState trial = state[0]
    cdef size_t line_length = work.line_length if work != NULL else 0
    cdef CardSet before = 0, rest = state.moved
    cdef Card card, last = puzzle.riser if puzzle.mover == NO_CARD else puzzle.mover
    astray[0] = 0
    while rest:
        card = pop_bit(&rest)
        if seat_of(state, card) != seating.seat[card]:
            astray[0] |= bit(card)
    while not _try_moving(&trial, last, seating.seat[LANDING], work):
        while True:
            if not rest:
                if astray[0] in (before, 0):
                    if work != NULL:
                        work.line_length = line_length
                    return False
                before = rest = astray[0]
            card = pop_bit(&rest)
            if _try_moving(&trial, card, seating.seat[card], work):
                astray[0] &= ~bit(card)
                break
    state[0] = trial
    return True


cdef inline bint _try_moving(
    PileState* state, Card card, Card seat, Workspace* work
) noexcept nogil:
    if seat == FOUNDATION:
        return try_promoting(state, card, work)
    return try_placing(state, card, ALL_FLOORS if seat == FLOOR else bit(seat), work)
