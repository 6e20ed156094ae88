# A Whitehorse position as sets of cards. docs/internals/whitehorse-engine.md has the model.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout, waste_bits
from yukon_solver._native.games.stock_family.whitehorse.row_games cimport RowGames
from yukon_solver._native.model.bits cimport bit, count_bits
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE, UNLIMITED
from yukon_solver._native.model.stock cimport Stock
from yukon_solver._native.model.twins cimport ALL_CARDS, KINGS, CardSet, pairs_with_room
from yukon_solver._native.search.table cimport Key


cdef struct WhitehorseState:
    const WhitehorseLayout* layout
    RowGames* games  # to prune and to order steps; NULL outside a search
    Stock stock
    CardSet undealt  # in the stock or the waste
    CardSet found  # on a foundation
    CardSet bases  # those of the layout that have never moved; no card can become one
    int redeals  # how many are left, or UNLIMITED


cdef inline WhitehorseState first_state(
    const WhitehorseLayout* layout, CardSet found
) noexcept nogil:
    cdef WhitehorseState state
    state.layout = layout
    state.games = NULL
    state.stock = layout.stock
    state.undealt = layout.undealt
    state.found = found
    state.bases = layout.bases
    state.redeals = layout.redeals
    return state


cdef inline CardSet column_cards(const WhitehorseState* state) noexcept nogil:
    return ALL_CARDS & ~(state.undealt | state.found)


cdef inline CardSet pairs_with_bare_card(const WhitehorseState* state) noexcept nogil:
    """The pairs of which a member ends a column."""
    cdef CardSet laid = column_cards(state)
    return pairs_with_room(laid, laid & ~(state.bases | state.layout.let_off))


cdef inline bint has_free_column(const WhitehorseState* state) noexcept nogil:
    cdef CardSet kings = column_cards(state) & KINGS & ~state.layout.let_off
    return count_bits(state.bases | kings) < COLUMNS


cdef inline bint is_whitehorse_won(const WhitehorseState* state) noexcept nogil:
    return state.found == ALL_CARDS


cdef inline Key whitehorse_key(const WhitehorseState* state) noexcept nogil:
    """A base never began in the stock, so the two sets can share a word."""
    cdef Key key
    key.low = state.undealt | state.bases
    key.high = state.found | <uint64_t>state.redeals << DECK_SIZE | bit(63)
    if state.redeals == UNLIMITED:
        key.low |= waste_bits(state.layout, &state.stock)
    else:
        key.low |= <uint64_t>state.stock.waste << DECK_SIZE
    return key
