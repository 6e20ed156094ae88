# How far from a win a position looks. Costs only order the search: no verdict rests on them.

from libc.string cimport memset

from yukon_solver._native.games.freecell cimport weights
from yukon_solver._native.games.freecell.layout cimport FreecellLayout, landing_on, places_for_any
from yukon_solver._native.games.freecell.state cimport (
    FreecellState, lower_ranks, riders_above, spare_room,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE, MAX_COLUMNS
from yukon_solver._native.model.twins cimport KINGS, Card, CardSet


cdef enum:
    _LOW_CARDS = 0xFFF  # aces, twos and threes

# What a position's cost and the costs of its steps both draw on.
cdef struct Survey:
    int cost
    int lowest_rank  # of the cards not promoted
    CardSet bases  # the fixed cards that head a column's last run
    CardSet landers  # the cards that fit some column's end
    CardSet take_celled  # the cards that one in a cell may land on
    CardSet take_bases  # likewise for `bases`
    int urgency[MAX_COLUMNS]  # the cost of one more card on each column


cdef inline void weigh_fixed_cards(FreecellLayout* layout, FreecellState* state) noexcept nogil:
    """Fill in the burdens of a position that has just been loaded."""
    cdef CardSet below, lower, run
    cdef Card card
    cdef int column, burden
    for column in range(state.layout.columns):
        below = state.pile[column]
        run = below & state.in_runs
        while below != run:
            card = lowest_bit(run & state.fixed)
            below ^= run
            lower = below & lower_ranks(card)
            burden = (
                weights.FIXED
                + weights.SECOND_IN_COLUMN * (layout.level[card] == 2)
                + weights.THIRD_IN_COLUMN * (layout.level[card] == 3)
            )
            if lower:
                burden += (
                    weights.BLOCKER
                    + weights.BLOCKER_GAP * ((card >> 2) - (lowest_bit(lower) >> 2))
                    + weights.BLOCKER_RANK * (card >> 2)
                    + weights.LOWER_CARD_COVERED * count_bits(lower)
                    + weights.LOW_CARD_COVERED * count_bits(lower & _LOW_CARDS)
                )
            layout.burden[card] = burden
            state.burden += burden
            run = layout.run_ending_at[layout.beneath[card]]


cdef inline void survey_state(const FreecellState* state, Survey* survey) noexcept nogil:
    """`state` must not be won."""
    cdef int room = spare_room(state)
    survey.lowest_rank = lowest_bit(state.ready) >> 2
    survey.bases = state.in_runs & state.fixed
    survey.landers = landing_on(state.layout, state.ends)
    survey.take_celled = places_for_any(state.layout, state.celled)
    survey.take_bases = places_for_any(state.layout, survey.bases)
    survey.cost = (
        state.burden
        + weights.CARD_LEFT * (DECK_SIZE - count_bits(state.found))
        + weights.NO_ROOM * (room == 0)
        + weights.ROOM_FOR_ONE * (room <= 1)
        + weights.ROOM_FOR_TWO * (room <= 2)
        + weights.FREE_CELL * state.free_cells
        + weights.EMPTY_COLUMN * state.empty_count
        + weights.ANY_EMPTY_COLUMN * (state.empty_count != 0)
        + _cost_of_cells(state, survey.lowest_rank)
        + _cost_of_columns(state)
    )
    survey.cost += _cost_of_cover(state, survey)


cdef inline int _cost_of_cells(const FreecellState* state, int lowest_rank) noexcept nogil:
    cdef CardSet cards = state.celled
    cdef int cost = (
        weights.CELL_KING * (cards & KINGS != 0)
        + weights.CELL_PARENT_IN_RUN * (cards & landing_on(state.layout, state.in_runs) != 0)
    )
    while cards:
        cost += weights.CELL_RANK * ((pop_bit(&cards) >> 2) - lowest_rank)
    return cost


cdef inline int _cost_of_columns(const FreecellState* state) noexcept nogil:
    cdef CardSet blockers = state.fixed & state.layout.blockers
    cdef CardSet bases = state.in_runs & (state.fixed | state.heads)
    cdef int column, base_rank, riders, cost = 0
    cdef bint is_blocked
    for column in range(state.layout.columns):
        base_rank = lowest_bit(state.pile[column] & bases | bit(DECK_SIZE)) >> 2
        riders = base_rank - (state.end[column] >> 2)
        is_blocked = state.pile[column] & blockers != 0
        cost += is_blocked * (
            weights.RIDER_ON_BLOCKER * riders + weights.RUN_TOO_LONG * (riders > state.free_cells)
        ) + (1 - is_blocked) * weights.CLEAR_COLUMN_RANK * base_rank
    return cost


cdef inline int _cost_of_cover(const FreecellState* state, Survey* survey) noexcept nogil:
    """Charge for the cards above those that the foundations want next, and set the urgencies."""
    cdef CardSet ready = state.ready
    cdef Card card = 0
    cdef int cover, urgency, cost = 0
    memset(survey.urgency, 0, sizeof(survey.urgency))
    while ready:
        card = pop_bit(&ready)
        cover = cards_above(state, card)
        urgency = (1 - has_bit(state.celled, card)) * (
            weights.COVER_ON_READY
            + weights.COVER_ON_SAFE * has_bit(state.safe, card)
            + weights.COVER_ON_LOWEST * (card >> 2 == survey.lowest_rank)
        )
        survey.urgency[state.column_of[card]] += urgency
        cost += urgency * cover
    return cost + weights.FOUNDATION_SPREAD * ((card >> 2) - survey.lowest_rank)


cdef inline int cards_above(const FreecellState* state, Card card) noexcept nogil:
    cdef int if_buried = state.height[state.column_of[card]] - state.layout.level[card]
    cdef int if_in_run = riders_above(state, card)
    return if_in_run if has_bit(state.in_runs, card) else if_buried
