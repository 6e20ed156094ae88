# The dead-end test: play on as if no new move used up a place. See docs/internals/proofs.md.

from yukon_solver._native.games.yukon_family.yukon.state cimport (
    YukonState, has_empty_column, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, can_accelerate, gather_bits, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, CardSet, next_for_foundations, pairs_with_room,
)


cdef inline bint is_yukon_dead_end(const YukonState* state) noexcept nogil:
    cdef YukonState unused
    return gets_stuck(state, 0, &unused)


cdef inline bint gets_stuck(
    const YukonState* state, CardSet hopeful, YukonState* stuck
) noexcept nogil:
    """Whether the test ends in `stuck`, with a card unmoved and no place for any of `hopeful`."""
    cdef CardSet held = placed_cards(state)  # these keep their places until they are promoted
    cdef CardSet moved = state.moved, found = state.found, open = state.open
    cdef CardSet room, promoted, leaving
    cdef bint has_vectors = can_accelerate()
    while moved != ALL_CARDS:
        # A parent promoted in here still offers its place: that promotion could have waited.
        room = pairs_with_room(open & ~state.found, held & ~found)
        promoted = next_for_foundations(found) & open & room
        leaving = room >> 4 | KINGS * has_empty_column(open, held & ~found)
        if leaving & hopeful:
            return False
        leaving = ((leaving & (state.layout.face_up | open)) | promoted) & ~moved
        if not (leaving | promoted):
            stuck[0] = YukonState(state.layout, moved, found, open, 0, 0)
            return True
        found |= promoted
        moved |= leaving
        if has_vectors:
            open |= gather_bits(moved, state.layout.over)
        else:
            while leaving:
                open |= bit(state.layout.under[pop_bit(&leaving)])
    return False
