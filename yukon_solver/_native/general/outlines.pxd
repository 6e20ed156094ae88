# Where riders hop freely between parents, most states differ only in which parent each has. A
# search for a win does well to keep one state of each outline, which is all the rest of it.
#
# Outlines are hashes, and may be forgotten or confused, so a search that skips one proves nothing.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.general.hops cimport has_alike_parents
from yukon_solver._native.general.setup cimport Setup, has_one_parent
from yukon_solver._native.general.state cimport is_seated
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport FOUNDATION_CARD, LIFT_PILE, LIFT_RUN, Rules
from yukon_solver._native.search.workspace cimport FIRST_OWN_STORE, Workspace, room_in


cdef enum:
    _OUTLINES = FIRST_OWN_STORE
    _FIRST_SIZE_BITS = 11
    _LARGEST_SIZE_BITS = 23

# All zero bytes is an empty one.
cdef struct Outlines:
    uint32_t* slots
    int size_bits
    uint32_t room  # for more, before the table is replaced by a larger one


cdef inline bint hops_freely(const Setup* setup) noexcept nogil:
    """Whether a card may have several parents, and none of them hinders it."""
    cdef const Rules* rules = &setup.rules
    if has_one_parent(setup) or has_alike_parents(rules):  # `hops.pxd` does better
        return False
    return rules.foundation == FOUNDATION_CARD and rules.lift in (LIFT_PILE, LIFT_RUN)


cdef inline uint64_t outline_of(
    const Setup* setup, const uint8_t* cards, int size, int hidden
) noexcept nogil:
    """Of one column. A state's is the sum over its piles."""
    cdef uint64_t link, outline = 0
    cdef int depth
    for depth in range(size):
        link = cards[depth] | (depth < hidden) << 8 | (depth == 0) << 9
        if depth and not is_seated(setup, cards, hidden, depth):
            link |= (cards[depth - 1] + 1) << 10
        outline += next_random(&link)
    return outline


cdef inline bint has_met_outline(
    Outlines* outlines, Workspace* work, uint64_t outline
) noexcept nogil:
    """From now on it has."""
    if outlines.room == 0 and not _start_afresh(outlines, work):
        return False
    cdef uint32_t* slot = outlines.slots + (outline >> (64 - outlines.size_bits))
    if slot[0] == <uint32_t>outline:
        return True
    slot[0] = <uint32_t>outline
    outlines.room -= outlines.size_bits < _LARGEST_SIZE_BITS
    return False


cdef inline bint _start_afresh(Outlines* outlines, Workspace* work) noexcept nogil:
    cdef int size_bits = max(outlines.size_bits + 2, _FIRST_SIZE_BITS)
    outlines.slots = <uint32_t*>room_in(work, _OUTLINES, sizeof(uint32_t) << size_bits)
    if outlines.slots == NULL:
        return False
    memset(outlines.slots, 0, sizeof(uint32_t) << size_bits)
    outlines.size_bits, outlines.room = size_bits, 1U << (size_bits - 1)
    return True
