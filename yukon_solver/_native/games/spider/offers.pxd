# The candidates for a beam's next layer, in buckets by cost. Most are never taken, so none is
# hashed or built before then.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, lowest_bit, pop_bit


cdef enum:
    _WORDS = 8
    _BUCKETS = 64 * _WORDS
    _POINTS_A_BUCKET = 4

cdef struct Offer:
    uint32_t next  # in its bucket, or zero
    uint32_t state
    uint8_t source
    uint8_t target
    uint8_t lifted

cdef struct Offers:
    Offer* offers  # from 1
    uint32_t count
    int least_cost  # the first bucket's, which also takes anything less
    uint64_t in_use[_WORDS]
    uint32_t first[_BUCKETS]


cdef inline void open_offers(Offers* offers) noexcept nogil:
    memset(offers, 0, sizeof(Offers))


cdef inline void clear_offers(Offers* offers, int least_cost) noexcept nogil:
    cdef int word
    for word in range(_WORDS):
        while offers.in_use[word]:
            offers.first[64 * word + pop_bit(&offers.in_use[word])] = 0
    offers.count, offers.least_cost = 0, least_cost


cdef inline void add_offer(
    Offers* offers, int cost, uint32_t state, int source, int target, int lifted
) noexcept nogil:
    """The caller has made room. An offer that costs more than the last bucket joins that."""
    cdef uint32_t excess = max(cost - offers.least_cost, 0)
    cdef uint32_t bucket = min(excess // _POINTS_A_BUCKET, <uint32_t>_BUCKETS - 1)
    offers.count += 1
    offers.offers[offers.count] = Offer(offers.first[bucket], state, source, target, lifted)
    offers.first[bucket] = offers.count
    offers.in_use[bucket >> 6] |= bit(bucket & 63)


cdef inline const Offer* take_offer(Offers* offers) noexcept nogil:
    """One of the cheapest, or NULL."""
    cdef int word, bucket
    cdef const Offer* offer
    for word in range(_WORDS):
        if offers.in_use[word]:
            bucket = 64 * word + lowest_bit(offers.in_use[word])
            offer = &offers.offers[offers.first[bucket]]
            offers.first[bucket] = offer.next
            offers.in_use[word] &= offers.in_use[word] - (offer.next == 0)
            return offer
    return NULL
