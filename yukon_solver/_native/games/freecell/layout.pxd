# What all the states of one search share: the rules of play, and the columns as they began.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_COLOUR, BUILD_OTHER_SUIT, BUILD_SUIT, DECK_SIZE, EMPTY_ANY,
    EMPTY_KING, LIFT_RUN, Rules,
)
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, either_twin, suit_predecessors, suit_successors, twins_of,
    whole_pairs,
)


cdef extern from *:
    const CardSet FIRST_OF_RANKS "0x0001111111111111ULL"

# The engine's own `Method` bits.
cdef enum:
    SETTLING = 1 << 16
    WIDE_PROMOTIONS = 1 << 17
    BLIND_KEYS = 1 << 18
    HASTE = 1 << 19

cdef struct FreecellLayout:
    int columns
    int build
    bint lifts_runs  # of any length
    bint takes_back
    bint opens_floors  # to every card, so that an empty column does a cell's work
    int methods  # the `Method` bits in force
    bint has_dropped_steps  # for want of room, so that the search can prove no loss
    CardSet floor_cards  # those that may enter an empty column
    CardSet blockers  # the fixed cards that lie above a lower card
    CardSet alike  # the cards that keys do not tell from their peers; see `keys.pxd`
    CardSet parents[DECK_SIZE]  # the cards that each may land on
    CardSet run_ending_at[DECK_SIZE]  # as the columns began
    uint8_t beneath[DECK_SIZE]  # the card that each began on
    uint8_t level[DECK_SIZE]  # its column's height, up to and including it
    int16_t burden[DECK_SIZE]  # the cost of its staying fixed; see `costs.pxd`


cdef inline void load_rules_of_play(
    const Rules* rules, int methods, FreecellLayout* layout
) noexcept nogil:
    cdef Card card
    memset(layout, 0, sizeof(FreecellLayout))
    layout.columns, layout.build, layout.methods = rules.columns, rules.build, methods
    layout.lifts_runs = rules.lift == LIFT_RUN
    layout.takes_back = rules.take_back
    layout.opens_floors = rules.empty == EMPTY_ANY
    if layout.opens_floors:
        layout.floor_cards = ALL_CARDS
    elif rules.empty == EMPTY_KING:
        layout.floor_cards = KINGS
    for card in range(DECK_SIZE):
        layout.parents[card] = places_for_any(layout, bit(card)) & ALL_CARDS


cdef inline CardSet landing_on(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """The cards that may land on one of `cards`."""
    if layout.build == BUILD_ALTERNATE:
        return whole_pairs(either_twin(cards)) >> 4
    return suit_predecessors(_in_matching_suits(layout, cards))


cdef inline CardSet places_for_any(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """The cards that one of `cards` may land on, and perhaps bits past the kings."""
    if layout.build == BUILD_ALTERNATE:
        return whole_pairs(either_twin(cards)) << 4
    return suit_successors(_in_matching_suits(layout, cards))


cdef inline bint has_many_parents(const FreecellLayout* layout) noexcept nogil:
    """Whether a card has more than two."""
    return layout.build == BUILD_ANY or layout.build == BUILD_OTHER_SUIT


cdef inline bint has_peers(const FreecellLayout* layout) noexcept nogil:
    """Peers have the same parents and riders: twins, or a whole rank where suits do not matter."""
    return layout.build != BUILD_SUIT and layout.build != BUILD_OTHER_SUIT


cdef inline CardSet first_peers(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """The first card of each set of peers that has a member in `cards`; else of each pair."""
    return _any_of_rank(cards) if layout.build == BUILD_ANY else either_twin(cards)


cdef inline CardSet with_peers(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    return first_peers(layout, cards) * (15 if layout.build == BUILD_ANY else 3)


cdef inline CardSet whole_ranks(CardSet cards) noexcept nogil:
    return _any_of_rank(cards) * 15


cdef inline CardSet _in_matching_suits(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """For each of `cards`, those of its rank in the suits that it builds with."""
    if layout.build == BUILD_SUIT:
        return cards
    if layout.build == BUILD_ANY:
        return whole_ranks(cards)
    cdef CardSet same_colour = whole_pairs(either_twin(cards)), low_pairs = 3 * FIRST_OF_RANKS
    if layout.build == BUILD_COLOUR:
        return same_colour
    return twins_of(cards) | (same_colour & low_pairs) << 2 | same_colour >> 2 & low_pairs


cdef inline CardSet _any_of_rank(CardSet cards) noexcept nogil:
    cards |= cards >> 1
    return (cards | cards >> 2) & FIRST_OF_RANKS
