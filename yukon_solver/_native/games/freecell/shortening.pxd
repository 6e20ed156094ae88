# Steers the searches for short FreeCell lines.

from libc.stdint cimport uint64_t, uint8_t

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DECK_SIZE, Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, next_for_foundations
from yukon_solver._native.search.workspace cimport SHORT_LINE, Workspace
from yukon_solver._native.shortening.guide cimport POINTS_PER_MOVE, Guide
from yukon_solver._native.shortening.schedule cimport shorten_with_guide
from yukon_solver._native.shortening.state cimport FLOOR, Setup, State, cards_left
from yukon_solver._native.shortening.widening cimport end_of_share
from yukon_solver._native.templates cimport FREECELL_COLUMNS


# Refit: python tools/fit.py moves freecell
cdef enum:
    _PER_CUT = 5
    _PER_CARD_LEFT = 21
    _PER_UNMOVED = 41
    _PER_UNMOVED_BLOCKER = 35
    _PER_MOVED_BLOCKER = 3
    _PER_RANK_BLOCKED = 2
    _PER_CARD_OVER_NEXT = 9
    _PER_CARD_OVER_LOWEST = 3
    _PER_CELL_IN_USE = 41
    _PER_RANK_IN_CELL = 3
    _PER_EMPTY_COLUMN = -77
    _PER_RANK_HEADING = -1
    _PER_READY_TO_MOVE = -16
    _NEARLY_READY_TO_MOVE = -16
    _READY_TO_LEAVE_CELL = -10
    _READY_TO_PROMOTE = -8
    _NO_ROOM = 22
    _ROOM_FOR_ONE = 20
    _PER_RANK_CLEARED = -7


cdef inline int shorten_freecell_line(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """A short line gets less of the node limit than in other games: the rest buys under a move."""
    cdef uint64_t limit = work.budget.max_nodes
    if work.aim == SHORT_LINE:
        work.budget.max_nodes = end_of_share(work)
    cdef int bound = shorten_with_guide(work, rules, position, Guide(_guess_points, NULL, NULL))
    work.budget.max_nodes = limit
    return bound


cdef inline int _guess_points(const Setup* setup, const State* state, int cuts) noexcept nogil:
    cdef CardSet wanted = next_for_foundations(state.found), cells = state.cells
    cdef CardSet ends = 0, landers = 0, seconds = 0
    cdef int column, points = 0, lowest_rank = lowest_bit(wanted | bit(DECK_SIZE)) >> 2
    cdef Card card
    for column in range(FREECELL_COLUMNS):
        card = state.end[column]
        ends |= bit(card)
        if card < FLOOR:
            landers |= setup.riders[card]
            seconds |= bit(state.under[card])
            points += _points_for_column(state, card, wanted, lowest_rank)
    cdef int empties = count_bits(ends >> FLOOR), room = setup.rules.cells + empties
    while cells:
        points += _PER_CELL_IN_USE + _PER_RANK_IN_CELL * ((pop_bit(&cells) >> 2) - lowest_rank)
        room -= 1
    return (
        points
        + (POINTS_PER_MOVE + _PER_CARD_LEFT) * cards_left(state)
        + _PER_CUT * cuts
        + _PER_UNMOVED * count_bits(ALL_CARDS & ~state.moved)
        + _PER_EMPTY_COLUMN * empties
        + _PER_READY_TO_MOVE * count_bits(landers & ends & ~state.moved)
        + _NEARLY_READY_TO_MOVE * ((landers | wanted) & seconds & ~state.moved != 0)
        + _READY_TO_LEAVE_CELL * (landers & state.cells != 0)
        + _READY_TO_PROMOTE * (wanted & (ends | state.cells) != 0)
        + _NO_ROOM * (room == 0)
        + _ROOM_FOR_ONE * (room <= 1)
        + _PER_RANK_CLEARED * lowest_rank
    )


cdef inline int _points_for_column(
    const State* state, Card card, CardSet wanted, int lowest_rank
) noexcept nogil:
    """For the column that `card` ends. A blocker is a card that lies above a lower rank."""
    cdef uint8_t pile[DECK_SIZE]
    cdef int rank, depth = 0
    while card < FLOOR:
        pile[depth] = card
        depth += 1
        card = state.under[card]
    cdef int lowest_beneath = pile[depth - 1] >> 2
    cdef int points = _PER_RANK_HEADING * lowest_beneath
    while depth:
        depth -= 1
        card = pile[depth]
        rank = card >> 2
        lowest_beneath = min(lowest_beneath, rank)
        points += (rank > lowest_beneath) * (
            _PER_MOVED_BLOCKER if has_bit(state.moved, card) else _PER_UNMOVED_BLOCKER
        )
        points += _PER_RANK_BLOCKED * min(rank - lowest_beneath, 3)
        points += depth * has_bit(wanted, card) * (
            _PER_CARD_OVER_NEXT + _PER_CARD_OVER_LOWEST * (rank == lowest_rank)
        )
    return points
