# Puts a deadlock into words. Each remark is a plain fact about how the cards lie now.

from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonState, parents_in, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS
from yukon_solver._native.model.text cimport Text, name_parents, say, write, write_number
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, pair_of, suit_of,
)


cdef enum:
    _MOST_REMARKS = 4
    _LARGEST_TOLD_IN_FULL = 6  # a larger deadlock would drown in remarks on the foundations

cdef enum:
    _NONE
    _GONE_UP
    _UNDER
    _ON_TOP

# What keeps a parent from its riders.
cdef struct _Hindrance:
    int kind
    CardSet cards  # that it lies under, or on top of

cdef struct _Scene:
    const YukonState* state
    CardSet deadlock
    CardSet lids[TABLE + COLUMNS]  # by card or floor: who in the deadlock must leave to bare it


cdef inline void tell_deadlock(Text* text, const YukonState* state, CardSet cards) noexcept nogil:
    cdef _Scene scene
    cdef CardSet group
    cdef int _
    _survey(&scene, state, cards)
    if count_bits(cards) == 1:
        say(text, b"& can never move.", cards, 0)
    else:
        say(text, b"& deadlock: even if every other card could be laid anywhere, ", cards, 0)
        write(text, b"some of these would always be left in each other's way.")
    for _ in range(_MOST_REMARKS):
        if cards:
            group = _most_hemmed_in(&scene, cards)
            cards &= ~group
            _tell_needs(text, &scene, group)
    if cards:
        say(text, b" The remaining (card closes/cards close) the other ways out.", cards, 0)
    if count_bits(scene.deadlock) > _LARGEST_TOLD_IN_FULL:
        write(text, b" No order of promotions breaks the deadlock.")


cdef inline void _survey(_Scene* scene, const YukonState* state, CardSet cards) noexcept nogil:
    cdef Card card, place
    scene.state = state
    scene.deadlock = cards
    for place in range(TABLE + COLUMNS):
        scene.lids[place] = 0
    cards &= ~state.moved
    while cards:
        card = place = pop_bit(&cards)
        # A face-up card further down could carry this one away, but a face-down one cannot.
        while True:
            place = state.layout.under[place]
            scene.lids[place] |= bit(card)
            if place >= TABLE or has_bit(state.layout.face_up, place):
                break


cdef inline CardSet _most_hemmed_in(const _Scene* scene, CardSet cards) noexcept nogil:
    """Those of `cards` that want the same places, the fewest of which are to be had."""
    cdef CardSet parents, rest = cards
    cdef Card card, best = 0
    cdef int score, best_score = -1
    while rest:
        card = pop_bit(&rest)
        parents = parents_in(scene.state.layout, card) & ALL_CARDS
        score = 2 if parents == 0 else 0
        while parents:
            score += 2 * (_hindrance(scene, pop_bit(&parents), bit(card)).kind != _NONE)
        score += has_bit(scene.state.layout.face_up, card)
        if score > best_score:
            best, best_score = card, score
    if best >= FIRST_KING:
        return cards & KINGS
    return cards & (bit(best) if scene.state.layout.builds_in_suit else pair_of(best))


cdef inline _Hindrance _hindrance(const _Scene* scene, Card parent, CardSet riders) noexcept nogil:
    cdef Card card = parent
    if has_bit(scene.state.found, parent):
        return _Hindrance(_GONE_UP, 0)
    # In a rider's own pile, with only cards of the deadlock able to part the two.
    while card < TABLE and has_bit(scene.deadlock, card):
        card = scene.state.layout.under[card]
        if has_bit(riders, card):
            return _Hindrance(_ON_TOP, bit(card))
    return _Hindrance(_UNDER if scene.lids[parent] else _NONE, scene.lids[parent])


cdef inline void _tell_needs(Text* text, const _Scene* scene, CardSet group) noexcept nogil:
    cdef Card card = lowest_bit(group)
    cdef CardSet placed = group & placed_cards(scene.state)
    if placed == group:
        say(text, b" & (takes/take) up ", group, 0)
        write(text, b"a column" if card >= FIRST_KING else b"room on ")
        if card < FIRST_KING:
            _name_parents(text, scene, card)
    elif card >= FIRST_KING:
        say(text, b" & (needs/each need) an empty column", group & ~placed, 0)
        _tell_columns(text, scene)
    else:
        say(text, b" & (needs/each need) ", group, 0)
        _name_parents(text, scene, card)
        _tell_parents(text, scene, group)
    write(text, b".")
    while group and count_bits(scene.deadlock) <= _LARGEST_TOLD_IN_FULL:
        _tell_promotion(text, scene, pop_bit(&group))


cdef inline void _name_parents(Text* text, const _Scene* scene, Card card) noexcept nogil:
    if scene.state.layout.builds_in_suit:
        say(text, b"&", parents_in(scene.state.layout, card), 0)
    else:
        name_parents(text, card)


cdef inline void _tell_parents(Text* text, const _Scene* scene, CardSet riders) noexcept nogil:
    cdef CardSet parents = parents_in(scene.state.layout, lowest_bit(riders))
    cdef Card first = lowest_bit(parents)
    cdef _Hindrance one = _hindrance(scene, first, riders)
    cdef _Hindrance other
    if parents == bit(first):
        _tell_hindrance(text, b", which ", one, riders, False)
        return
    other = _hindrance(scene, first + 1, riders)
    if one.kind == _NONE:
        one, other = other, one
    if one.kind == other.kind and one.cards == other.cards:
        _tell_hindrance(text, b", but both ", one, riders, True)
        return
    _tell_hindrance(text, b", but one ", one, riders, False)
    _tell_hindrance(text, b", and the other ", other, riders, False)
    if other.kind == _NONE and count_bits(riders) == 2:
        write(text, b", which leaves one for the two of them")


cdef inline void _tell_hindrance(
    Text* text, const char* opening, _Hindrance hindrance, CardSet subject, bint is_plural
) noexcept nogil:
    if hindrance.kind == _NONE:
        return
    write(text, opening)
    if hindrance.kind == _GONE_UP:
        say(text, b"(has/have) gone up", 1 + 2 * is_plural, 0)
        return
    if hindrance.kind == _ON_TOP:
        say(text, b"(lies/lie) on top of ", 1 + 2 * is_plural, 0)
    else:
        say(text, b"(lies/lie) under ", 1 + 2 * is_plural, 0)
    if hindrance.cards == subject:
        say(text, b"(it/them)", subject, 0)
    else:
        say(text, b"&", hindrance.cards, 0)


cdef inline void _tell_columns(Text* text, const _Scene* scene) noexcept nogil:
    cdef int column, held = count_bits(placed_cards(scene.state) & scene.deadlock & KINGS)
    for column in range(COLUMNS):
        held += scene.lids[TABLE + column] != 0
    if held == COLUMNS:
        write(text, b", but these cards hold all seven")
    elif held:
        write(text, b", and these cards hold ")
        write_number(text, held)
        write(text, b" of the seven")


cdef inline void _tell_promotion(Text* text, const _Scene* scene, Card card) noexcept nogil:
    cdef CardSet lower = suit_of(card) & (bit(card) - 1) & ~scene.state.found
    cdef Card awaited
    while lower:
        awaited = pop_bit(&lower)
        if scene.lids[awaited]:
            say(text, b" & cannot go up before &, ", bit(card), bit(awaited))
            _tell_hindrance(
                text, b"which ", _Hindrance(_UNDER, scene.lids[awaited]), bit(card), False
            )
            write(text, b".")
            return
    if scene.lids[card]:
        say(text, b" & cannot go up while it lies under &.", bit(card), scene.lids[card])
