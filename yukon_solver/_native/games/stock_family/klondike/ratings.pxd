# What Klondike's quick player thinks of a step: the step itself, and the table that it leaves.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from yukon_solver._native.games.stock_family.klondike.view cimport (
    DRAW_UNSEEN, KlondikeView, known_reach, move_card_unturned, stack_tops,
)
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, Tableau, bare_pairs, face_up_cards, landing_cards,
)
from yukon_solver._native.games.stock_family.settling cimport settled_cards
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, either_twin, next_for_foundations, parents_of,
    riders_of, whole_pairs,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


# Points for a step.
# Refit: python tools/fit.py wins klondike klondike:redeals=2 klondike:draw=1,redeals=0
cdef enum:
    _TURNS_UP_CARD = 293
    _PER_HIDDEN_CARD = 119
    _CLEARS_COLUMN = -38
    _CLEARS_FOR_KING_ON_STACK = 26
    _CLEARS_FOR_KING_IN_ROW = 30
    _PLACES_FROM_ROW = -22
    _PROMOTES_FROM_ROW = 36
    _PROMOTES = 53
    _PROMOTES_SAFELY = 97
    _PER_RANK_AHEAD = -19
    _PER_RIDER_FACE_DOWN = -59
    _PER_RIDER_ON_STACK = -34
    _PER_RIDER_IN_ROW = -42
    _PROMOTES_LAST_PLACE = -78
    _PROMOTES_RIDER = 102
    _PLACES_KING = 10
    _PER_KING_FACE_DOWN = -12
    _KING_WAITS_ON_STACK = 68
    _HAS_SPARE_PARENT = 79
    _TWIN_IS_FACE_DOWN = -51
    _TWIN_IS_ON_STACK = 114
    _TWIN_IS_IN_ROW = 34
    _PER_RANK_PLACED = 9
    _PER_TOP_FREE_NOW = 169
    _PER_TOP_FREE_IN_ONE = 76
    _PER_TOP_FREE_IN_TWO = 23
    _PER_TOP_FREE_IN_THREE = -10
    _PER_TOP_FREE_WITH_WHOLE_ROW = 26
    _DEEPEST_STACK_IN_HOPE = 69
    _PER_FREE_FACE_DOWN_CARD = -17
    _PER_PLAYABLE_ROW_CARD = 34
    _PER_PROMOTABLE_ROW_CARD = 10
    _PER_HOPEFUL_ROW_CARD = 18
    _PER_CARD_WITHIN_REACH = -25
    _BRINGS_KEY_CARD = -4
    _BRINGS_LOW_CARD = 7
    _HAS_NO_ROW_STEP = -141
    _DRAWS = -37
    _DRAWS_WITH_REDEALS_LEFT = -20
    _PLACES_UNSEEN_ROW = 60
    _PROMOTES_UNSEEN_ROW = -8
    _TAKES_LAST_CHANCE = 67
    _USES_REDEAL = -208
    _PER_CARD_PASSED = -11

# The cards that could land in a column, and those that could be up, after a few more steps.
cdef struct _Hope:
    CardSet landing
    CardSet found


cdef inline int rate_klondike_step(const KlondikeView* view, Step step) noexcept nogil:
    cdef KlondikeView after = view[0]
    cdef Card card = step & STEP_CARD
    cdef int score = 0
    if step == DRAW_UNSEEN:
        after.talon.waste = 0  # no card is known to be within reach
        return _DRAWS + _DRAWS_WITH_REDEALS_LEFT * (view.redeals_left > 0) + _rate_table(&after)
    move_card_unturned(&after, step)
    if has_bit(stack_tops(view), card):
        score = _rate_uncovering(view, card)
    elif has_bit(view.facts.loose, card):
        score = _rate_taking(view, &after, step & PROMOTE)
    score += _rate_promotion(view, card) if step & PROMOTE else _rate_placement(view, card)
    return score + _rate_table(&after)


cdef inline int _rate_uncovering(const KlondikeView* view, Card card) noexcept nogil:
    cdef int depth = count_bits(view.layout.beneath[card])
    if depth:
        return _TURNS_UP_CARD + _PER_HIDDEN_CARD * depth
    if landing_cards(view.layout, &view.facts) & KINGS:
        return _CLEARS_COLUMN
    if stack_tops(view) & KINGS:
        return _CLEARS_COLUMN + _CLEARS_FOR_KING_ON_STACK
    return _CLEARS_COLUMN + _CLEARS_FOR_KING_IN_ROW * (known_reach(view).any_pass & KINGS != 0)


cdef inline int _rate_taking(
    const KlondikeView* view, const KlondikeView* after, bint promotes
) noexcept nogil:
    cdef int score = _PROMOTES_FROM_ROW if promotes else _PLACES_FROM_ROW
    if not view.knows_stock:
        score += _PROMOTES_UNSEEN_ROW if promotes else _PLACES_UNSEEN_ROW
    elif view.redeals_left != ENDLESS:
        score += _USES_REDEAL * (view.redeals_left - after.redeals_left)
        score += _PER_CARD_PASSED * after.talon.waste
    return score + _TAKES_LAST_CHANCE * (view.redeals_left == 0)


