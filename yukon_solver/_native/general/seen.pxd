# The states that a search has met, numbered as they arrive. None is forgotten or confused: a
# state's key is the names of its piles, with the foundations' heights and the redeals used.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.general.index cimport (
    FIRST_SIZE_BITS, Index, add_to_index, clear_index, discard, mix_word, prefetch,
)
from yukon_solver._native.general.piles cimport (
    CELLS_MARK, LAST_NAME, TALON_MARK, Pile, PileTable, close_piles, name_cards, open_piles,
    pile_named,
)
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, cards_of, note_foundations, size_of, stock_size,
)
from yukon_solver._native.general.steps cimport columns_in_order, turns_freely
from yukon_solver._native.general.weights cimport Weights
from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.rules cimport MAX_CARDS, MAX_COLUMNS
from yukon_solver._native.search.budget cimport Budget, check_interrupts, clock_seconds
from yukon_solver._native.search.memory cimport Buffer, reserve
from yukon_solver._native.search.table cimport FIRST_VISIT, OUT_OF_ROOM, SEEN_BEFORE, Visit


cdef enum:
    _NAME_BYTES = 3
    _KEY_WORDS = 14  # the most: the names of 15 piles, the foundations' heights and the redeals
    _KEYS_BETWEEN_POLLS = 1 << 16

# All zero bytes is safe to close.
cdef struct Seen:
    const Setup* setup
    Budget* budget
    PileTable piles
    Buffer records  # for each state, the number of the one before it, and its key
    int key_words
    Index index
    uint8_t stock[MAX_CARDS]  # with no redeals, every stock ends as this does, and is not kept

# A state, with the names and totals of its piles as they were before `state.changed`.
cdef struct Node:
    State state
    uint32_t names[FOUNDATIONS]
    int points
    int loose
    int cuts
    uint64_t outline  # see `outline_of`

cdef struct Key:
    uint32_t words[_KEY_WORDS]
    uint64_t hash


cdef inline bint open_seen(
    Seen* seen, const Setup* setup, const Weights* weights, const State* root, Budget* budget
) noexcept nogil:
    """It must be closed or new. Here and below, False means that the budget has halted."""
    cdef int piles = setup.rules.columns + 1 + (setup.rules.cells != 0)
    seen.setup, seen.budget, seen.index.count = setup, budget, 0
    seen.key_words = (_NAME_BYTES * piles + 4 + (0 < setup.rules.redeals) + 3) // 4
    memcpy(
        &seen.stock[MAX_CARDS - size_of(root, TALON)], cards_of(root, TALON), size_of(root, TALON)
    )
    if not open_piles(&seen.piles, setup, weights, budget):
        return False
    return clear_index(&seen.index, FIRST_SIZE_BITS, budget)


cdef inline void close_seen(Seen* seen) noexcept nogil:
    close_piles(&seen.piles)
    discard(&seen.records, seen.budget)
    discard(&seen.index.slots, seen.budget)


cdef inline void start_node(Node* node, const State* state) noexcept nogil:
    memset(node, 0, sizeof(Node))
    node.state = state[0]
    node.state.changed = (1 << FOUNDATIONS) - 1


cdef inline uint32_t count_seen(const Seen* seen) noexcept nogil:
    return seen.index.count


cdef inline uint32_t* record_of(const Seen* seen, uint32_t number) noexcept nogil:
    """The number of the state before it, then its key. Valid until the next state is added."""
    return <uint32_t*>seen.records.data + <size_t>number * (seen.key_words + 1)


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
    key.hash = _hash_words(key.words, seen.key_words)
    prefetch(_first_slot(seen, key))
    return True


cdef inline const uint32_t* _first_slot(const Seen* seen, const Key* key) noexcept nogil:
    return <const uint32_t*>seen.index.slots.data + (key.hash >> (64 - seen.index.size_bits))


cdef inline void prefetch_record(const Seen* seen, const Key* key) noexcept nogil:
    """That of the state which most likely has the key."""
    cdef uint32_t last = (1U << seen.index.size_bits) - 1, slot = _first_slot(seen, key)[0]
    if slot and (slot ^ <uint32_t>(key.hash >> 8)) <= last:
        prefetch(record_of(seen, (slot & last) - 1) + 1)
        prefetch(record_of(seen, slot & last) - 1)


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
    cdef uint64_t hash = key.hash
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
    node.points = node.loose = node.cuts = node.outline = 0
    for index in range(FOUNDATIONS):
        name = 0
        if index < setup.rules.columns or index == TALON or (index == CELLS and setup.rules.cells):
            memcpy(&name, letters, 4)
            letters += _NAME_BYTES
        node.names[index] = name & LAST_NAME
        pile = pile_named(&seen.piles, node.names[index])
        _add_totals(node, pile, 1)
        state.start[index] = used
        if index < CELLS:
            state.hidden[index] = pile.mark
        for word in range((pile.size + 7) // 8):
            memcpy(&state.cards[used + 8 * word], <const uint64_t*>(pile + 1) + word, 8)
        used += pile.size
    cdef int split = pile.mark & (TALON_MARK - 1)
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
    node.outline += sign * pile.outline


cdef inline bint _name_pile(Seen* seen, Node* node, int index) noexcept nogil:
    cdef const Setup* setup = seen.setup
    cdef const State* state = &node.state
    cdef int size = size_of(state, index), mark = CELLS_MARK
    cdef uint32_t name = 0
    if index < CELLS:
        mark = state.hidden[index]
    elif index == TALON and setup.rules.redeals == 0:
        size, mark = state.waste, TALON_MARK + stock_size(state)
    elif index == TALON:
        mark = TALON_MARK + (0 if _is_like_empty_waste(setup, state) else state.waste)
    if size or index == TALON:
        name = name_cards(&seen.piles, cards_of(state, index), size, mark)
        if name == 0:
            return False
    _add_totals(node, pile_named(&seen.piles, node.names[index]), -1)
    _add_totals(node, pile_named(&seen.piles, name), 1)
    node.names[index] = name
    return True


cdef inline bint _is_like_empty_waste(const Setup* setup, const State* state) noexcept nogil:
    """Whether turns lead from the waste to an empty one, and back."""
    if not (setup.rules.draw and turns_freely(setup)):
        return False
    return stock_size(state) == 0 or state.waste % setup.rules.draw == 0


cdef inline uint64_t _hash_words(const uint32_t* words, int count) noexcept nogil:
    cdef uint64_t hash = words[0]
    cdef int index
    for index in range(count % 2, count, 2):
        hash *= 0xC2B2AE3D27D4EB4FULL
        hash = mix_word(hash, words[index] | <uint64_t>words[index + 1] << 32)
    return hash * 0xBF58476D1CE4E5B9ULL


cdef inline bint _index_states(Seen* seen) noexcept nogil:
    """In twice as many slots."""
    cdef uint32_t number
    cdef uint64_t hash
    if not clear_index(&seen.index, seen.index.size_bits + 1, seen.budget):
        return False
    cdef uint32_t last = (1U << seen.index.size_bits) - 1
    for number in range(1, seen.index.count + 1):
        hash = _hash_words(record_of(seen, number - 1) + 1, seen.key_words)
        add_to_index(&seen.index, hash, <uint32_t>(hash >> 8) & ~last | number)
        if number % _KEYS_BETWEEN_POLLS == 0 and not check_interrupts(seen.budget, clock_seconds()):
            return False
    return True
