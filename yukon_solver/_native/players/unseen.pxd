# A position whose unseen cards have been forgotten, and can be dealt again at random.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, lowest_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.model.rules cimport DECK_SIZE, MAX_CARDS, MAX_COLUMNS


cdef struct Unseen:
    Position position
    uint8_t slots[MAX_CARDS]  # where in it the unseen cards lie
    int count
    uint64_t cards
    bint sees_stock


cdef inline void forget_unseen(
    const Position* position, bint sees_stock, Unseen* unseen
) noexcept nogil:
    """Copy `position`, with the cards that are not seen put in the order of a new deck."""
    cdef int column, index, card, start = 0
    unseen.position = position[0]
    unseen.sees_stock = sees_stock
    unseen.count = unseen.cards = 0
    for column in range(MAX_COLUMNS):
        _add_slots(unseen, start, position.face_down[column])
        start += position.height[column]
    _add_slots(unseen, start, 0 if sees_stock else position.stock_size)
    cdef uint64_t cards = unseen.cards
    cdef uint8_t copies[DECK_SIZE]
    memset(copies, 0, DECK_SIZE)
    for index in range(unseen.count):
        copies[position.cards[unseen.slots[index]]] += 1
    for index in range(unseen.count):
        card = unseen.position.cards[unseen.slots[index]] = lowest_bit(cards)
        copies[card] -= 1
        if copies[card] == 0:
            cards ^= bit(card)


cdef inline void _add_slots(Unseen* unseen, int start, int count) noexcept nogil:
    cdef int slot
    for slot in range(start, start + count):
        unseen.slots[unseen.count] = slot
        unseen.count += 1
        unseen.cards |= bit(unseen.position.cards[slot])


cdef inline void shuffle_unseen(Unseen* unseen, uint64_t* random) noexcept nogil:
    cdef uint8_t* cards = unseen.position.cards
    cdef int last, one, other
    for last in range(1, unseen.count):
        one, other = unseen.slots[last], unseen.slots[random_below(random, last + 1)]
        cards[one], cards[other] = cards[other], cards[one]
