# Could any board look like this? Gives each card that has moved a seat, by backtracking, or else
# names the conditions that leave no seating. How a board would come about is not asked here.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, FLOOR, FOUNDATION, TAKE_BACK, PileState, seat_of,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, suit_of, with_successors,
)
from yukon_solver._native.search.ordering.events cimport (
    FIRST_PROMOTION, Event, Events, events_of, joined,
)


cdef enum:
    NO_CARD = 61
    # Stands for the mover on its new place, and is seated like a card. The mover itself keeps
    # its old place, since both must be clear of its own pile.
    LANDING = 60
    _MOST_BACKTRACKS = 2000

# What is known of a board just before some move.
cdef struct Puzzle:
    const PileState* past  # all that had happened in this state has happened
    const PileState* future  # nothing that is still to come in this one has
    Card mover  # about to land on a place; or NO_CARD
    Card riser  # about to be promoted; or NO_CARD
    CardSet held  # these are taken to be where `future` has them
    Card shunner  # this card, or its landing, is taken not to be at `shunned`; or NO_CARD
    Card shunned

# Conditions that no board meets, by the events with which they begin and end.
cdef struct Obstacle:
    Events begins
    Events ends
    CardSet held  # the held cards that it relies on
    CardSet culprits  # the seats chosen so far that it relies on; none in the end

# These cards try these places first. That changes which seating is found, not whether one is.
cdef struct Whim:
    CardSet cards
    CardSet places

cdef struct Seating:
    Puzzle puzzle
    Whim whim
    uint8_t seat[64]  # by card: a card, FLOOR for any floor, or FOUNDATION if it needs none
    uint8_t sitter[DECK_SIZE]  # by taken place
    uint8_t caller[DECK_SIZE]  # for a card that may be on a foundation: the one that needs it back
    CardSet callable  # such cards
    CardSet barred  # nothing may lie on these
    int backtracks


cdef inline Puzzle scene_of(const PileState* state, Event event) noexcept nogil:
    if event >= FIRST_PROMOTION:
        return Puzzle(state, state, NO_CARD, event - FIRST_PROMOTION, 0, NO_CARD, NO_CARD)
    return Puzzle(state, state, event, NO_CARD, 0, NO_CARD, NO_CARD)


cdef inline Whim no_whim() noexcept nogil:
    return Whim(0, 0)


cdef inline bint may_be_seated(Seating* seating, Whim whim, Obstacle* why) noexcept nogil:
    """False, with `why`, only if no board fits `seating.puzzle`."""
    cdef const Puzzle* puzzle = &seating.puzzle
    cdef CardSet waiting = (puzzle.past.moved & ~puzzle.future.promoted) | puzzle.held
    cdef CardSet urgent = puzzle.held, loose = puzzle.future.moved
    seating.whim = whim
    seating.backtracks = seating.callable = seating.barred = 0
    if puzzle.past.layout.game == TAKE_BACK:
        seating.callable = puzzle.past.moved & puzzle.future.promoted
    else:
        seating.barred = puzzle.past.promoted
    if puzzle.mover != NO_CARD:
        waiting |= bit(LANDING)
    if puzzle.riser != NO_CARD:
        seating.barred |= bit(puzzle.riser) | _lower_in_suit(puzzle.riser)
        urgent |= puzzle.past.layout.riders[puzzle.riser]
    memcpy(seating.seat, puzzle.future.on, DECK_SIZE)
    while loose:
        seating.seat[pop_bit(&loose)] = FOUNDATION
    seating.seat[LANDING] = FOUNDATION
    return _seat_all(seating, waiting, urgent, 0, 0, why)


cdef inline CardSet _lower_in_suit(Card card) noexcept nogil:
    return suit_of(card) & (bit(card) - 1)


cdef inline bint _seat_all(
    Seating* seating, CardSet waiting, CardSet urgent, CardSet seated, CardSet taken, Obstacle* why
) noexcept nogil:
    """Seat the `waiting` cards: first those that may be in the way, so that obstacles are small."""
    if not waiting or seating.backtracks > _MOST_BACKTRACKS:
        return True  # giving up proves nothing
    cdef Card place, card = LANDING
    if not has_bit(waiting, LANDING):
        card = lowest_bit(urgent & waiting if urgent & waiting else waiting)
    cdef CardSet called, rivals, places = _seats_for(&seating.puzzle, card)
    cdef Obstacle later
    waiting &= ~bit(card)
    seated |= bit(card)
    why[0] = _need_for_seat(seating, card)
    while places:
        place = _likeliest(seating, card, places)
        places &= ~bit(place)
        if not _is_free(seating, card, place, seated, taken, why):
            continue
        seating.seat[card] = place
        rivals = KINGS
        if place != FLOOR:
            seating.sitter[place] = card
            rivals = seating.puzzle.past.layout.riders[place]
        called = _call_back(seating, card, waiting | seated) if seating.callable else 0
        if _seat_all(
            seating, waiting | called, urgent | called | rivals, seated, taken | bit(place), &later
        ):
            return True
        seating.seat[card] = FOUNDATION
        if not has_bit(later.culprits, card):  # no other seat for this card would help
            why[0] = later
            return False
        seating.backtracks += 1
        why.begins = joined(why.begins, later.begins)
        why.ends = joined(why.ends, later.ends)
        why.held |= later.held
        why.culprits |= later.culprits & ~bit(card)
    return False


