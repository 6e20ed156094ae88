# Front games: relaxations that see the deadlocks which the dead-end test misses.
#
# In the front game of some length, only that many cards at the start of the stock's row are drawn
# by the rules, with unlimited redeals, and the rest are spare. The aim is to empty the front. A
# real win empties every front, so a lost front proves a loss.
# See docs/internals/whitehorse-engine.md.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.games.stock_family.whitehorse.fitting cimport can_arrive
from yukon_solver._native.games.stock_family.whitehorse.layout cimport (
    FRONT_TEST, WhitehorseLayout, list_row, waste_bits,
)
from yukon_solver._native.games.stock_family.whitehorse.row_games cimport (
    RowGames, recall, remember, spend_quota,
)
from yukon_solver._native.model.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.stock cimport (
    Stock, reachable, reachable_after, reachable_this_pass, take_from_stock,
)
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome


cdef enum:
    _LENGTH_STEP = 3


cdef inline Outcome lengthen_fronts(RowGames* games, uint64_t quota) noexcept nogil:
    """Play ever longer fronts from the layout. WON means only that none of them is lost."""
    cdef const WhitehorseLayout* layout = games.layout
    cdef Outcome outcome = WON
    cdef int length
    games.quota = quota
    while outcome == WON and games.longest_front < layout.stock.size:
        length = min(games.longest_front + _LENGTH_STEP, layout.stock.size)
        outcome = _play_front(games, length, layout.stock, layout.undealt)
        if outcome == WON:
            games.longest_front = length
    return outcome


cdef inline bint loses_a_front(
    RowGames* games, const Stock* stock, CardSet undealt, uint64_t quota
) noexcept nogil:
    """Whether `quota` nodes show that a position reached from the layout cannot be won."""
    games.quota = quota
    return _play_front(games, games.longest_front, stock[0], undealt) == LOST


cdef inline Outcome known_whole_front(
    const RowGames* games, Stock stock, CardSet undealt
) noexcept nogil:
    """The outcome of the front that is the whole row, if it is remembered."""
    cdef int length = games.layout.stock.size
    return recall(games, length, undealt | waste_bits(games.layout, &stock)) if undealt else WON


cdef inline int shortest_lost_front(
    RowGames* games, int longest, const Stock* stock, CardSet undealt
) noexcept nogil:
    """Its length; 0 if none is lost, or if the budget halts."""
    cdef int length = 0
    games.quota = ~0ULL
    while length < longest:
        length = min(length + _LENGTH_STEP, longest)
        if _play_front(games, length, stock[0], undealt) == LOST:
            return length
    return 0


cdef inline uint64_t cut_to_front(
    const WhitehorseLayout* layout, int length, Stock* stock, CardSet* undealt
) noexcept nogil:
    """Leave out the spare cards, and return the key of what is left."""
    undealt[0] &= layout.before_slot[length]
    stock.slots &= bit(length) - 1
    stock.size = count_bits(undealt[0])
    stock.waste = min(stock.waste, stock.size)
    return undealt[0] | waste_bits(layout, stock)


cdef inline Outcome _play_front(
    RowGames* games, int length, Stock stock, CardSet undealt
) noexcept nogil:
    """Each nested call has a shorter front or one card fewer, which bounds the recursion."""
    cdef uint64_t position = cut_to_front(games.layout, length, &stock, &undealt)
    if not undealt:
        return WON
    cdef Outcome outcome = recall(games, length, position)
    if outcome != UNDECIDED or not spend_quota(games):
        return outcome
    # Asking the shorter front first saves most of the nodes of a long one.
    outcome = _play_front(games, (length - 1) // _LENGTH_STEP * _LENGTH_STEP, stock, undealt)
    if outcome == WON:
        outcome = _try_each_card(games, length, &stock, undealt)
    remember(games, length, position, outcome)
    return outcome


cdef inline Outcome _try_each_card(
    RowGames* games, int length, const Stock* stock, CardSet undealt
) noexcept nogil:
    cdef const WhitehorseLayout* layout = games.layout
    cdef CardSet spare = layout.undealt & ~layout.before_slot[length]
    cdef uint8_t card_at[DECK_SIZE]
    cdef uint64_t sooner = reachable_this_pass(stock, layout.draw)
    cdef uint64_t later = reachable(stock, layout.draw) & ~sooner
    cdef Outcome outcome = LOST
    cdef Stock after
    cdef Card card
    list_row(layout, stock, card_at)
    if layout.methods & FRONT_TEST and _keeps_a_card(layout, stock, card_at, undealt, spare):
        return LOST
    while outcome == LOST and sooner | later:
        card = card_at[pop_bit(&sooner if sooner else &later)]
        if can_arrive(layout, card, undealt, spare):
            after = stock[0]
            take_from_stock(&after, layout.slot_of[card])
            outcome = _play_front(games, length, after, undealt ^ bit(card))
    return outcome


cdef inline bint _keeps_a_card(
    const WhitehorseLayout* layout,
    const Stock* stock,
    const uint8_t* card_at,
    CardSet staying,
    CardSet spare,
) noexcept nogil:
    """The front test: whether a card stays even if each that may have left is spare."""
    cdef uint64_t seen = reachable(stock, layout.draw), gone = 0, before = ~gone  # by index
    cdef uint64_t untried
    cdef int index
    while staying and gone != before:
        before = gone
        untried = seen & ~gone
        while untried:
            index = pop_bit(&untried)
            if can_arrive(layout, card_at[index], staying, spare):
                gone |= bit(index)
                staying ^= bit(card_at[index])
                spare |= bit(card_at[index])
        seen |= reachable_after(stock, gone, layout.draw)
    return staying != 0
