# Which variable to decide next: a heap, ranked by recent part in conflicts.

from libc.stdint cimport uint16_t, uint32_t


cdef enum:
    # One for each pair of the 104 events, one for each pair of twins, and the constant.
    MAX_VARIABLES = 104 * 103 // 2 + 26 + 1
    _ABSENT = 0
    _RESCALE = 1 << 12

cdef struct Activity:
    # Whole numbers, so that every platform makes the same decisions.
    uint32_t score[MAX_VARIABLES]
    uint32_t reward  # grows with each conflict, so that old rewards fade
    uint16_t heap[MAX_VARIABLES + 1]  # from index 1
    uint16_t place[MAX_VARIABLES]  # in the heap
    int size
    int variable_count


cdef inline void start_activity(Activity* activity) noexcept nogil:
    activity.reward = _RESCALE
    activity.size = 0
    activity.variable_count = 0


cdef inline void track(Activity* activity, int variable) noexcept nogil:
    activity.score[variable] = 0
    activity.place[variable] = _ABSENT
    activity.variable_count = variable + 1
    offer(activity, variable)


cdef inline void offer(Activity* activity, int variable) noexcept nogil:
    if activity.place[variable] == _ABSENT:
        activity.size += 1
        _sift_up(activity, variable, activity.size)


cdef inline void reward(Activity* activity, int variable) noexcept nogil:
    activity.score[variable] += activity.reward
    if activity.place[variable] != _ABSENT:
        _sift_up(activity, variable, activity.place[variable])


cdef inline void fade(Activity* activity) noexcept nogil:
    cdef int variable
    activity.reward += activity.reward / 16
    if activity.reward > _RESCALE * _RESCALE:
        activity.reward /= _RESCALE
        for variable in range(activity.variable_count):
            activity.score[variable] /= _RESCALE


cdef inline int take_most_active(Activity* activity) noexcept nogil:
    """The heap must not be empty."""
    cdef int best = activity.heap[1], last = activity.heap[activity.size]
    cdef int place = 1, child = 2
    activity.size -= 1
    while child <= activity.size:
        child += activity.score[activity.heap[child + 1]] > activity.score[activity.heap[child]]
        if activity.score[activity.heap[child]] <= activity.score[last]:
            break
        _put(activity, activity.heap[child], place)
        place = child
        child *= 2
    _put(activity, last, place)
    activity.place[best] = _ABSENT
    return best


cdef inline void _sift_up(Activity* activity, int variable, int place) noexcept nogil:
    while place > 1 and activity.score[activity.heap[place >> 1]] < activity.score[variable]:
        _put(activity, activity.heap[place >> 1], place)
        place >>= 1
    _put(activity, variable, place)


cdef inline void _put(Activity* activity, int variable, int place) noexcept nogil:
    activity.heap[place] = variable
    activity.place[variable] = place
