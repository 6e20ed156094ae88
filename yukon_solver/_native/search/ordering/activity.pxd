# Which variable to decide next: the open one with the largest recent part in conflicts.
#
# There are a few hundred, and most are set and unset between two decisions. So one sweep with
# vector instructions costs less than keeping a heap.

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport highest_bit


cdef enum:
    # One for each pair of the 104 events, one for each pair of twins, and the constant.
    MAX_VARIABLES = 104 * 103 // 2 + 26 + 1
    _FIRST_REWARD = 1 << 12
    _RESCALE = 1 << 12
    _VARIABLE_BITS = 13
    _FRACTION_BITS = 13
    _SWEEP = 32  # variables at a time

# A score's exponent and leading bits, above its variable: the larger bid has the larger score.
ctypedef int32_t _Bid

cdef struct Activity:
    # Whole numbers, so that every platform makes the same decisions.
    uint32_t score[MAX_VARIABLES]
    uint32_t reward  # grows with each conflict, so that old rewards fade
    _Bid bid[MAX_VARIABLES]
    _Bid open_bid[MAX_VARIABLES + _SWEEP]  # zero for a variable that has a value
    int variable_count


cdef inline void start_activity(Activity* activity) noexcept nogil:
    activity.reward = _FIRST_REWARD
    activity.variable_count = 0


cdef inline void track(Activity* activity, int variable) noexcept nogil:
    if variable % _SWEEP == 0:
        memset(&activity.open_bid[variable], 0, _SWEEP * sizeof(_Bid))
    activity.score[variable] = 0
    activity.bid[variable] = activity.open_bid[variable] = variable
    activity.variable_count = variable + 1


cdef inline void offer(Activity* activity, int variable) noexcept nogil:
    activity.open_bid[variable] = activity.bid[variable]


cdef inline void withdraw(Activity* activity, int variable) noexcept nogil:
    activity.open_bid[variable] = 0


cdef inline void reward(Activity* activity, int variable) noexcept nogil:
    """The variable must have a value."""
    _set_score(activity, variable, activity.score[variable] + activity.reward)


cdef inline void favour(Activity* activity, int variable, int amount) noexcept nogil:
    """Give an open variable a start, before any conflict. The first reward is 4,096."""
    _set_score(activity, variable, amount)
    offer(activity, variable)


cdef inline void fade(Activity* activity) noexcept nogil:
    cdef int variable
    activity.reward += activity.reward / 16
    if activity.reward > _FIRST_REWARD * _RESCALE:
        activity.reward /= _RESCALE
        for variable in range(activity.variable_count):
            _set_score(activity, variable, activity.score[variable] / _RESCALE)
            if activity.open_bid[variable]:
                offer(activity, variable)


cdef inline int most_active(const Activity* activity) noexcept nogil:
    """Variable 0, the constant, if none is open."""
    cdef const _Bid* bids = &activity.open_bid[0]
    cdef _Bid best = 0
    cdef int index
    for index in range((activity.variable_count + _SWEEP - 1) & -_SWEEP):
        best = bids[index] if bids[index] > best else best
    return best & ((1 << _VARIABLE_BITS) - 1)


cdef inline bint is_stale(const Activity* activity, int variable) noexcept nogil:
    """Whether the variable has had no part in the last twenty or so conflicts."""
    return activity.score[variable] < activity.reward / 4


cdef inline void _set_score(Activity* activity, int variable, uint32_t score) noexcept nogil:
    cdef int exponent = highest_bit(score | 1)
    cdef uint32_t fraction = (score << (31 - exponent) << 1) >> (32 - _FRACTION_BITS)
    activity.score[variable] = score
    activity.bid[variable] = (exponent << _FRACTION_BITS | fraction) << _VARIABLE_BITS | variable
