# What no move changes: the rules of any game, as sets of cards.
#
# Cards are numbered as in `twins.pxd`. The copies of a card have one number.

from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_COLOUR, BUILD_SUIT, DECK_SIZE, DIRECTION_DOWN,
    DIRECTION_EITHER, EMPTY_ANY, EMPTY_KING, LIFT_PILE, LIFT_SUIT_RUN, MAX_FOUNDATIONS, RANKS,
    Rules, foundation_count, foundation_suit,
)
from yukon_solver._native.model.twins cimport (
    ACES, ALL_CARDS, KINGS, Card, CardSet, from_deck_card, pair_of, suit_of, suit_predecessors,
)


cdef enum:
    FLOOR = DECK_SIZE  # the table under a column, where a card might be

cdef struct Setup:
    Rules rules
    int methods  # the `Method` bits of the pruning in force
    int copies  # of each card
    CardSet deck
    CardSet suit_at[MAX_FOUNDATIONS]
    CardSet riders[DECK_SIZE + 1]  # the cards that fit on each card, and on a floor
    CardSet parents[DECK_SIZE]
    CardSet carried[DECK_SIZE]  # the cards that it can be lifted with, when they lie on it
    # Once every copy of either set is up, the card is unneeded.
    CardSet awaited[DECK_SIZE]
    CardSet awaited_at_least[DECK_SIZE]


cdef inline void load_setup(const Rules* rules, int methods, Setup* setup) noexcept nogil:
    cdef CardSet lower, higher
    cdef int foundation
    cdef Card card
    setup.rules, setup.methods = rules[0], methods
    setup.copies = foundation_count(rules) // rules.suits
    setup.deck = 0
    for foundation in range(foundation_count(rules)):
        card = from_deck_card(RANKS * foundation_suit(rules, foundation))
        setup.suit_at[foundation] = suit_of(card)
        setup.deck |= suit_of(card)
    setup.riders[FLOOR] = KINGS if rules.empty == EMPTY_KING else 0
    if rules.empty == EMPTY_ANY:
        setup.riders[FLOOR] = ALL_CARDS
    for card in range(DECK_SIZE):
        lower = _neighbours(rules, card) & setup.deck & (bit(card) - 1)
        higher = _neighbours(rules, card) & setup.deck & ~lower
        if rules.direction == DIRECTION_EITHER:
            lower = higher = lower | higher
        setup.riders[card], setup.parents[card] = lower, higher
        setup.carried[card] = lower & suit_of(card) if rules.lift == LIFT_SUIT_RUN else lower
        if rules.lift == LIFT_PILE:
            setup.carried[card] = ALL_CARDS
    _load_awaited(setup)


cdef inline bint has_one_parent(const Setup* setup) noexcept nogil:
    """Whether a card can be put only on the next of its suit, on a floor or on its foundation."""
    return (
        setup.rules.build == BUILD_SUIT
        and setup.rules.direction == DIRECTION_DOWN
        and setup.rules.cells == 0
        and setup.copies == 1
    )


cdef inline CardSet _neighbours(const Rules* rules, Card card) noexcept nogil:
    """The cards one rank higher or lower whose suits the rules let it touch."""
    cdef CardSet rank = ACES << (card & ~3), cards = rank >> 4 | rank << 4
    cdef CardSet other_colour = pair_of(card) >> 4 | pair_of(card) << 4
    if rules.build == BUILD_ALTERNATE:
        return other_colour
    if rules.build == BUILD_COLOUR:
        return cards & ~other_colour
    if rules.build == BUILD_ANY:
        return cards
    return cards & (suit_of(card) if rules.build == BUILD_SUIT else ~suit_of(card))


cdef inline void _load_awaited(Setup* setup) noexcept nogil:
    """docs/internals/general-engine.md argues for both sets, under "Safe promotions"."""
    cdef CardSet followers[DECK_SIZE]  # its riders and its suit's lower cards, theirs, and so on
    cdef CardSet nearest, rest
    cdef Card card
    for card in range(DECK_SIZE):
        rest = nearest = setup.riders[card] | suit_predecessors(bit(card))
        followers[card] = nearest
        if setup.rules.direction == DIRECTION_EITHER:
            followers[card], rest = ~0ULL, 0  # any card might be wanted, to carry a higher one
        while rest:
            followers[card] |= followers[pop_bit(&rest)]
        setup.awaited[card] = followers[card] if setup.rules.take_back else nearest
        setup.awaited_at_least[card] = setup.awaited[card]
        if setup.rules.lift != LIFT_PILE and setup.rules.direction != DIRECTION_EITHER:
            setup.awaited_at_least[card] = suit_predecessors(followers[card] | bit(card))
