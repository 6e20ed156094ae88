# What a failed dive teaches the next: put off the steps that were in the way at its end, and hurry
# the cards that they held up. This changes the speed of a search, never its verdict.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.yukon_family.leaning cimport lean
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonState, placed_cards
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, CardSet, both_twins, either_twin, next_for_foundations, twins_of, whole_pairs,
)
from yukon_solver._native.search.steps cimport PROMOTE


# Refit: python tools/fit.py speed yukon
cdef enum:
    _SHUT_OUT_TWIN = -52
    _COVERED_WANTED_CARD = -81
    _TOOK_LAST_COLUMN = -115
    _PROMOTED_TOO_SOON = -76
    _FROZE = -35
    _CLOSED_TRAP = -99
    _WOULD_SHUT_OUT_TWIN = -109
    _WOULD_COVER_WANTED_CARD = -36
    _WAS_SHUT_OUT = 89
    _WAS_MOVABLE = 29
    _WAS_UNMOVED = -32
    _WOULD_STAY_UNMOVED = 28

cdef struct Leanings:
    int points[2 * PROMOTE]  # added to the score of each step, whichever way it freezes
    CardSet crossed  # the pairs, by first twin, that are tried crossed first

# Why the steps out of a state were all refused.
cdef struct Refusals:
    CardSet trapping  # riders on the chains that found no way down to the table
    # From the dead-end tests that got stuck:
    CardSet shutting_out
    CardSet covering
    CardSet unmoved


cdef inline void note_dead_end(
    Refusals* refusals, const YukonState* state, const YukonState* stuck
) noexcept nogil:
    cdef CardSet held = placed_cards(state) & ~stuck.found
    refusals.shutting_out |= held & twins_of(_movable_cards(stuck))
    refusals.covering |= held & _riders_of_wanted(stuck)
    refusals.unmoved |= ALL_CARDS & ~stuck.moved


cdef inline void lay_blame(
    Leanings* leanings,
    const YukonState* root,
    const YukonState* end,
    const Refusals* refusals,
    uint64_t* random,
) noexcept nogil:
    cdef CardSet placed = placed_cards(end) & ~root.moved, movable = _movable_cards(end)
    cdef CardSet rivals = placed & twins_of(movable) & ~KINGS
    cdef CardSet frozen = placed & whole_pairs(both_twins(placed_cards(end))) & ~KINGS
    cdef CardSet needed = end.found & ~root.found & whole_pairs(either_twin(movable)) << 4
    cdef int* points = &leanings.points[0]
    lean(points, rivals, _SHUT_OUT_TWIN, random)
    lean(points, twins_of(rivals), _WAS_SHUT_OUT, random)
    lean(points, placed & _riders_of_wanted(end), _COVERED_WANTED_CARD, random)
    lean(points, placed & KINGS if movable & KINGS else 0, _TOOK_LAST_COLUMN, random)
    lean(points, frozen, _FROZE, random)
    lean(points, placed & refusals.trapping, _CLOSED_TRAP, random)
    lean(points, refusals.shutting_out, _WOULD_SHUT_OUT_TWIN, random)
    lean(points, refusals.covering, _WOULD_COVER_WANTED_CARD, random)
    lean(points, refusals.unmoved, _WOULD_STAY_UNMOVED, random)
    lean(points, movable, _WAS_MOVABLE, random)
    lean(points, ALL_CARDS & ~end.moved, _WAS_UNMOVED, random)
    lean(points + <int>PROMOTE, needed, _PROMOTED_TOO_SOON, random)
    leanings.crossed ^= either_twin(frozen & refusals.trapping)


cdef inline CardSet _movable_cards(const YukonState* state) noexcept nogil:
    return (state.layout.face_up | state.open) & ~state.moved & ALL_CARDS


cdef inline CardSet _riders_of_wanted(const YukonState* state) noexcept nogil:
    return whole_pairs(either_twin(next_for_foundations(state.found) & state.open)) >> 4
