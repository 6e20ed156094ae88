# Every move that the checker accepts, pointless ones included, in the order of `Board.legal_moves`.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.checker cimport (
    Piles, accepts, cards_in_stock, fits_on, may_lift, may_turn_stock, nearest_depth, play_on_piles,
)
from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_FOUNDATION, FROM_WASTE, REDEAL, TO_CELL, TO_FOUNDATION, Move, move_of,
    with_source,
)
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, EMPTY_ANY, EMPTY_KING, MAX_CARDS, MAX_CELLS, MAX_COLUMNS, MAX_FOUNDATIONS, RANKS,
    Rules, foundation_count, foundation_suit, repeats_cards,
)


cdef enum:
    MAX_LEGAL_MOVES = MAX_CARDS * (MAX_COLUMNS + 2) + 1  # each card to each place, and one turn

# For each card, the cards that fit on it.
cdef struct Fits:
    uint64_t riders[DECK_SIZE]

# The cards that move alone: the ends of columns, then the waste's, the cells' and the foundations'.
cdef struct _Singles:
    uint8_t cards[MAX_COLUMNS + 1 + MAX_CELLS + MAX_FOUNDATIONS]
    uint8_t sources[MAX_COLUMNS + 1 + MAX_CELLS + MAX_FOUNDATIONS]
    int count


cdef inline void find_fits(const Rules* rules, Fits* fits) noexcept nogil:
    cdef int card, parent
    memset(fits, 0, sizeof(Fits))
    for parent in range(DECK_SIZE):
        for card in range(DECK_SIZE):
            if fits_on(rules, card, parent):
                fits.riders[parent] |= bit(card)


cdef inline int list_legal_moves(const Piles* piles, const Fits* fits, Move* moves) noexcept nogil:
    """Write them in their one written form, and return their count."""
    cdef Move* end = moves
    cdef uint16_t columns_for[DECK_SIZE]
    cdef uint64_t targets
    cdef _Singles singles
    cdef int index, card, source
    _find_singles(piles, &singles)
    _find_columns(piles, fits, columns_for)
    end = _add_singles(piles, &singles, TO_FOUNDATION, end)
    for source in range(piles.rules.columns):
        end = _add_lifts(piles, source, columns_for, end)
    for index in range(singles.count):
        card, source = singles.cards[index], singles.sources[index]
        targets = columns_for[card] if source >= MAX_COLUMNS else 0
        while targets:
            end = _add(piles, move_of(card, pop_bit(&targets)), source, 0, end)
    if piles.cell_count < piles.rules.cells:
        end = _add_singles(piles, &singles, TO_CELL, end)
    end[0] = DRAW if cards_in_stock(piles) else REDEAL
    return <int>(end - moves) + may_turn_stock(piles, end[0])


cdef inline uint64_t count_legal_lines(
    const Piles* piles, const Fits* fits, int length
) noexcept nogil:
    """Perft: how many lines have `length` moves."""
    cdef Move moves[MAX_LEGAL_MOVES]
    cdef Piles after
    cdef uint64_t lines = 0
    cdef int index
    if length == 0:
        return 1
    for index in range(list_legal_moves(piles, fits, moves)):
        after = piles[0]
        if play_on_piles(&after, moves[index]):
            lines += count_legal_lines(&after, fits, length - 1)
    return lines


cdef inline void _find_singles(const Piles* piles, _Singles* singles) noexcept nogil:
    """Copies in the cells, or on top of the foundations, have the same moves, so count once."""
    cdef uint64_t in_cells = 0, on_top = 0
    cdef int index, card
    singles.count = 0
    for index in range(piles.rules.columns):
        if piles.height[index]:
            _add_single(singles, piles.cards[index][piles.height[index] - 1], index)
    if piles.waste_size:
        _add_single(singles, piles.waste[piles.waste_size - 1], FROM_WASTE)
    for index in range(piles.cell_count):
        if not has_bit(in_cells, piles.cells[index]):
            in_cells |= bit(piles.cells[index])
            _add_single(singles, piles.cells[index], FROM_CELL)
    for index in range(foundation_count(piles.rules) if piles.rules.take_back else 0):
        card = foundation_suit(piles.rules, index) * RANKS + piles.foundation[index] - 1
        if piles.foundation[index] and not has_bit(on_top, card):
            on_top |= bit(card)
            _add_single(singles, card, FROM_FOUNDATION)


cdef inline void _add_single(_Singles* singles, int card, int source) noexcept nogil:
    singles.cards[singles.count], singles.sources[singles.count] = card, source
    singles.count += 1


cdef inline void _find_columns(
    const Piles* piles, const Fits* fits, uint16_t* columns_for
) noexcept nogil:
    """For each card, a bit for each column that accepts it."""
    cdef uint64_t cards, starters = 0
    cdef int column, height
    if piles.rules.empty == EMPTY_ANY:
        starters = bit(DECK_SIZE) - 1
    elif piles.rules.empty == EMPTY_KING:
        starters = bit(RANKS - 1) | bit(2 * RANKS - 1) | bit(3 * RANKS - 1) | bit(4 * RANKS - 1)
    memset(columns_for, 0, DECK_SIZE * sizeof(uint16_t))
    for column in range(piles.rules.columns):
        height = piles.height[column]
        cards = fits.riders[piles.cards[column][height - 1]] if height else starters
        while cards:
            columns_for[pop_bit(&cards)] |= 1 << column


cdef inline Move* _add_singles(
    const Piles* piles, const _Singles* singles, int target, Move* end
) noexcept nogil:
    cdef int index
    for index in range(singles.count):
        if singles.sources[index] != target and accepts(piles, target, singles.cards[index]):
            end = _add(piles, move_of(singles.cards[index], target), singles.sources[index], 0, end)
    return end


cdef inline Move* _add_lifts(
    const Piles* piles, int source, const uint16_t* columns_for, Move* end
) noexcept nogil:
    cdef int depth, card, target, count
    cdef uint64_t targets
    for depth in range(piles.face_down[source], piles.height[source]):
        card = piles.cards[source][depth]
        targets = columns_for[card] & ~bit(source)
        while targets:
            target = pop_bit(&targets)
            if may_lift(piles, source, depth, target):
                count = piles.height[source] - depth
                if not repeats_cards(piles.rules) or nearest_depth(piles, source, card) == depth:
                    count = 0
                end = _add(piles, move_of(card, target), source, count, end)
    return end


cdef inline Move* _add(
    const Piles* piles, Move move, int source, int count, Move* end
) noexcept nogil:
    end[0] = with_source(move, source, count) if repeats_cards(piles.rules) else move
    return end + 1
