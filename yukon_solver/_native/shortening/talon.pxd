# The talon's strong bound. Few cards can go straight from the waste to a foundation in one pass;
# each of the others either moves to a column or a cell, or is drawn again after a redeal.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport RANKS, SUITS
from yukon_solver._native.model.stock cimport draws_between
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.shortening.bounds cimport Setting
from yukon_solver._native.shortening.state cimport State, in_talon, may_redeal


# Rivals are cards of one suit of which at most one can go straight up. A higher card joins them
# if its slot lies between these two: it covers them all while they wait for a lower card.
cdef struct _Rivals:
    uint8_t last_slot
    uint8_t awaited_slot


cdef inline int talon_bound(const Setting* setting, const State* state) noexcept nogil:
    """The fewest moves that the talon needs beyond `plain_moves`."""
    cdef CardSet talon = in_talon(&setting.setup, state)
    cdef CardSet stuck = _stuck_cards(setting, state)
    cdef CardSet suit
    cdef int detours = 0, redraws = 0
    cdef Card ace
    for ace in range(SUITS):
        suit = bit(ace) | setting.higher_in_suit[ace]
        _price_suit(setting, talon & suit, stuck, &detours, &redraws)
    if not may_redeal(&setting.setup, state):
        return detours
    return min(detours, 1 + draws_between(0, redraws, setting.setup.rules.draw))


cdef inline CardSet _stuck_cards(const Setting* setting, const State* state) noexcept nogil:
    """The cards that lie on a lower one of their suit, or will when they are drawn."""
    cdef uint64_t slots = state.stock.slots
    cdef CardSet waiting = 0, stuck = 0
    cdef int into_stock = -state.stock.waste
    cdef Card card
    while slots:
        card = setting.setup.talon[pop_bit(&slots)]
        if into_stock >= 0 and into_stock % setting.setup.rules.draw == 0:
            waiting = 0
        stuck |= waiting & bit(card)
        waiting |= setting.higher_in_suit[card]
        into_stock += 1
    return stuck


cdef inline void _price_suit(
    const Setting* setting, CardSet cards, CardSet stuck, int* detours, int* redraws
) noexcept nogil:
    """Add a suit's detours if there is no redeal, and its cost in cards drawn if there is.

    With a redeal, the suit climbs to some rank in this pass, and each card above is drawn again.
    """
    cdef _Rivals groups[RANKS]
    cdef int group_count = 0, group, slot, awaited_slot = 0, placed = 0, cheapest = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        slot = setting.setup.talon_slot[card]
        if has_bit(stuck, card):
            placed += 1
        else:
            for group in range(group_count):
                if groups[group].last_slot < slot < groups[group].awaited_slot:
                    groups[group].last_slot = slot
                    placed += 1
                    break
            else:
                groups[group_count] = _Rivals(slot, awaited_slot)
                group_count += 1
        awaited_slot = max(awaited_slot, slot)
        cheapest = min(cheapest + 1, setting.setup.rules.draw * placed)
    detours[0] += placed
    redraws[0] += cheapest
