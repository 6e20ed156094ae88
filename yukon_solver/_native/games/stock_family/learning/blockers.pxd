# Why a card cannot move: the few facts of a state that are enough to stop it.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout, stacked_above
from yukon_solver._native.games.stock_family.learning.nogoods cimport (
    ANY_BOUNDARY, Lateness, Nogood, require_lateness,
)
from yukon_solver._native.games.stock_family.learning.splits cimport (
    Arrival, can_happen, foundation_tops,
)
from yukon_solver._native.games.stock_family.learning.state cimport ENDLESS, Tableau, KlondikeState
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS
from yukon_solver._native.model.twins cimport Card, CardSet


cdef inline void add_facts(Tableau* facts, const Tableau* more) noexcept nogil:
    facts.gone |= more.gone
    facts.loose |= more.loose
    facts.hidden |= more.hidden
    facts.found |= more.found


cdef inline void add_loose_card(
    const KlondikeLayout* layout, Tableau* facts, Card card
) noexcept nogil:
    facts.loose |= bit(card) | (layout.beneath[card] & layout.loose)
    facts.hidden |= layout.beneath[card]


cdef inline Tableau dug_down_to(
    const KlondikeLayout* layout, Tableau facts, Card card
) noexcept nogil:
    """Forget the cards above `card`, which will have left by the time that it does."""
    cdef CardSet above = stacked_above(layout, card)
    facts.loose &= ~above
    facts.hidden &= ~(above | bit(card))
    return facts


cdef inline Tableau fewest_facts(
    const KlondikeLayout* layout, Tableau facts, Arrival event, const Tableau* known,
    CardSet fitting,
) noexcept nogil:
    """Drop each fact, but for the `known` ones, without which `event` still cannot happen.

    The costliest go first. Found and gone cards make a nogood apply less often, and each loose
    card will need a reason of its own, which for a `fitting` one means a search or a
    stretch of the row.
    """
    cdef CardSet cards, kind = fitting
    cdef int _, column
    _drop_found(layout, &facts, event, known.found)
    _drop_cards(layout, &facts, event, &facts.gone, facts.gone & layout.loose & ~known.gone)
    for _ in range(2):
        cards = facts.loose & layout.row & kind & ~known.loose
        _drop_cards(layout, &facts, event, &facts.loose, cards)
        for column in range(COLUMNS):
            cards = facts.loose & layout.stacks[column]
            if cards & ~facts.hidden & kind:
                _shorten_stack(layout, &facts, event, cards & ~known.loose, known.hidden)
        kind = ~fitting
    return facts


cdef inline void _drop_found(
    const KlondikeLayout* layout, Tableau* facts, Arrival event, CardSet known
) noexcept nogil:
    cdef CardSet found = facts.found, needed = known, top
    if found == known:
        return
    facts.found = known
    if not can_happen(layout, facts, event):
        return
    facts.found = found
    while foundation_tops(facts.found) & ~needed:
        top = bit(lowest_bit(foundation_tops(facts.found) & ~needed))
        facts.found ^= top
        if can_happen(layout, facts, event):
            facts.found ^= top
            needed |= top


cdef inline void _drop_cards(
    const KlondikeLayout* layout, Tableau* facts, Arrival event, CardSet* members, CardSet cards
) noexcept nogil:
    """Remove what can be spared of `cards` from `members`, which is one of the sets in `facts`."""
    cdef CardSet card
    if not cards:
        return
    members[0] ^= cards
    if not can_happen(layout, facts, event):
        return
    members[0] ^= cards
    if not cards & (cards - 1):
        return
    while cards:
        card = bit(pop_bit(&cards))
        members[0] ^= card
        if can_happen(layout, facts, event):
            members[0] ^= card


cdef inline void _shorten_stack(
    const KlondikeLayout* layout, Tableau* facts, Arrival event, CardSet cards, CardSet known_hidden
) noexcept nogil:
    """`cards` are the top of one stack. They can only be dropped from the top down."""
    cdef Tableau fewer = facts[0]
    cdef Card top
    if not cards:
        return
    fewer.loose ^= cards
    fewer.hidden &= ~layout.stack_of[lowest_bit(cards)] | known_hidden
    if not can_happen(layout, &fewer, event):
        facts[0] = fewer
        return
    while cards & (cards - 1):
        top = lowest_bit(cards & ~facts.hidden)
        cards ^= bit(top)
        fewer = facts[0]
        fewer.loose ^= bit(top)
        fewer.hidden ^= layout.next_beneath[top]
        if can_happen(layout, &fewer, event):
            return
        facts[0] = fewer


cdef inline void keep_out_of_reach(
    const KlondikeLayout* layout, const KlondikeState* state, Card card, bint for_good,
    CardSet misfits, Nogood* nogood,
) noexcept nogil:
    """Add why no draw turns `card` up in this pass or, if `for_good`, in any.

    Either a later card of the waste covers it, or the cards before it do not come to whole draws.
    The best cover is one that the nogood names already, or else one of the `misfits`.
    """
    cdef CardSet loose = state.facts.loose, stretch, covers = 0
    cdef int slot = layout.slot_of[card], cover = slot + 1, ahead = 0
    cdef int start = 0 if for_good else state.boundary
    if start > slot:
        stretch = loose & layout.before_slot[start] & ~layout.before_slot[cover]
        covers = stretch & nogood.facts.loose or stretch & misfits
    covers = covers or loose  # the last card is always within reach, so there is a next
    while not has_bit(covers, layout.card_in[cover]):
        cover += 1
    cdef uint64_t boundaries = ANY_BOUNDARY << (cover + 1)
    nogood.facts.loose |= bit(layout.card_in[cover])
    if start <= slot:
        stretch = layout.before_slot[cover] & ~layout.before_slot[start]
        nogood.facts.loose |= stretch & loose
        nogood.facts.gone |= stretch & ~loose
    while slot >= start:
        ahead += has_bit(loose, layout.card_in[slot])
        if ahead == layout.draw_count:
            ahead = 0
        boundaries |= <uint64_t>(ahead != 0) << slot
        slot -= 1
    if for_good:
        require_lateness(&nogood.lateness, Lateness(ENDLESS, boundaries, boundaries))
    else:
        require_lateness(&nogood.lateness, Lateness(state.redeals_left, boundaries, ANY_BOUNDARY))
