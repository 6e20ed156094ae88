# The dead-end test. docs/internals/whitehorse-engine.md argues that it rejects only lost positions.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.games.stock_family.whitehorse.fronts cimport loses_a_front
from yukon_solver._native.games.stock_family.whitehorse.layout cimport PASS_GAME, list_row
from yukon_solver._native.games.stock_family.whitehorse.passes cimport play_passes
from yukon_solver._native.games.stock_family.whitehorse.state cimport WhitehorseState, column_cards
from yukon_solver._native.model.bits cimport bit, count_bits, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.stock cimport reachable, reachable_after
from yukon_solver._native.model.twins cimport KINGS, CardSet, next_for_foundations, pairs_with_room
from yukon_solver._native.search.budget cimport LOST


cdef enum:
    # Nodes for one position; what they decide is remembered for the next.
    _FRONT_QUOTA = 50
    _PASS_QUOTA = 300


cdef inline bint is_whitehorse_dead_end(const WhitehorseState* state) noexcept nogil:
    if state.layout.methods & PASS_GAME:
        state.games.quota = _PASS_QUOTA
        return play_passes(state.games, state.stock, state.undealt, state.redeals) == LOST
    if stuck_cards(state):
        return True
    return loses_a_front(state.games, &state.stock, state.undealt, _FRONT_QUOTA)


cdef inline CardSet stuck_cards(const WhitehorseState* state) noexcept nogil:
    """Those that stay in the stock even if no new move uses up a place or spoils a draw."""
    cdef uint8_t card_at[DECK_SIZE]
    cdef uint8_t index_by_card[DECK_SIZE]
    cdef int index
    list_row(state.layout, &state.stock, card_at)
    for index in range(state.stock.size):
        index_by_card[card_at[index]] = index

    # Each of these sets holds what may come about at some time, and only grows.
    cdef CardSet laid = column_cards(state), found = state.found, in_hand = ~state.undealt
    cdef uint64_t seen = 0, taken = 0  # indices in the stock's row
    cdef CardSet let_off = state.layout.let_off
    cdef CardSet held = laid & ~(state.bases | let_off)  # they keep their places until promoted
    cdef CardSet bases = state.bases, undealt = state.undealt
    cdef uint64_t fresh = reachable(&state.stock, state.layout.draw)
    cdef CardSet room, landing, promoted, leaving
    while undealt:
        seen |= fresh
        while fresh:
            in_hand |= bit(card_at[pop_bit(&fresh)])
        room = pairs_with_room(laid, held)
        landing = room >> 4 | let_off
        if count_bits(bases | (held & KINGS)) < COLUMNS:
            landing |= KINGS
        landing &= in_hand & (~laid | bases)
        promoted = next_for_foundations(found) & in_hand & (room | ~column_cards(state))
        if not (landing | promoted):
            break
        laid |= landing
        found |= promoted
        held &= ~promoted
        bases &= ~(landing | promoted)
        leaving = undealt & (landing | promoted)
        undealt ^= leaving
        while leaving:
            taken |= bit(index_by_card[pop_bit(&leaving)])
        fresh = reachable_after(&state.stock, taken, state.layout.draw) & ~seen
    return undealt
