# The ordering search: plays each order that satisfies the clauses, and learns from what stops it.

from yukon_solver._native.games.yukon_family.fixed_order cimport state_fixed_order
from yukon_solver._native.games.yukon_family.real_piles.alaska.dives cimport dive_in_alaska
from yukon_solver._native.games.yukon_family.real_piles.clauses cimport forbid_crowds
from yukon_solver._native.games.yukon_family.real_piles.locks cimport History, forbid_locks
from yukon_solver._native.games.yukon_family.real_piles.moves cimport try_promoting
from yukon_solver._native.games.yukon_family.real_piles.routes cimport (
    NO_ROUTE, OBSTRUCTED, PLAYED, Attempt, make_way_and_play, play_at_once,
)
from yukon_solver._native.games.yukon_family.real_piles.seating cimport (
    LANDING, Obstacle, Whim, no_whim,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALASKA, PileState, still_to_come,
)
from yukon_solver._native.model.bits cimport Accelerated, bit, can_accelerate, has_bit
from yukon_solver._native.model.random cimport next_random, random_below
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport ALL_CARDS, Card
from yukon_solver._native.search.budget cimport UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.ordering.events cimport (
    Event, Events, common, events_of, has_any, only, pop_event, without,
)
from yukon_solver._native.search.ordering.facts cimport Facts, backtrack, start_facts
from yukon_solver._native.search.ordering.search cimport satisfy_clauses
from yukon_solver._native.search.ordering.stating cimport forbid_overlap
from yukon_solver._native.search.steps cimport DEPTH_FIRST
from yukon_solver._native.search.workspace cimport ORDERING_STATE, Workspace, room_in


# This engine's own `Method` bits.
cdef enum:
    CROWDS = 1 << 28
    LOCKS = 1 << 29

cdef enum:
    _MOST_SHAKES = 5000
    _DIVES_TO_FINISH = 2

cdef struct _Rehearsal:
    Facts facts
    History history
    int shakes
    int blocked_count
    Event blocked[2 * DECK_SIZE]  # the events that were due and obstructed when it stopped
    Obstacle obstacles[2 * DECK_SIZE]


cdef inline Outcome search_pile_orders(Workspace* work, const PileState* root) noexcept nogil:
    """After WON the line goes on to the win. UNDECIDED with the budget running: it gave up."""
    cdef _Rehearsal* rehearsal = <_Rehearsal*>room_in(work, ORDERING_STATE, sizeof(_Rehearsal))
    if rehearsal == NULL:
        return UNDECIDED
    cdef Facts* facts = &rehearsal.facts
    cdef size_t line_length = work.line_length
    cdef Outcome outcome
    rehearsal.history.states[0] = root[0]
    rehearsal.shakes = 0
    start_facts(facts, work)
    facts.decides_all = root.layout.game != ALASKA
    state_fixed_order(facts, root.found, root.open, root.layout.face_up, root.layout.over)
    if work.methods & CROWDS:
        forbid_crowds(facts, root)
    while rehearsal.shakes < _MOST_SHAKES and spend_node(&work.budget):
        if can_accelerate():
            _satisfy_accelerated(facts, &outcome)
        else:
            outcome = satisfy_clauses(facts)
        if outcome != WON or _rehearse(rehearsal, work) or _dive(rehearsal, work, line_length):
            return outcome
        work.line_length = line_length
        backtrack(facts, 0)
        if not _learn_obstacles(rehearsal, work.methods):
            _shake(rehearsal, work)
    return UNDECIDED


cdef inline Accelerated _satisfy_accelerated(Facts* facts, Outcome* outcome) noexcept nogil:
    outcome[0] = satisfy_clauses(facts)


