# Plays any game on real piles. It shares no logic with the searches, so that a fault in one of
# them cannot hide here too.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memmove, memset

from yukon_solver._native.model.bits cimport Accelerated, can_accelerate
from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_FOUNDATION, FROM_WASTE, NO_SOURCE, REDEAL, TO_CELL, TO_FOUNDATION, Move,
    Position, ends_in_suit, move_card, move_count, move_source, move_target,
)
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_COLOUR, BUILD_SUIT, DECK_SIZE, DIRECTION_EITHER, EMPTY_ANY,
    EMPTY_KING, FOUNDATION_SUIT, LIFT_CARD, LIFT_PILE, LIFT_SUIT_RUN, MAX_CARDS, MAX_CELLS,
    MAX_COLUMNS, MAX_DRAW, MAX_FOUNDATIONS, RANKS, SUITS, UNLIMITED, Rules, foundation_count,
    repeats_cards,
)


cdef enum:
    NO_FOUNDATION = -1
    _DRAW_BYTES = MAX_DRAW + 1

cdef struct Piles:
    const Rules* rules
    uint8_t cards[MAX_COLUMNS][MAX_CARDS]
    uint8_t height[MAX_COLUMNS]
    uint8_t face_down[MAX_COLUMNS]
    uint8_t foundation[MAX_FOUNDATIONS]
    uint8_t cells[MAX_CELLS]
    int cell_count
    # Each has room to spare, so that a draw can copy a fixed number of bytes.
    uint8_t waste[MAX_CARDS + _DRAW_BYTES]
    uint8_t stock[MAX_CARDS + _DRAW_BYTES]  # from `next_drawn` up to `stock_end`
    int waste_size
    int next_drawn
    int stock_end
    int redeals
    # Where each card was last put, as a move's source. Only games that repeat no card use these.
    uint8_t place_of[DECK_SIZE]
    uint8_t depth_of[DECK_SIZE]  # in its column


cdef inline bint line_wins(
    const Rules* rules, const Position* position, const Move* moves, size_t count
) noexcept nogil:
    cdef bint wins
    if not can_accelerate():
        return _line_wins(rules, position, moves, count)
    _line_wins_accelerated(rules, position, moves, count, &wins)
    return wins


cdef inline Accelerated _line_wins_accelerated(
    const Rules* rules, const Position* position, const Move* moves, size_t count, bint* wins
) noexcept nogil:
    """Checking its line is a third of the time that a Whitehorse deal takes."""
    wins[0] = _line_wins(rules, position, moves, count)


cdef inline bint _line_wins(
    const Rules* rules, const Position* position, const Move* moves, size_t count
) noexcept nogil:
    cdef Piles piles
    cdef int foundation
    lay_out_piles(&piles, rules, position)
    if not play_line(&piles, moves, count):
        return False
    for foundation in range(foundation_count(rules)):
        if piles.foundation[foundation] != RANKS:
            return False
    return True


cdef inline void lay_out_piles(
    Piles* piles, const Rules* rules, const Position* position
) noexcept nogil:
    cdef const uint8_t* source = &position.cards[0]
    cdef int column, index
    piles.rules = rules
    memset(piles.place_of, FROM_FOUNDATION, DECK_SIZE)
    memset(piles.height, 0, MAX_COLUMNS)
    memcpy(piles.face_down, position.face_down, MAX_COLUMNS)
    memcpy(piles.foundation, position.foundation, MAX_FOUNDATIONS)
    for column in range(rules.columns):
        _extend_column(piles, column, source, position.height[column])
        source += position.height[column]
    cdef int undealt = position.stock_size + position.waste_size
    piles.next_drawn, piles.stock_end = 0, position.stock_size
    piles.waste_size = position.waste_size
    memmove(piles.stock, source, piles.stock_end)
    memmove(piles.waste, source + piles.stock_end, piles.waste_size)
    for index in range(undealt):
        piles.place_of[source[index]] = FROM_WASTE
    piles.redeals = position.redeals
    piles.cell_count = 0
    for index in range(position.cell_count):
        _put(piles, TO_CELL, source[undealt + index])


cdef inline void gather_piles(const Piles* piles, Position* position) noexcept nogil:
    """The reverse of `lay_out_piles`. Equal piles give equal bytes."""
    cdef uint8_t* target = &position.cards[0]
    cdef int column
    memset(position, 0, sizeof(Position))
    memcpy(position.height, piles.height, MAX_COLUMNS)
    memcpy(position.face_down, piles.face_down, MAX_COLUMNS)
    memcpy(position.foundation, piles.foundation, MAX_FOUNDATIONS)
    for column in range(piles.rules.columns):
        memmove(target, piles.cards[column], piles.height[column])
        target += piles.height[column]
    position.stock_size = cards_in_stock(piles)
    position.waste_size = piles.waste_size
    position.cell_count = piles.cell_count
    position.redeals = piles.redeals
    memmove(target, piles.stock + piles.next_drawn, position.stock_size)
    memmove(target + position.stock_size, piles.waste, piles.waste_size)
    memmove(target + position.stock_size + piles.waste_size, piles.cells, piles.cell_count)


