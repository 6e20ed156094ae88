# Nogoods: a few facts, and a condition on the stock, under which every position is lost.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.state cimport ENDLESS, Tableau, KlondikeState
from yukon_solver._native.model.bits cimport has_bit


cdef extern from *:
    const uint64_t ANY_BOUNDARY "(~0ULL)"

# It holds with `redeals` left at the boundaries `now`, and with fewer at those in `later`,
# which include them. No draw or redeal can make it false.
cdef struct Lateness:
    int redeals
    uint64_t now
    uint64_t later

cdef struct Nogood:
    Tableau facts
    Lateness lateness


cdef inline Nogood blank_nogood() noexcept nogil:
    return Nogood(Tableau(0, 0, 0, 0), Lateness(ENDLESS, ANY_BOUNDARY, ANY_BOUNDARY))


cdef inline int most_redeals(const Lateness* lateness, int boundary) noexcept nogil:
    """The most redeals left with which it holds at `boundary`; -1 if it never does."""
    if has_bit(lateness.now, boundary):
        return lateness.redeals
    return lateness.redeals - 1 if has_bit(lateness.later, boundary) else -1


cdef inline void require_lateness(Lateness* lateness, Lateness other) noexcept nogil:
    """Narrow a condition to where the `other` holds too."""
    if other.redeals > lateness.redeals:
        other.now = other.later
    elif other.redeals < lateness.redeals:
        lateness.now = lateness.later
        lateness.redeals = other.redeals
    lateness.now &= other.now
    lateness.later &= other.later


cdef inline bint applies_to(const Nogood* nogood, const KlondikeState* state) noexcept nogil:
    return (
        not nogood.facts.gone & ~state.facts.gone
        and not nogood.facts.loose & ~state.facts.loose
        and not nogood.facts.found & ~state.facts.found
        and most_redeals(&nogood.lateness, state.boundary) >= state.redeals_left
    )
