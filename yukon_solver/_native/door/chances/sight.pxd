# A position as its player sees it. What is unseen is a place, since a face may have copies.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memmove, memset

from yukon_solver._native.model.checker cimport Piles, gather_piles, lay_out_piles, play_on_piles
from yukon_solver._native.model.position cimport DRAW, Move, Position, move_target
from yukon_solver._native.model.rules cimport DECK_SIZE, MAX_CARDS, MAX_COLUMNS, Rules


cdef enum:
    UNSEEN_MARK = 128  # a caller adds it to each card that stands in for an unseen one

# All bytes, so that two can be compared whole.
cdef struct Seen:
    Position position  # the stand-ins begin in deck order, so how the cards really lie has no say
    uint8_t is_unseen[MAX_CARDS]  # for each place of `position.cards`
    uint8_t unseen_count
    uint8_t seen_stock

cdef enum News:
    NO_NEWS
    DRAWS_UNSEEN  # into the waste, beneath its top card
    OFFERS_UNSEEN  # at the end of a column or on top of the waste
    ILLEGAL


cdef inline void read_marks(const Position* marked, bint seen_stock, Seen* seen) noexcept nogil:
    """The stand-ins stay as they are until `forget_order`, so that they can be checked first."""
    cdef int place, count = stock_place(marked) + marked.stock_size + marked.waste_size
    memset(seen, 0, sizeof(Seen))
    seen.position = marked[0]
    seen.seen_stock = seen_stock
    for place in range(min(count, MAX_CARDS)):
        seen.is_unseen[place] = marked.cards[place] >= UNSEEN_MARK
        seen.position.cards[place] &= UNSEEN_MARK - 1


cdef inline void hide_from_player(Seen* seen) noexcept nogil:
    """Add the face-down cards, and the stock unless it has been seen."""
    cdef int column, start = 0
    for column in range(MAX_COLUMNS):
        memset(seen.is_unseen + start, True, seen.position.face_down[column])
        start += seen.position.height[column]
    if not seen.seen_stock:
        memset(seen.is_unseen + start, True, seen.position.stock_size)


cdef inline void forget_order(Seen* seen) noexcept nogil:
    """Sort the stand-ins, and count them."""
    cdef uint8_t copies[DECK_SIZE]
    cdef int place, card = 0
    seen.unseen_count = count_unseen(seen, copies)
    for place in range(MAX_CARDS):
        if seen.is_unseen[place]:
            while copies[card] == 0:
                card += 1
            copies[card] -= 1
            seen.position.cards[place] = card


cdef inline void deduce_last_face(Seen* seen) noexcept nogil:
    """If the unseen cards all have one face, they are no secret."""
    cdef uint8_t copies[DECK_SIZE]
    cdef int card, count = count_unseen(seen, copies)
    for card in range(DECK_SIZE):
        if copies[card] == count:
            memset(seen.is_unseen, False, MAX_CARDS)
            seen.unseen_count = 0


cdef inline int count_unseen(const Seen* seen, uint8_t* copies) noexcept nogil:
    """Their number, and in `copies` that of each face."""
    cdef int place, count = 0
    memset(copies, 0, DECK_SIZE)
    for place in range(MAX_CARDS):
        if seen.is_unseen[place]:
            copies[seen.position.cards[place]] += 1
            count += 1
    return count


cdef inline int stock_place(const Position* position) noexcept nogil:
    cdef int column, place = 0
    for column in range(MAX_COLUMNS):
        place += position.height[column]
    return place


cdef inline bint is_over(const Position* position) noexcept nogil:
    """Whether every card has gone to a foundation."""
    return not (
        stock_place(position) or position.stock_size or position.waste_size or position.cell_count
    )


cdef inline bint knows_stock(const Seen* seen) noexcept nogil:
    """Whether a hint may use its order: it has been seen, and every card of it was named."""
    cdef int talon = seen.position.stock_size + seen.position.waste_size
    return seen.seen_stock and not _has_any(seen.is_unseen + stock_place(&seen.position), talon)