cdef inline bint play_on_piles(Piles* piles, Move move) noexcept nogil:
    """Play a well-formed move if it is legal; otherwise change nothing and return False."""
    return play_line(piles, &move, 1)


cdef inline bint play_line(Piles* piles, const Move* moves, size_t count) noexcept nogil:
    """Play well-formed moves up to the first that is illegal, and return whether none is."""
    cdef bint has_copies = repeats_cards(piles.rules)
    cdef bint clears_suits = piles.rules.foundation == FOUNDATION_SUIT
    cdef size_t index
    cdef Move move
    for index in range(count):
        move = moves[index]
        if move_target(move) >= DRAW:
            if not may_turn_stock(piles, move):
                return False
            _turn_stock(piles, move)
        elif (has_copies and move_source(move) == NO_SOURCE) or not _move_card(piles, move):
            return False
        if clears_suits:
            settle_piles(piles)
    return True


cdef inline int cards_in_stock(const Piles* piles) noexcept nogil:
    return piles.stock_end - piles.next_drawn


cdef inline void settle_piles(Piles* piles) noexcept nogil:
    """Do what takes no move: whole suits leave, and a face-down end card turns up."""
    cdef int column, ace
    for column in range(piles.rules.columns):
        while piles.rules.foundation == FOUNDATION_SUIT and ends_in_suit(
            piles.cards[column], piles.face_down[column], piles.height[column]
        ):
            ace = piles.cards[column][piles.height[column] - 1]
            piles.foundation[_foundation_at(piles, _suit_of(ace), 0)] = RANKS
            piles.height[column] -= RANKS
            memset(piles.place_of + ace, FROM_FOUNDATION, RANKS)
        _turn_up(piles, column)


cdef inline bint may_turn_stock(const Piles* piles, Move turn) noexcept nogil:
    cdef int column
    if turn == REDEAL:
        if piles.redeals == piles.rules.redeals:
            return False
        return cards_in_stock(piles) == 0 < piles.waste_size
    for column in range(piles.rules.columns if piles.rules.forbids_gaps else 0):
        if piles.height[column] == 0:
            return False
    return cards_in_stock(piles) > 0


cdef inline bint fits_on(const Rules* rules, int card, int parent) noexcept nogil:
    if _rank_of(parent) != _rank_of(card) + 1:
        if rules.direction != DIRECTION_EITHER or _rank_of(parent) != _rank_of(card) - 1:
            return False
    if rules.build == BUILD_ALTERNATE:
        return _is_red(card) != _is_red(parent)
    if rules.build == BUILD_SUIT:
        return _suit_of(card) == _suit_of(parent)
    if rules.build == BUILD_COLOUR:
        return _is_red(card) == _is_red(parent)
    return rules.build == BUILD_ANY or _suit_of(card) != _suit_of(parent)


cdef inline bint accepts(const Piles* piles, int target, int card) noexcept nogil:
    cdef const Rules* rules = piles.rules
    if target == TO_FOUNDATION:
        if rules.foundation == FOUNDATION_SUIT:
            return False
        return _foundation_at(piles, _suit_of(card), _rank_of(card)) != NO_FOUNDATION
    if target >= rules.columns:
        return target == TO_CELL and piles.cell_count < rules.cells
    if piles.height[target] == 0:
        if rules.empty == EMPTY_KING:
            return _rank_of(card) == RANKS - 1
        return rules.empty == EMPTY_ANY
    return fits_on(rules, card, piles.cards[target][piles.height[target] - 1])


cdef inline bint may_lift(const Piles* piles, int source, int depth, int target) noexcept nogil:
    """Whether the face-up cards from `depth` to the end of their column may move as one."""
    cdef const Rules* rules = piles.rules
    cdef const uint8_t* pile = piles.cards[source]
    cdef int index, most = rules.cells - piles.cell_count + 1
    if depth == piles.height[source] - 1:
        return True
    if target >= rules.columns:
        return False
    if rules.lift == LIFT_PILE:
        return True
    for index in range(depth + 1, piles.height[source]):
        if not fits_on(rules, pile[index], pile[index - 1]):
            return False
        if rules.lift == LIFT_SUIT_RUN and _suit_of(pile[index]) != _suit_of(pile[depth]):
            return False
    if rules.lift != LIFT_CARD:
        return True
    for index in range(rules.columns):
        if rules.empty == EMPTY_ANY and index != target and piles.height[index] == 0:
            most *= 2
    return piles.height[source] - depth <= most


cdef inline int nearest_depth(const Piles* piles, int column, int card) noexcept nogil:
    """Of the card's copy nearest the end of the column; -1 if it has none there."""
    cdef int depth = piles.height[column] - 1
    while depth >= 0 and piles.cards[column][depth] != card:
        depth -= 1
    return depth


cdef inline int _rank_of(uint8_t card) noexcept nogil:
    return card - RANKS * _suit_of(card)


cdef inline int _suit_of(uint8_t card) noexcept nogil:
    return card * 5 >> 6  # the same as dividing by RANKS, for a card


