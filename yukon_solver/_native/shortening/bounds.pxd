# The quick tests that every search applies. Proofs rely on them: see docs/short-lines.md.

from libc.stdint cimport uint64_t

from yukon_solver._native.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.rules cimport COLUMNS
from yukon_solver._native.shortening.moves cimport draws_for
from yukon_solver._native.shortening.state cimport RealState, Setting, face_down_cards
from yukon_solver._native.twins cimport ALL_CARDS, Card, CardSet
from yukon_solver._native.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.yukon.state cimport TABLE


cdef inline bint is_lost(const Setting* setting, const RealState* state) noexcept nogil:
    """True only for a state that cannot be won."""
    return not setting.has_stock and is_yukon_dead_end(&state.masks)


cdef inline int quick_bound(const Setting* setting, RealState* state) noexcept nogil:
    """No line from here is shorter. Brings the state's `cuts` up to date."""
    cdef uint64_t changed = state.changed
    cdef int column, moves = state.cards_left
    if setting.has_stock:
        return moves + draws_for(count_bits(state.talon_slots) - state.waste_size)
    while changed:
        column = pop_bit(&changed)
        state.cuts[column] = _count_cuts(setting, state, column)
    state.changed = 0
    for column in range(COLUMNS):
        moves += state.cuts[column]
    return moves


cdef inline int _count_cuts(
    const Setting* setting, const RealState* state, int column
) noexcept nogil:
    """The fewest moves that take every card of a column off the lower cards of its suit."""
    cdef CardSet stops = face_down_cards(setting, state) | ~ALL_CARDS
    cdef CardSet uncut = 0  # the cards above `card`, as far as the last cut
    cdef Card card = state.end[column]
    cdef int cuts = 0
    cdef bint is_cut
    while not has_bit(stops, card):
        is_cut = uncut & setting.higher_in_suit[card] != 0
        cuts += is_cut
        uncut = (uncut & (<CardSet>is_cut - 1)) | bit(card)
        card = state.under[card]
    if card < TABLE:
        cuts += setting.cuts_beneath[card] + (uncut & setting.waiting_for[card] != 0)
    return cuts
