# The dead-end test: play on as if no new move used up a place. See docs/internals/proofs.md.

from yukon_solver._native.bits cimport bit, pop_bit
from yukon_solver._native.twins cimport (
    ALL_CARDS, KINGS, CardSet, next_for_foundations, pairs_with_room,
)
from yukon_solver._native.yukon.state cimport YukonState, has_empty_column, placed_cards


cdef inline bint is_yukon_dead_end(const YukonState* state) noexcept nogil:
    cdef CardSet held = placed_cards(state)  # these keep their places until they are promoted
    cdef CardSet moved = state.moved, found = state.found, open = state.open
    cdef CardSet room, promoted, leaving
    while moved != ALL_CARDS:
        # A parent promoted in here still offers its place: that promotion could have waited.
        room = pairs_with_room(open & ~state.found, held & ~found)
        promoted = next_for_foundations(found) & open & room
        leaving = room >> 4
        if has_empty_column(open, held & ~found):
            leaving |= KINGS
        leaving = ((leaving & (state.layout.face_up | open)) | promoted) & ~moved
        if not (leaving | promoted):
            return True
        found |= promoted
        moved |= leaving
        while leaving:
            open |= bit(state.layout.under[pop_bit(&leaving)])
    return False
