# A winning line as a plan, which can be followed from a nearby position. Every move that is made
# goes through the checker, so a plan can only fail: it cannot give a false win.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.checker cimport Piles, accepts, cards_in_stock, play_on_piles
from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_FOUNDATION, FROM_WASTE, NO_SOURCE, REDEAL, TO_CELL, TO_FOUNDATION, Move,
    move_card, move_of, move_source, move_target,
)
from yukon_solver._native.model.rules cimport MAX_COLUMNS, RANKS, UNLIMITED, foundation_count


cdef enum:
    _LONGEST_PLAN = 1024  # the rest of a longer line is left to the solver
    _MOST_PUT_OFF = 24
    _NO_CARD = 255
    _NO_COLUMN = -1

cdef struct _Intent:
    Move move
    uint8_t parent  # what the card landed on in a column, or _NO_CARD

# Turns of a stock into a waste are left out, and made when a card is wanted.
cdef struct Plan:
    _Intent intents[_LONGEST_PLAN]
    int length


cdef inline void extend_plan(
    Plan* plan, Piles* piles, const Move* moves, size_t count
) noexcept nogil:
    """Play legal moves, and note what they do."""
    cdef size_t index
    cdef int target, parent
    for index in range(count):
        target = move_target(moves[index])
        if plan.length < _LONGEST_PLAN and (target < DRAW or piles.rules.deals_rows):
            parent = _end_of(piles, target) if target < MAX_COLUMNS else _NO_CARD
            plan.intents[plan.length] = _Intent(moves[index], parent)
            plan.length += 1
        play_on_piles(piles, moves[index])


cdef inline bint plan_wins(const Plan* plan, Piles* piles) noexcept nogil:
    """Play as much of it as can be played, and return whether that wins.

    A move that is not possible yet is put off, and tried again after each that is.
    """
    cdef _Intent put_off[_MOST_PUT_OFF]
    cdef int index, waiting = 0, retried
    for index in range(plan.length):
        if not _carry_out(piles, plan.intents[index]):
            if waiting == _MOST_PUT_OFF:
                return False
            put_off[waiting] = plan.intents[index]
            waiting += 1
            continue
        retried = 0
        while retried < waiting:
            if _carry_out(piles, put_off[retried]):
                waiting -= 1
                while retried < waiting:
                    put_off[retried] = put_off[retried + 1]
                    retried += 1
                retried = 0
            else:
                retried += 1
    return _is_cleared(piles)


cdef inline bint _is_cleared(const Piles* piles) noexcept nogil:
    cdef int foundation
    for foundation in range(foundation_count(piles.rules)):
        if piles.foundation[foundation] != RANKS:
            return False
    return True


cdef inline bint _carry_out(Piles* piles, _Intent intent) noexcept nogil:
    """Whether the intent is met, by moves or already."""
    cdef int card = move_card(intent.move), target = move_target(intent.move)
    cdef int source = move_source(intent.move)
    if target >= DRAW:
        return play_on_piles(piles, intent.move)
    if source == NO_SOURCE:  # so the card has no copy, and the checker knows its place
        source = piles.place_of[card]
        if _is_met(piles, intent, source):
            return True
        if target == TO_FOUNDATION and source < MAX_COLUMNS and accepts(piles, target, card):
            _uncover(piles, card)
        elif intent.parent != _NO_CARD and _column_for(piles, intent, source) == _NO_COLUMN:
            _uncover(piles, intent.parent)
    if target < MAX_COLUMNS:
        target = _column_for(piles, intent, source)
    if target == _NO_COLUMN or not accepts(piles, target, card):
        return source == FROM_FOUNDATION
    if source == FROM_WASTE and not _turn_to(piles, card):
        return False
    return play_on_piles(piles, intent.move >> 8 << 8 | target) or source == FROM_FOUNDATION


cdef inline bint _is_met(const Piles* piles, _Intent intent, int source) noexcept nogil:
    cdef int depth = piles.depth_of[move_card(intent.move)], target = move_target(intent.move)
    if target >= MAX_COLUMNS:
        return source == (FROM_CELL if target == TO_CELL else FROM_FOUNDATION)
    if source >= MAX_COLUMNS or depth < piles.face_down[source]:
        return False
    if depth == 0:
        return intent.parent == _NO_CARD
    return depth > piles.face_down[source] and piles.cards[source][depth - 1] == intent.parent


cdef inline int _column_for(const Piles* piles, _Intent intent, int source) noexcept nogil:
    """The column that ends as the line's did, or else any that takes the card."""
    cdef int column = move_target(intent.move), other = _NO_COLUMN
    if column != source and _end_of(piles, column) == intent.parent:
        return column
    for column in range(piles.rules.columns):
        if column == source:
            continue
        if _end_of(piles, column) == intent.parent:
            return column
        if other == _NO_COLUMN and accepts(piles, column, move_card(intent.move)):
            other = column
    return other


cdef inline void _uncover(Piles* piles, int card) noexcept nogil:
    """If a face-up card has another on it that can go elsewhere in one move, make that move."""
    cdef int target, rider, column = piles.place_of[card], depth = piles.depth_of[card]
    if column >= MAX_COLUMNS or not piles.face_down[column] <= depth < piles.height[column] - 1:
        return
    rider = piles.cards[column][depth + 1]
    for target in range(piles.rules.columns):
        if play_on_piles(piles, move_of(rider, target)):
            return
    play_on_piles(piles, move_of(rider, TO_FOUNDATION))


cdef inline bint _turn_to(Piles* piles, int card) noexcept nogil:
    """Turn the stock until the card is on top of the waste, or not at all if it never will be."""
    cdef int waste = piles.waste_size, size = waste + cards_in_stock(piles), turns = 0
    cdef int draw = piles.rules.draw
    cdef bint may_redeal = piles.rules.redeals == UNLIMITED or piles.redeals < piles.rules.redeals
    while waste == 0 or _talon_card(piles, waste - 1) != card:
        if draw == 0 or (waste == size and not may_redeal):
            return False
        may_redeal &= waste < size
        waste = min(waste + draw, size) if waste < size else 0
        turns += 1
    while turns:
        play_on_piles(piles, DRAW if cards_in_stock(piles) else REDEAL)
        turns -= 1
    return True


cdef inline int _talon_card(const Piles* piles, int index) noexcept nogil:
    """Counting through the waste and then the stock."""
    if index < piles.waste_size:
        return piles.waste[index]
    return piles.stock[piles.next_drawn + index - piles.waste_size]


cdef inline int _end_of(const Piles* piles, int column) noexcept nogil:
    return piles.cards[column][piles.height[column] - 1] if piles.height[column] else _NO_CARD
