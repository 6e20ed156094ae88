# The states that a search has met, numbered as they arrive. None is forgotten or confused.
#
# Most piles recur in many states, so each is kept once, whole, with its estimate. Its place there
# is its name, and a state's key is the names of its piles.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.general.estimate cimport count_cuts, rate_column, rate_talon
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, cards_of, is_seated, note_foundations, size_of, stock_size,
)
from yukon_solver._native.general.steps cimport columns_in_order, turns_freely
from yukon_solver._native.general.weights cimport Weights
from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.rules cimport MAX_CARDS, MAX_COLUMNS
from yukon_solver._native.search.budget cimport (
    MEMORY_LIMIT, Budget, check_interrupts, clock_seconds, halt_search,
)
from yukon_solver._native.search.memory cimport Buffer, free_buffer, release, reserve
from yukon_solver._native.search.table cimport FIRST_VISIT, OUT_OF_ROOM, SEEN_BEFORE, Visit


cdef enum:
    _NAME_BYTES = 3
    _NAME_MASK = (1 << 24) - 1
    _KEY_WORDS = 14  # the most: the names of 15 piles, the foundations' heights and the redeals
    _PILE_WORDS = MAX_CARDS >> 3
    _FIRST_SIZE_BITS = 9
    _LARGEST_SIZE_BITS = 29
    _KEYS_BETWEEN_POLLS = 1 << 16
    _TALON_MARK = 128
    _CELLS_MARK = 255

# One word. The pile's cards follow it, padded with zeros to whole words.
cdef struct Pile:
    uint8_t size
    uint8_t mark  # a column's face-down cards, _CELLS_MARK, or _TALON_MARK plus where it is split
    uint8_t loose  # in a column
    uint8_t cuts
    int points

# Open addressing. A slot holds a number plus one, under spare bits of the hash; or zero.
cdef struct _Index:
    Buffer slots
    int size_bits
    uint32_t count

# All zero bytes is safe to close.
cdef struct Seen:
    const Setup* setup
    const Weights* weights  # NULL if no estimates are wanted
    Budget* budget
    Buffer piles
    uint32_t piles_end  # in words
    _Index pile_index
    Buffer records  # for each state, the number of the one before it, and its key
    int key_words
    _Index index
    uint8_t stock[MAX_CARDS]  # with no redeals, every stock ends as this does, and is not kept

# A state, with the names and totals of its piles as they were before `state.changed`.
cdef struct Node:
    State state
    uint32_t names[FOUNDATIONS]
    int points
    int loose
    int cuts

cdef struct Key:
    uint32_t words[_KEY_WORDS]


cdef inline bint open_seen(
    Seen* seen, const Setup* setup, const Weights* weights, const State* root, Budget* budget
) noexcept nogil:
    """It must be closed or new. Here and below, False means that the budget has halted."""
    cdef int piles = setup.rules.columns + 1 + (setup.rules.cells != 0)
    seen.setup, seen.weights, seen.budget = setup, weights, budget
    seen.key_words = (_NAME_BYTES * piles + 4 + (0 < setup.rules.redeals) + 3) // 4
    memcpy(
        &seen.stock[MAX_CARDS - size_of(root, TALON)], cards_of(root, TALON), size_of(root, TALON)
    )
    seen.piles_end = 1  # the empty column, whose name is zero
    seen.pile_index.count = seen.index.count = 0
    if not reserve(&seen.piles, sizeof(Pile), budget):
        return False
    memset(seen.piles.data, 0, sizeof(Pile))
    return _clear(&seen.pile_index, _FIRST_SIZE_BITS, budget) and _clear(
        &seen.index, _FIRST_SIZE_BITS, budget
    )


cdef inline void close_seen(Seen* seen) noexcept nogil:
    discard(&seen.piles, seen.budget)
    discard(&seen.records, seen.budget)
    discard(&seen.pile_index.slots, seen.budget)
    discard(&seen.index.slots, seen.budget)


cdef inline void discard(Buffer* buffer, Budget* budget) noexcept nogil:
    if buffer.data != NULL:
        release(buffer, budget)
        free_buffer(buffer)


cdef inline void start_node(Node* node, const State* state) noexcept nogil:
    memset(node, 0, sizeof(Node))
    node.state = state[0]
    node.state.changed = (1 << FOUNDATIONS) - 1


cdef inline uint32_t count_seen(const Seen* seen) noexcept nogil:
    return seen.index.count


