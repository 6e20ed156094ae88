# Playouts: one run through the game with no table and no way back. They can only prove a win,
# but nearly every deal falls to one, at a fraction of the cost of a search.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.bits cimport bit, has_bit, lowest_bit
from yukon_solver._native.rules cimport DECK_SIZE
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, room_in
from yukon_solver._native.twins cimport (
    FIRST_KING, KINGS, Card, CardSet, next_for_foundations, suit_predecessors,
)
from yukon_solver._native.whitehorse.layout cimport WhitehorseLayout
from yukon_solver._native.whitehorse.moves cimport CLEARS, PROMOTES, promote_settled, settled_cards
from yukon_solver._native.whitehorse.state cimport (
    WhitehorseState, column_cards, has_free_column, is_whitehorse_won, pairs_with_bare_card,
)


cdef enum:
    _SHIFTED = 64  # cards moved up when one is taken; a fixed number is the fastest to copy

cdef struct _Row:
    uint8_t cards[DECK_SIZE + _SHIFTED]
    int size
    int waste
    int draw
    int redeals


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
    memset(row.cards, 0, sizeof(row.cards))
    memcpy(row.cards, layout.card_in, layout.stock.size)
    row.size = layout.stock.size
    row.waste = layout.stock.waste
    row.draw = layout.draw
    row.redeals = layout.redeals
    return row


cdef inline Card _take_first(_Row* row, CardSet wanted) noexcept nogil:
    """Turn the stock until a wanted card comes up, and take it. If none does, return -1."""
    cdef uint8_t later_cards[_SHIFTED]
    if not wanted:
        return -1
    cdef int index = _first_top(row, row.waste or row.draw, wanted)
    if index < 0 and row.redeals:
        index = _first_top(row, row.draw, wanted)
        row.redeals -= index >= 0  # UNLIMITED is more than there are cards
    if index < 0:
        return -1
    cdef Card card = row.cards[index]
    memcpy(later_cards, row.cards + index + 1, _SHIFTED)
    memcpy(row.cards + index, later_cards, _SHIFTED)
    row.size -= 1
    row.waste = index
    return card


cdef inline int _first_top(const _Row* row, int waste, CardSet wanted) noexcept nogil:
    """The index of the first wanted card on top of this waste or a larger one, or -1."""
    while waste < row.size:
        if has_bit(wanted, row.cards[waste - 1]):
            return waste - 1
        waste += row.draw
    return row.size - 1 if has_bit(wanted, row.cards[row.size - 1]) else -1
