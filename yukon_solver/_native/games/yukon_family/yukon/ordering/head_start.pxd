# What the failed dives hand to the ordering search: which variables to decide first, and which way.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from yukon_solver._native.games.yukon_family.yukon.dives cimport Experience
from yukon_solver._native.games.yukon_family.yukon.spelling cimport MAX_STEPS, Plan
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport Card
from yukon_solver._native.search.ordering.activity cimport favour
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, Event, leaving_of, promotion_of,
)
from yukon_solver._native.search.ordering.facts cimport Facts
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD


cdef enum:
    # A variable matters most when the cards of both its events were held up.
    _PER_POINT_OF_EITHER = 3
    _PER_POINT_OF_BOTH = 24

cdef enum:
    _NOT_PLAYED = 2 * MAX_STEPS


cdef inline void take_head_start(Facts* facts, const Experience* experience) noexcept nogil:
    """Begin with the cards that were held up, in the order of the longest dive."""
    cdef const int* points = &experience.leanings.points[0]
    cdef uint8_t moments[EVENT_SLOTS]
    cdef Event first, second
    cdef int variable, one, other, urgency
    facts.prefers_last_values = False  # the dive's order is a better guess than one in conflict
    _time_events(&experience.longest, moments)
    for variable in range(1, facts.variable_count):
        first, second = facts.first_event[2 * variable], facts.first_event[2 * variable + 1]
        if facts.truth[2 * variable] == 0:
            facts.preferred[variable] = 2 * variable + (moments[first] > moments[second])
            one, other = max(0, points[first & STEP_CARD]), max(0, points[second & STEP_CARD])
            urgency = _PER_POINT_OF_EITHER * (one + other) + _PER_POINT_OF_BOTH * min(one, other)
            favour(&facts.activity, variable, urgency)


cdef inline void _time_events(const Plan* plan, uint8_t* moments) noexcept nogil:
    """After the plan come the other leavings, and then the other promotions by rank."""
    cdef Card card
    cdef int index
    memset(moments, _NOT_PLAYED, EVENT_SLOTS)
    for card in range(DECK_SIZE):
        moments[promotion_of(card)] += 1 + (card >> 2)
    for index in range(plan.count):
        card = plan.steps[index] & STEP_CARD
        moments[leaving_of(card)] = min(moments[leaving_of(card)], 2 * index + 1)
        if plan.steps[index] & PROMOTE:
            moments[promotion_of(card)] = 2 * index
