# Between seatings and real piles.

from yukon_solver._native.games.stock_family.klondike.shortening.seating cimport (
    EITHER, STRAIGHT, SeatedState, reseated, seated_cards, seating_for, seating_of,
)
from yukon_solver._native.games.stock_family.klondike.shortening.steps cimport Log
from yukon_solver._native.games.stock_family.learning.state cimport KlondikeState
from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.position cimport TO_FOUNDATION, move_of
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.shortening.state cimport FLOOR, Setup, State, column_of, in_columns
from yukon_solver._native.shortening.steps cimport take_step


cdef inline SeatedState seated_as(KlondikeState plain, const State* piles) noexcept nogil:
    cdef CardSet riders = seated_cards(&plain.facts), seating = 0
    cdef Card rider
    while riders:
        rider = pop_bit(&riders)
        seating = reseated(seating, rider, seating_for(rider, piles.under[rider]))
    return SeatedState(plain, seating, 0)


cdef inline void spell_log(
    Workspace* work, Setup setup, State piles, const Log* log
) noexcept nogil:
    """Make the log the workspace's line, with its hops and turns of the stock."""
    cdef int index, target
    cdef Card card
    setup.prunes = False  # the log has the safe promotions
    work.line_length = 0
    for index in range(log.count):
        card = log.entries[index].card
        if log.entries[index].promotes:
            _hop_off(work, &setup, &piles, card)
            target = TO_FOUNDATION
        elif card < FIRST_KING:
            target = column_of(&piles, (card + 4) ^ _final_seating(log, index))
        else:
            target = 0
            while piles.end[target] < FLOOR:
                target += 1
        take_step(&setup, &piles, move_of(card, target), work)


cdef inline int _final_seating(const Log* log, int landing) noexcept nogil:
    """Look ahead to the move that settles which parent a card had better land on."""
    cdef int index, way
    for index in range(landing, log.count):
        way = seating_of(log.entries[index].seating, log.entries[landing].card)
        if way != EITHER:
            return way
    return STRAIGHT


cdef inline void _hop_off(
    Workspace* work, const Setup* setup, State* piles, Card parent
) noexcept nogil:
    cdef CardSet riders = setup.riders[parent] & in_columns(setup, piles)
    cdef Card rider
    while riders:
        rider = pop_bit(&riders)
        if piles.under[rider] == parent:
            take_step(setup, piles, move_of(rider, column_of(piles, parent ^ 1)), work)
