# The moves that can never cost a win. docs/internals/general-engine.md has the arguments.

from yukon_solver._native.general.moves cimport cards_in, cards_to_take_back, step_from
from yukon_solver._native.general.setup cimport FLOOR, Setup, has_one_parent
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, card_under, cards_of, columns_to_be_dealt, end_of, is_seated,
    size_of,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport EMPTY_ANY, LIFT_CARD, LIFT_PILE, RANKS
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.players.player cimport NO_STEP
from yukon_solver._native.search.steps cimport SAFE_BUILDS, SAFE_PROMOTIONS, Step


cdef inline CardSet unneeded_among(
    const Setup* setup, const State* state, CardSet cards
) noexcept nogil:
    """Those of `cards` that are as good on a foundation as anywhere."""
    cdef CardSet unneeded = 0, unfinished = ~state.finished
    cdef Card card
    if columns_to_be_dealt(setup, state):
        # A card might yet fill a gap, or carry one that is dealt onto it.
        if setup.rules.forbids_gaps or setup.rules.lift == LIFT_PILE:
            return 0
    while cards:
        card = pop_bit(&cards)
        if setup.awaited[card] & unfinished == 0 or setup.awaited_at_least[card] & unfinished == 0:
            unneeded |= bit(card)
    return unneeded


cdef inline CardSet useful_take_backs(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet cards = cards_to_take_back(setup, state)
    if setup.methods & SAFE_PROMOTIONS:
        return cards & ~unneeded_among(setup, state, cards)
    return cards


cdef inline CardSet safe_to_promote(const Setup* setup, const State* state) noexcept nogil:
    return unneeded_among(setup, state, state.wanted) if setup.methods & SAFE_PROMOTIONS else 0


cdef inline Step safe_promotion(
    const Setup* setup, const State* state, CardSet safe
) noexcept nogil:
    """Of a card of `safe` from a column or a cell, or NO_STEP."""
    cdef int column
    for column in range(setup.rules.columns if safe else 0):
        if has_bit(safe, end_of(state, column)):
            return step_from(column, 1, FOUNDATIONS)
    safe &= cards_in(state, CELLS)
    return step_from(CELLS, lowest_bit(safe), FOUNDATIONS) if safe else NO_STEP


cdef inline bint has_safe_builds(const Setup* setup, const State* state) noexcept nogil:
    """Each card has one parent and one rider, and covering a card never stops it from moving."""
    return (
        setup.methods & SAFE_BUILDS != 0
        and has_one_parent(setup)
        and setup.rules.lift != LIFT_CARD
        and columns_to_be_dealt(setup, state) == 0
    )


cdef inline CardSet safe_to_take(
    const Setup* setup, const State* state, CardSet safe
) noexcept nogil:
    """The cards that may as well leave the talon when they come up, given those `safe` to promote.

    With a larger draw there are none, since taking a card shifts the later draws.
    """
    cdef int column
    if setup.rules.draw != 1:
        return 0
    for column in range(setup.rules.columns if has_safe_builds(setup, state) else 0):
        if size_of(state, column):
            safe |= setup.riders[end_of(state, column)]
    return safe


cdef inline Step safe_take(const Setup* setup, const State* state, Card card) noexcept nogil:
    """The move of a card that is `safe_to_take`."""
    cdef int column
    if has_bit(safe_to_promote(setup, state), card):
        return step_from(TALON, card, FOUNDATIONS)
    for column in range(setup.rules.columns):
        if end_of(state, column) == (card + 4) ^ 2 and size_of(state, column):
            break
    return step_from(TALON, card, column)


cdef inline Step safe_build(const Setup* setup, const State* state) noexcept nogil:
    """From one column to another, or NO_STEP."""
    cdef CardSet landers = 0
    cdef int column, count, target
    cdef Card card
    if not has_safe_builds(setup, state):
        return NO_STEP
    for column in range(setup.rules.columns):
        if _is_safe_to_build_on(setup, state, column):
            landers |= setup.riders[end_of(state, column)]
    for column in range(setup.rules.columns if landers else 0):
        for count in range(size_of(state, column) - state.hidden[column]):
            card = card_under(state, column, count)
            if has_bit(landers, card):
                for target in range(setup.rules.columns):
                    if end_of(state, target) == (card + 4) ^ 2:
                        return step_from(column, count + 1, target)
            if card_under(state, column, count + 1) == FLOOR:
                break
            if not has_bit(setup.carried[card_under(state, column, count + 1)], card):
                break
    return NO_STEP


cdef inline bint _is_safe_to_build_on(
    const Setup* setup, const State* state, int column
) noexcept nogil:
    """A pile could block the cards that it comes to lie above, unless none will ever move."""
    cdef int depth, size = size_of(state, column)
    if size == 0 or setup.rules.lift != LIFT_PILE:
        return size != 0
    if setup.rules.empty == EMPTY_ANY or state.hidden[column]:
        return False
    if end_of(state, column) >> 2 != RANKS - size:
        return False
    for depth in range(1, size):
        if not is_seated(setup, cards_of(state, column), 0, depth):
            return False
    return True
