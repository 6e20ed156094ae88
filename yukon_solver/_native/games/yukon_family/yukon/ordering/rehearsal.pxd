# Plays an order of events on the board. It wins, or shows a situation that no win has.

from yukon_solver._native.games.yukon_family.yukon.moves cimport CROSS
from yukon_solver._native.games.yukon_family.yukon.ordering.clauses cimport (
    Problem, Situation, crowded_columns, riding,
)
from yukon_solver._native.games.yukon_family.yukon.spelling cimport MAX_STEPS, Plan, extend_plan
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    FLOORS, YukonState, has_empty_column, is_yukon_won, landing_places, parents_in, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, both_twins, riders_of, whole_pairs,
)
from yukon_solver._native.search.ordering.events cimport (
    FIRST_PROMOTION, Event, Events, common, events_of, has_any, only, pop_event, without,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


cdef struct Obstacles:
    Situation situations[MAX_STEPS]  # one for each event that is due and cannot be played
    int count


cdef inline bint rehearse(Problem* problem, Plan* plan, Obstacles* obstacles) noexcept nogil:
    """Extend `plan` to a win by the present order, which must satisfy every clause."""
    cdef YukonState state = problem.root[0]
    cdef Events pending = events_of(ALL_CARDS & ~state.moved, ALL_CARDS & ~state.found)
    cdef Events rest
    cdef Event event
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
            if _play(problem, &state, event, plan, &obstacles.situations[obstacles.count]):
                pending = without(pending, only(event))
                has_advanced = True
            else:
                obstacles.count += 1
    if not has_advanced:
        plan.count = first_step
    return has_advanced


cdef inline bint _play(
    const Problem* problem, YukonState* state, Event event, Plan* plan, Situation* obstacle
) noexcept nogil:
    cdef Card card = event & STEP_CARD
    cdef Step step = card
    if has_bit(state.found, card):  # the leaving that is listed after a straight promotion
        return True
    if event >= FIRST_PROMOTION:
        step |= PROMOTE
    elif has_bit(_frozen_among(problem, placed_cards(state) | bit(card)), card):
        step |= CROSS * (problem.facts.truth[problem.crossing[card >> 1]] > 0)
    if _is_blocked(problem, state, step, obstacle):
        return False
    extend_plan(plan, state, step)
    return True


cdef inline CardSet _frozen_among(const Problem* problem, CardSet placed) noexcept nogil:
    if problem.root.layout.builds_in_suit:
        return 0
    return whole_pairs(both_twins(placed & problem.tied & ~KINGS))


cdef inline bint _is_blocked(
    const Problem* problem, const YukonState* state, Step step, Situation* why
) noexcept nogil:
    """The clauses have seen to a free parent; this checks for a free column, and for cycles."""
    cdef Card card = step & STEP_CARD
    cdef YukonState during = state[0]
    cdef CardSet placed = placed_cards(state) & problem.tied
    cdef CardSet riders, frozen = _frozen_among(problem, placed)
    if step & PROMOTE:
        # A rider of this pair has to wait on the twin.
        riders = 0 if state.layout.builds_in_suit else riders_of(card) & placed
        during.found |= bit(card)
        return riders != 0 and _is_trapped(problem, &during, lowest_bit(riders), frozen, why)
    if not has_bit(problem.tied, card):
        return False
    if card >= FIRST_KING:
        why[0] = crowded_columns((placed & KINGS) | bit(card), FLOORS & ~state.open)
        return not has_empty_column(state.open, placed)
    frozen = _frozen_among(problem, placed | bit(card))
    if has_bit(frozen, card):
        # First the twin takes its side, and then it stays there while the card moves.
        during.crossed |= bit(card & ~1) if step & CROSS else 0
        if _is_trapped(problem, &during, card ^ 1, frozen, why):
            return True
    during.moved |= bit(card)
    return _is_trapped(problem, &during, card, frozen, why)


cdef inline bint _is_trapped(
    const Problem* problem, const YukonState* state, Card rider, CardSet frozen, Situation* trap
) noexcept nogil:
    """Whether no hops give `rider` a chain down to the table; if so, `trap` has the conditions."""
    cdef CardSet riders = placed_cards(state) & problem.tied & ~KINGS
    cdef CardSet parents, cards = bit(rider), seen = bit(rider)
    cdef Card card
    trap[0] = riding(0)
    while cards:
        card = pop_bit(&cards)
        while not has_bit(state.moved | FLOORS, card):
            trap.unmoved |= bit(card)
            card = state.layout.under[card]
        if not has_bit(riders, card):
            return False
        trap.placed |= bit(card)
        parents = parents_in(state.layout, card)
        if has_bit(frozen, card):
            parents = bit((card + 4) ^ <int>has_bit(state.crossed, card & ~1))
        trap.covered |= parents & ~state.open
        trap.promoted |= parents & state.open & state.found
        cards |= parents & landing_places(state) & ~seen
        seen |= cards
    trap.frozen = trap.placed & frozen
    trap.crossed = state.crossed
    return True
