# Why a move is worth playing, in a few words. No reason names a face-down card.

from yukon_solver._native.door.hints.routes cimport Routes, Stop, state_at, stop_at
from yukon_solver._native.general.moves cimport (
    MAX_MOVES, TURN, card_of, count_of, list_moves, make_move, source_of, target_of,
)
from yukon_solver._native.general.setup cimport FLOOR, Setup
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, card_under, cards_left, cards_of, is_seated, size_of,
    stock_size,
)
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.notation cimport LONGEST_MOVE_TEXT, write_line_text
from yukon_solver._native.model.position cimport Move
from yukon_solver._native.model.rules cimport FOUNDATION_SUIT
from yukon_solver._native.model.text cimport Text, say, write, write_number
from yukon_solver._native.model.twins cimport Card
from yukon_solver._native.search.steps cimport Step


cdef inline void explain_route(Text* text, const Routes* routes, int goal) noexcept nogil:
    """The reason for the first move of a route, which is what the last one achieves."""
    cdef const Stop* last = stop_at(routes, goal)
    cdef const State* before = state_at(routes, last.previous)
    if _count_turns(routes, last.previous) == last.distance - 1 > 0:
        if source_of(last.step) == TALON and last.step != TURN:
            say(text, b"brings up & for ", bit(card_of(before, last.step)), 0)
            _write_target(text, target_of(last.step))
            _write_wait(text, last.distance - 2)
            return
    if last.distance > 1:
        if last.distance == 2:
            write(text, b"prepares ")
        else:
            write(text, b"works towards ")
        _write_move(text, last.move)
        write(text, b", which ")
    if last.step == TURN:
        write(text, _why_turn(&routes.setup, before))
    elif routes.setup.rules.foundation == FOUNDATION_SUIT and (
        cards_left(&last.node.state) < cards_left(before)
    ):
        write(text, b"sends a whole suit to the foundations")
    else:
        _explain_move(text, &routes.setup, before, last.step)


cdef inline int _count_turns(const Routes* routes, int index) noexcept nogil:
    cdef int turns = 0
    while index:
        turns += stop_at(routes, index).step == TURN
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
    if target == FOUNDATIONS:
        write(text, b"its foundation")
    elif target == CELLS:
        write(text, b"a cell")
    else:
        write(text, b"column ")
        write_number(text, target + 1)


cdef inline const char* _why_turn(const Setup* setup, const State* state) noexcept nogil:
    if setup.rules.deals_rows:
        return b"deals the next row"
    if stock_size(state):
        return b"looks for a card to play"
    return b"starts a pass that has a card to play"


cdef inline void _explain_move(
    Text* text, const Setup* setup, const State* state, Step move
) noexcept nogil:
    cdef Card card = card_of(state, move)
    cdef int source = source_of(move)
    if target_of(move) == FOUNDATIONS:
        say(text, b"puts & on its foundation", bit(card), 0)
        if source < CELLS and _depth_of(state, move) == state.hidden[source]:
            write(text, b" and ")
            _explain_leaving(text, setup, state, move)
    elif source < CELLS:
        _explain_leaving(text, setup, state, move)
    elif source == CELLS:
        say(text, b"brings & into play, and frees its cell", bit(card), 0)
    elif source == FOUNDATIONS:
        say(text, b"takes & back from its foundation", bit(card), 0)
    elif target_of(move) == CELLS:
        say(text, b"takes & off the waste", bit(card), 0)
    else:
        say(text, b"brings & from the waste into play", bit(card), 0)


cdef inline int _depth_of(const State* state, Step move) noexcept nogil:
    return size_of(state, source_of(move)) - count_of(move)


cdef inline void _explain_leaving(
    Text* text, const Setup* setup, const State* state, Step move
) noexcept nogil:
    cdef int source = source_of(move), target = target_of(move)
    cdef Card under = card_under(state, source, count_of(move))
    cdef Card rider = _waiting_rider(setup, state[0], move)
    if under == FLOOR:
        write(text, b"empties ")
    elif _depth_of(state, move) == state.hidden[source]:
        write(text, b"turns up a card in ")
    elif has_bit(state.wanted, under):
        say(text, b"frees & for its foundation", bit(under), 0)
        return
    elif rider < FLOOR:
        say(text, b"uncovers & as a place for &", bit(under), bit(rider))
        return
    elif target < CELLS and size_of(state, target) == 0:
        say(text, b"starts a column with &", bit(card_of(state, move)), 0)
        return
    else:
        say(text, b"uncovers & in ", bit(under), 0)
    _write_target(text, source)


cdef inline Card _waiting_rider(const Setup* setup, State state, Step move) noexcept nogil:
    """The lowest card that can next move onto the one that `move` uncovers, and that gains by it:
    it has no parent yet, and its foundation is not waiting for it. FLOOR if there is none.
    """
    cdef Step moves[MAX_MOVES]
    cdef Card moved = card_of(&state, move), card, rider = FLOOR
    cdef int index, source, depth
    make_move(setup, &state, move)
    for index in range(list_moves(setup, &state, 0, 0, moves)):
        source, card = source_of(moves[index]), card_of(&state, moves[index])
        if source >= CELLS or target_of(moves[index]) != source_of(move):
            continue
        depth = _depth_of(&state, moves[index])
        if not (depth and is_seated(setup, cards_of(&state, source), state.hidden[source], depth)):
            if card != moved and not has_bit(state.wanted, card):
                rider = min(rider, card)
    return rider
