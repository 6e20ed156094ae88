# The steps of a Whitehorse search, and the order in which to try them.
#
# Bits 0-5 of a step hold a card. With `PROMOTES` it goes to its foundation, and otherwise to a
# column. With `CLEARS`, the base in bits 8-13 first moves to a parent, to make way for a king.

from libc.stdint cimport uint64_t

from yukon_solver._native.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.steps cimport (
    LATE_CLEARING, SAFE_PROMOTIONS, Choice, Step, choice_of,
)
from yukon_solver._native.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet,
    either_twin, next_for_foundations, suit_predecessors, whole_pairs,
)
from yukon_solver._native.whitehorse.state cimport (
    DRAW_COUNT, WhitehorseState, column_cards, has_free_column, pairs_with_bare_card,
)
from yukon_solver._native.whitehorse.stock cimport (
    index_of, reachable, take_from_stock, turns_to_reach,
)


cdef enum:
    PROMOTES = 1 << 6
    CLEARS = 1 << 7


cdef inline Card step_card(Step step) noexcept nogil:
    return step & 63


cdef inline Card cleared_base(Step step) noexcept nogil:
    return step >> 8


cdef inline CardSet settled_cards(CardSet found) noexcept nogil:
    """The cards that no win needs in a column again.

    Such a card is up or next to go up, and so is every card that could lie on it, at any depth.
    """
    cdef CardSet ready = found | next_for_foundations(found)
    cdef CardSet needed = either_twin(ALL_CARDS & ~ready) << 4
    needed |= needed << 4
    needed |= needed << 8
    needed |= needed << 16
    needed |= needed << 32
    return ready & ~whole_pairs(needed)


cdef inline CardSet promote_settled(WhitehorseState* state) noexcept nogil:
    """Make the safe promotions, and return their cards. Played lowest first, all are legal."""
    cdef CardSet before = state.found
    cdef CardSet safe = settled_cards(state.found) & column_cards(state)
    while safe:
        state.found |= safe
        safe = settled_cards(state.found) & column_cards(state)
    state.bases &= ~state.found
    return state.found ^ before


cdef inline void move_whitehorse_card(WhitehorseState* state, Step step) noexcept nogil:
    cdef Card card = step_card(step)
    if step & CLEARS:
        state.bases ^= bit(cleared_base(step))
    if has_bit(state.undealt, card):
        take_from_stock(&state.stock, state.layout.slot_of[card])
        state.undealt ^= bit(card)
    state.bases &= ~bit(card)
    if step & PROMOTES:
        state.found |= bit(card)
    else:
        state.found &= ~bit(card)


cdef inline bint take_whitehorse_step(
    WhitehorseState* state, Step step, int methods
) noexcept nogil:
    move_whitehorse_card(state, step)
    if methods & SAFE_PROMOTIONS:
        promote_settled(state)
    return True


cdef inline int list_whitehorse_choices(
    const WhitehorseState* state, Choice* choices
) noexcept nogil:
    """At most 4 promotions, 2 cards for each of 7 columns, and 4 kings times 7 bases."""
    cdef int methods = state.layout.methods, count = 0, score, index
    cdef CardSet bare = pairs_with_bare_card(state)
    cdef CardSet rising = next_for_foundations(state.found)
    cdef CardSet landing = bare >> 4
    cdef CardSet movable_bases = state.bases & landing
    cdef CardSet clearing = 0  # the bases of which one must move before a king can land
    cdef CardSet cards, bases
    cdef uint64_t in_reach = reachable(&state.stock, DRAW_COUNT)
    cdef Card card
    if has_free_column(state):
        landing |= KINGS
    elif methods & LATE_CLEARING and movable_bases:
        landing |= KINGS
        clearing = movable_bases
    if methods & SAFE_PROMOTIONS:
        landing &= ~settled_cards(state.found)

    cards = rising & bare & column_cards(state)
    while cards:
        choices[count] = choice_of(pop_bit(&cards) | PROMOTES, 0)
        count += 1

    cards = state.undealt & (rising | landing)
    if state.layout.takes_back:
        cards |= state.found & ~suit_predecessors(state.found) & landing
    if not methods & LATE_CLEARING:
        cards |= movable_bases
    while cards:
        card = pop_bit(&cards)
        score = -500
        if has_bit(state.undealt, card):
            index = index_of(&state.stock, state.layout.slot_of[card])
            if not has_bit(in_reach, index):
                continue
            score = 40 - 4 * turns_to_reach(&state.stock, index, DRAW_COUNT)
            if has_bit(rising, card):
                choices[count] = choice_of(card | PROMOTES, score + 1)
                count += 1
                if not has_bit(landing, card):
                    continue
        if card < FIRST_KING or not clearing:
            choices[count] = choice_of(card, score)
            count += 1
            continue
        bases = clearing
        while bases:
            choices[count] = choice_of(card | CLEARS | pop_bit(&bases) << 8, score)
            count += 1
    return count
