# The ways in which a position's unseen cards can lie. Each distinct order of faces is as likely.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from yukon_solver._native.door.chances.sight cimport Seen, count_unseen
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport random_below, shuffle_default
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, MAX_CARDS, RANKS, Rules, deck_size, foundation_suit,
)
from yukon_solver._native.search.memory cimport Buffer, append_result


cdef enum:
    MOST_SAMPLES = 1000000
    TOO_MANY_WAYS = MOST_SAMPLES + 1

cdef struct Arrangements:
    Seen seen
    uint8_t copies[DECK_SIZE]  # of each face, among the unseen cards
    int ways  # or TOO_MANY_WAYS

# Some of a position's arrangements, of which any first few are a fair sample too.
cdef struct Sample:
    Arrangements arrangements
    int size
    int deck_size
    uint8_t deck[MAX_CARDS]  # the starting deck, with DECK_SIZE in place of each card that is seen
    uint64_t first_seed
    Buffer numbers  # if the sample has every arrangement, their numbers in a random order


cdef inline void list_arrangements(const Seen* seen, Arrangements* arrangements) noexcept nogil:
    cdef uint64_t ways = 1
    cdef int card, copy, placed = 0
    arrangements.seen = seen[0]
    count_unseen(seen, arrangements.copies)
    for card in range(DECK_SIZE):
        for copy in range(1, arrangements.copies[card] + 1):
            placed += 1
            if ways <= MOST_SAMPLES:  # it never falls
                ways = ways * placed // copy
    arrangements.ways = <int>min(ways, <uint64_t>TOO_MANY_WAYS)


cdef inline void arrange(
    const Arrangements* arrangements, uint32_t number, Position* position
) noexcept nogil:
    """The arrangement with this number in dictionary order. There must not be too many."""
    cdef uint8_t copies[DECK_SIZE]
    cdef uint32_t ways = arrangements.ways, left = arrangements.seen.unseen_count
    cdef int place, card
    memcpy(copies, arrangements.copies, DECK_SIZE)
    position[0] = arrangements.seen.position
    for place in range(MAX_CARDS):
        if not arrangements.seen.is_unseen[place]:
            continue
        card = 0
        while copies[card] == 0 or number >= ways * copies[card] // left:
            number -= ways * copies[card] // left if copies[card] else 0
            card += 1
        position.cards[place] = card
        ways = ways * copies[card] // left
        copies[card] -= 1
        left -= 1


cdef inline bint draw_sample(
    Sample* sample, const Rules* rules, const Seen* seen, int most, uint32_t seed
) noexcept nogil:
    """Every arrangement if there are at most `most`, or else that many. False without memory."""
    cdef uint8_t copies[DECK_SIZE]
    cdef int index, card
    list_arrangements(seen, &sample.arrangements)
    sample.size = min(most, sample.arrangements.ways)
    # Far from the seeds that people play, whose decks would give the true order away.
    sample.first_seed = (1ULL << 63) + <uint64_t>seed * MOST_SAMPLES
    sample.deck_size = deck_size(rules)
    memcpy(copies, sample.arrangements.copies, DECK_SIZE)
    for index in range(sample.deck_size):
        card = foundation_suit(rules, index // RANKS) * RANKS + index % RANKS
        sample.deck[index] = card if copies[card] else DECK_SIZE
        copies[card] -= copies[card] > 0
    sample.numbers.claimed = 0
    return sample.size < sample.arrangements.ways or _shuffle_numbers(sample)


cdef inline bint _shuffle_numbers(Sample* sample) noexcept nogil:
    cdef uint64_t random = sample.first_seed
    cdef uint32_t* numbers
    cdef uint32_t last, other
    for last in range(<uint32_t>sample.size):
        if not append_result(&sample.numbers, &last, sizeof(uint32_t)):
            return False
        numbers, other = <uint32_t*>sample.numbers.data, random_below(&random, last + 1)
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return True


cdef inline void sampled_position(
    const Sample* sample, int index, Position* position
) noexcept nogil:
    """At random, the unseen cards take the order that they have in a shuffled deck."""
    cdef uint8_t deck[MAX_CARDS]
    cdef int place, dealt = 0
    if sample.numbers.claimed:
        arrange(&sample.arrangements, (<uint32_t*>sample.numbers.data)[index], position)
        return
    memcpy(deck, sample.deck, MAX_CARDS)
    shuffle_default(sample.first_seed + index, deck, sample.deck_size)
    position[0] = sample.arrangements.seen.position
    for place in range(MAX_CARDS):
        if sample.arrangements.seen.is_unseen[place]:
            while deck[dealt] == DECK_SIZE:
                dealt += 1
            position.cards[place] = deck[dealt]
            dealt += 1
