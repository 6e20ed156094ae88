# The pass game: the relaxation that counts redeals.
#
# The whole row is drawn by the rules, and the aim is to empty it before the redeals run out. A real
# win does so too, so a lost pass game proves a loss. A won one nearly always shows the way to a
# real win. See docs/internals/whitehorse-engine.md.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.games.stock_family.whitehorse.fitting cimport can_arrive
from yukon_solver._native.games.stock_family.whitehorse.layout cimport (
    PASS_TEST, WhitehorseLayout, list_row,
)
from yukon_solver._native.games.stock_family.whitehorse.row_games cimport (
    RowGames, recall, remember, spend_quota,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport DECK_SIZE, MAX_REDEALS
from yukon_solver._native.model.stock cimport (
    Stock, reachable_this_pass, take_from_stock, tops_after,
)
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome


cdef enum:
    _TRY_NODES = 300
    _TRIES_ANEW = 16


cdef inline Outcome try_passes(RowGames* games, uint64_t tries) noexcept nogil:
    """Play from the layout. Each try starts afresh, but keeps what the earlier ones decided."""
    cdef const WhitehorseLayout* layout = games.layout
    cdef Outcome outcome = UNDECIDED
    while tries and outcome == UNDECIDED and games.work.budget.halt == RUNNING:
        games.quota = _TRY_NODES
        outcome = play_passes(games, layout.stock, layout.undealt, layout.redeals)
        tries -= 1
    return outcome


cdef inline void win_passes_anew(RowGames* games) noexcept nogil:
    """Forget the wins and look for another, since the table may not bear the last one out."""
    games.era += 1
    try_passes(games, _TRIES_ANEW)


cdef inline Outcome known_passes(
    const RowGames* games, CardSet undealt, int waste, int redeals
) noexcept nogil:
    """The outcome of a position of the pass game, if it is remembered."""
    if not undealt:
        return WON
    if recall(games, _game(games, redeals, LOST), _position(undealt, waste)) == LOST:
        return LOST
    return recall(games, _game(games, redeals, WON), _position(undealt, waste))


cdef inline Outcome play_passes(
    RowGames* games, Stock stock, CardSet undealt, int redeals
) noexcept nogil:
    """Search within `games.quota`. Each nested call has one card or one redeal fewer."""
    cdef Outcome outcome = known_passes(games, undealt, stock.waste, redeals)
    if outcome != UNDECIDED or not spend_quota(games):
        return outcome
    outcome = _try_each_turn(games, &stock, undealt, redeals)
    remember(games, _game(games, redeals, outcome), _position(undealt, stock.waste), outcome)
    return outcome


cdef inline int _game(const RowGames* games, int redeals, Outcome outcome) noexcept nogil:
    """A loss is kept for good, and a win for one era."""
    return ~(redeals + (MAX_REDEALS + 1) * (games.era + 1 if outcome == WON else 0))


cdef inline uint64_t _position(CardSet undealt, int waste) noexcept nogil:
    return undealt | <uint64_t>waste << DECK_SIZE


cdef inline Outcome _try_each_turn(
    RowGames* games, const Stock* stock, CardSet undealt, int redeals
) noexcept nogil:
    cdef const WhitehorseLayout* layout = games.layout
    cdef uint8_t card_at[DECK_SIZE]
    list_row(layout, stock, card_at)
    if layout.methods & PASS_TEST and _outlasts_passes(layout, stock, card_at, undealt, redeals):
        return LOST
    cdef uint64_t sooner = reachable_this_pass(stock, layout.draw), later = 0
    cdef Outcome outcome = LOST
    cdef Stock after
    cdef Card card
    if redeals:  # put off one card in four, so that each try groups the next pass differently
        later = sooner & next_random(&games.work.random)
        later &= next_random(&games.work.random)
        sooner ^= later
    while outcome == LOST and sooner | later:
        card = card_at[pop_bit(&sooner if sooner else &later)]
        if can_arrive(layout, card, undealt, 0):
            after = stock[0]
            take_from_stock(&after, layout.slot_of[card])
            outcome = play_passes(games, after, undealt ^ bit(card), redeals)
    if outcome == LOST and redeals:
        after = stock[0]
        after.waste = 0
        return play_passes(games, after, undealt, redeals - 1)
    return outcome


cdef inline bint _outlasts_passes(
    const WhitehorseLayout* layout,
    const Stock* stock,
    const uint8_t* card_at,
    CardSet undealt,
    int redeals,
) noexcept nogil:
    """The pass test: whether a card stays even if each that may have left is spare from then on."""
    cdef CardSet staying = undealt, before
    cdef uint64_t tops = reachable_this_pass(stock, layout.draw), gone = 0  # indices in the row
    cdef int redealt
    for redealt in range(redeals + 1):
        before = staying
        gone = _run_pass(layout, card_at, tops, gone, &staying, undealt)
        if not staying:
            return False
        if redealt and staying == before:
            break
        tops = tops_after(stock, gone, layout.draw)
    return True


cdef inline uint64_t _run_pass(
    const WhitehorseLayout* layout,
    const uint8_t* card_at,
    uint64_t tops,
    uint64_t gone,
    CardSet* staying,
    CardSet undealt,
) noexcept nogil:
    """Stop at each of the `tops`, and take from the waste while its top card may leave."""
    cdef uint8_t waste[DECK_SIZE]
    cdef uint64_t pending = tops | ~gone
    cdef int index, height = 0, refused = 0  # the height at which the top card could not leave
    cdef CardSet beyond, unsure
    cdef Card card
    while tops:
        index = pop_bit(&pending)
        waste[height] = index
        height += not has_bit(gone, index)
        if not has_bit(tops, index):
            continue
        tops ^= bit(index)
        beyond = ~layout.before_slot[layout.slot_of[card_at[index]] + 1]
        while height and height != refused:
            card = card_at[waste[height - 1]]
            # The cards between this one and the stop have surely left, so they are not spare.
            unsure = layout.before_slot[layout.slot_of[card]] | beyond
            if can_arrive(layout, card, staying[0], (undealt ^ staying[0]) & unsure):
                height -= 1
                gone |= bit(waste[height])
                staying[0] ^= bit(card)
                refused = 0
            else:
                refused = height
    return gone
