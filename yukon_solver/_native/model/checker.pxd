# Replays a line on real piles. It shares no logic with the searches, so that a fault in
# one of them cannot hide here too.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.model.position cimport (
    DRAW, REDEAL, TO_CELL, TO_FOUNDATION, Move, Position, move_card, move_target,
)
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_SUIT, DECK_SIZE, DIRECTION_EITHER, EMPTY_ANY, EMPTY_KING,
    LIFT_PILE, LIFT_RUN, MAX_COLUMNS, RANKS, SUITS, UNLIMITED, Rules,
)


cdef enum:
    _ELSEWHERE = 255  # on a foundation, in the stock or in the waste

cdef struct Piles:
    const Rules* rules
    uint8_t cards[MAX_COLUMNS][DECK_SIZE]
    int height[MAX_COLUMNS]
    int face_down[MAX_COLUMNS]
    int foundation[SUITS]
    uint8_t place_of[DECK_SIZE]  # a column, TO_CELL or _ELSEWHERE
    uint8_t depth_of[DECK_SIZE]  # in its column
    int cell_count
    # The waste from its bottom, then the stock from its next card: a redeal moves nothing.
    uint8_t talon[DECK_SIZE]
    int talon_size
    int waste_size
    int redeals


cdef inline bint line_wins(
    const Rules* rules, const Position* position, const Move* moves, size_t count
) noexcept nogil:
    cdef Piles piles
    cdef size_t index
    cdef int suit
    lay_out_piles(&piles, rules, position)
    for index in range(count):
        if not play_on_piles(&piles, moves[index]):
            return False
    for suit in range(SUITS):
        if piles.foundation[suit] != RANKS:
            return False
    return True


cdef inline void lay_out_piles(
    Piles* piles, const Rules* rules, const Position* position
) noexcept nogil:
    cdef const uint8_t* source = &position.cards[0]
    cdef int column, index
    piles.rules = rules
    memset(piles.place_of, _ELSEWHERE, DECK_SIZE)
    for column in range(rules.columns):
        piles.height[column] = 0
        piles.face_down[column] = position.face_down[column]
        for index in range(position.height[column]):
            _push(piles, column, source[index])
        source += position.height[column]
    for index in range(SUITS):
        piles.foundation[index] = position.foundation[index]
    piles.waste_size = position.waste_size
    piles.talon_size = position.waste_size + position.stock_size
    memcpy(piles.talon, source + position.stock_size, position.waste_size)
    memcpy(piles.talon + position.waste_size, source, position.stock_size)
    piles.redeals = position.redeals
    piles.cell_count = 0
    for index in range(position.cell_count):
        _push(piles, TO_CELL, source[piles.talon_size + index])


cdef inline bint play_on_piles(Piles* piles, Move move) noexcept nogil:
    """Play `move` if it is legal; otherwise change nothing and return False."""
    cdef int card = move_card(move), target = move_target(move)
    if move == DRAW:
        if piles.waste_size == piles.talon_size:
            return False
        piles.waste_size = min(piles.waste_size + piles.rules.draw, piles.talon_size)
        return True
    if move == REDEAL:
        if piles.talon_size == 0 or piles.waste_size < piles.talon_size:
            return False
        if piles.rules.redeals != UNLIMITED:
            if piles.redeals == piles.rules.redeals:
                return False
            piles.redeals += 1
        piles.waste_size = 0
        return True
    if card >= DECK_SIZE or target == piles.place_of[card] or not _accepts(piles, target, card):
        return False
    if piles.place_of[card] < MAX_COLUMNS:
        return _move_from_column(piles, card, target)
    if piles.place_of[card] == TO_CELL:
        piles.cell_count -= 1
    elif not (_take_from_waste(piles, card) or _take_from_foundation(piles, card)):
        return False
    _push(piles, target, card)
    return True


cdef inline bint _is_red(int card) noexcept nogil:
    return card // RANKS == 1 or card // RANKS == 2


cdef inline bint _fits_on(const Rules* rules, int card, int parent) noexcept nogil:
    if parent % RANKS != card % RANKS + 1:
        if rules.direction != DIRECTION_EITHER or parent % RANKS != card % RANKS - 1:
            return False
    if rules.build == BUILD_ALTERNATE:
        return _is_red(card) != _is_red(parent)
    if rules.build == BUILD_SUIT:
        return card // RANKS == parent // RANKS
    return rules.build == BUILD_ANY or card // RANKS != parent // RANKS


cdef inline bint _accepts(const Piles* piles, int target, int card) noexcept nogil:
    cdef const Rules* rules = piles.rules
    if target == TO_FOUNDATION:
        return piles.foundation[card // RANKS] == card % RANKS
    if target >= rules.columns:
        return target == TO_CELL and piles.cell_count < rules.cells
    if piles.height[target] == 0:
        return rules.empty == EMPTY_ANY or (rules.empty == EMPTY_KING and card % RANKS == RANKS - 1)
    return _fits_on(rules, card, piles.cards[target][piles.height[target] - 1])


cdef inline void _push(Piles* piles, int target, int card) noexcept nogil:
    piles.place_of[card] = target
    if target == TO_FOUNDATION:
        piles.foundation[card // RANKS] += 1
        piles.place_of[card] = _ELSEWHERE
    elif target == TO_CELL:
        piles.cell_count += 1
    else:
        piles.depth_of[card] = piles.height[target]
        piles.cards[target][piles.height[target]] = card
        piles.height[target] += 1


cdef inline bint _may_lift(const Piles* piles, int source, int depth, int target) noexcept nogil:
    """Whether two or more cards, from `depth` to the end of their column, may move as one."""
    cdef const Rules* rules = piles.rules
    cdef int index, most = rules.cells - piles.cell_count + 1
    if target >= rules.columns:
        return False
    if rules.lift == LIFT_PILE:
        return True
    for index in range(depth + 1, piles.height[source]):
        if not _fits_on(rules, piles.cards[source][index], piles.cards[source][index - 1]):
            return False
    if rules.lift == LIFT_RUN:
        return True
    for index in range(rules.columns):
        if rules.empty == EMPTY_ANY and index != target and piles.height[index] == 0:
            most *= 2
    return piles.height[source] - depth <= most


cdef inline bint _move_from_column(Piles* piles, int card, int target) noexcept nogil:
    cdef int source = piles.place_of[card]
    cdef int height = piles.height[source]
    cdef int index, depth = piles.depth_of[card]
    if depth < piles.face_down[source]:
        return False
    if depth != height - 1 and not _may_lift(piles, source, depth, target):
        return False
    for index in range(depth, height):
        _push(piles, target, piles.cards[source][index])
    piles.height[source] = depth
    if depth and piles.face_down[source] == depth:
        piles.face_down[source] -= 1
    return True


cdef inline bint _take_from_waste(Piles* piles, int card) noexcept nogil:
    cdef int index
    if piles.waste_size == 0 or piles.talon[piles.waste_size - 1] != card:
        return False
    for index in range(piles.waste_size, piles.talon_size):
        piles.talon[index - 1] = piles.talon[index]
    piles.waste_size -= 1
    piles.talon_size -= 1
    return True


cdef inline bint _take_from_foundation(Piles* piles, int card) noexcept nogil:
    if not piles.rules.take_back or piles.foundation[card // RANKS] != card % RANKS + 1:
        return False
    piles.foundation[card // RANKS] -= 1
    return True