cdef inline bint play_position(const Rules* rules, Position* position, Move move) noexcept nogil:
    """The cells are kept sorted, since their order changes nothing."""
    cdef Piles piles
    cdef int cell, other
    lay_out_piles(&piles, rules, position)
    if not play_on_piles(&piles, move):
        return False
    for cell in range(piles.cell_count):
        for other in range(cell):
            if piles.cells[other] > piles.cells[cell]:
                piles.cells[other], piles.cells[cell] = piles.cells[cell], piles.cells[other]
    gather_piles(&piles, position)
    return True


cdef inline News play_seen(
    const Rules* rules, const Seen* before, Move move, Seen* after
) noexcept nogil:
    """After OFFERS_UNSEEN, the new position shows a stand-in, and is of no further use."""
    cdef const Position* old = &before.position
    cdef Position* new = &after.position
    cdef int column, hidden, source = 0, target = 0
    after[0] = before[0]
    if not play_position(rules, new, move):
        return ILLEGAL
    memset(after.is_unseen, False, MAX_CARDS)
    for column in range(rules.columns):
        hidden = new.face_down[column]
        if _has_any(before.is_unseen + source + hidden, old.face_down[column] - hidden):
            return OFFERS_UNSEEN
        memcpy(after.is_unseen + target, before.is_unseen + source, hidden)
        source += old.height[column]
        target += new.height[column]
    return _follow_talon(rules, old, new, move, before.is_unseen + source, after.is_unseen + target)


cdef inline News _follow_talon(
    const Rules* rules, const Position* old, const Position* new, Move move,
    const uint8_t* was_unseen, uint8_t* is_unseen,
) noexcept nogil:
    """Both lists of flags run through the stock and then the waste."""
    cdef uint8_t ring[MAX_CARDS]  # the waste and then the stock: an order that no turn changes
    cdef int drawn = old.stock_size - new.stock_size
    if rules.deals_rows:
        memcpy(is_unseen, was_unseen + drawn, new.stock_size)
        return OFFERS_UNSEEN if _has_any(was_unseen, drawn) else NO_NEWS
    cdef bint takes_top = move_target(move) < DRAW and new.waste_size < old.waste_size
    memcpy(ring, was_unseen + old.stock_size, old.waste_size)
    memmove(ring + old.waste_size - takes_top, was_unseen, old.stock_size)
    memcpy(is_unseen, ring + new.waste_size, new.stock_size)
    memcpy(is_unseen + new.stock_size, ring, new.waste_size)
    if new.waste_size and ring[new.waste_size - 1]:
        return OFFERS_UNSEEN
    return DRAWS_UNSEEN if _has_any(was_unseen, drawn) else NO_NEWS


cdef inline int list_turned_up(
    const Rules* rules, const Seen* before, const Seen* after, uint8_t* cards
) noexcept nogil:
    """Write the cards that a move showed for the first time, and return their count.

    They come in the order of `model/reveals.py`: those drawn, then by column, then in the waste.
    """
    cdef const Position* old = &before.position
    cdef const Position* new = &after.position
    cdef int stock = stock_place(old), waste = stock_place(new) + new.stock_size
    cdef int index, column, place, count = 0, source = 0, target = 0
    for index in range(old.stock_size - new.stock_size):
        place = waste + old.waste_size + index
        if rules.deals_rows:
            source += old.height[index]
            if before.is_unseen[stock + index] and new.height[index] <= old.height[index]:
                cards[count] = old.cards[source - 1] - 1  # an ace, which has left with its suit
                count += 1
            place = target + old.height[index] if new.height[index] > old.height[index] else -1
            target += new.height[index]
        count = _add_news(before, stock + index, after, place, cards, count)
    source = target = 0
    for column in range(rules.columns):
        for index in range(new.face_down[column], old.face_down[column]):
            count = _add_news(before, source + index, after, target + index, cards, count)
        source += old.height[column]
        target += new.height[column]
    index = new.waste_size - 1
    if 0 <= index < old.waste_size - 1:
        place = stock + old.stock_size + index
        count = _add_news(before, place, after, waste + index, cards, count)
    return count


cdef inline int _add_news(
    const Seen* before, int source, const Seen* after, int target, uint8_t* cards, int count
) noexcept nogil:
    if not (0 <= target < MAX_CARDS and before.is_unseen[source]) or after.is_unseen[target]:
        return count
    cards[count] = after.position.cards[target]
    return count + 1


cdef inline bint _has_any(const uint8_t* flags, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        if flags[index]:
            return True
    return False
