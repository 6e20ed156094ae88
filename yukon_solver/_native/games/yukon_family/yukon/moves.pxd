# Yukon's steps: placing a card for the first time, and promoting it. Hops between twins are
# left implicit; `spelling.pxd` puts them back.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.yukon_family.yukon.scores cimport (
    Outlook, outlook_on, placement_score, promotion_score,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    YukonState, has_empty_column, landing_places, nearest_spot, placed_cards, usable_parents,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, next_for_foundations, pair_of, parents_of,
    riders_of, without_riders_left,
)
from yukon_solver._native.search.steps cimport (
    PROMOTE, SAFE_PROMOTIONS, STEP_CARD, Choice, Step, choice_of,
)


# A step is a card, with PROMOTE or this flag.
cdef enum:
    CROSS = 128  # the placement freezes its pair, each twin on the parents' other twin


cdef inline int list_yukon_choices(const YukonState* state, Choice* choices) noexcept nogil:
    # A pair gives at most two placements (two cards, or one card two ways): 52 + 4 choices.
    cdef Outlook outlook = outlook_on(state)
    cdef CardSet cards = outlook.wanted & state.open & outlook.room
    cdef int score, count = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        choices[count] = choice_of(card | PROMOTE, promotion_score(state, &outlook, card))
        count += 1
    cards = placeable_cards(state, outlook.room)
    while cards:
        card = pop_bit(&cards)
        score = placement_score(state, &outlook, card)
        if joins_twin(state, card):
            choices[count] = choice_of(card | CROSS, score)
            count += 1
        choices[count] = choice_of(card, score)
        count += 1
    return count


cdef inline CardSet placeable_cards(const YukonState* state, CardSet room) noexcept nogil:
    """The cards with a free place, given the pairs with `room`. Cycles are not yet ruled out."""
    cdef CardSet cards = room >> 4
    if has_empty_column(state.open, placed_cards(state)):
        cards |= KINGS
    return cards & (state.layout.face_up | state.open) & ~state.moved & ALL_CARDS


cdef inline bint joins_twin(const YukonState* state, Card card) noexcept nogil:
    """Whether placing `card` would freeze its pair."""
    return card < FIRST_KING and has_bit(placed_cards(state), card ^ 1)


cdef inline bint take_yukon_step(YukonState* state, Step step, int methods) noexcept nogil:
    if not avoids_cycles(state, step):
        return False
    apply_step(state, step)
    if methods & SAFE_PROMOTIONS:
        promote_safe_cards(state)
    return True


cdef inline void apply_step(YukonState* state, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    state.moved |= bit(card)
    state.bases |= bit(state.layout.spot_of[card])
    state.open |= bit(state.layout.under[card])
    if step & PROMOTE:
        state.found |= bit(card)
        state.crossed &= ~pair_of(card)
    elif step & CROSS:
        state.crossed |= bit(card & ~1)


cdef inline CardSet safe_promotions(const YukonState* state) noexcept nogil:
    return next_for_foundations(state.found) & state.open & without_riders_left(state.found)


cdef inline void promote_safe_cards(YukonState* state) noexcept nogil:
    cdef CardSet cards = safe_promotions(state)
    while cards:
        apply_step(state, lowest_bit(cards) | PROMOTE)
        cards = safe_promotions(state)


cdef inline bint avoids_cycles(const YukonState* state, Step step) noexcept nogil:
    """Whether a step that has a free place can be played with no pile landing on itself."""
    cdef CardSet unused = 0
    return finds_footing(state, step, &unused)


cdef inline bint finds_footing(
    const YukonState* state, Step step, CardSet* trapping
) noexcept nogil:
    """`avoids_cycles`, which on failure adds the riders that it met to `trapping`."""
    cdef Card card = step & STEP_CARD
    cdef Card parent
    cdef CardSet places
    cdef uint64_t lifted = bit(state.layout.spot_of[card])
    if step & PROMOTE:
        # A rider of this pair has to wait on the twin.
        if riders_of(card) & placed_cards(state) == 0:
            return True
        return _stands_on_table(state, bit(card ^ 1), bit(card), 0, trapping)
    if card >= FIRST_KING:
        return True
    if not joins_twin(state, card):
        places = parents_of(card) & landing_places(state)
        return _stands_on_table(state, places, 0, lifted, trapping)
    # First the twin takes its side, and then it stays there while the card moves.
    parent = (card + 4) ^ (1 if step & CROSS else 0)
    return (
        _stands_on_table(state, bit(parent ^ 1), bit(parent), 0, trapping)
        and _stands_on_table(state, bit(parent), 0, lifted, trapping)
    )


cdef inline bint _stands_on_table(
    const YukonState* state, CardSet starts, CardSet barred, uint64_t lifted, CardSet* trapping
) noexcept nogil:
    """Whether hops can give one of `starts` a chain of cards down to the table.

    The chain may not pass through the unmoved card whose spot is in `lifted`, nor may a rider in it
    use a parent in `barred`.
    """
    cdef uint64_t stops = state.bases | lifted
    cdef CardSet seen = starts | barred
    cdef CardSet parents, riders = 0
    cdef Card base
    cdef int spot
    while starts:
        spot = nearest_spot(state.layout, pop_bit(&starts), stops)
        if has_bit(lifted, spot):
            continue
        base = state.layout.at_spot[spot]
        if base >= FIRST_KING:  # a king at the head of a column, or a floor
            return True
        riders |= bit(base)
        parents = usable_parents(state, base) & ~seen
        starts |= parents
        seen |= parents
    trapping[0] |= riders
    return False
