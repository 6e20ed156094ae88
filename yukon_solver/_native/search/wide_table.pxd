# A set of whole keys of up to 224 bits. It numbers them as they arrive and keeps a tag with each,
# so a search needs no other record of its states. Like `table.pxd`, it never forgets or confuses.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.search.budget cimport (
    MEMORY_LIMIT, RUNNING, Budget, check_interrupts, clock_seconds, halt_search,
)
from yukon_solver._native.search.memory cimport Buffer, free_buffer, release, reserve
from yukon_solver._native.search.table cimport (
    FIRST_VISIT, OUT_OF_ROOM, SEEN_BEFORE, Key, Visit, hash_key,
)


# The top half of the last word is zero, but in the table, where it holds the tag.
cdef struct WideKey:
    uint64_t words[4]

cdef struct WideTable:
    Buffer keys
    Buffer slots  # a key's number plus one, or zero
    int size_bits
    uint32_t count

cdef enum:
    _FIRST_SIZE_BITS = 8
    _LARGEST_SIZE_BITS = 29
    _KEYS_BETWEEN_POLLS = 1 << 16


cdef inline bint are_same_key(const WideKey* one, const WideKey* other) noexcept nogil:
    return (
        one.words[0] == other.words[0]
        and one.words[1] == other.words[1]
        and one.words[2] == other.words[2]
        and <uint32_t>one.words[3] == <uint32_t>other.words[3]
    )


cdef inline uint64_t hash_wide_key(const WideKey* key) noexcept nogil:
    """A hash whose high bits are the well-mixed ones."""
    cdef uint64_t half = hash_key(Key(key.words[0], key.words[1]))
    return hash_key(Key(key.words[2] ^ (half >> 32), half + <uint32_t>key.words[3]))


cdef inline const WideKey* key_at(const WideTable* table, uint32_t number) noexcept nogil:
    """Valid until the next key is added."""
    return <WideKey*>table.keys.data + number


cdef inline uint32_t tag_at(const WideTable* table, uint32_t number) noexcept nogil:
    return key_at(table, number).words[3] >> 32


cdef inline bint clear_wide_table(WideTable* table, Budget* budget) noexcept nogil:
    release_wide_table(table, budget)
    table.count = 0
    return _index_keys(table, _FIRST_SIZE_BITS, budget)


cdef inline void release_wide_table(WideTable* table, Budget* budget) noexcept nogil:
    release(&table.keys, budget)
    release(&table.slots, budget)


cdef inline void free_wide_table(WideTable* table) noexcept nogil:
    free_buffer(&table.keys)
    free_buffer(&table.slots)


cdef inline Visit visit_wide(
    WideTable* table, WideKey key, uint32_t tag, Budget* budget
) noexcept nogil:
    """Add `key`; a new one gets the number `table.count - 1`. OUT_OF_ROOM halts the budget."""
    cdef uint32_t* slot = _slot_of(table, &key)
    if slot[0]:
        return SEEN_BEFORE
    if not reserve(&table.keys, (<size_t>table.count + 1) * sizeof(WideKey), budget):
        return OUT_OF_ROOM
    key.words[3] |= <uint64_t>tag << 32
    (<WideKey*>table.keys.data)[table.count] = key
    table.count += 1
    slot[0] = table.count
    if table.count >> (table.size_bits - 1) and not _index_keys(table, table.size_bits + 1, budget):
        return OUT_OF_ROOM
    return FIRST_VISIT


cdef inline uint32_t number_wide(WideTable* table, WideKey key, Budget* budget) noexcept nogil:
    """The key's number plus one, after adding it if it is new; zero once the budget halts."""
    if budget.halt != RUNNING:
        return 0
    cdef uint32_t known = _slot_of(table, &key)[0]
    if known:
        return known
    return table.count if visit_wide(table, key, 0, budget) == FIRST_VISIT else 0


cdef inline uint32_t* _slot_of(const WideTable* table, const WideKey* key) noexcept nogil:
    cdef uint32_t* slots = <uint32_t*>table.slots.data
    cdef size_t last = (<size_t>1 << table.size_bits) - 1
    cdef size_t index = hash_wide_key(key) >> (64 - table.size_bits)
    while slots[index] and not are_same_key(key_at(table, slots[index] - 1), key):
        index = (index + 1) & last
    return &slots[index]


cdef inline bint _index_keys(WideTable* table, int size_bits, Budget* budget) noexcept nogil:
    cdef uint32_t number
    if size_bits > _LARGEST_SIZE_BITS:
        halt_search(budget, MEMORY_LIMIT)
        return False
    release(&table.slots, budget)
    if not reserve(&table.slots, sizeof(uint32_t) << size_bits, budget):
        return False
    memset(table.slots.data, 0, sizeof(uint32_t) << size_bits)
    table.size_bits = size_bits
    for number in range(1, table.count + 1):
        _slot_of(table, key_at(table, number - 1))[0] = number
        if number % _KEYS_BETWEEN_POLLS == 0 and not check_interrupts(budget, clock_seconds()):
            return False
    return True
