# Ways to split the cards in play between the columns and the foundations.
#
# The search never lists promotions and take-backs. It asks here whether any split lets a card
# move. docs/internals/klondike-engine.md argues that the answer is yes for every real move.

from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, never_loose, stacked_above,
)
from yukon_solver._native.games.stock_family.learning.state cimport (
    Tableau, face_up_cards, landing_cards,
)
from yukon_solver._native.games.stock_family.settling cimport settled_cards
from yukon_solver._native.model.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, both_twins, either_twin, next_for_foundations, pairs_with_room,
    suit_predecessors, whole_pairs, with_successors,
)


cdef extern from *:
    const CardSet NO_SPLIT "(~0ULL)"

# A card leaves its starting place, or comes back from its foundation.
cdef struct Arrival:
    Card card
    bint is_take_back
    CardSet kept_down  # cards that are on no foundation just afterwards

cdef struct _Question:
    CardSet places  # may carry a rider
    CardSet riders  # need a parent, or as kings a column, whenever they are in a column
    CardSet present  # count as in a column whenever they are on no foundation
    int columns  # those left for kings


cdef inline CardSet find_split(
    const KlondikeLayout* layout, const Tableau* facts, Arrival event
) noexcept nogil:
    """The foundations' cards just after `event`, as many as may be; or NO_SPLIT.

    NO_SPLIT means that the event cannot happen in any position that agrees with `facts`.
    """
    cdef CardSet card = bit(event.card)
    cdef CardSet gone = facts.gone | card | never_loose(layout)
    cdef CardSet loose = facts.loose, hidden = facts.hidden, found = facts.found
    cdef CardSet down = event.kept_down, missing
    if event.is_take_back:
        down |= card
        found &= ~with_successors(card)
        missing = card
    else:
        gone |= stacked_above(layout, event.card)
        loose |= card
        hidden |= layout.beneath[event.card]
        down |= (card << 4) << 2 >> (2 * (event.card & 2)) & ALL_CARDS  # the next in its suit
        missing = 0
    down = with_successors(down | (loose & ~card) | hidden)
    if down & found:
        return NO_SPLIT
    cdef _Question question = _Question(
        ALL_CARDS & ~(missing | hidden | found | (loose & layout.row)),
        gone | layout.row,
        gone | ~layout.row,
        COLUMNS - count_bits((loose | hidden) & layout.floors),
    )
    return _give_places(&question, down, 0)


cdef inline bint can_happen(
    const KlondikeLayout* layout, const Tableau* facts, Arrival event
) noexcept nogil:
    return find_split(layout, facts, event) != NO_SPLIT


cdef inline CardSet _give_places(
    const _Question* question, CardSet down, CardSet laid
) noexcept nogil:
    """Add to the `laid` cards, those in columns, until each rider among them has a place."""
    cdef CardSet riders, one, two, crowded, options, choices, twin, split
    while True:
        laid |= question.present & down
        riders = laid & question.riders
        one, two = either_twin(riders << 4), both_twins(riders << 4)
        if _short_of(question.places, one, two) or count_bits(riders & KINGS) > question.columns:
            return NO_SPLIT
        crowded = _short_of(laid & question.places, one, two)
        if not crowded:
            return ALL_CARDS & ~down
        options = whole_pairs(crowded) & question.places & ~laid
        choices = both_twins(options) & ~two  # one rider, for which either twin would do
        # If both are down, they are in the row, and the first does as well as the second.
        options &= ~(whole_pairs(choices) ^ (choices & both_twins(down)))
        if not options:
            options = choices & -choices
            twin = options << 1
            split = _give_places(question, down | with_successors(twin), laid | twin)
            if split != NO_SPLIT:
                return split
        laid |= options
        down |= with_successors(options)


cdef inline CardSet _short_of(CardSet places, CardSet one, CardSet two) noexcept nogil:
    """The pairs, by first twin, with too few `places` for at least `one` rider, or for `two`."""
    return (one & ~either_twin(places)) | (two & ~both_twins(places))


cdef inline CardSet foundation_tops(CardSet found) noexcept nogil:
    return found & ~suit_predecessors(found)


cdef inline CardSet cards_that_can_leave(
    const KlondikeLayout* layout, const Tableau* state
) noexcept nogil:
    """The loose cards, not face down, for which the whole facts of a `state` have a split."""
    cdef CardSet cards = state.loose & ~state.hidden
    cdef CardSet down = with_successors(state.loose | state.hidden)
    # Most cards can be dismissed at once: they can neither go up nor find a parent.
    cdef CardSet hopeful = next_for_foundations(ALL_CARDS & ~down) | KINGS
    hopeful |= pairs_with_room(face_up_cards(layout, state), state.gone & down) >> 4
    cdef Card card
    hopeful &= cards
    cards &= landing_cards(layout, state) | next_for_foundations(state.found) & layout.row
    hopeful &= ~cards
    while hopeful:
        card = pop_bit(&hopeful)
        cards |= <CardSet>can_happen(layout, state, Arrival(card, False, 0)) << card
    return cards


cdef inline CardSet stuck_on_foundations(
    const KlondikeLayout* layout, Tableau state
) noexcept nogil:
    """The found cards that cannot be taken back before another card leaves its starting place."""
    cdef CardSet before = NO_SPLIT, tops
    cdef Card card
    while state.found != before:
        before = state.found
        tops = foundation_tops(before)
        while tops:
            card = pop_bit(&tops)
            if can_happen(layout, &state, Arrival(card, True, 0)):
                state.found ^= bit(card)
    return state.found


cdef inline CardSet plainest_split(
    const KlondikeLayout* layout, Tableau state, Card card, CardSet split
) noexcept nogil:
    """Undo the promotions in a `split` for `card` that it does not need, but for safe ones."""
    cdef CardSet kept = state.found | settled_cards(split), needless
    state.gone |= bit(card)  # and still loose: it needs a place, but nothing has come of its move
    state.found = split
    while True:
        needless = foundation_tops(state.found) & ~kept & landing_cards(layout, &state)
        if not needless:
            return state.found
        state.found ^= needless & -needless
