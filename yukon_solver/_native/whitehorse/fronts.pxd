# Front games: relaxations that see the deadlocks which the dead-end test misses.
#
# In the front game of some length, only that many cards at the start of the stock's row are drawn
# by the rules, and the rest are spare. A card may leave whenever the cards then in play fit on the
# table, and the aim is to empty the front. A real win empties every front, so a lost front proves
# a loss. Short fronts are cheap, and prune the longer ones. See docs/internals/whitehorse-engine.md.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.rules cimport DECK_SIZE
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.table cimport Key, hash_key
from yukon_solver._native.search.workspace cimport FRONT_OUTCOMES, Workspace, contents_of, room_in
from yukon_solver._native.stock cimport Stock, reachable, reachable_this_pass, take_from_stock
from yukon_solver._native.twins cimport Card, CardSet
from yukon_solver._native.whitehorse.fitting cimport can_arrive
from yukon_solver._native.whitehorse.layout cimport DRAW_COUNT, WhitehorseLayout, waste_bits


cdef enum:
    _LENGTH_STEP = 6  # steps of 3 to 9 did about as well on the hardest deals
    _FIRST_SIZE_BITS = 8

# One decided position of one front game. A newer entry may replace it, which only costs time.
cdef struct _Entry:
    uint64_t position  # the front's cards that are left, and the waste
    int length  # 0 in an empty entry
    Outcome outcome

cdef struct Fronts:
    Workspace* work
    const WhitehorseLayout* layout
    CardSet cards[DECK_SIZE + 1]  # the whole front of each length
    int length  # of the longest front known to be won from the layout
    uint64_t quota  # the nodes left for the question in hand
    int size_bits  # of FRONT_OUTCOMES, in entries
    size_t stored  # how many entries were ever written


cdef inline bint open_fronts(
    Fronts* fronts, Workspace* work, const WhitehorseLayout* layout
) noexcept nogil:
    """False at the memory limit."""
    cdef void* entries = room_in(work, FRONT_OUTCOMES, sizeof(_Entry) << _FIRST_SIZE_BITS)
    cdef int slot
    if entries == NULL:
        return False
    memset(entries, 0, sizeof(_Entry) << _FIRST_SIZE_BITS)
    fronts.work = work
    fronts.layout = layout
    fronts.cards[0] = 0
    for slot in range(layout.stock.size):
        fronts.cards[slot + 1] = fronts.cards[slot] | bit(layout.card_in[slot])
    fronts.length = 0
    fronts.size_bits = _FIRST_SIZE_BITS
    fronts.stored = 0
    return True


cdef inline Outcome lengthen_fronts(Fronts* fronts, uint64_t quota) noexcept nogil:
    """Play ever longer fronts from the layout. WON means only that none of them is lost."""
    cdef const WhitehorseLayout* layout = fronts.layout
    cdef Outcome outcome = WON
    cdef int length
    fronts.quota = quota
    while outcome == WON and fronts.length < layout.stock.size:
        length = min(fronts.length + _LENGTH_STEP, layout.stock.size)
        outcome = _play(fronts, length, layout.stock, layout.undealt)
        if outcome == WON:
            fronts.length = length
    return outcome


cdef inline bint loses_a_front(
    Fronts* fronts, const Stock* stock, CardSet undealt, uint64_t quota
) noexcept nogil:
    """Whether `quota` nodes show that a position reached from the layout cannot be won."""
    fronts.quota = quota
    return _play(fronts, fronts.length, stock[0], undealt) == LOST


cdef inline Outcome _play(Fronts* fronts, int length, Stock stock, CardSet undealt) noexcept nogil:
    """Each nested call has a shorter front or one card fewer, which bounds the recursion."""
    undealt &= fronts.cards[length]
    if not undealt:
        return WON
    stock.slots &= bit(length) - 1
    stock.size = count_bits(undealt)
    stock.waste = min(stock.waste, stock.size)
    cdef _Entry entry = _Entry(undealt | waste_bits(fronts.layout, &stock), length, UNDECIDED)
    cdef const _Entry* known = _place_for(fronts, &entry)
    if known.position == entry.position and known.length == length:
        return known.outcome
    if fronts.quota == 0 or not spend_node(&fronts.work.budget):
        return UNDECIDED
    fronts.quota -= 1
    entry.outcome = _play(fronts, (length - 1) // _LENGTH_STEP * _LENGTH_STEP, stock, undealt)
    if entry.outcome == WON:
        entry.outcome = _try_each_card(fronts, length, &stock, undealt)
    if entry.outcome != UNDECIDED:
        _remember(fronts, &entry)
    return entry.outcome


cdef inline Outcome _try_each_card(
    Fronts* fronts, int length, const Stock* stock, CardSet undealt
) noexcept nogil:
    cdef const WhitehorseLayout* layout = fronts.layout
    cdef CardSet spare = layout.undealt & ~fronts.cards[length]
    cdef uint8_t slot_at[DECK_SIZE]
    cdef uint64_t slots = stock.slots
    cdef uint64_t sooner = reachable_this_pass(stock, DRAW_COUNT)
    cdef uint64_t later = reachable(stock, DRAW_COUNT) & ~sooner
    cdef Outcome outcome = LOST
    cdef Stock after
    cdef int index, slot
    cdef Card card
    for index in range(stock.size):
        slot_at[index] = pop_bit(&slots)
    while outcome == LOST and sooner | later:
        slot = slot_at[pop_bit(&sooner if sooner else &later)]
        card = layout.card_in[slot]
        if can_arrive(card, undealt, spare, layout.bases):
            after = stock[0]
            take_from_stock(&after, slot)
            outcome = _play(fronts, length, after, undealt ^ bit(card))
    return outcome


cdef inline _Entry* _place_for(const Fronts* fronts, const _Entry* entry) noexcept nogil:
    cdef size_t index = hash_key(Key(entry.position, entry.length)) >> (64 - fronts.size_bits)
    return <_Entry*>contents_of(fronts.work, FRONT_OUTCOMES) + index


cdef inline void _remember(Fronts* fronts, const _Entry* entry) noexcept nogil:
    cdef size_t size = <size_t>1 << fronts.size_bits
    cdef _Entry* entries
    _place_for(fronts, entry)[0] = entry[0]
    fronts.stored += 1
    if 2 * fronts.stored < size:
        return
    entries = <_Entry*>room_in(fronts.work, FRONT_OUTCOMES, 2 * size * sizeof(_Entry))
    if entries == NULL:
        return
    # One more bit of the hash splits each place in two. The copy in the wrong half is never found.
    fronts.size_bits += 1
    while size:
        size -= 1
        entries[2 * size + 1] = entries[size]
        entries[2 * size] = entries[size]
