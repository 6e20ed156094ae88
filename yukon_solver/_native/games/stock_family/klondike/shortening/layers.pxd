# A set of states with equally many loose cards. It keeps none that another does as well as.

from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from yukon_solver._native.games.stock_family.klondike.shortening.seating cimport (
    SeatedState, hops_to_match,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.state cimport ENDLESS, Tableau, KlondikeState
from yukon_solver._native.model.bits cimport count_bits, has_bit, pop_bit
from yukon_solver._native.model.stock cimport draw_tops, draws_between
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.search.table cimport Key, hash_key
from yukon_solver._native.search.workspace cimport Workspace, room_in


cdef enum:
    OUTDONE = 255  # as a member's cost
    _SMALLEST_SIZE_BITS = 6

cdef struct LayerState:
    CardSet loose
    CardSet found
    CardSet seating
    uint32_t parent  # its place in the trail
    uint8_t choice  # which of the parent's steps led here
    uint8_t cost
    uint8_t boundary
    uint8_t redeals_left

cdef struct Layer:
    Workspace* work
    const KlondikeLayout* layout
    int store  # of the members; the next one holds the slots
    LayerState* members
    uint32_t count
    uint32_t* slots  # by the hash of the loose and found cards: a member's index plus one
    int size_bits


cdef inline LayerState member_of(
    const SeatedState* state, uint32_t parent, int choice
) noexcept nogil:
    cdef const KlondikeState* plain = &state.plain
    return LayerState(
        plain.facts.loose, plain.facts.found, state.seating, parent, choice, state.cost,
        plain.boundary, plain.redeals_left,
    )


cdef inline SeatedState state_of(
    const KlondikeLayout* layout, const LayerState* member
) noexcept nogil:
    cdef CardSet stacked = member.loose & ~layout.row & ~layout.floors, hidden = 0
    while stacked:
        hidden |= layout.beneath[pop_bit(&stacked)]
    cdef Tableau facts = Tableau(ALL_CARDS & ~member.loose, member.loose, hidden, member.found)
    return SeatedState(
        KlondikeState(facts, member.boundary, member.redeals_left), member.seating, member.cost
    )


cdef inline bint clear_layer(Layer* layer, size_t expected) noexcept nogil:
    """Here and below, False means the memory limit."""
    layer.count = 0
    layer.size_bits = _SMALLEST_SIZE_BITS
    while <size_t>1 << layer.size_bits < 2 * expected:
        layer.size_bits += 1
    return _fill_slots(layer)


cdef inline bint append_member(Layer* layer, const LayerState* member) noexcept nogil:
    """Compare it with no other, now or later."""
    cdef size_t size = (<size_t>layer.count + 1) * sizeof(LayerState)
    layer.members = <LayerState*>room_in(layer.work, layer.store, size)
    if layer.members == NULL:
        return False
    layer.members[layer.count] = member[0]
    layer.count += 1
    return True


cdef inline bint offer_member(Layer* layer, const LayerState* member) noexcept nogil:
    """Add it unless another does as well, and mark those that it outdoes."""
    cdef size_t slot = _first_slot(layer, member), last = (<size_t>1 << layer.size_bits) - 1
    cdef LayerState* rival
    while layer.slots[slot]:
        rival = &layer.members[layer.slots[slot] - 1]
        if rival.loose == member.loose and rival.found == member.found and rival.cost != OUTDONE:
            if _does_as_well(layer.layout, rival, member):
                return True
            if _does_as_well(layer.layout, member, rival):
                rival.cost = OUTDONE
        slot = (slot + 1) & last
    if not append_member(layer, member):
        return False
    layer.slots[slot] = layer.count
    if 2 * <size_t>layer.count <= last:
        return True
    layer.size_bits += 1
    return _fill_slots(layer)


cdef inline bint _does_as_well(
    const KlondikeLayout* layout, const LayerState* one, const LayerState* other
) noexcept nogil:
    """Whether `one` has the moves in hand to turn the stock and hop until it is the `other`."""
    cdef int spare = other.cost - one.cost - hops_to_match(one.seating, other.seating)
    if spare < 0 or one.redeals_left < other.redeals_left:
        return False
    cdef int size = count_bits(one.loose & layout.row), draw = layout.draw_count
    cdef int waste = count_bits(one.loose & layout.before_slot[one.boundary])
    cdef int goal = count_bits(one.loose & layout.before_slot[other.boundary])
    if goal == size or (goal >= waste and _is_whole_draws(goal - waste, draw)):
        return draws_between(waste, goal, draw) <= spare
    if one.redeals_left == other.redeals_left != ENDLESS or not _is_whole_draws(goal, draw):
        return False
    return draws_between(waste, size, draw) + 1 + draws_between(0, goal, draw) <= spare


cdef inline bint _is_whole_draws(int cards, int draw_count) noexcept nogil:
    return has_bit(draw_tops(draw_count) << 1 | 1, cards)


cdef inline size_t _first_slot(const Layer* layer, const LayerState* member) noexcept nogil:
    return hash_key(Key(member.loose, member.found)) >> (64 - layer.size_bits)


cdef inline bint _fill_slots(Layer* layer) noexcept nogil:
    cdef size_t slot, size = <size_t>1 << layer.size_bits
    cdef uint32_t index
    layer.slots = <uint32_t*>room_in(layer.work, layer.store + 1, size * sizeof(uint32_t))
    if layer.slots == NULL:
        return False
    memset(layer.slots, 0, size * sizeof(uint32_t))
    for index in range(layer.count):
        if layer.members[index].cost != OUTDONE:
            slot = _first_slot(layer, &layer.members[index])
            while layer.slots[slot]:
                slot = (slot + 1) & (size - 1)
            layer.slots[slot] = index + 1
    return True
