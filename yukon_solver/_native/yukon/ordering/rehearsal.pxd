# Plays an order of events on the board. It wins, or shows a situation that no win has.

from yukon_solver._native.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.search.ordering.events cimport (
    FIRST_PROMOTION, Event, Events, common, events_of, has_any, only, pop_event, without,
)
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, both_twins, pair_of, parents_of, riders_of,
)
from yukon_solver._native.yukon.moves cimport (
    CROSS, PROMOTE, STEP_CARD, avoids_cycles, joins_twin, stands_on_table,
)
from yukon_solver._native.yukon.ordering.rules cimport Problem, Situation, crowded_columns, riding
from yukon_solver._native.yukon.spelling cimport MAX_STEPS, Plan, extend_plan
from yukon_solver._native.yukon.state cimport (
    FLOORS, YukonState, has_empty_column, is_yukon_won, landing_places, placed_cards,
)


cdef struct Obstacles:
    Situation situations[MAX_STEPS]  # one for each event that is due and cannot be played
    int count


cdef inline bint rehearse(Problem* problem, Plan* plan, Obstacles* obstacles) noexcept nogil:
    """Extend `plan` to a win by the present order, which must satisfy every clause."""
    cdef YukonState state = problem.root[0]
    cdef Events pending = events_of(ALL_CARDS & ~state.moved, ALL_CARDS & ~state.found)
    cdef Events rest
    cdef Event event
    cdef Step step
    cdef int first_step = plan.count
    cdef bint has_advanced = True
    while has_advanced and not is_yukon_won(&state):
        has_advanced = False
        obstacles.count = 0
        rest = pending
        while has_any(rest):
            event = pop_event(&rest)
            if has_any(common(problem.facts.order.earlier[event], pending)):
                continue
            if not has_bit(state.found, event & STEP_CARD):
                step = _step_for(problem, &state, event)
                if _is_blocked(&state, step, &obstacles.situations[obstacles.count]):
                    obstacles.count += 1
                    continue
                extend_plan(plan, &state, step)
            pending = without(pending, only(event))
            has_advanced = True
    if not has_advanced:
        plan.count = first_step
    return has_advanced


cdef inline Step _step_for(Problem* problem, const YukonState* state, Event event) noexcept nogil:
    cdef Card card = event & STEP_CARD
    if event >= FIRST_PROMOTION:
        return card | PROMOTE
    if joins_twin(state, card) and problem.facts.truth[problem.crossing[card >> 1]] > 0:
        return card | CROSS
    return card


cdef inline bint _is_blocked(const YukonState* state, Step step, Situation* why) noexcept nogil:
    """The clauses have seen to a free parent; this checks for a free column, and for cycles."""
    cdef Card card = step & STEP_CARD
    cdef YukonState during = state[0]
    cdef CardSet places = landing_places(state)
    cdef CardSet placed = placed_cards(state)
    cdef CardSet frozen = both_twins(placed)
    cdef Card parent
    if card >= FIRST_KING and not step & PROMOTE:
        why[0] = crowded_columns((placed & KINGS) | bit(card), FLOORS & ~state.open)
        return not has_empty_column(state.open, placed)
    if avoids_cycles(state, step):
        return False
    if step & PROMOTE:
        why[0] = _trap(state, riders_of(card) & placed, places & ~bit(card), frozen)
        return True
    if joins_twin(state, card):
        frozen |= bit(card & ~1)
        if step & CROSS:
            during.crossed |= bit(card & ~1)
        parent = (card + 4) ^ (1 if step & CROSS else 0)
        if not stands_on_table(state, bit(parent ^ 1), bit(parent), 0):
            why[0] = _trap(&during, bit(card ^ 1), places, frozen)
            return True
    during.moved |= bit(card)
    why[0] = _trap(&during, bit(card), places, frozen)
    return True


cdef inline Situation _trap(
    const YukonState* state, CardSet cards, CardSet places, CardSet frozen
) noexcept nogil:
    """The conditions that leave a rider, in `cards`, no chain down to the table."""
    cdef Situation trap = riding(0)
    cdef CardSet seen = cards, parents
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        while not has_bit(state.moved, card):
            trap.unmoved |= bit(card)
            card = state.layout.under[card]
        trap.placed |= bit(card)
        parents = parents_of(card)
        if has_bit(frozen, card & ~1):
            trap.placed |= pair_of(card)
            trap.crossed |= bit(card & ~1) & state.crossed
            trap.straight |= bit(card & ~1) & ~state.crossed
            parents = bit((card + 4) ^ <int>has_bit(state.crossed, card & ~1))
        trap.covered |= parents & ~state.open
        trap.promoted |= parents & state.open & ~places
        cards |= parents & places & ~seen
        seen |= cards
    return trap
