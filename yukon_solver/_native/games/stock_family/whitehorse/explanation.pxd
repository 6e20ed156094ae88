# Puts a Whitehorse deadlock into words. Each remark is a plain fact about how the cards lie now.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout
from yukon_solver._native.games.stock_family.whitehorse.state cimport (
    WhitehorseState, first_state, has_free_column, pairs_with_bare_card,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.stock cimport reachable, reachable_this_pass
from yukon_solver._native.model.text cimport Text, name_parents, say, write
from yukon_solver._native.model.twins cimport (
    FIRST_KING, KINGS, Card, CardSet, next_for_foundations, pair_of, parents_of, suit_of,
)


cdef enum:
    _MOST_REMARKS = 3

cdef enum:
    _GONE_UP
    _TAKEN  # in a column, under a rider
    _BURIED  # in the row, and out of reach
    _PLACELESS
    _UNPLAYED

cdef struct _Hindrance:
    int kind
    CardSet cards  # that it lies under


cdef inline void tell_whitehorse_deadlock(
    Text* text, const WhitehorseLayout* layout, CardSet found, CardSet cards
) noexcept nogil:
    cdef WhitehorseState state = first_state(layout, found)
    cdef CardSet playable = _cards_with_a_place(&state), told = 0
    cdef Card card
    cdef uint64_t sooner = _slots_in_reach(layout), later = layout.stock.slots & ~sooner
    if count_bits(cards) == 1:
        say(text, b"& can never leave the ", cards, 0)
        write(text, b"stock and waste.")
    else:
        say(text, b"& deadlock: even if every other card could be laid anywhere, ", cards, 0)
        write(text, b"some of these would never leave the stock and waste.")
    while sooner | later and count_bits(told) < _MOST_REMARKS:
        card = layout.card_in[pop_bit(&sooner if sooner else &later)]
        if has_bit(cards & ~playable, card):
            told |= bit(card)
            _tell_needs(text, &state, card)
            _tell_promotion(text, &state, card)
    if cards & playable & layout.undealt:
        write(text, b" No order of play finds a place for each of them as it comes up.")
    elif cards & ~told:
        say(text, b" The remaining (card closes/cards close) the other ways out.", cards & ~told, 0)


cdef inline CardSet _cards_with_a_place(const WhitehorseState* state) noexcept nogil:
    """Those that could be played, if need be after a base has made way."""
    cdef CardSet landing = pairs_with_bare_card(state) >> 4
    if has_free_column(state) or state.bases & landing:
        landing |= KINGS
    return landing | next_for_foundations(state.found)


cdef inline uint64_t _slots_in_reach(const WhitehorseLayout* layout) noexcept nogil:
    if layout.redeals:
        return reachable(&layout.stock, layout.draw)
    return reachable_this_pass(&layout.stock, layout.draw)


cdef inline void _tell_needs(Text* text, const WhitehorseState* state, Card card) noexcept nogil:
    if card >= FIRST_KING:
        say(text, b" & needs an empty column, but there is none.", bit(card), 0)
        return
    cdef Card parent = lowest_bit(parents_of(card))
    cdef _Hindrance one = _hindrance(state, parent, card)
    cdef _Hindrance other = _hindrance(state, parent + 1, card)
    say(text, b" & needs ", bit(card), 0)
    name_parents(text, card)
    if one.kind == _PLACELESS and other.kind == _PLACELESS:
        write(text, b", but neither has a place itself")
    elif one.kind == other.kind and one.cards == other.cards:
        write(text, b", but both ")
        _tell_hindrance(text, one, card, pair_of(parent))
    else:
        say(text, b", but & ", bit(parent), 0)
        _tell_hindrance(text, one, card, bit(parent))
        say(text, b" and & ", bit(parent + 1), 0)
        _tell_hindrance(text, other, card, bit(parent + 1))
    write(text, b".")


cdef inline void _tell_promotion(
    Text* text, const WhitehorseState* state, Card card
) noexcept nogil:
    """Name the earliest card of the row that it must wait for, which is the hardest to get at."""
    cdef const WhitehorseLayout* layout = state.layout
    cdef CardSet lower = suit_of(card) & (bit(card) - 1) & ~state.found
    cdef Card other, awaited = lowest_bit(lower & state.undealt or lower)
    lower &= state.undealt
    while lower:
        other = pop_bit(&lower)
        if layout.slot_of[other] < layout.slot_of[awaited]:
            awaited = other
    say(text, b" It cannot go up before &", bit(awaited), 0)
    if has_bit(state.undealt, awaited):
        write(text, b", which ")
        _tell_hindrance(text, _hindrance(state, awaited, card), card, bit(awaited))
    write(text, b".")


cdef inline _Hindrance _hindrance(
    const WhitehorseState* state, Card card, Card waiting
) noexcept nogil:
    """Why `card` is of no use to the `waiting` one, which has no place."""
    cdef const WhitehorseLayout* layout = state.layout
    if has_bit(state.found, card):
        return _Hindrance(_GONE_UP, 0)
    if not has_bit(state.undealt, card):
        return _Hindrance(_TAKEN, pair_of(waiting) ^ bit(waiting))
    cdef int slot = layout.slot_of[card]
    # The last card is always within reach.
    cdef Card cover = layout.card_in[slot + lowest_bit(_slots_in_reach(layout) >> slot)]
    if cover != card:
        return _Hindrance(_BURIED, bit(cover))
    return _Hindrance(_UNPLAYED if has_bit(_cards_with_a_place(state), card) else _PLACELESS, 0)


cdef inline void _tell_hindrance(
    Text* text, _Hindrance hindrance, Card waiting, CardSet subject
) noexcept nogil:
    if hindrance.kind == _GONE_UP:
        say(text, b"(has/have) gone up", subject, 0)
    elif hindrance.kind == _TAKEN:
        say(text, b"carries &", hindrance.cards, 0)
    elif hindrance.kind == _UNPLAYED:
        say(text, b"(is/are) still to be played", subject, 0)
    elif hindrance.kind == _PLACELESS:
        write(text, b"has no place either")
    else:
        say(text, b"(is/are) buried under ", subject, 0)
        if hindrance.cards == bit(waiting):
            write(text, b"it")
        else:
            say(text, b"&", hindrance.cards, 0)
