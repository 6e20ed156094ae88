# Which card the nogood search tries first. This changes its speed, never its verdict.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, KlondikeState, row_index, stock_of,
)
from yukon_solver._native.model.bits cimport count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.stock cimport Stock
from yukon_solver._native.model.twins cimport Card, CardSet


# With unlimited redeals.
# Refit: python tools/fit.py speed klondike
cdef enum:
    _FROM_A_STACK = 274
    _PER_HIDDEN_CARD = 56
    _PER_SLOT = 8

# With few, what counts is how much of the stock a card uses up.
# Refit: python tools/fit.py speed klondike:redeals=2 klondike:draw=1,redeals=0
cdef enum:
    _HURRIED_FROM_A_STACK = -42
    _HURRIED_PER_HIDDEN_CARD = 25
    _PER_CARD_PASSED = -187
    _COSTS_A_REDEAL = -240

cdef enum:
    _PER_RANK = -20

cdef enum Style:
    EAGER  # begins with a card that can move: the quickest way to a win
    DIGGING  # begins with a card of a stack, and moves only what that needs: smaller nogoods
    LOWEST_FIRST  # the same, but by rank alone

cdef struct Chooser:
    Style style
    int noise
    uint64_t seed


cdef inline CardSet first_candidates(
    const Chooser* chooser, const KlondikeLayout* layout, const KlondikeState* state,
    CardSet movable,
) noexcept nogil:
    """The cards with which a nogood may begin."""
    cdef CardSet tops = state.facts.loose & ~state.facts.hidden & ~layout.row
    if chooser.style != EAGER:
        movable &= tops
    return movable or tops or state.facts.loose


cdef inline Card best_card(
    const Chooser* chooser, const KlondikeLayout* layout, const KlondikeState* state,
    CardSet cards, CardSet this_pass,
) noexcept nogil:
    """`this_pass` holds the cards that need no redeal."""
    cdef Card card, best = lowest_bit(cards)
    cdef int score, best_score = -(1 << 30)
    if not cards & (cards - 1):
        return best
    cdef uint64_t seed = chooser.seed + state.facts.loose
    cdef uint64_t noise = next_random(&seed)
    while cards:
        card = pop_bit(&cards)
        if chooser.style == LOWEST_FIRST:
            score = _PER_RANK * (card >> 2)
        elif state.redeals_left == ENDLESS:
            score = _unhurried_score(layout, card)
        else:
            score = _hurried_score(layout, state, card, has_bit(this_pass, card))
        noise *= 0xD1342543DE82EF95ULL
        score += <int>((noise >> 32) * chooser.noise >> 32)
        if score > best_score:
            best, best_score = card, score
    return best


cdef inline int _unhurried_score(const KlondikeLayout* layout, Card card) noexcept nogil:
    if not has_bit(layout.row, card):
        return _FROM_A_STACK + _PER_HIDDEN_CARD * count_bits(layout.beneath[card])
    return _PER_SLOT * layout.slot_of[card]


cdef inline int _hurried_score(
    const KlondikeLayout* layout, const KlondikeState* state, Card card, bint is_in_this_pass
) noexcept nogil:
    if not has_bit(layout.row, card):
        return _HURRIED_FROM_A_STACK + _HURRIED_PER_HIDDEN_CARD * count_bits(layout.beneath[card])
    cdef Stock stock = stock_of(layout, state)
    cdef int passed = row_index(layout, state.facts.loose, card) + 1 - stock.waste
    if is_in_this_pass:
        return _PER_CARD_PASSED * passed
    return _PER_CARD_PASSED * (passed + stock.size) + _COSTS_A_REDEAL
