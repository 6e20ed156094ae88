# A priority queue of words: a binary heap that gives the least first.

from libc.stdint cimport uint64_t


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