cdef inline uint32_t* record_of(const Seen* seen, uint32_t number) noexcept nogil:
    """The number of the state before it, then its key. Valid until the next state is added."""
    return <uint32_t*>seen.records.data + <size_t>number * (seen.key_words + 1)


cdef inline const Pile* pile_named(const Seen* seen, uint32_t name) noexcept nogil:
    return <const Pile*>seen.piles.data + name


cdef inline bint find_key(Seen* seen, Node* node, Key* key) noexcept nogil:
    """Name the piles that have changed, and write the key."""
    cdef const Setup* setup = seen.setup
    cdef const State* state = &node.state
    cdef uint32_t names[MAX_COLUMNS]
    cdef uint64_t changed = state.changed & ((1 << FOUNDATIONS) - 1), heights
    cdef uint8_t* letters = <uint8_t*>&key.words[1]
    cdef int column, place, kept = columns_in_order(setup, state)
    while changed:
        if not _name_pile(seen, node, pop_bit(&changed)):
            return False
    node.state.changed = 0
    for column in range(setup.rules.columns):
        place = column
        while place > kept and names[place - 1] > node.names[column]:
            names[place] = names[place - 1]
            place -= 1
        names[place] = node.names[column]
    memcpy(&heights, state.heights, 8)
    key.words[0] = <uint32_t>(heights | heights >> 28)
    key.words[seen.key_words - 1] = 0
    for column in range(setup.rules.columns):
        letters = _write_name(letters, names[column])
    if setup.rules.cells:
        letters = _write_name(letters, node.names[CELLS])
    _write_name(letters, node.names[TALON] | <uint32_t>state.redeals << 24)
    return True


cdef inline uint8_t* _write_name(uint8_t* letters, uint32_t name) noexcept nogil:
    """Every target is little-endian, so the next name overwrites only a zero."""
    memcpy(letters, &name, 4)
    return letters + _NAME_BYTES


cdef inline bint has_key(const Seen* seen, uint32_t number, const Key* key) noexcept nogil:
    cdef const uint32_t* words = record_of(seen, number) + 1
    cdef uint32_t difference = 0
    cdef int index
    for index in range(seen.key_words):
        difference |= words[index] ^ key.words[index]
    return difference == 0


cdef inline Visit visit_node(
    Seen* seen, Node* node, uint32_t previous, uint32_t* number
) noexcept nogil:
    """Find the state's `number`, or add it. OUT_OF_ROOM halts the budget."""
    cdef Key key
    return visit_key(seen, &key, previous, number) if find_key(seen, node, &key) else OUT_OF_ROOM


cdef inline Visit visit_key(
    Seen* seen, const Key* key, uint32_t previous, uint32_t* number
) noexcept nogil:
    cdef uint64_t hash = _hash_words(key.words, seen.key_words)
    cdef uint32_t* slots = <uint32_t*>seen.index.slots.data
    cdef uint32_t last = (1U << seen.index.size_bits) - 1, tag = <uint32_t>(hash >> 8) & ~last
    cdef uint32_t place = hash >> (64 - seen.index.size_bits)
    while slots[place]:
        number[0] = (slots[place] & last) - 1
        if slots[place] & ~last == tag and has_key(seen, number[0], key):
            return SEEN_BEFORE
        place = (place + 1) & last
    number[0] = seen.index.count
    # With a word to spare, for reading the last name.
    if not reserve(&seen.records, 4 * ((number[0] + 1ULL) * (seen.key_words + 1) + 1), seen.budget):
        return OUT_OF_ROOM
    record_of(seen, number[0])[0] = previous
    memcpy(record_of(seen, number[0]) + 1, key.words, 4 * seen.key_words)
    seen.index.count += 1
    slots[place] = tag | seen.index.count
    if seen.index.count > last - last // 4 and not _index_states(seen):
        return OUT_OF_ROOM
    return FIRST_VISIT


