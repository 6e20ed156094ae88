# Moves on real piles. Those given a workspace also extend its line; NULL keeps no line.

from yukon_solver._native.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.position cimport TO_FOUNDATION, move_of
from yukon_solver._native.search.workspace cimport Workspace, append_move
from yukon_solver._native.twins cimport Card, CardSet, next_for_foundations, to_deck_card
from yukon_solver._native.variants.state cimport (
    FLOOR, FOUNDATION, VariantState, is_in_pile_of, suit_successors,
)
from libc.stdint cimport uint8_t


cdef inline void move_card_to(
    VariantState* state, Card card, Card place, Workspace* work
) noexcept nogil:
    """Make a legal move."""
    cdef Card source = state.on[card]
    if source == FOUNDATION:
        state.found &= ~bit(card)
        state.bare |= bit(card)
    else:
        state.bare |= bit(source)
        state.open |= bit(source)
    state.moved |= bit(card)
    state.on[card] = place
    if place == FOUNDATION:
        state.found |= bit(card)
        state.promoted |= bit(card)
        state.bare &= ~bit(card)
    else:
        state.bare &= ~bit(place)
    if work != NULL:
        while place < FLOOR:
            place = state.on[place]
        append_move(
            work,
            move_of(to_deck_card(card), TO_FOUNDATION if place == FOUNDATION else place - FLOOR),
        )


cdef inline bint try_promoting(VariantState* state, Card card, Workspace* work) noexcept nogil:
    if not has_bit(next_for_foundations(state.found) & state.bare, card):
        return False
    move_card_to(state, card, FOUNDATION, work)
    return True


cdef inline bint try_placing(
    VariantState* state, Card card, CardSet places, Workspace* work
) noexcept nogil:
    """Move a face-up card to the highest of `places` that can take it now. They must fit it."""
    cdef Card place, best = FOUNDATION
    if has_bit(state.found, card) and suit_successors(bit(card)) & state.found:
        return False
    places &= state.bare
    while places:
        place = pop_bit(&places)
        if not is_in_pile_of(state, place, card):
            best = place
    if best != FOUNDATION:
        move_card_to(state, card, best, work)
    return best != FOUNDATION
