# Moves on real piles. Those given a workspace also extend its line; NULL keeps no line.

from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    FLOOR, FOUNDATION, RUSSIAN, PileState, is_in_pile_of, next_in_suit,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.position cimport TO_FOUNDATION, move_of
from yukon_solver._native.model.twins cimport (
    KINGS, Card, CardSet, next_for_foundations, suit_predecessors, to_deck_card,
)
from yukon_solver._native.search.workspace cimport Workspace, append_move


cdef inline void move_card_to(
    PileState* state, Card card, Card place, Workspace* work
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
        append_move(work, move_of(to_deck_card(card), target_of(state, place)))


cdef inline bint try_promoting(PileState* state, Card card, Workspace* work) noexcept nogil:
    if not has_bit(next_for_foundations(state.found) & state.bare, card):
        return False
    move_card_to(state, card, FOUNDATION, work)
    return True


cdef inline bint try_placing(
    PileState* state, Card card, CardSet places, Workspace* work
) noexcept nogil:
    """Move a face-up card to the highest of `places` that can take it now. They must fit it."""
    cdef Card place, best = FOUNDATION
    if has_bit(state.found, card) and next_in_suit(bit(card)) & state.found:
        return False
    places &= state.bare
    while places:
        place = pop_bit(&places)
        if not is_in_pile_of(state, place, card):
            best = place
    if best != FOUNDATION:
        move_card_to(state, card, best, work)
    return best != FOUNDATION


cdef inline CardSet plain_promotions(const PileState* state) noexcept nogil:
    """Safe in Russian. In Alaska, a guess that the next card will not need this one as a place."""
    cdef CardSet cards = next_for_foundations(state.found) & state.bare
    if state.layout.game == RUSSIAN:
        return cards
    return cards & (KINGS | suit_predecessors(state.moved))


cdef inline int target_of(const PileState* state, Card place) noexcept nogil:
    """The target of a move to `place`, as `position.pxd` numbers them."""
    if place == FOUNDATION:
        return TO_FOUNDATION
    while place < FLOOR:
        place = state.on[place]
    return place - FLOOR
