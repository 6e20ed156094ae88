# The events of a win, and partial orders over them.
#
# Each card has two: it leaves its starting place, and it reaches its foundation. If it leaves
# first, it rides on a parent in between. A card promoted straight from its starting place
# counts as leaving just afterwards.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.bits cimport has_bit, lowest_bit
from yukon_solver._native.model.twins cimport Card


# A card's number for its leaving; plus FIRST_PROMOTION for its promotion.
ctypedef int Event

cdef enum:
    FIRST_PROMOTION = 64
    EVENT_SLOTS = 116

cdef struct Events:
    uint64_t leavings
    uint64_t promotions

# Kept transitively closed.
cdef struct Order:
    Events later[EVENT_SLOTS]
    Events earlier[EVENT_SLOTS]


cdef inline Event leaving_of(Card card) noexcept nogil:
    return card


cdef inline Event promotion_of(Card card) noexcept nogil:
    return FIRST_PROMOTION + card


cdef inline Events events_of(uint64_t leavings, uint64_t promotions) noexcept nogil:
    cdef Events events
    events.leavings = leavings
    events.promotions = promotions
    return events


cdef inline Events only(Event event) noexcept nogil:
    cdef uint64_t is_promotion = event >> 6
    return events_of((is_promotion ^ 1) << (event & 63), is_promotion << (event & 63))


cdef inline Events joined(Events first, Events second) noexcept nogil:
    return events_of(first.leavings | second.leavings, first.promotions | second.promotions)


cdef inline Events common(Events first, Events second) noexcept nogil:
    return events_of(first.leavings & second.leavings, first.promotions & second.promotions)


cdef inline Events without(Events first, Events second) noexcept nogil:
    return events_of(first.leavings & ~second.leavings, first.promotions & ~second.promotions)


cdef inline bint has_any(Events events) noexcept nogil:
    return (events.leavings | events.promotions) != 0


cdef inline bint has_event(Events events, Event event) noexcept nogil:
    return has_bit(events.promotions if event >= FIRST_PROMOTION else events.leavings, event & 63)


cdef inline Event pop_event(Events* events) noexcept nogil:
    """Without a branch, which would be mispredicted once in every loop over a set."""
    cdef uint64_t is_promotion = events.leavings == 0
    cdef int card = lowest_bit(events.leavings | (events.promotions & -is_promotion))
    events.leavings &= events.leavings - 1
    events.promotions &= events.promotions - is_promotion
    return <int>is_promotion * FIRST_PROMOTION + card


cdef inline Events from_event_on(const Order* order, Event event) noexcept nogil:
    return joined(order.later[event], only(event))


cdef inline Events up_to_event(const Order* order, Event event) noexcept nogil:
    return joined(order.earlier[event], only(event))
