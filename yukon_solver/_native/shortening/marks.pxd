# For each state met, the most moves that it had to spare. A later visit with no more than that
# can add nothing. Keys are compared whole, and a forgotten one costs only time, so this table
# stops growing at the memory limit and starts to overwrite.

from libc.string cimport memset

from yukon_solver._native.search.memory cimport release
from yukon_solver._native.search.wide_table cimport WideKey, are_same_key, hash_wide_key
from yukon_solver._native.search.workspace cimport MARKS, Workspace, room_in


cdef struct Mark:
    WideKey key
    int spare  # zero in an empty slot

cdef struct Marks:
    Mark* slots
    int size_bits
    size_t count

cdef enum:
    _SMALLEST_SIZE_BITS = 6
    _LARGEST_SIZE_BITS = 26  # clearing more would keep Ctrl-C waiting
    _SLOTS_PER_KEY = 4


cdef inline bint clear_marks(Marks* marks, Workspace* work, size_t wanted) noexcept nogil:
    """Start afresh, with `wanted` slots or as many as fit."""
    release(&work.stores[<int>MARKS], &work.budget)
    marks.size_bits = _SMALLEST_SIZE_BITS
    while (<size_t>1 << marks.size_bits) < wanted and _has_room_to_double(marks, work):
        marks.size_bits += 1
    marks.count = 0
    marks.slots = <Mark*>room_in(work, MARKS, sizeof(Mark) << marks.size_bits)
    if marks.slots == NULL:
        return False
    memset(marks.slots, 0, sizeof(Mark) << marks.size_bits)
    return True


cdef inline bint widen_marks_if_full(Marks* marks, Workspace* work) noexcept nogil:
    """False at the memory limit. The marks are dropped, so that one table is held at a time."""
    cdef size_t size = <size_t>1 << marks.size_bits
    if 4 * marks.count < 3 * size or not _has_room_to_double(marks, work):
        return True
    return clear_marks(marks, work, 8 * size)


cdef inline bint raise_mark(Marks* marks, WideKey key, int spare) noexcept nogil:
    """Record a visit with `spare` (positive) moves; False if an earlier one had as many."""
    cdef size_t first = hash_wide_key(&key) >> (64 - marks.size_bits)
    cdef Mark* weakest = &marks.slots[first]
    cdef Mark* slot
    cdef int way
    for way in range(_SLOTS_PER_KEY):
        slot = &marks.slots[first ^ way]
        if slot.spare == 0:
            marks.count += 1
            weakest = slot
            break
        if are_same_key(&slot.key, &key):
            if slot.spare >= spare:
                return False
            weakest = slot
            break
        if slot.spare < weakest.spare:
            weakest = slot
    weakest.key = key
    weakest.spare = spare
    return True


cdef inline bint _has_room_to_double(const Marks* marks, const Workspace* work) noexcept nogil:
    cdef size_t others = work.budget.bytes_used - work.stores[<int>MARKS].claimed
    return (
        marks.size_bits < _LARGEST_SIZE_BITS
        and sizeof(Mark) << (marks.size_bits + 1) <= work.budget.max_bytes - others
    )
