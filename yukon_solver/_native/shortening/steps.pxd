# The steps of the searches on real piles. A step is one card's move, with the turns of the stock
# that bring the card up before it and the safe promotions after it.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.bits cimport has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.position cimport (
    DRAW, REDEAL, TO_FOUNDATION, Move, move_card, move_of, move_target,
)
from yukon_solver._native.model.stock cimport (
    draws_between, reachable, reachable_this_pass, turns_to_reach,
)
from yukon_solver._native.model.twins cimport Card, CardSet, next_for_foundations
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport Workspace, append_move
from yukon_solver._native.shortening.moves cimport (
    cards_to_take_back, list_card_moves, safe_promotions_in, to_deck_move, useful_take_backs,
)
from yukon_solver._native.shortening.state cimport (
    Setup, State, in_talon, may_redeal, shift_card, talon_index,
)


cdef inline int list_steps(const Setup* setup, const State* state, Step* steps) noexcept nogil:
    """Write at most MAX_MOVES steps, and return their count."""
    cdef CardSet offered = _within_reach(setup, state) if state.stock.size else 0
    offered |= useful_take_backs(setup, state) if setup.prunes else cards_to_take_back(setup, state)
    return list_card_moves(setup, state, offered, steps)


cdef inline CardSet _within_reach(const Setup* setup, const State* state) noexcept nogil:
    """The talon's cards that the fewest turns bring up; those with no place may be left out."""
    cdef CardSet cards = in_talon(setup, state), wanted = next_for_foundations(state.found)
    cdef CardSet reached = 0
    cdef uint64_t indices
    cdef int column
    cdef Card card
    if may_redeal(setup, state):
        indices = reachable(&state.stock, setup.rules.draw)
    else:
        indices = reachable_this_pass(&state.stock, setup.rules.draw)
    if not setup.rules.cells:
        for column in range(setup.rules.columns):
            wanted |= setup.riders[state.end[column]]
        cards &= wanted
    while cards:
        card = pop_bit(&cards)
        reached |= <CardSet>has_bit(indices, talon_index(setup, state, card)) << card
    return reached


cdef inline int take_step(
    const Setup* setup, State* state, Move step, Workspace* speller
) noexcept nogil:
    """Take a listed step and return how many moves it is. A `speller` gets them for its line."""
    cdef Card card = move_card(step)
    cdef int turn, draws_left, turns = 0
    if has_bit(in_talon(setup, state), card):
        turns = turns_to_reach(&state.stock, talon_index(setup, state, card), setup.rules.draw)
        if speller != NULL:
            draws_left = draws_between(state.stock.waste, state.stock.size, setup.rules.draw)
            for turn in range(turns):
                append_move(speller, REDEAL if turn == draws_left else DRAW)
    _play(setup, state, step, speller)
    return turns + 1 + promote_safely(setup, state, speller)


cdef inline int promote_safely(const Setup* setup, State* state, Workspace* speller) noexcept nogil:
    """Promote the bare cards on which nothing will need to land; return how many."""
    cdef CardSet cards = safe_promotions_in(setup, state) if setup.prunes else 0
    cdef int count = 0
    while cards:
        _play(setup, state, move_of(lowest_bit(cards), TO_FOUNDATION), speller)
        cards = safe_promotions_in(setup, state)
        count += 1
    return count


cdef inline void _play(
    const Setup* setup, State* state, Move move, Workspace* speller
) noexcept nogil:
    shift_card(setup, state, move_card(move), move_target(move))
    if speller != NULL:
        append_move(speller, to_deck_move(move))
