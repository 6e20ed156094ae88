# The dead-end test: play on as if no new move used up a place. See docs/internals/proofs.md.

from yukon_solver._native.bits cimport bit, lowest_bit
from yukon_solver._native.rules cimport DECK_SIZE
from yukon_solver._native.twins cimport (
    ALL_CARDS, KINGS, CardSet, next_for_foundations, pairs_with_room,
)
from yukon_solver._native.yukon.state cimport YukonState, has_empty_column, placed_cards


cdef enum:
    _UNCOVERED_PER_ROUND = 2  # a fixed number, since a loop over all would mispredict its end


cdef inline bint is_yukon_dead_end(const YukonState* state) noexcept nogil:
    cdef YukonState unused
    return gets_stuck(state, 0, &unused)


cdef inline bint gets_stuck(
    const YukonState* state, CardSet hopeful, YukonState* stuck
) noexcept nogil:
    """Whether the test ends in `stuck`, with a card unmoved and no place for any of `hopeful`."""
    cdef CardSet held = placed_cards(state)  # these keep their places until they are promoted
    cdef CardSet moved = state.moved, found = state.found, open = state.open
    cdef CardSet room, promoted, leaving, uncovering = 0
    while moved != ALL_CARDS:
        # A parent promoted in here still offers its place: that promotion could have waited.
        room = pairs_with_room(open & ~state.found, held & ~found)
        promoted = next_for_foundations(found) & open & room
        leaving = room >> 4 | KINGS * has_empty_column(open, held & ~found)
        if leaving & hopeful:
            return False
        leaving = ((leaving & (state.layout.face_up | open)) | promoted) & ~moved
        uncovering |= leaving
        if not (uncovering | promoted):
            stuck[0] = YukonState(state.layout, moved, found, open, 0, 0)
            return True
        found |= promoted
        moved |= leaving
        for _ in range(_UNCOVERED_PER_ROUND):
            open |= bit(state.layout.under[lowest_bit(uncovering | bit(DECK_SIZE))])
            uncovering &= uncovering - 1
    return False
