# Playouts: one run through the game with no table and no way back. They can only prove a win,
# but nearly every deal falls to one, at a fraction of the cost of a search.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from yukon_solver._native.bits cimport bit, has_bit, lowest_bit
from yukon_solver._native.rules cimport DECK_SIZE
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, room_in
from yukon_solver._native.twins cimport (
    FIRST_KING, KINGS, Card, CardSet, next_for_foundations, suit_predecessors,
)
from yukon_solver._native.whitehorse.layout cimport DRAW_COUNT, WhitehorseLayout
from yukon_solver._native.whitehorse.moves cimport CLEARS, PROMOTES, promote_settled, settled_cards
from yukon_solver._native.whitehorse.state cimport (
    WhitehorseState, column_cards, has_free_column, is_whitehorse_won, pairs_with_bare_card,
)


# The stock's row with a gap after the waste, so that taking a card does not shift the others.
cdef struct _Row:
    uint8_t cards[DECK_SIZE + DRAW_COUNT]  # a short draw still copies a whole one
    int waste_end
    int stock_start
    int stock_end


cdef inline bint play_out(
    Workspace* work, const WhitehorseState* root, CardSet shunned
) noexcept nogil:
    """Play each card of the stock that can be played as it comes up. A win is left in STEPS.

    A `shunned` card is passed over unless nothing else in the stock can be played.
    `root` must still have the layout's stock.
    """
    # A card is laid at most once and promoted once.
    cdef Step* steps = <Step*>room_in(work, STEPS, 2 * DECK_SIZE * sizeof(Step))
    cdef WhitehorseState state = root[0]  # `row` stands in for its stock
    cdef _Row row = _row_of(root.layout)
    cdef CardSet bare, rising, landing, movable_bases, playable
    cdef Card card
    cdef Step step
    cdef size_t count = 0
    if steps == NULL:
        return False
    while not is_whitehorse_won(&state):
        if not spend_node(&work.budget):
            return False
        bare = pairs_with_bare_card(&state)
        rising = next_for_foundations(state.found)
        landing = bare >> 4
        movable_bases = state.bases & landing
        if movable_bases or has_free_column(&state):
            landing |= KINGS
        landing &= state.undealt & ~settled_cards(state.found)
        playable = landing | (rising & state.undealt)
        card = _take_first(&row, playable & ~shunned)
        if card < 0:
            card = _take_first(&row, playable & shunned)
        if card < 0:
            rising &= bare & column_cards(&state)
            if not rising:
                return False
            card = lowest_bit(rising & suit_predecessors(state.undealt) or rising)
        step = card
        if not has_bit(landing, card):
            step |= PROMOTES
            state.found |= bit(card)
            state.bases &= ~bit(card)
        elif card >= FIRST_KING and not has_free_column(&state):
            step |= CLEARS | lowest_bit(movable_bases) << 8
            state.bases ^= bit(lowest_bit(movable_bases))
        state.undealt &= ~bit(card)
        steps[count] = step
        count += 1
        if work.methods & SAFE_PROMOTIONS:
            promote_settled(&state)
    work.step_count = count
    return True


cdef inline _Row _row_of(const WhitehorseLayout* layout) noexcept nogil:
    cdef _Row row
    memcpy(row.cards, layout.card_in, DECK_SIZE)
    row.waste_end = row.stock_start = layout.stock.waste
    row.stock_end = layout.stock.size
    return row


cdef inline Card _take_first(_Row* row, CardSet wanted) noexcept nogil:
    """Turn the stock until a wanted card comes up, and take it. If none does, return -1."""
    cdef int waste = row.waste_end, stock = row.stock_start, end = row.stock_end
    cdef int index, drawn
    cdef bint has_redealt = False
    if not wanted:
        return -1
    while waste == 0 or not has_bit(wanted, row.cards[waste - 1]):
        if stock == end:
            if has_redealt:
                # The gap has closed. Go back to the waste that the search began with.
                row.stock_start = row.waste_end
                row.stock_end = waste
                return -1
            has_redealt = True
            end = waste
            waste = stock = 0
        for index in range(<int>DRAW_COUNT):
            row.cards[waste + index] = row.cards[stock + index]
        drawn = min(<int>DRAW_COUNT, end - stock)
        waste += drawn
        stock += drawn
    row.waste_end = waste - 1
    row.stock_start = stock
    row.stock_end = end
    return row.cards[waste - 1]
