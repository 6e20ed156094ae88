# Replays a line on real piles. It shares no logic with the searches, so that a fault in
# one of them cannot hide here too.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.position cimport (
    COLUMNS, DECK_SIZE, DRAW, RANKS, REDEAL, SUITS, TO_FOUNDATION, WHITEHORSE,
    Game, Move, Position, move_card, move_target,
)


cdef enum:
    _OFF_THE_COLUMNS = 255

cdef struct Piles:
    Game game
    uint8_t cards[COLUMNS][DECK_SIZE]
    int height[COLUMNS]
    int face_down[COLUMNS]
    int foundation[SUITS]
    uint8_t column_of[DECK_SIZE]
    # The waste from its bottom, then the stock from its next card: a redeal moves nothing.
    uint8_t talon[DECK_SIZE]
    int talon_size
    int waste_size


cdef inline bint line_wins(
    Game game, const Position* position, const Move* moves, size_t count
) noexcept nogil:
    cdef Piles piles
    cdef size_t index
    cdef int suit
    lay_out_piles(&piles, game, position)
    for index in range(count):
        if not play_on_piles(&piles, moves[index]):
            return False
    for suit in range(SUITS):
        if piles.foundation[suit] != RANKS:
            return False
    return True


cdef inline void lay_out_piles(Piles* piles, Game game, const Position* position) noexcept nogil:
    cdef const uint8_t* source = &position.cards[0]
    cdef int column, index
    piles.game = game
    memset(piles.column_of, _OFF_THE_COLUMNS, DECK_SIZE)
    for column in range(COLUMNS):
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


cdef inline bint play_on_piles(Piles* piles, Move move) noexcept nogil:
    """Play `move` if it is legal; otherwise change nothing and return False."""
    cdef int card = move_card(move), target = move_target(move)
    if move == DRAW:
        if piles.waste_size == piles.talon_size:
            return False
        piles.waste_size = min(piles.waste_size + 3, piles.talon_size)
        return True
    if move == REDEAL:
        if piles.talon_size == 0 or piles.waste_size < piles.talon_size:
            return False
        piles.waste_size = 0
        return True
    if card >= DECK_SIZE or target > TO_FOUNDATION or not _accepts(piles, target, card):
        return False
    if piles.column_of[card] != _OFF_THE_COLUMNS:
        return _move_from_column(piles, card, target)
    if not (_take_from_waste(piles, card) or _take_from_foundation(piles, card)):
        return False
    _push(piles, target, card)
    return True


cdef inline bint _is_red(int card) noexcept nogil:
    return card // RANKS == 1 or card // RANKS == 2


cdef inline bint _accepts(const Piles* piles, int target, int card) noexcept nogil:
    if target == TO_FOUNDATION:
        return piles.foundation[card // RANKS] == card % RANKS
    if piles.height[target] == 0:
        return card % RANKS == RANKS - 1
    cdef int end = piles.cards[target][piles.height[target] - 1]
    return end % RANKS == card % RANKS + 1 and _is_red(end) != _is_red(card)


cdef inline void _push(Piles* piles, int target, int card) noexcept nogil:
    if target == TO_FOUNDATION:
        piles.foundation[card // RANKS] += 1
        piles.column_of[card] = _OFF_THE_COLUMNS
    else:
        piles.cards[target][piles.height[target]] = card
        piles.height[target] += 1
        piles.column_of[card] = target


cdef inline bint _move_from_column(Piles* piles, int card, int target) noexcept nogil:
    # Whitehorse columns are always runs, so one rule for lifting a pile serves both games.
    cdef int source = piles.column_of[card]
    cdef int height = piles.height[source]
    cdef int index, depth = height - 1
    while piles.cards[source][depth] != card:
        depth -= 1
    if source == target or depth < piles.face_down[source]:
        return False
    if target == TO_FOUNDATION and depth != height - 1:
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
    if piles.game != WHITEHORSE or piles.foundation[card // RANKS] != card % RANKS + 1:
        return False
    piles.foundation[card // RANKS] -= 1
    return True
