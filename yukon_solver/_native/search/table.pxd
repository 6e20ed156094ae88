# The transposition table: a set of whole keys, by open addressing. It never forgets a key
# and never confuses two, because either could turn a winnable deal into a lost one.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.search.budget cimport Budget, check_interrupts, clock_seconds
from yukon_solver._native.search.memory cimport Buffer, free_buffer, release, reserve


# `high` is never zero: that marks an empty slot.
cdef struct Key:
    uint64_t low
    uint64_t high

cdef struct Table:
    Buffer slots
    Buffer spare  # where the keys go when the table doubles
    int size_bits
    size_t count

cdef enum Visit:
    FIRST_VISIT
    SEEN_BEFORE
    OUT_OF_ROOM

cdef enum:
    _FIRST_SIZE_BITS = 8  # 4 KB, so that an easy deal clears next to nothing
    _SLOTS_BETWEEN_POLLS = 1 << 16


cdef inline bint clear_table(Table* table, Budget* budget) noexcept nogil:
    cdef size_t size = sizeof(Key) << _FIRST_SIZE_BITS
    release_table(table, budget)
    table.size_bits = _FIRST_SIZE_BITS
    table.count = 0
    if not reserve(&table.slots, size, budget):
        return False
    memset(table.slots.data, 0, size)
    return True


cdef inline void release_table(Table* table, Budget* budget) noexcept nogil:
    release(&table.slots, budget)
    release(&table.spare, budget)


cdef inline void free_table(Table* table) noexcept nogil:
    free_buffer(&table.slots)
    free_buffer(&table.spare)


cdef inline Visit visit(Table* table, Key key, Budget* budget) noexcept nogil:
    """Add `key`. After OUT_OF_ROOM the budget has halted."""
    cdef Key* slot = _slot_for(<Key*>table.slots.data, table.size_bits, key)
    if slot.high:
        return SEEN_BEFORE
    slot[0] = key
    table.count += 1
    if table.count * 8 > (<size_t>5 << table.size_bits) and not _double(table, budget):
        return OUT_OF_ROOM
    return FIRST_VISIT


cdef inline uint64_t hash_key(Key key) noexcept nogil:
    """A hash whose high bits are the well-mixed ones."""
    cdef uint64_t mixed = key.low * 0x9E3779B97F4A7C15ULL + key.high * 0xC2B2AE3D27D4EB4FULL
    return (mixed ^ (mixed >> 32)) * 0xBF58476D1CE4E5B9ULL


cdef inline Key* _slot_for(Key* slots, int size_bits, Key key) noexcept nogil:
    cdef size_t last = (<size_t>1 << size_bits) - 1
    cdef size_t index = hash_key(key) >> (64 - size_bits)
    while slots[index].high and (slots[index].high != key.high or slots[index].low != key.low):
        index = (index + 1) & last
    return &slots[index]


cdef inline bint _double(Table* table, Budget* budget) noexcept nogil:
    cdef size_t index, size = <size_t>1 << table.size_bits
    if not reserve(&table.spare, 2 * size * sizeof(Key), budget):
        return False
    cdef Key* old = <Key*>table.slots.data
    cdef Key* new = <Key*>table.spare.data
    # A table of gigabytes takes seconds to move, so Ctrl-C is heard on the way.
    for index in range(2 * size):
        new[index].high = 0
        if _is_interrupted(index, budget):
            return False
    for index in range(size):
        if old[index].high:
            _slot_for(new, table.size_bits + 1, old[index])[0] = old[index]
        if _is_interrupted(index, budget):
            return False
    table.slots, table.spare = table.spare, table.slots
    table.size_bits += 1
    release(&table.spare, budget)
    return True


cdef inline bint _is_interrupted(size_t index, Budget* budget) noexcept nogil:
    if (index + 1) % _SLOTS_BETWEEN_POLLS:
        return False
    return not check_interrupts(budget, clock_seconds())
