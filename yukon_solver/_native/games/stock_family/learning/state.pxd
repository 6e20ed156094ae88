# A Klondike position as sets of cards. docs/internals/klondike-engine.md has the model.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE, MAX_REDEALS, UNLIMITED, Rules
from yukon_solver._native.model.stock cimport Stock, reachable, reachable_this_pass
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, foundation_cards, pairs_with_room,
)


cdef enum:
    ENDLESS = MAX_REDEALS + 1  # as a count of redeals left, it never goes down

# Where some cards are. A state's facts place every card, and a nogood's only a few.
cdef struct Tableau:
    CardSet gone  # has left its starting place, or was never loose
    CardSet loose  # has not
    CardSet hidden  # lies under a `loose` card
    CardSet found  # is on a foundation

cdef struct KlondikeState:
    Tableau facts
    int boundary  # a slot: the row's loose cards before it are the waste
    int redeals_left

# The cards that the stock does not hold back: of the row, those that can be brought to the top.
cdef struct StockReach:
    CardSet this_pass
    CardSet any_pass


cdef inline KlondikeState first_klondike_state(
    const Rules* rules, const Position* position, const KlondikeLayout* layout
) noexcept nogil:
    cdef CardSet found = foundation_cards(position.foundation)
    return KlondikeState(
        Tableau(ALL_CARDS & ~layout.loose, layout.loose, layout.hidden, found),
        position.waste_size,
        ENDLESS if rules.redeals == UNLIMITED else rules.redeals - position.redeals,
    )


cdef inline CardSet face_up_cards(
    const KlondikeLayout* layout, const Tableau* facts
) noexcept nogil:
    """Those in columns."""
    return ALL_CARDS & ~(facts.hidden | facts.found | (facts.loose & layout.row))


cdef inline CardSet bare_pairs(const KlondikeLayout* layout, const Tableau* facts) noexcept nogil:
    """The pairs of which a member ends a column."""
    return pairs_with_room(face_up_cards(layout, facts), facts.gone & ~facts.found)


cdef inline CardSet landing_cards(
    const KlondikeLayout* layout, const Tableau* facts
) noexcept nogil:
    """The cards that some column would accept as it stands."""
    cdef CardSet heads = (facts.loose & layout.floors) | (facts.gone & ~facts.found & KINGS)
    return bare_pairs(layout, facts) >> 4 | (KINGS if count_bits(heads) < COLUMNS else 0)


cdef inline Stock stock_of(const KlondikeLayout* layout, const KlondikeState* state) noexcept nogil:
    """Its size and waste, by which the cards are indexed; the slots are left out."""
    cdef CardSet row = state.facts.loose & layout.row
    return Stock(0, count_bits(row), count_bits(row & layout.before_slot[state.boundary]))


cdef inline int row_index(const KlondikeLayout* layout, CardSet loose, Card card) noexcept nogil:
    return count_bits(loose & layout.before_slot[layout.slot_of[card]])


cdef inline StockReach reach_of(
    const KlondikeLayout* layout, const KlondikeState* state, CardSet free_cards
) noexcept nogil:
    """The `free_cards` of the row count as within reach, like every card outside it."""
    cdef StockReach reach = StockReach(~layout.row | free_cards, ~layout.row | free_cards)
    if free_cards == layout.row:
        return reach
    cdef Stock stock = stock_of(layout, state)
    cdef uint64_t sooner = reachable_this_pass(&stock, layout.draw_count)
    cdef uint64_t later = reachable(&stock, layout.draw_count) if state.redeals_left else 0
    cdef uint8_t card_at[DECK_SIZE + 1]
    cdef int slot, size = 0
    for slot in range(layout.row_size):
        card_at[size] = layout.card_in[slot]
        size += has_bit(state.facts.loose, layout.card_in[slot])
    later &= ~sooner
    while sooner:
        reach.this_pass |= bit(card_at[pop_bit(&sooner)])
    reach.any_pass = reach.this_pass
    while later:
        reach.any_pass |= bit(card_at[pop_bit(&later)])
    return reach


cdef inline void let_leave(
    const KlondikeLayout* layout, KlondikeState* state, Card card, bint redeals_first
) noexcept nogil:
    """Take `card` from its starting place. The caller sees to the foundations."""
    state.facts.gone |= bit(card)
    state.facts.loose ^= bit(card)
    state.facts.hidden ^= layout.next_beneath[card]
    if has_bit(layout.row, card):
        state.boundary = layout.slot_of[card] + 1
        state.redeals_left -= redeals_first and state.redeals_left != ENDLESS
