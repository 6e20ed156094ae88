# The measure of progress that keeps hints from looping. docs/hints.md has the argument.

from libc.stdint cimport uint8_t

from yukon_solver._native.bits cimport count_bits
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport COLUMNS, DECK_SIZE, RANKS, Rules, lands_on
from yukon_solver._native.twins cimport CardSet, foundation_cards, without_riders_left


cdef inline int work_left(const Rules* game, const Position* position) noexcept nogil:
    """The loose cards, plus the cards that are not home for good. Zero means won."""
    cdef CardSet home = foundation_cards(position.foundation)
    if game.take_back:
        # A card that could be taken back to carry another is not home yet. Two rounds settle
        # every depth, since a foundation holds all the cards below its top.
        home &= without_riders_left(home & without_riders_left(home))
    return _count_loose_cards(game, position) + DECK_SIZE - count_bits(home)


cdef inline int _count_loose_cards(const Rules* game, const Position* position) noexcept nogil:
    """The cards off the foundations that lie where no move could have put them."""
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, depth, loose = position.stock_size + position.waste_size
    for column in range(COLUMNS):
        for depth in range(position.height[column]):
            if depth == 0:
                loose += pile[0] % RANKS != RANKS - 1
            elif depth <= position.face_down[column] or not lands_on(game, pile[depth], pile[depth - 1]):
                loose += 1
        pile += position.height[column]
    return loose
