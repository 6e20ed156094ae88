# One beam's task, and what a column costs in it. Between two rows there are two: one digs, and
# values gaps; the other prepares for the row, and values what the row will land on.

from libc.stdint cimport int16_t, uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.games.spider.cards cimport (
    ACE, BLANK, KING, NO_CARD, RANK_BITS, Layout, card_dealt_to, rank_of,
)
from yukon_solver._native.games.spider.runs cimport ON_OFF_SUIT, Run
from yukon_solver._native.games.spider.weights cimport ColumnWeights, FutureWeights, Weights
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport MAX_COLUMNS, RANKS


# The positions that a beam is after.
cdef enum Goal:
    ANY_POSITION
    NO_GAP
    CARD_TURNED_UP

cdef enum:
    _MANY_BREAKS = 4
    _NO_PARENT = 255

cdef struct _ColumnCosts:
    int16_t by_end_rank[RANK_BITS + 1]  # an empty column's is at NO_CARD
    int16_t by_breaks[_MANY_BREAKS + 1]
    int16_t of_next_in_suit
    uint8_t next_parent  # the end that the next row's card would join in suit
    uint64_t multiplier  # of its hash, in a position's key

cdef struct Phase:
    Goal goal
    bint prepares
    int of_off_suit_end
    int fewest_suits  # that can still fill every column for the next row
    uint64_t alike  # the columns whose order does not matter, a bit each
    _ColumnCosts columns[MAX_COLUMNS]


cdef inline void plan_phase(
    Phase* phase, const Layout* layout, const Weights* weights, int stock_size, bint prepares,
    bint sees_stock, uint64_t* random,
) noexcept nogil:
    cdef const ColumnWeights* own = &weights.preparing if prepares else &weights.digging
    cdef int column, seen_size = stock_size if sees_stock else 0
    cdef bint must_fill = layout.forbids_gaps and stock_size > 0
    cdef uint64_t shared_multiplier = next_random(random) | 1
    cdef _ColumnCosts* costs
    phase.goal = NO_GAP if prepares and must_fill else ANY_POSITION
    phase.prepares = prepares
    phase.of_off_suit_end = own.ends_off_suit
    phase.fewest_suits = (stock_size + layout.columns + RANKS - 1) // RANKS if must_fill else 0
    phase.alike = 0
    for column in range(layout.columns):
        costs = &phase.columns[column]
        _price_column(costs, own, own.empty if must_fill else weights.digging.empty)
        if column < seen_size:
            costs.multiplier = next_random(random) | 1
            _price_next_card(costs, own, card_dealt_to(layout, seen_size, column))
            if prepares:
                _price_future(costs, &weights.future, layout, seen_size, column)
        else:
            costs.multiplier = shared_multiplier
            phase.alike |= 1 << column


cdef inline int column_cost(const Phase* phase, int column, const Run* run) noexcept nogil:
    """Of the column that `run` ends."""
    cdef const _ColumnCosts* costs = &phase.columns[column]
    return (
        run.cost
        + costs.by_end_rank[rank_of(run.end)]
        + costs.by_breaks[min(run.breaks, _MANY_BREAKS)]
        + (run.end == costs.next_parent) * costs.of_next_in_suit
        + (run.footing == ON_OFF_SUIT) * phase.of_off_suit_end
    )


cdef inline void _price_column(
    _ColumnCosts* costs, const ColumnWeights* weights, int empty
) noexcept nogil:
    memset(costs, 0, sizeof(_ColumnCosts))
    costs.next_parent = _NO_PARENT
    costs.by_end_rank[<int>NO_CARD] = empty
    costs.by_end_rank[<int>ACE] = weights.ends_in_ace
    costs.by_end_rank[<int>BLANK] = weights.ends_in_blank
    costs.by_breaks[0], costs.by_breaks[1] = weights.no_break, weights.one_break
    costs.by_breaks[2], costs.by_breaks[3] = weights.two_breaks, weights.three_breaks


cdef inline void _price_next_card(
    _ColumnCosts* costs, const ColumnWeights* weights, int card
) noexcept nogil:
    costs.next_parent = card + 1
    costs.by_end_rank[rank_of(card) + 1] += weights.next_off_suit
    costs.of_next_in_suit = weights.next_in_suit - weights.next_off_suit


cdef inline void _price_future(
    _ColumnCosts* costs, const FutureWeights* weights, const Layout* layout, int stock_size,
    int column,
) noexcept nogil:
    cdef int breaks, later_size = stock_size - layout.columns
    cdef bint can_leave = _can_leave(layout, stock_size, column)
    cdef int share = 128 + can_leave * weights.next_can_leave
    share += (rank_of(card_dealt_to(layout, stock_size, column)) == KING) * weights.next_is_king
    if later_size > 0:
        share += _can_leave(layout, later_size, column) * weights.second_can_leave
    while later_size > 0:
        share += (rank_of(card_dealt_to(layout, later_size, column)) == KING) * weights.later_king
        later_size -= layout.columns
    for breaks in range(_MANY_BREAKS):
        costs.by_breaks[breaks] = costs.by_breaks[breaks] * share // 128
    costs.of_next_in_suit += can_leave * weights.next_in_suit_can_leave


cdef inline bint _can_leave(const Layout* layout, int stock_size, int column) noexcept nogil:
    """Whether the next row has a parent for this column's card, or no card for the column."""
    cdef int other, card = card_dealt_to(layout, stock_size, column)
    for other in range(layout.columns):
        if rank_of(card_dealt_to(layout, stock_size, other)) == rank_of(card) + 1:
            return True
    return card == NO_CARD