cdef inline int _rate_promotion(const KlondikeView* view, Card card) noexcept nogil:
    cdef const Tableau* facts = &view.facts
    cdef CardSet tops = stack_tops(view), row = _known_row(view), riders = riders_of(card)
    cdef int score = _PROMOTES
    if has_bit(settled_cards(facts.found), card):
        return score + _PROMOTES_SAFELY
    score += _PER_RANK_AHEAD * ((card >> 2) - count_bits(facts.found) // 4)
    if not has_bit(face_up_cards(view.layout, facts), card ^ 1):
        score += _PROMOTES_LAST_PLACE * (not has_bit(row, card ^ 1))
        score += _PER_RIDER_ON_STACK * count_bits(riders & tops)
    score += _PER_RIDER_FACE_DOWN * count_bits(riders & _unseen(view))
    score += _PER_RIDER_IN_ROW * count_bits(riders & row)
    if has_bit(facts.gone, card) and has_bit(facts.loose | facts.hidden, card ^ 1):
        score += _PROMOTES_RIDER
    return score


cdef inline int _rate_placement(const KlondikeView* view, Card card) noexcept nogil:
    cdef const Tableau* facts = &view.facts
    cdef CardSet face_up = face_up_cards(view.layout, facts), tops = stack_tops(view)
    cdef int score = 0
    if card >= FIRST_KING:
        score += _PLACES_KING + _PER_KING_FACE_DOWN * count_bits(KINGS & _unseen(view))
        score += _KING_WAITS_ON_STACK * (KINGS & tops & ~bit(card) != 0)
    elif not parents_of(card) & ~face_up:
        score += _HAS_SPARE_PARENT
    else:
        score += _TWIN_IS_FACE_DOWN * has_bit(_unseen(view), card ^ 1)
        score += _TWIN_IS_ON_STACK * has_bit(tops, card ^ 1)
        score += _TWIN_IS_IN_ROW * has_bit(_known_row(view), card ^ 1)
    if not has_bit(tops, card):
        score += _PER_RANK_PLACED * (card >> 2)
    return score


cdef inline int _rate_table(const KlondikeView* view) noexcept nogil:
    """Mostly by how few cards from the row it would take to free the top of a stack."""
    cdef const Tableau* facts = &view.facts
    cdef CardSet reach = known_reach(view).any_pass, row = _known_row(view)
    cdef CardSet bare = face_up_cards(view.layout, facts) & bare_pairs(view.layout, facts)
    cdef CardSet tops = stack_tops(view) & ~view.layout.floors, unseen = _unseen(view)
    cdef CardSet wanted = next_for_foundations(facts.found)
    cdef _Hope hope = _Hope(landing_cards(view.layout, facts), facts.found)
    cdef CardSet now = hope.landing | wanted
    cdef CardSet in_one = _widen(&hope, reach, bare)
    cdef CardSet in_two = _widen(&hope, reach, bare)
    cdef CardSet in_three = _widen(&hope, reach, bare)
    hope.landing |= whole_pairs(either_twin(hope.landing & row)) >> 4
    cdef CardSet ever = _widen(&hope, row, bare)
    cdef CardSet keys = whole_pairs(either_twin(tops)) << 4 & ALL_CARDS
    cdef CardSet hopeful = tops & in_three
    cdef int deepest = 0
    while hopeful:
        deepest = max(deepest, count_bits(view.layout.beneath[pop_bit(&hopeful)]))
    return (
        _PER_TOP_FREE_NOW * count_bits(tops & now)
        + _PER_TOP_FREE_IN_ONE * count_bits(tops & in_one & ~now)
        + _PER_TOP_FREE_IN_TWO * count_bits(tops & in_two & ~in_one)
        + _PER_TOP_FREE_IN_THREE * count_bits(tops & in_three & ~in_two)
        + _PER_TOP_FREE_WITH_WHOLE_ROW * count_bits(tops & ever & ~in_three)
        + _DEEPEST_STACK_IN_HOPE * deepest
        + _PER_FREE_FACE_DOWN_CARD * count_bits(unseen & now)
        + _PER_PLAYABLE_ROW_CARD * count_bits(reach & now)
        + _PER_PROMOTABLE_ROW_CARD * count_bits(reach & wanted)
        + _PER_HOPEFUL_ROW_CARD * count_bits(reach & in_three)
        + _PER_CARD_WITHIN_REACH * count_bits(reach)
        + _BRINGS_KEY_CARD * count_bits(reach & keys)
        + _BRINGS_LOW_CARD * count_bits(reach & next_for_foundations(facts.found | wanted))
        + _HAS_NO_ROW_STEP * (reach & now == 0)
    )


cdef inline CardSet _widen(_Hope* hope, CardSet offered, CardSet bare) noexcept nogil:
    """Allow one more step, and return the cards that would then have a place."""
    hope.landing |= whole_pairs(either_twin(hope.landing & offered)) >> 4
    hope.found |= next_for_foundations(hope.found) & (offered | bare)
    return hope.landing | hope.found | next_for_foundations(hope.found)


cdef inline CardSet _known_row(const KlondikeView* view) noexcept nogil:
    return view.facts.loose & view.layout.row if view.knows_stock else 0


cdef inline CardSet _unseen(const KlondikeView* view) noexcept nogil:
    """Until it has been through the stock, the player makes nothing of the waste's cards."""
    return view.facts.hidden | (view.facts.loose & view.layout.row & ~_known_row(view))