cdef inline CardSet _seats_for(const Puzzle* puzzle, Card card) noexcept nogil:
    if has_bit(puzzle.held, card):
        if puzzle.riser != NO_CARD and has_bit(_lower_in_suit(puzzle.riser), card):
            return 0
        return bit(seat_of(puzzle.future, card))
    if card == LANDING:
        card = puzzle.mover
    cdef CardSet places = puzzle.past.layout.parents[card]
    if card >= FIRST_KING:
        places |= bit(FLOOR)
    return places & ~bit(puzzle.shunned) if card == puzzle.shunner else places


cdef inline Obstacle _need_for_seat(const Seating* seating, Card card) noexcept nogil:
    """Why `card` is neither on its starting place nor on a foundation."""
    cdef const Puzzle* puzzle = &seating.puzzle
    cdef Obstacle need = Obstacle(events_of(0, 0), events_of(0, 0), 0, 0)
    if card == LANDING:
        card = puzzle.mover
    if has_bit(puzzle.held, card):
        need.held = bit(card)
        return need
    if has_bit(puzzle.past.promoted, card):
        need.begins.promotions = bit(card)
    else:
        need.begins.leavings = bit(card)
    if has_bit(seating.callable, card):
        need.culprits = bit(seating.caller[card])
    else:
        need.ends.promotions = bit(card)
    return need


cdef inline Card _likeliest(const Seating* seating, Card card, CardSet places) noexcept nogil:
    """Cards stay put if they can. A landing tries a bare place last: that needs no seating."""
    cdef const PileState* state = seating.puzzle.future
    if has_bit(seating.whim.cards, card) and places & seating.whim.places:
        return lowest_bit(places & seating.whim.places)
    if card != LANDING and has_bit(places, seat_of(state, card)):
        return seat_of(state, card)
    cdef CardSet last = state.bare | state.found if card == LANDING else state.promoted
    return lowest_bit(places & ~last if places & ~last else places)


cdef inline CardSet _call_back(Seating* seating, Card card, CardSet known) noexcept nogil:
    """`card` and its seat are off their foundations, and so are the higher cards of their suits."""
    cdef CardSet called = with_successors((bit(card) | bit(seating.seat[card])) & ALL_CARDS)
    called &= seating.callable & ~known
    cdef CardSet rest = called
    while rest:
        seating.caller[pop_bit(&rest)] = card
    return called


cdef inline bint _is_free(
    const Seating* seating, Card card, Card place, CardSet seated, CardSet taken, Obstacle* why
) noexcept nogil:
    """If not, `why` gains the cause."""
    cdef const Puzzle* puzzle = &seating.puzzle
    cdef CardSet path
    if place == FLOOR:
        return _has_free_floor(seating, seated, why)
    if not has_bit(puzzle.future.open, place):
        why.ends.leavings |= bit(puzzle.past.layout.over[place])
    elif has_bit(seating.barred, place):
        if puzzle.past.layout.game != TAKE_BACK:
            why.begins.promotions |= bit(place)
        elif not has_bit(puzzle.future.promoted, puzzle.riser):  # barred for this one event
            why.begins.promotions |= bit(puzzle.riser)
            why.ends.promotions |= bit(puzzle.riser)
    elif has_bit(taken, place):
        why.culprits |= bit(seating.sitter[place])
    else:
        path = _path_down(seating, place, puzzle.mover if card == LANDING else card)
        if not path:
            return True
        why.culprits |= path & seated
        why.ends.leavings |= path & ~seated & ALL_CARDS
    return False


cdef inline bint _has_free_floor(
    const Seating* seating, CardSet seated, Obstacle* why
) noexcept nogil:
    cdef const PileState* future = seating.puzzle.future
    cdef CardSet covered = ALL_FLOORS & ~future.open, rest = seated & (KINGS | bit(LANDING))
    cdef CardSet kings = 0
    cdef Card king
    while rest:
        king = pop_bit(&rest)
        if seating.seat[king] == FLOOR:
            kings |= bit(king)
    if count_bits(ALL_FLOORS & future.open) > count_bits(kings):
        return True
    why.culprits |= kings
    while covered:
        why.ends.leavings |= bit(future.layout.over[pop_bit(&covered)])
    return False


cdef inline CardSet _path_down(const Seating* seating, Card start, Card goal) noexcept nogil:
    """The cards whose seats lead from `start` down to `goal`, and bit 63; or none at all."""
    cdef CardSet path = bit(63), by_landing
    while start != goal:
        if start >= FLOOR:
            return 0
        if start == seating.puzzle.mover:
            by_landing = _path_down(seating, seating.seat[LANDING], goal)
            if by_landing:
                return path | by_landing | bit(LANDING)
        path |= bit(start)
        start = seating.seat[start]
    return path
