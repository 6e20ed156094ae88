# The columns' strong bound: the fewest moves off columns, but for the last of each card, if
# a pile never needed a landing place.
#
# A card and what it lies on form a link, named by the upper card. Promote the cards in any order
# that keeps each suit in sequence: a link must be cut by a move if the lower card, or a face-down
# card beneath it, goes up before the upper one. This searches the orders for one with few cuts.

from libc.stdint cimport uint32_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE, RANKS
from yukon_solver._native.model.twins cimport Card, CardSet, next_for_foundations, to_deck_card
from yukon_solver._native.search.workspace cimport FAILED_ORDERS, Workspace, room_in
from yukon_solver._native.shortening.bounds cimport Setting
from yukon_solver._native.shortening.state cimport FLOOR, State, face_down_cards, in_talon


cdef enum:
    _FOUNDATION_STATES = 14 * 14 * 14 * 14
    _CUT_BITS = 6  # of an entry in `failed`; the rest say which question it belongs to
    _LAST_QUESTION = (1 << (32 - _CUT_BITS)) - 1

cdef struct CutSearch:
    uint32_t* failed  # for each set of foundation heights, the most cuts known to be too few
    uint32_t question
    int stride[DECK_SIZE]  # how far promoting the card moves the index into `failed`
    CardSet in_the_way[DECK_SIZE]  # the links that must be gone before the card is promoted
    # A span is a stretch of links that holds at least one cut. Spans do not overlap.
    CardSet span_of[DECK_SIZE]  # for a link, one bit that stands for its span, or none


cdef inline bint open_cut_search(CutSearch* search, Workspace* work) noexcept nogil:
    cdef int suit_strides[4]
    cdef Card card
    suit_strides[:] = [1, 14, 14 * 14, 14 * 14 * 14]
    for card in range(DECK_SIZE):
        search.stride[card] = suit_strides[to_deck_card(card) // RANKS]
    search.question = _LAST_QUESTION
    search.failed = <uint32_t*>room_in(work, FAILED_ORDERS, _FOUNDATION_STATES * sizeof(uint32_t))
    return search.failed != NULL


cdef inline bint cuts_suffice(
    CutSearch* search, const Setting* setting, const State* state, int cuts
) noexcept nogil:
    """False proves that every line from `state` has more than `cuts` cuts."""
    cdef CardSet links = 0, spans = 0, elsewhere = in_talon(&setting.setup, state) | state.cells
    cdef int column
    if cuts >= DECK_SIZE:
        return True
    if search.question == _LAST_QUESTION:
        memset(search.failed, 0, _FOUNDATION_STATES * sizeof(uint32_t))
        search.question = 0
    search.question += 1
    while elsewhere:
        search.in_the_way[pop_bit(&elsewhere)] = 0
    for column in range(setting.setup.rules.columns):
        cuts -= _read_column(search, setting, state, column, &links, &spans)
    return cuts >= count_bits(spans) and _finish(search, state.found, 0, links, spans, cuts)


cdef inline int _read_column(
    CutSearch* search,
    const Setting* setting,
    const State* state,
    int column,
    CardSet* links,
    CardSet* spans,
) noexcept nogil:
    """Add the column's links and spans. Links that every order cuts are counted instead."""
    cdef CardSet face_down = face_down_cards(&setting.setup, state)
    cdef CardSet uncut = 0, in_the_way = 0, waiting
    cdef Card rider = state.end[column], card
    cdef int certain = 0
    if rider >= FLOOR:
        return 0
    search.in_the_way[rider] = 0
    while state.under[rider] < FLOOR:
        card = state.under[rider]
        search.span_of[rider] = 0
        uncut |= bit(rider)
        if not has_bit(face_down, rider):
            in_the_way = 0
        in_the_way |= bit(rider)
        search.in_the_way[card] = in_the_way
        waiting = (
            setting.waiting_for[card] if has_bit(face_down, card) else setting.higher_in_suit[card]
        )
        if has_bit(waiting, rider):
            certain += 1
            uncut = 0
        else:
            links[0] |= bit(rider)
            if uncut & waiting:
                spans[0] |= bit(rider)
                _mark_span(search, state, uncut & waiting, rider)
                uncut = 0
        if has_bit(face_down, card):
            uncut = 0
        rider = card
    return certain


cdef inline void _mark_span(
    CutSearch* search, const State* state, CardSet firsts, Card last
) noexcept nogil:
    """Mark the links from each card of `firsts` down to `last`."""
    cdef Card link
    search.span_of[last] = bit(last)
    while firsts:
        link = pop_bit(&firsts)
        while link != last:
            search.span_of[link] = bit(last)
            link = state.under[link]


cdef inline bint _finish(
    CutSearch* search, CardSet found, int index, CardSet links, CardSet spans, int cuts
) noexcept nogil:
    """Whether the cards left can go up with at most `cuts` of `links` cut."""
    cdef CardSet cards = next_for_foundations(found), blocked = 0, cut, spans_left
    cdef uint32_t entry = search.question << _CUT_BITS | cuts
    cdef int cuts_left
    cdef Card card
    # Promoting a card that needs no cut never costs one later.
    while cards:
        card = pop_bit(&cards)
        if search.in_the_way[card] & links:
            blocked |= bit(card)
        else:
            found |= bit(card)
            index += search.stride[card]
            links &= ~bit(card)
            cards = next_for_foundations(found)
            blocked = 0
    if not blocked:
        return True
    if search.failed[index] >= entry:
        return False
    search.failed[index] = entry
    while blocked:
        cut = search.in_the_way[pop_bit(&blocked)] & links
        cuts_left = cuts
        spans_left = spans
        cards = cut
        while cards:
            spans_left &= ~search.span_of[pop_bit(&cards)]
            cuts_left -= 1
        if cuts_left >= count_bits(spans_left) and _finish(
            search, found, index, links & ~cut, spans_left, cuts_left
        ):
            return True
    return False
