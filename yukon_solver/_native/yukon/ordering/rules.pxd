# Yukon's rules as clauses. Each forbids a situation: conditions that may never hold at once.

from libc.stdint cimport uint8_t

from yukon_solver._native.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.search.ordering.activity cimport MAX_VARIABLES
from yukon_solver._native.search.ordering.clauses cimport add_clause
from yukon_solver._native.search.ordering.events cimport (
    Event, Events, common, events_of, has_any, leaving_of, only, pop_event, promotion_of, without,
)
from yukon_solver._native.search.ordering.facts cimport (
    ALWAYS, NEVER, NO_EVENT, Facts, Literal, comes_before, new_variable,
)
from yukon_solver._native.search.ordering.propagation cimport Conflict, put_in_order
from yukon_solver._native.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, both_twins, pair_of, parents_of,
)
from yukon_solver._native.yukon.state cimport FLOORS, TABLE, YukonState, placed_cards


# Sets of cards, each under one condition.
cdef struct Situation:
    CardSet placed
    CardSet unmoved
    CardSet promoted
    CardSet covered  # the card that started on it has not left; floors too
    CardSet straight  # the first twins of pairs that freeze straight
    CardSet crossed

cdef struct Problem:
    Facts* facts
    const YukonState* root
    uint8_t over[TABLE + COLUMNS]  # the unmoved card on each card or floor that is not open
    Literal crossing[FIRST_KING >> 1]  # by pair of twins; NEVER until a clause needs it
    Literal scratch[MAX_VARIABLES]


cdef inline Situation riding(CardSet cards) noexcept nogil:
    return Situation(cards, 0, 0, 0, 0, 0)


cdef inline Situation crowded_columns(CardSet kings, CardSet floors) noexcept nogil:
    """Placed kings and covered floors; together they must be more than the seven columns."""
    cdef Situation situation = riding(kings)
    situation.covered = floors
    return situation


cdef inline void state_rules(Problem* problem) noexcept nogil:
    """Give the clauses on parents' places. Most on columns and cycles wait until needed."""
    cdef const YukonState* root = problem.root
    cdef CardSet cards = ALL_CARDS & ~root.moved
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        problem.over[root.layout.under[card]] = card
    _state_fixed_order(problem)
    for card in range(0, FIRST_KING, 2):
        problem.crossing[card >> 1] = NEVER
        _state_room_on_parents(problem, card)
    for card in range(FIRST_KING, DECK_SIZE):
        forbid(problem, crowded_columns(bit(card), FLOORS))


cdef inline void _state_fixed_order(Problem* problem) noexcept nogil:
    cdef const YukonState* root = problem.root
    cdef Facts* facts = problem.facts
    cdef Card card, lower
    for card in range(DECK_SIZE):
        if has_bit(root.found, card):
            continue
        lower = (card - 4) ^ 2
        if card >= 4 and not has_bit(root.found, lower):
            _require(facts, promotion_of(lower), promotion_of(card))
        if not has_bit(root.open, card):
            _require(facts, leaving_of(problem.over[card]), promotion_of(card))
            if not has_bit(root.layout.face_up, card):
                _require(facts, leaving_of(problem.over[card]), leaving_of(card))


cdef inline void _require(Facts* facts, Event first, Event second) noexcept nogil:
    # No such edge ends in a leaving unless it starts at one higher in the column: no cycles.
    cdef Conflict unused
    put_in_order(facts, first, second, &unused)


cdef inline void _state_room_on_parents(Problem* problem, Card first_twin) noexcept nogil:
    """A parent is missing while it is covered, and once it is promoted."""
    cdef CardSet parents = parents_of(first_twin)
    cdef Situation situation
    cdef int side, choice
    for side in range(2):
        for choice in range(4):  # one rider, and both parents missing
            situation = riding(bit(first_twin + side))
            situation.covered = <CardSet>choice << (first_twin + 4)
            situation.promoted = parents & ~situation.covered
            forbid(problem, situation)
        for choice in range(2):  # both riders, and one parent missing
            situation = riding(pair_of(first_twin))
            situation.covered = <CardSet>choice << (first_twin + 4 + side)
            situation.promoted = bit(first_twin + 4 + side) & ~situation.covered
            forbid(problem, situation)


cdef inline void forbid(Problem* problem, Situation situation) noexcept nogil:
    """Add the clause: some condition ends before one begins, or a pair freezes the other way."""
    cdef const YukonState* root = problem.root
    cdef Facts* facts = problem.facts
    cdef Events begins = events_of(situation.placed & ~root.moved, situation.promoted & ~root.found)
    cdef Events ends = events_of(situation.unmoved, situation.placed)
    cdef Events rest
    cdef Event begin
    cdef int size = 0
    if situation.covered & root.open or situation.placed & root.found:
        return  # a condition has ended already
    while situation.covered:
        ends.leavings |= bit(problem.over[pop_bit(&situation.covered)])
    begins = _without_implied(begins, facts.order.later)
    ends = _without_implied(ends, facts.order.earlier)
    rest = begins
    while has_any(rest):
        if has_any(common(facts.order.earlier[pop_event(&rest)], ends)):
            return  # true already, so it needs no variables
    while has_any(begins):
        begin = pop_event(&begins)
        rest = without(ends, only(begin))
        while has_any(rest):
            problem.scratch[size] = comes_before(facts, pop_event(&rest), begin)
            size += 1
    while situation.straight:
        problem.scratch[size] = _freezes_crossed(problem, pop_bit(&situation.straight))
        size += 1
    while situation.crossed:
        problem.scratch[size] = _freezes_crossed(problem, pop_bit(&situation.crossed)) ^ 1
        size += 1
    add_clause(facts, problem.scratch, size)


cdef inline Events _without_implied(Events events, const Events* beyond) noexcept nogil:
    """Drop each event that has another of `events` beyond it: only the outermost matter."""
    cdef Events rest = events
    cdef Event event
    while has_any(rest):
        event = pop_event(&rest)
        if has_any(common(beyond[event], events)):
            events = without(events, only(event))
    return events


cdef inline Literal _freezes_crossed(Problem* problem, Card first_twin) noexcept nogil:
    """A pair freezes at most once, since each card is placed at most once."""
    cdef Literal* crossing = &problem.crossing[first_twin >> 1]
    if has_bit(both_twins(placed_cards(problem.root)), first_twin):
        return ALWAYS if has_bit(problem.root.crossed, first_twin) else NEVER
    if crossing[0] == NEVER:
        crossing[0] = new_variable(problem.facts, NO_EVENT, NO_EVENT)
    return crossing[0]
