# The piles that a search has met. Most recur in many states, so each is kept once, whole, with its
# estimate. Its place here, in words, is its name: two piles have one name only if they are equal.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.general.estimate cimport count_cuts, rate_column, rate_talon
from yukon_solver._native.general.index cimport (
    FIRST_SIZE_BITS, Index, add_to_index, clear_index, discard, mix_word,
)
from yukon_solver._native.general.outlines cimport outline_of
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport is_seated
from yukon_solver._native.general.weights cimport PER_CELL_IN_USE, Weights
from yukon_solver._native.model.rules cimport MAX_CARDS
from yukon_solver._native.search.budget cimport MEMORY_LIMIT, Budget, halt_search
from yukon_solver._native.search.memory cimport Buffer, reserve


cdef enum:
    LAST_NAME = (1 << 24) - 1
    TALON_MARK = 128
    CELLS_MARK = 255
    _HEAD_WORDS = 2
    _PILE_WORDS = MAX_CARDS >> 3

# Two words. The pile's cards follow it, padded with zeros to whole words.
cdef struct Pile:
    uint8_t size
    uint8_t mark  # a column's face-down cards, CELLS_MARK, or TALON_MARK plus where it is split
    uint8_t loose  # in a column
    uint8_t cuts
    int points
    uint64_t outline

# All zero bytes is safe to close.
cdef struct PileTable:
    const Setup* setup
    const Weights* weights  # NULL if no estimates are wanted
    Budget* budget
    Buffer words
    uint32_t end
    Index index


cdef inline bint open_piles(
    PileTable* piles, const Setup* setup, const Weights* weights, Budget* budget
) noexcept nogil:
    """The empty column's name is zero. False means that the budget has halted."""
    piles.setup, piles.weights, piles.budget = setup, weights, budget
    piles.end, piles.index.count = _HEAD_WORDS, 0
    if not reserve(&piles.words, sizeof(Pile), budget):
        return False
    memset(piles.words.data, 0, sizeof(Pile))
    return clear_index(&piles.index, FIRST_SIZE_BITS, budget)


cdef inline void close_piles(PileTable* piles) noexcept nogil:
    discard(&piles.words, piles.budget)
    discard(&piles.index.slots, piles.budget)


cdef inline const Pile* pile_named(const PileTable* piles, uint32_t name) noexcept nogil:
    return <const Pile*>(<const uint64_t*>piles.words.data + name)


cdef inline uint32_t name_cards(
    PileTable* piles, const uint8_t* cards, int size, int mark
) noexcept nogil:
    """Zero means that the budget has halted."""
    cdef uint64_t words[_PILE_WORDS]
    cdef int index, count = (size + 7) // 8
    cdef const Pile* pile
    for index in range(count):
        memcpy(&words[index], cards + 8 * index, 8)
    if size % 8:
        words[count - 1] &= (1ULL << 8 * (size % 8)) - 1
    cdef uint32_t* slots = <uint32_t*>piles.index.slots.data
    cdef uint32_t last = (1U << piles.index.size_bits) - 1
    cdef uint64_t hash = _hash_pile(words, size, mark)
    cdef uint32_t place = hash >> (64 - piles.index.size_bits)
    cdef uint32_t tag = <uint32_t>hash & ~<uint32_t>LAST_NAME
    while slots[place]:
        pile = pile_named(piles, slots[place] & LAST_NAME)
        if slots[place] ^ tag <= LAST_NAME and pile.size == size and pile.mark == mark:
            for index in range(count):
                if (<const uint64_t*>(pile + 1))[index] != words[index]:
                    break
            else:
                return slots[place] & LAST_NAME
        place = (place + 1) & last
    cdef uint32_t name = piles.end
    if not _add_pile(piles, words, size, mark):
        return 0
    slots[place] = tag | name
    piles.index.count += 1
    return name if piles.index.count <= last // 2 or _index_piles(piles) else 0


cdef inline bint _add_pile(
    PileTable* piles, const uint64_t* words, int size, int mark
) noexcept nogil:
    cdef const Setup* setup = piles.setup
    cdef const uint8_t* cards = <const uint8_t*>words
    cdef uint32_t end = piles.end + _HEAD_WORDS + (size + 7) // 8
    cdef int depth
    if end > LAST_NAME:
        halt_search(piles.budget, MEMORY_LIMIT)
    if end > LAST_NAME or not reserve(&piles.words, sizeof(uint64_t) * end, piles.budget):
        return False
    cdef Pile* pile = <Pile*>pile_named(piles, piles.end)
    pile[0] = Pile(size, mark, 0, 0, 0, _hash_pile(words, size, mark))
    memcpy(pile + 1, words, 8 * ((size + 7) // 8))
    piles.end = end
    if piles.weights == NULL:
        return True
    if mark == CELLS_MARK:
        pile.points = PER_CELL_IN_USE * size
    elif mark >= TALON_MARK and setup.rules.redeals == 0:
        pile.points = rate_talon(setup, piles.weights, cards, size, mark - TALON_MARK)
    elif mark >= TALON_MARK:
        depth = mark - TALON_MARK
        pile.points = rate_talon(setup, piles.weights, cards, depth, size - depth)
    else:
        pile.points = rate_column(setup, piles.weights, cards, size, mark)
        pile.outline = outline_of(setup, cards, size, mark)
        pile.cuts = count_cuts(setup, cards, size, mark)
        for depth in range(size):
            pile.loose += not is_seated(setup, cards, mark, depth)
    return True


cdef inline uint64_t _hash_pile(const uint64_t* words, int size, int mark) noexcept nogil:
    cdef uint64_t hash = (size << 8 | mark) * 0xC2B2AE3D27D4EB4FULL
    cdef int index
    for index in range((size + 7) // 8):
        hash = mix_word(hash, words[index])
    return hash * 0xBF58476D1CE4E5B9ULL


cdef inline bint _index_piles(PileTable* piles) noexcept nogil:
    cdef uint32_t name = _HEAD_WORDS
    cdef const Pile* pile
    cdef uint64_t hash
    if not clear_index(&piles.index, piles.index.size_bits + 1, piles.budget):
        return False
    while name < piles.end:
        pile = pile_named(piles, name)
        hash = _hash_pile(<const uint64_t*>(pile + 1), pile.size, pile.mark)
        add_to_index(&piles.index, hash, <uint32_t>hash & ~<uint32_t>LAST_NAME | name)
        name += _HEAD_WORDS + (pile.size + 7) // 8
    return True