cdef inline void recall_node(const Seen* seen, uint32_t number, Node* node) noexcept nogil:
    """A state that has the key of that number."""
    cdef const Setup* setup = seen.setup
    cdef const uint32_t* key = record_of(seen, number) + 1
    cdef const uint8_t* letters = <const uint8_t*>(key + 1)
    cdef uint64_t heights = (key[0] | <uint64_t>key[0] << 28) & 0x0F0F0F0F0F0F0F0FULL
    cdef State* state = &node.state
    cdef const Pile* pile = NULL
    cdef uint32_t name = 0
    cdef int index, word, used = 0
    node.points = node.loose = node.cuts = 0
    for index in range(FOUNDATIONS):
        name = 0
        if index < setup.rules.columns or index == TALON or (index == CELLS and setup.rules.cells):
            memcpy(&name, letters, 4)
            letters += _NAME_BYTES
        node.names[index] = name & _NAME_MASK
        pile = pile_named(seen, node.names[index])
        _add_totals(node, pile, 1)
        state.start[index] = used
        if index < CELLS:
            state.hidden[index] = pile.mark
        for word in range((pile.size + 7) // 8):
            memcpy(&state.cards[used + 8 * word], pile + 1 + word, 8)
        used += pile.size
    cdef int split = pile.mark & (_TALON_MARK - 1)
    state.waste, state.redeals = split, name >> 24
    if setup.rules.redeals == 0:
        memcpy(&state.cards[used], &seen.stock[MAX_CARDS - split], split)
        state.waste, state.redeals = pile.size, 0
        used += split
    state.start[FOUNDATIONS] = used
    state.changed = 0
    memcpy(state.heights, &heights, 8)
    note_foundations(setup, state)


cdef inline void _add_totals(Node* node, const Pile* pile, int sign) noexcept nogil:
    node.points += sign * pile.points
    node.loose += sign * pile.loose
    node.cuts += sign * pile.cuts


cdef inline bint _name_pile(Seen* seen, Node* node, int index) noexcept nogil:
    cdef const Setup* setup = seen.setup
    cdef const State* state = &node.state
    cdef int size = size_of(state, index), mark = _CELLS_MARK
    cdef uint32_t name = 0
    if index < CELLS:
        mark = state.hidden[index]
    elif index == TALON and setup.rules.redeals == 0:
        size, mark = state.waste, _TALON_MARK + stock_size(state)
    elif index == TALON:
        mark = _TALON_MARK + (0 if _is_like_empty_waste(setup, state) else state.waste)
    if size or index == TALON:
        name = _name_cards(seen, cards_of(state, index), size, mark)
        if name == 0:
            return False
    _add_totals(node, pile_named(seen, node.names[index]), -1)
    _add_totals(node, pile_named(seen, name), 1)
    node.names[index] = name
    return True


cdef inline bint _is_like_empty_waste(const Setup* setup, const State* state) noexcept nogil:
    """Whether turns lead from the waste to an empty one, and back."""
    if not (setup.rules.draw and turns_freely(setup)):
        return False
    return stock_size(state) == 0 or state.waste % setup.rules.draw == 0


cdef inline uint32_t _name_cards(
    Seen* seen, const uint8_t* cards, int size, int mark
) noexcept nogil:
    """Zero means that the budget has halted."""
    cdef uint64_t words[_PILE_WORDS]
    cdef int index, count = (size + 7) // 8
    cdef const Pile* pile
    for index in range(count):
        memcpy(&words[index], cards + 8 * index, 8)
    if size % 8:
        words[count - 1] &= (1ULL << 8 * (size % 8)) - 1
    cdef uint32_t* slots = <uint32_t*>seen.pile_index.slots.data
    cdef uint32_t last = (1U << seen.pile_index.size_bits) - 1
    cdef uint64_t hash = _hash_pile(words, size, mark)
    cdef uint32_t place = hash >> (64 - seen.pile_index.size_bits)
    cdef uint32_t tag = <uint32_t>hash & ~<uint32_t>_NAME_MASK
    while slots[place]:
        pile = pile_named(seen, slots[place] & _NAME_MASK)
        if slots[place] ^ tag <= _NAME_MASK and pile.size == size and pile.mark == mark:
            for index in range(count):
                if (<const uint64_t*>(pile + 1))[index] != words[index]:
                    break
            else:
                return slots[place] & _NAME_MASK
        place = (place + 1) & last
    cdef uint32_t name = seen.piles_end
    if not _add_pile(seen, words, size, mark):
        return 0
    slots[place] = tag | name
    seen.pile_index.count += 1
    return name if seen.pile_index.count <= last // 2 or _index_piles(seen) else 0


cdef inline bint _add_pile(Seen* seen, const uint64_t* words, int size, int mark) noexcept nogil:
    cdef const Setup* setup = seen.setup
    cdef const uint8_t* cards = <const uint8_t*>words
    cdef uint32_t end = seen.piles_end + 1 + (size + 7) // 8
    cdef int depth
    if end > _NAME_MASK:
        halt_search(seen.budget, MEMORY_LIMIT)
    if end > _NAME_MASK or not reserve(&seen.piles, sizeof(Pile) * end, seen.budget):
        return False
    cdef Pile* pile = <Pile*>seen.piles.data + seen.piles_end
    pile[0] = Pile(size, mark, 0, 0, 0)
    memcpy(pile + 1, words, 8 * ((size + 7) // 8))
    seen.piles_end = end
    if seen.weights == NULL:
        return True
    if mark == _CELLS_MARK:
        pile.points = seen.weights.cell * size
    elif mark >= _TALON_MARK and setup.rules.redeals == 0:
        pile.points = rate_talon(setup, seen.weights, cards, size, mark - _TALON_MARK)
    elif mark >= _TALON_MARK:
        depth = mark - _TALON_MARK
        pile.points = rate_talon(setup, seen.weights, cards, depth, size - depth)
    else:
        pile.points = rate_column(setup, seen.weights, cards, size, mark)
        pile.cuts = count_cuts(setup, cards, size, mark)
        for depth in range(size):
            pile.loose += not is_seated(setup, cards, mark, depth)
    return True


cdef inline uint64_t _mix(uint64_t hash, uint64_t word) noexcept nogil:
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ULL
    return hash ^ hash >> 29


cdef inline uint64_t _hash_pile(const uint64_t* words, int size, int mark) noexcept nogil:
    cdef uint64_t hash = (size << 8 | mark) * 0xC2B2AE3D27D4EB4FULL
    cdef int index
    for index in range((size + 7) // 8):
        hash = _mix(hash, words[index])
    return hash * 0xBF58476D1CE4E5B9ULL


cdef inline uint64_t _hash_words(const uint32_t* words, int count) noexcept nogil:
    cdef uint64_t hash = words[0]
    cdef int index
    for index in range(count % 2, count, 2):
        hash = _mix(hash * 0xC2B2AE3D27D4EB4FULL, words[index] | <uint64_t>words[index + 1] << 32)
    return hash * 0xBF58476D1CE4E5B9ULL


cdef inline bint _clear(_Index* index, int size_bits, Budget* budget) noexcept nogil:
    if size_bits > _LARGEST_SIZE_BITS:
        halt_search(budget, MEMORY_LIMIT)
        return False
    release(&index.slots, budget)
    if not reserve(&index.slots, sizeof(uint32_t) << size_bits, budget):
        return False
    memset(index.slots.data, 0, sizeof(uint32_t) << size_bits)
    index.size_bits = size_bits
    return True


cdef inline void _insert(_Index* index, uint64_t hash, uint32_t entry) noexcept nogil:
    cdef uint32_t* slots = <uint32_t*>index.slots.data
    cdef uint32_t place = hash >> (64 - index.size_bits)
    while slots[place]:
        place = (place + 1) & ((1U << index.size_bits) - 1)
    slots[place] = entry


cdef inline bint _index_states(Seen* seen) noexcept nogil:
    """In twice as many slots."""
    cdef uint32_t number
    cdef uint64_t hash
    if not _clear(&seen.index, seen.index.size_bits + 1, seen.budget):
        return False
    cdef uint32_t last = (1U << seen.index.size_bits) - 1
    for number in range(1, seen.index.count + 1):
        hash = _hash_words(record_of(seen, number - 1) + 1, seen.key_words)
        _insert(&seen.index, hash, <uint32_t>(hash >> 8) & ~last | number)
        if number % _KEYS_BETWEEN_POLLS == 0 and not check_interrupts(seen.budget, clock_seconds()):
            return False
    return True


cdef inline bint _index_piles(Seen* seen) noexcept nogil:
    cdef uint32_t name = 1
    cdef const Pile* pile
    cdef uint64_t hash
    if not _clear(&seen.pile_index, seen.pile_index.size_bits + 1, seen.budget):
        return False
    while name < seen.piles_end:
        pile = pile_named(seen, name)
        hash = _hash_pile(<const uint64_t*>(pile + 1), pile.size, pile.mark)
        _insert(&seen.pile_index, hash, <uint32_t>hash & ~<uint32_t>_NAME_MASK | name)
        name += 1 + (pile.size + 7) // 8
    return True
