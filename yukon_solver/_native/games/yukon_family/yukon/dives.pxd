# A dive plays the best step that leads to no dead end, until it wins or has none. It never goes
# back, so it can find a win but never proves a loss.

from libc.string cimport memset

from yukon_solver._native.games.yukon_family.leaning cimport best_below
from yukon_solver._native.games.yukon_family.yukon.blame cimport (
    Leanings, Refusals, lay_blame, note_dead_end,
)
from yukon_solver._native.games.yukon_family.yukon.dead_ends cimport gets_stuck
from yukon_solver._native.games.yukon_family.yukon.moves cimport (
    CROSS, finds_footing, joins_twin, placeable_cards,
)
from yukon_solver._native.games.yukon_family.yukon.scores cimport (
    Outlook, outlook_on, placement_score, promotion_score,
)
from yukon_solver._native.games.yukon_family.yukon.spelling cimport (
    Plan, extend_plan, plan_safe_promotions,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState, is_yukon_won
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.twins cimport Card, CardSet, riders_of
from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.ordering.events cimport Events, Order, events_of, has_any, without
from yukon_solver._native.search.steps cimport (
    DEAD_ENDS, MAX_CHOICES, PROMOTE, SAFE_PROMOTIONS, STEP_CARD, Choice, Step, choice_of, step_of,
)
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    DIVES = 8  # most wins take one; what these cannot win, the ordering search decides faster
    _WAS_REFUSED = -200  # for the rest of the dive, since it would most likely be refused again
    _IS_OUT_OF_ORDER = -1000

# What is left of the dives that failed.
cdef struct Experience:
    Leanings leanings
    Plan longest

cdef struct _Dive:
    YukonState state
    Leanings leanings
    const Order* guide  # may be NULL
    Refusals refusals  # of the steps out of `state`


cdef inline bint dive_repeatedly(
    Workspace* work, const YukonState* root, int count, Plan* plan, Experience* experience
) noexcept nogil:
    """Extend `plan` to a win, if one of `count` dives finds it. Each step tried is a node."""
    cdef int planned = plan.count
    cdef _Dive dive
    memset(&experience.leanings, 0, sizeof(Leanings))
    experience.longest.count = 0
    dive.guide = NULL
    while count and work.budget.halt == RUNNING:
        dive.state, dive.leanings = root[0], experience.leanings
        if _reaches_win(work, &dive, plan):
            return True
        lay_blame(&experience.leanings, root, &dive.state, &dive.refusals, &work.random)
        if plan.count > experience.longest.count:
            experience.longest = plan[0]
        plan.count = planned
        count -= 1
    return False


cdef inline bint dive_by_order(
    Workspace* work, const YukonState* root, const Order* guide, Plan* plan
) noexcept nogil:
    """One dive, which leaves the order of events only where it must."""
    cdef int planned = plan.count
    cdef _Dive dive
    memset(&dive.leanings, 0, sizeof(Leanings))
    dive.state, dive.guide = root[0], guide
    if _reaches_win(work, &dive, plan):
        return True
    plan.count = planned
    return False


cdef inline bint _reaches_win(Workspace* work, _Dive* dive, Plan* plan) noexcept nogil:
    while not is_yukon_won(&dive.state):
        if not _advance(work, dive, plan):
            return False
    return True


cdef inline bint _advance(Workspace* work, _Dive* dive, Plan* plan) noexcept nogil:
    cdef const YukonState* state = &dive.state
    cdef Choice choices[MAX_CHOICES]
    cdef Choice best = 0
    cdef Outlook outlook = outlook_on(state)
    cdef CardSet cards = outlook.wanted & state.open & outlook.room
    cdef int score, count = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        score = promotion_score(state, &outlook, card) + _leaning(dive, card | PROMOTE)
        choices[count] = choice_of(card | PROMOTE, score)
        best = max(best, choices[count])
        count += 1
    cards = placeable_cards(state, outlook.room)
    while cards:
        card = pop_bit(&cards)
        score = placement_score(state, &outlook, card) + _leaning(dive, card)
        choices[count] = choice_of(card, score)
        best = max(best, choices[count])
        count += 1
    dive.refusals = Refusals(0, 0, 0, 0)
    while best and spend_node(&work.budget):
        if _try_step(work.methods, dive, step_of(best), plan):
            return True
        dive.leanings.points[step_of(best)] += _WAS_REFUSED
        best = best_below(choices, count, best)
    return False


cdef inline int _leaning(const _Dive* dive, Step step) noexcept nogil:
    """A step that is not crossed has the number of its event."""
    cdef Events past = events_of(dive.state.moved, dive.state.found)
    cdef bint is_early = dive.guide != NULL and has_any(without(dive.guide.earlier[step], past))
    return dive.leanings.points[step] + _IS_OUT_OF_ORDER * is_early


cdef inline bint _try_step(int methods, _Dive* dive, Step step, Plan* plan) noexcept nogil:
    cdef YukonState* state = &dive.state
    cdef Refusals* refusals = &dive.refusals
    cdef Card card = step & STEP_CARD
    cdef bint freezes = not step & PROMOTE and joins_twin(state, card)
    cdef YukonState stuck, after = state[0]
    cdef int planned = plan.count
    step |= CROSS * (freezes & has_bit(dive.leanings.crossed, card & ~1))
    if not finds_footing(state, step, &refusals.trapping):
        step ^= CROSS
        if not (freezes and finds_footing(state, step, &refusals.trapping)):
            return False
    extend_plan(plan, &after, step)
    if methods & SAFE_PROMOTIONS:
        plan_safe_promotions(plan, &after)
    # Once the place that the step used up is made good, the test goes on as it did before.
    cdef CardSet losers = riders_of(card) if step & PROMOTE else bit(card)
    if methods & DEAD_ENDS and gets_stuck(&after, losers, &stuck):
        note_dead_end(refusals, state, &stuck)
        plan.count = planned
        return False
    state[0] = after
    return True
