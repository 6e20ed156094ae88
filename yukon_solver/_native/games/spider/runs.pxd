# A beam's columns. A run is a stretch of one suit that moves as one; it points at the run under it
# and never changes, so a column is one number, and a move makes at most two new runs.

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint8_t

from yukon_solver._native.games.spider.cards cimport BLANK, KING, NEXT_SUIT, rank_of
from yukon_solver._native.games.spider.weights cimport LinkWeights
from yukon_solver._native.model.rules cimport RANKS


# What a run's head lies on. The last two are breaks: no move could have put it there.
cdef enum Footing:
    ON_FLOOR
    ON_OFF_SUIT
    ON_MISFIT
    ON_FACE_DOWN

cdef enum:
    FLOOR = 0  # the number of the run of no cards, whose fields are all zero
    _MANY_ROWS = 5

# A face-down card is a run of its own. The fields that say "column" take in all under the run.
cdef struct Run:
    uint32_t under
    uint32_t hash  # of the column
    int16_t cost  # of the column's links
    uint16_t ranks  # in the column, a bit each
    uint8_t end
    uint8_t length
    uint8_t breaks  # in the column
    uint8_t footing

# The weights of links, with tables for those that moves make.
cdef struct LinkCosts:
    LinkWeights weights
    int16_t on_floor[KING + 1]  # by the head's rank
    int16_t on_card[KING + 1]
    int16_t of_length[RANKS + 1]


cdef inline void price_links(LinkCosts* costs, const LinkWeights* weights, int rows) noexcept nogil:
    cdef int rank
    costs.weights = weights[0]
    costs.weights.off_suit += min(rows, _MANY_ROWS) * weights.off_suit_a_row
    for rank in range(KING + 1):
        costs.on_floor[rank] = weights.floor + (rank == KING) * weights.king_on_floor
        costs.on_card[rank] = (rank == KING) * weights.king + weights.head_rank * (rank - 7) // 6
        costs.of_length[rank] = weights.run_length * rank * (rank - 1) // 32


cdef inline Run after_landing(
    const Run* runs, const LinkCosts* costs, uint32_t target, int end, int length
) noexcept nogil:
    """The run that ends column `target` once these cards have moved there."""
    cdef const Run* base = &runs[target]
    cdef int head_rank = rank_of(end) + length - 1
    cdef Run run = base[0]
    run.end = end
    run.ranks |= _ranks_of(end, length)
    if base.end == end + length:
        run.length += length
        run.cost += costs.of_length[run.length] - costs.of_length[base.length]
    else:
        run.under, run.length = target, length
        run.footing = ON_FLOOR if target == FLOOR else ON_OFF_SUIT
        run.cost += costs.of_length[length] + (
            costs.on_floor[head_rank] if target == FLOOR
            else costs.on_card[head_rank] + costs.weights.off_suit
            + (base.footing == ON_OFF_SUIT) * costs.weights.over_off_suit
        )
    return _hashed(runs, run)


cdef inline Run after_split(
    const Run* runs, const LinkCosts* costs, uint32_t source, int lifted
) noexcept nogil:
    """What is left of a run that has more than `lifted` cards."""
    cdef Run run = runs[source]
    run.end += lifted
    run.length -= lifted
    run.cost += costs.of_length[run.length] - costs.of_length[run.length + lifted]
    run.ranks = runs[run.under].ranks | _ranks_of(run.end, run.length)
    return _hashed(runs, run)


cdef inline Run after_dealing(
    const Run* runs, const LinkCosts* costs, uint32_t target, int card, bint covers_face_down
) noexcept nogil:
    """The run that ends column `target` once `card` is laid there, whether it fits or not."""
    cdef const Run* base = &runs[target]
    cdef const LinkWeights* weights = &costs.weights
    cdef int rank = rank_of(card)
    if card == BLANK and target == FLOOR:
        return _hashed(runs, Run(FLOOR, 0, weights.floor, 0, BLANK, 1, 0, ON_FLOOR))
    if target == FLOOR or (rank_of(base.end) == rank + 1 and not covers_face_down):
        return after_landing(runs, costs, target, card, 1)
    cdef int cost = (
        base.cost
        + _cost_of_break(weights, base.end, card)
        + (0 if card == BLANK else costs.on_card[rank])
        + covers_face_down * (weights.face_down + weights.face_down_depth * base.breaks // 2)
        + (base.ranks >> (rank + 1) & 1) * weights.over_parent
        + (base.ranks >> rank & 1) * weights.over_equal
        + (base.length - 1) * weights.over_run // 4
        + (base.footing == ON_OFF_SUIT) * weights.over_off_suit
    )
    return _hashed(runs, Run(
        target, 0, cost, base.ranks | (0 if card == BLANK else 1 << rank), card, 1,
        base.breaks + 1, ON_FACE_DOWN if covers_face_down else ON_MISFIT,
    ))


cdef inline int _cost_of_break(const LinkWeights* weights, int under, int card) noexcept nogil:
    cdef int drop = rank_of(under) - rank_of(card)
    cdef bint is_in_suit = under // NEXT_SUIT == card // NEXT_SUIT
    if under == BLANK:
        return weights.on_blank
    if drop <= 0:
        return weights.rise if drop else weights.equal
    if drop == 1:
        return 0 if is_in_suit else weights.off_suit
    return weights.gap + is_in_suit * weights.gap_in_suit + weights.gap_size * drop // 8


cdef inline int _ranks_of(int end, int length) noexcept nogil:
    return ((1 << length) - 1) << rank_of(end)


cdef inline Run _hashed(const Run* runs, Run run) noexcept nogil:
    cdef uint32_t mixed = (runs[run.under].hash + (run.end << 4) + run.length) * 0x85EBCA6BU
    run.hash = mixed ^ mixed >> 15
    return run
