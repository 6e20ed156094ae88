# Growable blocks of memory, charged to a budget.

from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from yukon_solver._native.search.budget cimport MEMORY_LIMIT, Budget, halt_search


cdef enum:
    _SMALLEST_CLAIM = 1024
    _LARGEST_KEPT = 1 << 20

# Small blocks outlive a solve, to spare easy deals the allocator. Only `claimed` is charged,
# so whether a solve runs out of memory never depends on the solves before it.
cdef struct Buffer:
    void* data
    size_t claimed
    size_t allocated


cdef inline bint reserve(Buffer* buffer, size_t size, Budget* budget) noexcept nogil:
    """Make room for `size` bytes, keeping the contents. `buffer.data` may move."""
    return size <= buffer.claimed or _grow(buffer, size, budget)


cdef inline bint _grow(Buffer* buffer, size_t size, Budget* budget) noexcept nogil:
    cdef size_t claim = max(size, 2 * buffer.claimed, <size_t>_SMALLEST_CLAIM)
    cdef void* data
    # The old block still counts, since `realloc` may hold both while it copies.
    if claim > budget.max_bytes - budget.bytes_used:
        halt_search(budget, MEMORY_LIMIT)
        return False
    if claim > buffer.allocated:
        data = realloc(buffer.data, claim)
        if data == NULL:
            halt_search(budget, MEMORY_LIMIT)
            return False
        buffer.data = data
        buffer.allocated = claim
    budget.bytes_used += claim - buffer.claimed
    buffer.claimed = claim
    return True


cdef inline bint append_result(Buffer* buffer, const void* bytes, size_t size) noexcept nogil:
    """Extend a buffer of results, for which no budget pays. `claimed` is its length."""
    cdef size_t length = buffer.claimed + size
    cdef void* data
    if size == 0:
        return True
    if length > buffer.allocated:
        data = realloc(buffer.data, 2 * length)
        if data == NULL:
            return False
        buffer.data = data
        buffer.allocated = 2 * length
    memcpy(<char*>buffer.data + buffer.claimed, bytes, size)
    buffer.claimed = length
    return True


cdef inline void release(Buffer* buffer, Budget* budget) noexcept nogil:
    """Give the contents up."""
    budget.bytes_used -= buffer.claimed
    buffer.claimed = 0
    if buffer.allocated > _LARGEST_KEPT:
        free_buffer(buffer)


cdef inline void free_buffer(Buffer* buffer) noexcept nogil:
    free(buffer.data)
    buffer.data = NULL
    buffer.claimed = 0
    buffer.allocated = 0
