# Playouts: one run through the game with no table and no way back. They can only prove a win,
# but nearly every deal falls to one, so they play on real piles and write the line as they go.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.games.stock_family.runs cimport (
    MOVES_PER_STEP, RunPiles, lay_card, load_runs, move_pile, promote_from_column, turn_stock,
    write_promotion,
)
from yukon_solver._native.games.stock_family.settling cimport settled_cards
from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, either_twin, next_for_foundations,
    suit_predecessors, whole_pairs,
)
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.workspace cimport LINE, Workspace, room_in


cdef enum:
    _SHIFTED = 64  # cards moved up when one is taken; a fixed number is the fastest to copy
    _MOST_MOVES = 2 * DECK_SIZE * MOVES_PER_STEP  # a card is laid at most once, and promoted once

cdef struct _Row:
    uint8_t cards[DECK_SIZE + _SHIFTED]
    int size
    int waste
    int draw
    int redeals

cdef struct _Foundations:
    CardSet found
    CardSet rising  # the next card of each
    CardSet settled


cdef inline bint run_playout(
    Workspace* work,
    const WhitehorseLayout* layout,
    const Position* position,
    CardSet found,
    CardSet shunned,
) noexcept nogil:
    """Play each card of the stock that can be played as it comes up. A win is left in LINE.

    A `shunned` card is passed over unless nothing else in the stock can be played.
    """
    cdef Move* line = <Move*>room_in(work, LINE, _MOST_MOVES * sizeof(Move))
    cdef CardSet undealt = layout.undealt, bases = layout.bases
    cdef CardSet bare, landing, movable_bases, playable, cards
    cdef _Foundations up = _foundations_of(found)
    cdef _Row row
    cdef RunPiles piles
    cdef Card card
    if line == NULL:
        return False
    _load_row(&row, layout)
    load_runs(&piles, position, 0)
    piles.next_move = line
    while undealt:
        cards = up.settled & up.rising & piles.ends
        if cards:
            card = lowest_bit(cards)
        elif not spend_node(&work.budget):
            return False
        else:
            bare = whole_pairs(either_twin(piles.ends))
            landing = bare >> 4
            movable_bases = bases & landing
            landing |= KINGS if movable_bases | piles.empty else 0
            landing &= ~up.settled
            playable = (landing | up.rising) & undealt
            card = _take_first(&row, &piles, playable & ~shunned)
            if card < 0:
                card = _take_first(&row, &piles, playable & shunned)
            if card >= 0:
                undealt ^= bit(card)
                if not has_bit(landing, card):
                    write_promotion(&piles, card)
                    up = _foundations_of(up.found | bit(card))
                    continue
                if card >= FIRST_KING and not piles.empty:
                    move_pile(&piles, lowest_bit(movable_bases))
                    bases ^= bit(lowest_bit(movable_bases))
                lay_card(&piles, card)
                continue
            cards = up.rising & bare & ~undealt
            if not cards:
                return False
            card = lowest_bit(cards & suit_predecessors(undealt) or cards)
        promote_from_column(&piles, card)
        bases &= ~bit(card)
        up = _foundations_of(up.found | bit(card))
    cards = ALL_CARDS & ~up.found
    while cards:  # the lowest card left always ends its column
        write_promotion(&piles, pop_bit(&cards))
    work.line_length = piles.next_move - line
    return True


cdef inline _Foundations _foundations_of(CardSet found) noexcept nogil:
    return _Foundations(found, next_for_foundations(found), settled_cards(found))


cdef inline void _load_row(_Row* row, const WhitehorseLayout* layout) noexcept nogil:
    memcpy(row.cards, layout.card_in, DECK_SIZE)
    memset(row.cards + DECK_SIZE, 0, _SHIFTED)
    row.size = layout.stock.size
    row.waste = layout.stock.waste
    row.draw = layout.draw
    row.redeals = layout.redeals


cdef inline Card _take_first(_Row* row, RunPiles* piles, CardSet wanted) noexcept nogil:
    """Turn the stock until a wanted card comes up, and take it. If none does, return -1."""
    cdef uint8_t later_cards[_SHIFTED]
    if not wanted:
        return -1
    cdef int index = _first_top(row, row.waste or row.draw, wanted)
    cdef bint redeals = index < 0
    if redeals and row.redeals:
        index = _first_top(row, row.draw, wanted)
    if index < 0:
        return -1
    turn_stock(piles, row.waste, row.size, index, redeals, row.draw)
    cdef Card card = row.cards[index]
    memcpy(later_cards, row.cards + index + 1, _SHIFTED)
    memcpy(row.cards + index, later_cards, _SHIFTED)
    row.redeals -= redeals  # UNLIMITED is more than there are cards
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
