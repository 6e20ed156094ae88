# The least that a state still costs. Proofs rely on it.

from libc.string cimport memset

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.state cimport KlondikeState, stock_of
from yukon_solver._native.model.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.model.stock cimport Stock, draws_between
from yukon_solver._native.model.twins cimport Card, CardSet, suit_of
from yukon_solver._native.shortening.bounds cimport Setting
from yukon_solver._native.shortening.state cimport State
from yukon_solver._native.shortening.talon cimport talon_bound


cdef struct Pricing:
    const KlondikeLayout* layout
    const Setting* setting
    CardSet must_land  # the cards of the stacks that lie over a lower one of their suit


cdef inline Pricing pricing_for(
    const KlondikeLayout* layout, const Setting* setting
) noexcept nogil:
    cdef Pricing pricing = Pricing(layout, setting, 0)
    cdef CardSet cards = layout.loose & ~layout.row
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        if layout.beneath[card] & suit_of(card) & (bit(card) - 1):
            pricing.must_land |= bit(card)
    return pricing


cdef inline int quick_cost(const Pricing* pricing, const KlondikeState* state) noexcept nogil:
    """The landings that the stacks need, and the draws that empty the stock."""
    cdef Stock stock = stock_of(pricing.layout, state)
    cdef int draws = draws_between(stock.waste, stock.size, pricing.layout.draw_count)
    return count_bits(state.facts.loose & pricing.must_land) + draws


cdef inline int least_cost(const Pricing* pricing, const KlondikeState* state) noexcept nogil:
    cdef CardSet row = state.facts.loose & pricing.layout.row
    cdef State talon  # with only the fields that `talon_bound` reads
    memset(&talon, 0, sizeof(State))
    talon.moved = state.facts.gone
    talon.stock = stock_of(pricing.layout, state)
    talon.redeals = pricing.setting.setup.rules.redeals - state.redeals_left
    while row:
        talon.stock.slots |= bit(pricing.layout.slot_of[pop_bit(&row)])
    return quick_cost(pricing, state) + talon_bound(pricing.setting, &talon)