cdef inline bint _is_red(uint8_t card) noexcept nogil:
    return <uint8_t>(card - RANKS) < 2 * RANKS


cdef inline int _foundation_at(const Piles* piles, int suit, int height) noexcept nogil:
    """The suit's first foundation of this height."""
    cdef int foundation = suit - (SUITS - piles.rules.suits)
    if foundation < 0:
        return NO_FOUNDATION
    while piles.foundation[foundation] != height:
        foundation += piles.rules.suits
        if foundation >= foundation_count(piles.rules):
            return NO_FOUNDATION
    return foundation


cdef inline void _turn_stock(Piles* piles, Move turn) noexcept nogil:
    cdef int column, count = min(<int>piles.rules.draw, cards_in_stock(piles))
    if turn == REDEAL:
        memcpy(piles.stock, piles.waste, MAX_CARDS)
        piles.next_drawn, piles.stock_end, piles.waste_size = 0, piles.waste_size, 0
        piles.redeals += piles.rules.redeals != UNLIMITED
    elif count:
        memcpy(piles.waste + piles.waste_size, piles.stock + piles.next_drawn, _DRAW_BYTES)
        piles.waste_size += count
        piles.next_drawn += count
    else:
        for column in range(min(<int>piles.rules.columns, cards_in_stock(piles))):
            _put(piles, column, piles.stock[piles.next_drawn])
            piles.next_drawn += 1


cdef inline bint _move_card(Piles* piles, Move move) noexcept nogil:
    cdef int card = move_card(move), target = move_target(move), source = move_source(move)
    if source == NO_SOURCE:
        source = piles.place_of[card]
    if source == target or not accepts(piles, target, card):
        return False
    if source < piles.rules.columns:
        return _move_from_column(piles, source, _depth_meant(piles, source, move), target)
    if not (
        (source == FROM_WASTE and _take_from_waste(piles, card))
        or (source == FROM_CELL and _take_from_cell(piles, card))
        or (source == FROM_FOUNDATION and _take_from_foundation(piles, card))
    ):
        return False
    _put(piles, target, card)
    return True


cdef inline int _depth_meant(const Piles* piles, int source, Move move) noexcept nogil:
    """Negative if the card does not lie where the move says."""
    cdef int card = move_card(move), depth = piles.height[source] - move_count(move)
    if move_source(move) == NO_SOURCE:
        return piles.depth_of[card]
    if move_count(move) == 0:
        return nearest_depth(piles, source, card)
    return depth if depth >= 0 and piles.cards[source][depth] == card else -1


cdef inline void _put(Piles* piles, int target, uint8_t card) noexcept nogil:
    if target == TO_FOUNDATION:
        piles.foundation[_foundation_at(piles, _suit_of(card), _rank_of(card))] += 1
        piles.place_of[card] = FROM_FOUNDATION
    elif target == TO_CELL:
        piles.cells[piles.cell_count] = card
        piles.cell_count += 1
        piles.place_of[card] = FROM_CELL
    else:
        _extend_column(piles, target, &card, 1)


cdef inline void _extend_column(
    Piles* piles, int column, const uint8_t* cards, int count
) noexcept nogil:
    cdef int index, card, height = piles.height[column]
    for index in range(count):
        card = cards[index]
        piles.cards[column][height + index] = card
        piles.place_of[card] = column
        piles.depth_of[card] = height + index
    piles.height[column] = height + count


cdef inline void _turn_up(Piles* piles, int column) noexcept nogil:
    if 0 < piles.face_down[column] == piles.height[column]:
        piles.face_down[column] -= 1


cdef inline bint _move_from_column(Piles* piles, int source, int depth, int target) noexcept nogil:
    if depth < piles.face_down[source] or not may_lift(piles, source, depth, target):
        return False
    if target < MAX_COLUMNS:
        _extend_column(piles, target, &piles.cards[source][depth], piles.height[source] - depth)
    else:
        _put(piles, target, piles.cards[source][depth])
    piles.height[source] = depth
    _turn_up(piles, source)
    return True


cdef inline bint _take_from_waste(Piles* piles, int card) noexcept nogil:
    if piles.waste_size == 0 or piles.waste[piles.waste_size - 1] != card:
        return False
    piles.waste_size -= 1
    return True


cdef inline bint _take_from_cell(Piles* piles, int card) noexcept nogil:
    cdef int index
    for index in range(piles.cell_count):
        if piles.cells[index] == card:
            piles.cell_count -= 1
            memmove(piles.cells + index, piles.cells + index + 1, piles.cell_count - index)
            return True
    return False


cdef inline bint _take_from_foundation(Piles* piles, int card) noexcept nogil:
    """From the last that has it on top, so that a suit's first foundation stays its highest."""
    cdef int height = _rank_of(card) + 1, last = _foundation_at(piles, _suit_of(card), height)
    cdef int other = last
    if not piles.rules.take_back or last == NO_FOUNDATION:
        return False
    while other < foundation_count(piles.rules):
        if piles.foundation[other] == height:
            last = other
        other += piles.rules.suits
    piles.foundation[last] -= 1
    return True
