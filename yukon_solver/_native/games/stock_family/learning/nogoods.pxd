# Nogoods: a few facts, and a condition on the stock, under which every position is lost.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.games.stock_family.learning.state cimport ENDLESS, Tableau, KlondikeState
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport RANKS
from yukon_solver._native.search.workspace cimport FIRST_OWN_STORE, Workspace, contents_of, room_in


cdef extern from *:
    const uint64_t ANY_BOUNDARY "(~0ULL)"

cdef enum:
    _SHELVES = FIRST_OWN_STORE
    _WORDS = 8  # one cache line of the index
    _SHELF_SIZE = 64 * _WORDS
    _MOST_SHELVES = 64  # then the oldest is emptied, which only costs time

# It holds with `redeals` left at the boundaries `now`, and with fewer at those in `later`,
# which include them. No draw or redeal can make it false.
cdef struct Lateness:
    int redeals
    uint64_t now
    uint64_t later

cdef struct Nogood:
    Tableau facts
    Lateness lateness

cdef struct _Shelf:
    # By rank and by which of its four cards are loose: a bit for each nogood that allows that.
    uint64_t allowing[RANKS][16][_WORDS]
    Nogood nogoods[_SHELF_SIZE]

cdef struct Library:
    Workspace* work
    uint64_t count  # how many nogoods were ever stored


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


cdef inline void store_nogood(Library* library, const Nogood* nogood) noexcept nogil:
    """At the memory limit the budget halts instead."""
    cdef size_t number = library.count // _SHELF_SIZE % _MOST_SHELVES
    cdef int place = library.count % _SHELF_SIZE
    cdef _Shelf* shelf = <_Shelf*>room_in(library.work, _SHELVES, (number + 1) * sizeof(_Shelf))
    cdef uint64_t mark = bit(place & 63)
    cdef int rank, loose, free, chosen
    if shelf == NULL:
        return
    shelf += number
    if place == 0:
        memset(shelf.allowing, 0, sizeof(shelf.allowing))
    shelf.nogoods[place] = nogood[0]
    library.count += 1
    for rank in range(RANKS):
        loose = nogood.facts.loose >> (4 * rank) & 15
        free = chosen = ~(nogood.facts.gone >> (4 * rank) | loose) & 15
        while True:  # through each subset of the cards about which it says nothing
            shelf.allowing[rank][loose | chosen][place >> 6] |= mark
            if chosen == 0:
                break
            chosen = (chosen - 1) & free


cdef inline bint find_nogood(
    const Library* library, const KlondikeState* state, Nogood* nogood
) noexcept nogil:
    """Copy out a nogood that applies to `state`, if there is one."""
    cdef const _Shelf* shelves = <_Shelf*>contents_of(library.work, _SHELVES)
    cdef uint64_t age, begun = (library.count + _SHELF_SIZE - 1) // _SHELF_SIZE
    for age in range(min(begun, <uint64_t>_MOST_SHELVES)):
        if _find_on_shelf(&shelves[(begun - 1 - age) % _MOST_SHELVES], state, nogood):
            return True
    return False


cdef inline bint _find_on_shelf(
    const _Shelf* shelf, const KlondikeState* state, Nogood* nogood
) noexcept nogil:
    cdef uint64_t matches[_WORDS]
    cdef const uint64_t* allowing
    cdef const Nogood* match
    cdef int rank, word
    memset(matches, 0xFF, sizeof(matches))
    for rank in range(RANKS):
        allowing = &shelf.allowing[rank][state.facts.loose >> (4 * rank) & 15][0]
        for word in range(<int>_WORDS):
            matches[word] &= allowing[word]
    for word in range(<int>_WORDS):
        while matches[word]:
            match = &shelf.nogoods[64 * word + pop_bit(&matches[word])]
            if applies_to(match, state):
                nogood[0] = match[0]
                return True
    return False
