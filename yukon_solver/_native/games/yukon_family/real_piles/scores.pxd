# Which Russian event to try first. Scores change the speed of a search, never its verdict.

from yukon_solver._native.games.yukon_family.real_piles.state cimport FLOOR, PileState, next_in_suit
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.twins cimport Card, CardSet, suit_predecessors


# Refit: python tools/fit.py speed russian
cdef enum:
    _PROMOTES = 195
    _PROMOTES_UNMOVED_CARD = 100
    _PROMOTES_CARRIER = 90
    _PER_RANK_PLACED = -4
    _HIGHER_IS_OPEN = 155
    _HIGHER_HAS_MOVED = 140
    _LOWER_HAS_MOVED = 145
    _EVERY_PARENT_IS_OPEN = 195
    _HAS_BARE_PARENT = -100
    _PLACES_WANTED_CARD = 60
    _CLEARS_COLUMN = -55
    _TURNS_UP_CARD = 55
    _PER_HIDDEN_CARD = 75


cdef inline int promoting_score(const PileState* state, Card card) noexcept nogil:
    cdef int score = _PROMOTES + _PROMOTES_CARRIER * (not has_bit(state.bare, card))
    if has_bit(state.moved, card):
        return score
    return score + _PROMOTES_UNMOVED_CARD + _turning_score(state, card)


cdef inline int leaving_score(const PileState* state, Card card, CardSet wanted) noexcept nogil:
    """`wanted` holds the next card of each foundation."""
    cdef CardSet higher = next_in_suit(bit(card)), parents = state.layout.parents[card]
    return (
        _turning_score(state, card)
        + _PER_RANK_PLACED * (card >> 2)
        + _HIGHER_IS_OPEN * (higher & state.open != 0)
        + _HIGHER_HAS_MOVED * (higher & state.moved != 0)
        + _LOWER_HAS_MOVED * (suit_predecessors(bit(card)) & state.moved != 0)
        + _EVERY_PARENT_IS_OPEN * (parents & ~state.open == 0)
        + _HAS_BARE_PARENT * (parents & state.bare != 0)
        + _PLACES_WANTED_CARD * has_bit(wanted, card)
        + _CLEARS_COLUMN * (state.layout.under[card] >= FLOOR)
    )


cdef inline int _turning_score(const PileState* state, Card card) noexcept nogil:
    cdef Card under = state.layout.under[card]
    if under >= FLOOR or has_bit(state.layout.face_up, under):
        return 0
    return _TURNS_UP_CARD + _PER_HIDDEN_CARD * state.layout.hidden_under[card]