cdef inline bint _rehearse(_Rehearsal* rehearsal, Workspace* work) noexcept nogil:
    """Play events in any sequence that the order allows, until the game is won or none can be."""
    cdef PileState state = rehearsal.history.states[0]
    cdef Events rest, pending = still_to_come(&state, events_of(ALL_CARDS, ALL_CARDS))
    cdef Event event
    cdef Card card
    cdef bint has_advanced = True
    rehearsal.history.count = 0
    while has_advanced:
        has_advanced = False
        rehearsal.blocked_count = 0
        rest = pending
        while has_any(rest):
            event = pop_event(&rest)
            if has_any(common(rehearsal.facts.order.earlier[event], pending)):
                continue
            if has_bit(state.promoted, event & 63) or _play(rehearsal, &state, event, work):
                pending = without(pending, only(event))
                has_advanced = True
    if has_any(pending):
        return False
    for card in range(DECK_SIZE):  # those still taken back
        try_promoting(&state, card, work)
    return True


cdef inline bint _play(
    _Rehearsal* rehearsal, PileState* state, Event event, Workspace* work
) noexcept nogil:
    cdef History* history = &rehearsal.history
    cdef Obstacle* why = &rehearsal.obstacles[rehearsal.blocked_count]
    cdef Attempt attempt = NO_ROUTE
    if rehearsal.shakes:
        attempt = make_way_and_play(state, event, _random_whim(work), work, why)
    if attempt == NO_ROUTE:
        if play_at_once(state, event, work):
            attempt = PLAYED
        else:
            attempt = make_way_and_play(state, event, no_whim(), work, why)
    if attempt == OBSTRUCTED:
        rehearsal.blocked[rehearsal.blocked_count] = event
        rehearsal.blocked_count += 1
    elif attempt == PLAYED:
        history.events[history.count] = event
        history.count += 1
        history.states[history.count] = state[0]
    return attempt == PLAYED


cdef inline Whim _random_whim(Workspace* work) noexcept nogil:
    """For the landing and a quarter of the cards."""
    cdef Whim whim
    whim.cards = next_random(&work.random)
    whim.cards = (whim.cards & next_random(&work.random)) | bit(LANDING)
    whim.places = next_random(&work.random)
    return whim


cdef inline bint _dive(const _Rehearsal* rehearsal, Workspace* work, size_t start) noexcept nogil:
    """An Alaska order has often solved the hard part, and a dive finds a way round its obstacle.

    Dives go on from where the rehearsal stopped. Then one begins again, at `start` in the line.
    """
    cdef const PileState* root = &rehearsal.history.states[0]
    if root.layout.game != ALASKA or not work.methods & DEPTH_FIRST:
        return False
    if dive_in_alaska(work, root + rehearsal.history.count, _DIVES_TO_FINISH, NULL):
        return True
    work.line_length = start
    return dive_in_alaska(work, root, 1, &rehearsal.facts.order)


cdef inline bint _learn_obstacles(_Rehearsal* rehearsal, int methods) noexcept nogil:
    """Whether any of them gave a clause."""
    cdef const PileState* root = &rehearsal.history.states[0]
    cdef const Obstacle* why
    cdef bint has_learnt = False
    cdef int index
    for index in range(rehearsal.blocked_count):
        why = &rehearsal.obstacles[index]
        if not why.held:
            forbid_overlap(&rehearsal.facts, still_to_come(root, why.begins), why.ends)
            has_learnt = True
        elif methods & LOCKS:
            has_learnt |= forbid_locks(
                &rehearsal.facts, &rehearsal.history, rehearsal.blocked[index], why[0]
            )
    return has_learnt


cdef inline void _shake(_Rehearsal* rehearsal, Workspace* work) noexcept nogil:
    """Nothing is known against the last order, but its rehearsal failed: look elsewhere.

    From now on rehearsals also vary the seats, since other seats show other obstacles.
    """
    cdef Facts* facts = &rehearsal.facts
    cdef int variable
    rehearsal.shakes += 1
    for variable in range(facts.variable_count):
        facts.preferred[variable] ^= random_below(&work.random, 2)
