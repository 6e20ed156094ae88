# Two quick judgements of a state: a lower bound on the moves left, which proofs rely on, and a
# guess at them, which only steers the beam.

from libc.stdint cimport uint64_t

from yukon_solver._native.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.position cimport COLUMNS, WHITEHORSE, YUKON
from yukon_solver._native.shortening.moves cimport CARDS_PER_DRAW, draws_for
from yukon_solver._native.shortening.state cimport RealState, Setting, face_down_cards, in_talon
from yukon_solver._native.twins cimport ALL_CARDS, KINGS, Card, CardSet
from yukon_solver._native.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.yukon.state cimport TABLE


cdef enum:
    POINTS_PER_MOVE = 64

# Yukon's guess, in points.
cdef enum:
    _PER_CARD_LEFT = 8
    _PER_CUT = 50
    _PER_FACE_DOWN = 20
    _PER_RISE = 20
    _PER_RANK_OF_RISE = 2
    _PER_BURIAL = 4
    _PER_UNMOVED = 4
    _PER_UNMOVED_KING = 10
    _PER_BLOCKED = 4

# Whitehorse's.
cdef enum:
    _PER_CARD_NOT_UP = 10
    _PER_STOCK_CARD = 100
    _PER_WASTE_CARD = 90
    _PER_FIRST_CARD = 40
    _PER_TALON_RANK = 0
    _PER_TALON_KING = 0
    _PER_WASTE_SQUARE = 0
    _PER_TALON_SQUARE = 0


cdef inline bint is_lost(const Setting* setting, const RealState* state) noexcept nogil:
    """True only for a state that cannot be won."""
    return setting.game == YUKON and is_yukon_dead_end(&state.masks)


cdef inline int quick_bound(const Setting* setting, RealState* state) noexcept nogil:
    """No line from here is shorter. Brings `cuts` and `disorder` up to date."""
    cdef uint64_t changed = state.changed
    cdef int column, moves = state.cards_left
    if setting.game == WHITEHORSE:
        return moves + draws_for(count_bits(state.talon_slots) - state.waste_size)
    while changed:
        _judge_column(setting, state, pop_bit(&changed))
    state.changed = 0
    for column in range(COLUMNS):
        moves += state.cuts[column]
    return moves


cdef inline int guess_points(const Setting* setting, const RealState* state) noexcept nogil:
    """The moves left, roughly. Call `quick_bound` first."""
    cdef CardSet unmoved = ALL_CARDS & ~state.masks.moved
    cdef int column, points = POINTS_PER_MOVE * state.cards_left
    if setting.game == WHITEHORSE:
        return points + _talon_points(setting, state)
    for column in range(COLUMNS):
        points += state.disorder[column]
    return (
        points
        + _PER_CARD_LEFT * state.cards_left
        + _PER_UNMOVED * count_bits(unmoved)
        + _PER_UNMOVED_KING * count_bits(unmoved & KINGS)
    )


cdef inline void _judge_column(const Setting* setting, RealState* state, int column) noexcept nogil:
    cdef CardSet face_down = face_down_cards(setting, state)
    cdef CardSet stops = face_down | ~ALL_CARDS
    cdef CardSet uncut = 0  # the cards above `card`, as far as the last cut
    cdef CardSet above = 0
    cdef Card card = state.end[column]
    cdef int cuts = 0, points = 0, burial = 0, depth = 0, rider_rank = 0, rank
    cdef bint is_cut
    while not has_bit(stops, card):
        is_cut = uncut & setting.higher_in_suit[card] != 0
        cuts += is_cut
        uncut = (0 if is_cut else uncut) | bit(card)
        rank = card >> 2
        points += (rider_rank > rank) * (_PER_RISE + _PER_RANK_OF_RISE * (rider_rank - rank))
        points += (above & setting.higher_in_suit[card] != 0) * _PER_BLOCKED
        above |= bit(card)
        burial += depth * (12 - rank)
        depth += rider_rank + 1 != rank
        rider_rank = rank
        card = state.under[card]
    if card < TABLE:
        cuts += setting.cuts_beneath[card] + (uncut & setting.waiting_for[card] != 0)
    while card < TABLE:
        rank = card >> 2
        points += _PER_FACE_DOWN
        points += (rider_rank > rank) * (_PER_RISE + _PER_RANK_OF_RISE * (rider_rank - rank))
        burial += depth * (12 - rank)
        depth += 1
        rider_rank = rank
        card = state.under[card]
    state.cuts[column] = cuts
    state.disorder[column] = points + _PER_CUT * cuts + _PER_BURIAL * burial // 16


cdef inline int _talon_points(const Setting* setting, const RealState* state) noexcept nogil:
    cdef CardSet talon = in_talon(setting, state)
    cdef int size = count_bits(talon)
    cdef int ranks = (
        count_bits(talon & 0x0000F0F0F0F0F0F0ULL)
        + 2 * count_bits(talon & 0x0000FF00FF00FF00ULL)
        + 4 * count_bits(talon & 0x000F0000FFFF0000ULL)
        + 8 * count_bits(talon & 0x000FFFFF00000000ULL)
    )
    return (
        _PER_CARD_NOT_UP * state.cards_left
        + _PER_STOCK_CARD * (size - state.waste_size)
        + _PER_WASTE_CARD * state.waste_size
        + _PER_FIRST_CARD * count_bits(ALL_CARDS & ~state.masks.moved & ~talon)
        + _PER_TALON_RANK * (ranks - 6 * size) // 4
        + _PER_TALON_KING * count_bits(talon & KINGS)
        + _PER_WASTE_SQUARE * state.waste_size * state.waste_size // 32
        + _PER_TALON_SQUARE * size * size // 32
    )


cdef inline int talon_bound(const Setting* setting, const RealState* state) noexcept nogil:
    """How many moves Whitehorse needs beyond `quick_bound`, at least.

    Within a pass some cards cannot go straight from the waste to a foundation. Each of them
    either moves to a column, or is drawn again after a redeal.
    """
    cdef uint64_t slots = state.talon_slots
    cdef CardSet waiting = 0  # for a card that lies beneath them whenever they are in the waste
    cdef int index = 0, stuck = 0
    cdef Card card
    while slots:
        card = setting.talon[pop_bit(&slots)]
        if index >= state.waste_size and (index - state.waste_size) % CARDS_PER_DRAW == 0:
            waiting = 0
        stuck += has_bit(waiting, card)
        waiting |= setting.higher_in_suit[card]
        index += 1
    return min(stuck, 1 + draws_for(stuck))
