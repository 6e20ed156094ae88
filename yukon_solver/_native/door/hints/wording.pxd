# Why a move is worth playing, in a few words. No reason names a face-down card.

from yukon_solver._native.door.hints.routes cimport Routes, Stop, stop_at
from yukon_solver._native.general.moves cimport liftable_cards, make_move, to_deck_move
from yukon_solver._native.general.state cimport (
    FLOOR, Setup, State, column_ends, column_of, face_down_cards, in_columns, in_talon,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.notation cimport LONGEST_MOVE_TEXT, write_line_text
from yukon_solver._native.model.position cimport (
    DRAW, TO_CELL, TO_FOUNDATION, Move, move_card, move_target,
)
from yukon_solver._native.model.text cimport Text, say, write, write_number
from yukon_solver._native.model.twins cimport Card, CardSet, next_for_foundations


cdef inline void explain_route(Text* text, const Routes* routes, int goal) noexcept nogil:
    """The reason for the first move of a route, which is what the last one achieves."""
    cdef const Stop* last = stop_at(routes, goal)
    cdef const State* before = &stop_at(routes, last.previous).state
    cdef Card card = move_card(last.move)
    if _count_turns(routes, last.previous) == last.distance - 1 > 0:
        if has_bit(in_talon(&routes.setup, before), card):
            say(text, b"brings up & for ", bit(card), 0)
            _write_target(text, move_target(last.move))
            _write_wait(text, last.distance - 2)
            return
    if last.distance > 1:
        if last.distance == 2:
            write(text, b"prepares ")
        else:
            write(text, b"works towards ")
        _write_move(text, to_deck_move(last.move))
        write(text, b", which ")
    _explain_move(text, &routes.setup, before, last.move)


cdef inline int _count_turns(const Routes* routes, int index) noexcept nogil:
    cdef int turns = 0
    while index:
        turns += move_target(stop_at(routes, index).move) >= DRAW
        index = stop_at(routes, index).previous
    return turns


cdef inline void _write_wait(Text* text, int turns) noexcept nogil:
    if turns:
        write(text, b" after ")
        write_number(text, turns)
        write(text, b" more turn")
    if turns > 1:
        write(text, b"s")


cdef inline void _write_move(Text* text, Move move) noexcept nogil:
    cdef char letters[LONGEST_MOVE_TEXT]
    letters[write_line_text(&move, 1, letters)] = 0
    write(text, letters)


cdef inline void _write_target(Text* text, int target) noexcept nogil:
    if target == TO_FOUNDATION:
        write(text, b"its foundation")
    elif target == TO_CELL:
        write(text, b"a cell")
    else:
        write(text, b"column ")
        write_number(text, target + 1)


cdef inline void _explain_move(
    Text* text, const Setup* setup, const State* state, Move move
) noexcept nogil:
    cdef Card card = move_card(move), under = state.under[card]
    cdef bint is_in_column = has_bit(in_columns(setup, state), card)
    if move == DRAW:
        write(text, b"looks for a card to play")
    elif move_target(move) > DRAW:
        write(text, b"starts a pass that has a card to play")
    elif move_target(move) == TO_FOUNDATION:
        say(text, b"puts & on its foundation", bit(card), 0)
        if is_in_column and (under >= FLOOR or has_bit(face_down_cards(setup, state), under)):
            write(text, b" and ")
            _explain_leaving(text, setup, state, move)
    elif is_in_column:
        _explain_leaving(text, setup, state, move)
    elif has_bit(state.cells, card):
        say(text, b"brings & into play, and frees its cell", bit(card), 0)
    elif has_bit(state.found, card):
        say(text, b"takes & back from its foundation", bit(card), 0)
    elif move_target(move) == TO_CELL:
        say(text, b"takes & off the waste", bit(card), 0)
    else:
        say(text, b"brings & from the waste into play", bit(card), 0)


cdef inline void _explain_leaving(
    Text* text, const Setup* setup, const State* state, Move move
) noexcept nogil:
    cdef Card card = move_card(move), under = state.under[card]
    cdef Card rider = _waiting_rider(setup, state[0], move)
    if under >= FLOOR:
        write(text, b"empties ")
    elif has_bit(face_down_cards(setup, state), under):
        write(text, b"turns up a card in ")
    elif has_bit(next_for_foundations(state.found), under):
        say(text, b"frees & for its foundation", bit(under), 0)
        return
    elif rider < FLOOR:
        say(text, b"uncovers & as a place for &", bit(under), bit(rider))
        return
    elif move_target(move) < TO_FOUNDATION and state.end[move_target(move)] >= FLOOR:
        say(text, b"starts a column with &", bit(card), 0)
        return
    else:
        say(text, b"uncovers & in ", bit(under), 0)
    _write_target(text, column_of(state, card))


cdef inline Card _waiting_rider(const Setup* setup, State state, Move move) noexcept nogil:
    """A card that can next move onto the one that `move` uncovers, and that gains by it: it has
    no parent yet, and its foundation is not waiting for it. FLOOR if there is none.
    """
    cdef Card parent = state.under[move_card(move)], card = parent
    make_move(setup, &state, move)
    cdef int empties = count_bits(column_ends(setup, &state) >> FLOOR)
    cdef CardSet cards = liftable_cards(setup, &state, empties) & setup.riders[parent]
    cards &= ~(next_for_foundations(state.found) | bit(move_card(move)))
    while card < FLOOR:  # it cannot land on its own pile
        cards &= ~bit(card)
        card = state.under[card]
    while cards:
        card = pop_bit(&cards)
        if not has_bit(state.moved, card) or state.under[card] >= FLOOR:
            return card
    return FLOOR
