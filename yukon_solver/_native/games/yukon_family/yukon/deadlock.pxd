# Finds the cards that lose a game: it is still lost if every other card may be laid anywhere.

from yukon_solver._native.games.yukon_family.yukon.ordering.search cimport search_orders
from yukon_solver._native.games.yukon_family.yukon.spelling cimport Plan
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet
from yukon_solver._native.search.budget cimport LOST, RUNNING
from yukon_solver._native.search.workspace cimport Workspace


cdef inline CardSet find_deadlock(Workspace* work, const YukonState* lost) noexcept nogil:
    """Unless the budget halts, letting off any one of these cards too would allow a win.

    One pass is enough: letting a card off only makes the game easier, so a card that had to
    stay earlier has to stay still.
    """
    cdef CardSet cards = ALL_CARDS & ~lost.found
    cdef Card card
    for card in range(DECK_SIZE - 1, -1, -1):  # kings first, whose deadlocks span every column
        if has_bit(cards, card) and work.budget.halt == RUNNING:
            if is_deadlock(work, lost, cards & ~bit(card)):
                cards &= ~bit(card)
    return cards


cdef inline bint is_deadlock(
    Workspace* work, const YukonState* state, CardSet cards
) noexcept nogil:
    cdef Plan unused
    unused.count = 0
    return search_orders(work, state, &unused, cards, NULL) == LOST
