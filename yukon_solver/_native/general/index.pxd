# The slots of a table whose keys lie elsewhere, by open addressing.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.search.budget cimport MEMORY_LIMIT, Budget, halt_search
from yukon_solver._native.search.memory cimport Buffer, free_buffer, release, reserve


cdef extern from "platform.h" nogil:
    void prefetch "ys_prefetch" (const void* address) noexcept

cdef enum:
    FIRST_SIZE_BITS = 9
    _LARGEST_SIZE_BITS = 29

# A slot holds a key's number, under spare bits of its hash; or zero.
cdef struct Index:
    Buffer slots
    int size_bits
    uint32_t count


cdef inline bint clear_index(Index* index, int size_bits, Budget* budget) noexcept nogil:
    if size_bits > _LARGEST_SIZE_BITS:
        halt_search(budget, MEMORY_LIMIT)
        return False
    release(&index.slots, budget)
    if not reserve(&index.slots, sizeof(uint32_t) << size_bits, budget):
        return False
    memset(index.slots.data, 0, sizeof(uint32_t) << size_bits)
    index.size_bits = size_bits
    return True


cdef inline void add_to_index(Index* index, uint64_t hash, uint32_t entry) noexcept nogil:
    cdef uint32_t* slots = <uint32_t*>index.slots.data
    cdef uint32_t place = hash >> (64 - index.size_bits)
    while slots[place]:
        place = (place + 1) & ((1U << index.size_bits) - 1)
    slots[place] = entry


cdef inline uint64_t mix_word(uint64_t hash, uint64_t word) noexcept nogil:
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 29


cdef inline void discard(Buffer* buffer, Budget* budget) noexcept nogil:
    if buffer.data != NULL:
        release(buffer, budget)
        free_buffer(buffer)
