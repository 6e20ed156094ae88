# A priority queue of numbered states: a binary heap that gives the fewest points first, and of
# those the newest.

from libc.stdint cimport uint32_t, uint64_t

from yukon_solver._native.search.workspace cimport QUEUE, Workspace, contents_of, room_in


cdef inline bint enqueue(
    Workspace* work, size_t* size, uint32_t points, uint32_t number
) noexcept nogil:
    """False at the memory limit."""
    cdef uint64_t* heap = <uint64_t*>room_in(work, QUEUE, (size[0] + 2) * sizeof(uint64_t))
    if heap == NULL:
        return False
    push_entry(heap, size, <uint64_t>points << 32 | <uint32_t>~number)
    return True


cdef inline uint32_t dequeue(Workspace* work, size_t* size) noexcept nogil:
    """The queue must not be empty."""
    return ~<uint32_t>pop_entry(<uint64_t*>contents_of(work, QUEUE), size)


cdef inline void push_entry(uint64_t* heap, size_t* size, uint64_t entry) noexcept nogil:
    """A heap's least entry is at index 1, so it needs room for `size + 2`."""
    size[0] += 1
    _sift_up(heap, size[0], entry)


cdef inline uint64_t pop_entry(uint64_t* heap, size_t* size) noexcept nogil:
    cdef uint64_t least = heap[1]
    cdef size_t hole = 1, child = 2
    size[0] -= 1
    while child <= size[0]:
        child += child < size[0] and heap[child + 1] < heap[child]
        heap[hole] = heap[child]
        hole, child = child, 2 * child
    _sift_up(heap, hole, heap[size[0] + 1])
    return least


cdef inline void _sift_up(uint64_t* heap, size_t place, uint64_t entry) noexcept nogil:
    while place > 1 and heap[place >> 1] > entry:
        heap[place] = heap[place >> 1]
        place >>= 1
    heap[place] = entry
