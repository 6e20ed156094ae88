# How the quick player sees Whitehorse. Nothing here reads the face of a card in the stock,
# except by drawing it. The player never takes a card back from a foundation.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.bits cimport (
    bit, count_bits, has_bit, lowest_bit, pop_bit, static_assert,
)
from yukon_solver._native.model.position cimport DRAW, TO_FOUNDATION, Position
from yukon_solver._native.model.rules cimport COLUMNS, Rules
from yukon_solver._native.model.twins cimport (
    FIRST_KING, KINGS, Card, CardSet, cards_before, foundation_cards, from_deck_card,
    next_for_foundations, pairs_with_room, parents_of, riders_of, to_deck_card, without_riders_left,
)
from yukon_solver._native.players.player cimport (
    ANY_COLUMN, ANY_PARENT, NO_STEP, CheckView, FindGoal, FindStep, Goal, LoadView, PlayStep,
    Player, RateSteps, ViewRoom,
)
from yukon_solver._native.players.talon cimport (
    Talon, load_talon, may_turn_without_memory, take_waste_top, turn_talon,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


# A step is a card, with or without PROMOTE, or else this.
cdef enum:
    TURN_STOCK = 256  # a draw, or a redeal once the stock is empty

cdef enum:
    _DRAW_COUNT = 3

# Every column is a run, so which twin carries a rider never matters and is left unsaid.
cdef struct WhitehorseView:
    CardSet found  # on a foundation
    CardSet laid  # in a column
    CardSet loose  # heads a column without being a king
    Talon talon

# Points for a step, against none for turning the stock.
# Refit: python tools/fit.py wins whitehorse
cdef enum:
    _PROMOTES = -10
    _PROMOTES_FROM_WASTE = 30
    _PROMOTES_SAFELY = 39
    _PROMOTES_WANTED_PLACE = -37
    _PROMOTES_LAST_PLACE = -7
    _PROMOTES_RIDER = 5
    _NEXT_CARD_FOLLOWS = 14
    _PER_RANK_PROMOTED = -5
    _CLEARS_COLUMN = -67
    _CLEARS_FOR_KING = 28
    _PLACES = -13
    _PLACES_KING = 11
    _MAKES_PLACE = -59
    _PLACES_BESIDE_TWIN = -4
    _HAS_SPARE_PARENT = 68
    _TWIN_HEADS_COLUMN = 65
    _PER_RANK_PLACED = 4
    _RIDER_WAITS = -7
    _COVERS_NEXT_CARD = -33
    _UNCOVERS_PLAYABLE_CARD = 54


cdef inline Player whitehorse_player() noexcept nogil:
    static_assert(sizeof(WhitehorseView) <= sizeof(ViewRoom))
    return Player(
        sizeof(WhitehorseView),
        <LoadView>_load,
        <RateSteps>_rate_steps,
        NULL,
        <PlayStep>_play_step,
        <FindStep>_obvious_step,
        <CheckView>_has_only_runs,
        <FindGoal>_goal_of,
        NULL,
        NULL,
        NULL,
        250,  # noise
        4600,  # effort
    )


cdef inline int _rate_steps(const WhitehorseView* view, Step* steps, int* points) noexcept nogil:
    cdef int index, count = list_whitehorse_steps(view, steps)
    for index in range(count if count > 1 else 0):
        points[index] = rate_whitehorse_step(view, steps[index])
    return count


cdef inline bint _has_only_runs(const WhitehorseView* view) noexcept nogil:
    return view.talon.size == 0


cdef inline Goal _goal_of(const WhitehorseView* view, Step step) noexcept nogil:
    cdef int target = TO_FOUNDATION if step & PROMOTE else ANY_COLUMN
    return Goal(to_deck_card(step & STEP_CARD), DRAW if step == TURN_STOCK else target, ANY_PARENT)


cdef inline void _load(
    const Rules* rules, const Position* position, void* layout, WhitehorseView* view
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, index
    view.found = foundation_cards(position.foundation)
    view.laid = view.loose = 0
    for column in range(COLUMNS):
        for index in range(position.height[column]):
            view.laid |= bit(from_deck_card(pile[index]))
        if position.height[column]:
            view.loose |= bit(from_deck_card(pile[0])) & ~KINGS
        pile += position.height[column]
    load_talon(&view.talon, position, pile)


cdef inline CardSet _room(const WhitehorseView* view) noexcept nogil:
    return pairs_with_room(view.laid, view.laid & ~view.loose & ~KINGS)


cdef inline int _empty_columns(const WhitehorseView* view) noexcept nogil:
    return COLUMNS - count_bits(view.loose | (view.laid & KINGS))


cdef inline CardSet _placeable(const WhitehorseView* view) noexcept nogil:
    return (_room(view) >> 4) | (KINGS if _empty_columns(view) else 0)


cdef inline int list_whitehorse_steps(const WhitehorseView* view, Step* steps) noexcept nogil:
    cdef CardSet top = bit(view.talon.cards[view.talon.waste - 1]) if view.talon.waste else 0
    cdef CardSet wanted = next_for_foundations(view.found), placeable = _placeable(view)
    cdef CardSet cards = wanted & (top | (view.laid & _room(view)))
    cdef int count = 0
    while cards:
        steps[count] = pop_bit(&cards) | PROMOTE
        count += 1
    cards = placeable & (top | view.loose)
    while cards:
        steps[count] = pop_bit(&cards)
        count += 1
    if may_turn_without_memory(&view.talon, _DRAW_COUNT, wanted | placeable):
        steps[count] = TURN_STOCK
        count += 1
    return count


cdef inline void _play_step(WhitehorseView* view, Step step) noexcept nogil:
    cdef CardSet card = bit(step & STEP_CARD)
    if step == TURN_STOCK:
        turn_talon(&view.talon, _DRAW_COUNT)
        return
    if not card & view.laid:
        take_waste_top(&view.talon)
    view.loose &= ~card
    if step & PROMOTE:
        view.laid &= ~card
        view.found |= card
    else:
        view.laid |= card


cdef inline Step _obvious_step(const WhitehorseView* view) noexcept nogil:
    cdef CardSet safe = next_for_foundations(view.found) & without_riders_left(view.found)
    return lowest_bit(safe & view.laid) | PROMOTE if safe & view.laid else NO_STEP


cdef inline int rate_whitehorse_step(const WhitehorseView* view, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef CardSet playable
    cdef int score = 0
    if step == TURN_STOCK:
        return 0
    if has_bit(view.loose, card):
        score += _CLEARS_COLUMN
        if KINGS & ~view.laid & ~view.found:
            score += _CLEARS_FOR_KING * (_empty_columns(view) == 0)
    elif not has_bit(view.laid, card) and view.talon.waste > 1:
        playable = next_for_foundations(view.found) | _placeable(view)
        if has_bit(playable, view.talon.cards[view.talon.waste - 2]):
            score += _UNCOVERS_PLAYABLE_CARD
    if step & PROMOTE:
        return score + _rate_promotion(view, card)
    return score + _rate_placement(view, card)


cdef inline int _rate_promotion(const WhitehorseView* view, Card card) noexcept nogil:
    cdef CardSet homeless = view.loose | ~(view.laid | view.found)
    cdef int score = _PROMOTES
    score += _PER_RANK_PROMOTED * (card >> 2)
    score += _PROMOTES_FROM_WASTE * (not has_bit(view.laid, card))
    score += _PROMOTES_SAFELY * has_bit(without_riders_left(view.found), card)
    if riders_of(card) & homeless:
        score += _PROMOTES_WANTED_PLACE
        score += _PROMOTES_LAST_PLACE * (not has_bit(view.laid, card ^ 1))
    if not has_bit(homeless, card):
        score += _PROMOTES_RIDER * has_bit(homeless, card ^ 1)
    if card < FIRST_KING:
        score += _NEXT_CARD_FOLLOWS * has_bit(view.laid, (card + 4) ^ 2)
    return score


cdef inline int _rate_placement(const WhitehorseView* view, Card card) noexcept nogil:
    cdef int score = 0
    if not has_bit(view.laid, card):
        score += _PLACES
        score += _PER_RANK_PLACED * (card >> 2)
        score += _MAKES_PLACE * (riders_of(card) & view.loose != 0)
        score += _PLACES_BESIDE_TWIN * has_bit(view.laid, card ^ 1)
    if card >= FIRST_KING:
        score += _PLACES_KING
    elif parents_of(card) & ~view.laid == 0:
        score += _HAS_SPARE_PARENT
    else:
        score += _TWIN_HEADS_COLUMN * has_bit(view.loose, card ^ 1)
        score += _RIDER_WAITS * cards_before(card, view.found)
        if parents_of(card) & view.laid & next_for_foundations(view.found):
            score += _COVERS_NEXT_CARD
    return score
