# The searches' card numbers, chosen so that whole-deck questions take a few shifts.
#
# Twins are the two cards of one rank and colour. A card's number is
# `rank * 4 + 2 * (colour ^ rank & 1) + twin`, with ranks from 0. So twins differ in bit 0,
# a card's two possible parents are its own pair plus 4, and its suit goes on at `(card + 4) ^ 2`.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.model.bits cimport bit, count_bits
from yukon_solver._native.model.rules cimport RANKS, SUITS


ctypedef int Card
ctypedef uint64_t CardSet

cdef extern from *:
    const CardSet ALL_CARDS "0x000FFFFFFFFFFFFFULL"
    const CardSet FIRST_TWINS "0x0005555555555555ULL"
    const CardSet ACES "0x000000000000000FULL"
    const CardSet KINGS "0x000F000000000000ULL"

cdef enum:
    FIRST_KING = 48


cdef inline Card from_deck_card(int deck_card) noexcept nogil:
    cdef int suit = deck_card // RANKS, rank = deck_card % RANKS
    cdef int is_red = (suit ^ (suit >> 1)) & 1
    return rank * 4 + 2 * (is_red ^ (rank & 1)) + (suit >> 1)


cdef inline int to_deck_card(Card card) noexcept nogil:
    cdef int rank = card >> 2, twin = card & 1
    cdef int is_red = ((card >> 1) ^ rank) & 1
    return (2 * twin + (is_red ^ twin)) * RANKS + rank


cdef inline CardSet foundation_cards(const uint8_t* heights) noexcept nogil:
    cdef CardSet found = 0
    cdef int suit, rank
    for suit in range(SUITS):
        for rank in range(heights[suit]):
            found |= bit(from_deck_card(suit * RANKS + rank))
    return found


cdef inline CardSet pair_of(Card card) noexcept nogil:
    return 3ULL << (card & ~1)


cdef inline CardSet parents_of(Card card) noexcept nogil:
    """The two cards that `card` may land on; meaningless for a king."""
    return pair_of(card) << 4


cdef inline CardSet riders_of(Card card) noexcept nogil:
    """The cards that may land on `card`."""
    return pair_of(card) >> 4


cdef inline CardSet twins_of(CardSet cards) noexcept nogil:
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS


cdef inline CardSet either_twin(CardSet cards) noexcept nogil:
    """The first twin of each pair that has a member in `cards`."""
    return (cards | (cards >> 1)) & FIRST_TWINS


cdef inline CardSet both_twins(CardSet cards) noexcept nogil:
    """The first twin of each pair that lies wholly in `cards`."""
    return cards & (cards >> 1) & FIRST_TWINS


cdef inline CardSet whole_pairs(CardSet first_twins) noexcept nogil:
    return first_twins * 3


cdef inline CardSet pairs_with_room(CardSet places, CardSet riders) noexcept nogil:
    """The pairs whose members in `places` outnumber the `riders` that belong on them."""
    riders <<= 4
    cdef CardSet one_for_none = (places | places >> 1) & ~(riders | riders >> 1)
    cdef CardSet two_for_fewer = places & places >> 1 & ~(riders & riders >> 1)
    return whole_pairs((one_for_none | two_for_fewer) & FIRST_TWINS)


cdef inline CardSet next_for_foundations(CardSet found) noexcept nogil:
    return (suit_successors(found) | ACES) & ALL_CARDS & ~found


cdef inline CardSet suit_successors(CardSet cards) noexcept nogil:
    """The card one rank higher in each member's suit; for a king, a bit past the deck."""
    cdef CardSet low_pairs = 0x0003333333333333ULL
    return ((cards & low_pairs) << 6) | ((cards & ~low_pairs) << 2)


cdef inline CardSet suit_predecessors(CardSet cards) noexcept nogil:
    """The card one rank lower in each member's suit."""
    cdef CardSet low_pairs = 0x0003333333333333ULL
    return ((cards & low_pairs) >> 2) | ((cards & ~low_pairs) >> 6)


cdef inline CardSet with_successors(CardSet cards) noexcept nogil:
    """The cards and all higher ones of their suits."""
    cards |= suit_successors(cards)
    cards |= cards << 8
    cards |= cards << 16
    return (cards | (cards << 32)) & ALL_CARDS


cdef inline int cards_before(Card card, CardSet excepted) noexcept nogil:
    """How many lower cards of its suit are not in `excepted`."""
    return count_bits(suit_of(card) & (bit(card) - 1) & ~excepted)


cdef inline CardSet suit_of(Card card) noexcept nogil:
    # A suit keeps one bit of each rank's four, and swaps pairs from one rank to the next.
    cdef CardSet suit = 0x0004141414141414ULL if (card ^ (card >> 1)) & 2 else 0x0001414141414141ULL
    return suit << (card & 1)


cdef inline CardSet without_riders_left(CardSet found) noexcept nogil:
    """The cards that nothing can land on any more: aces, and those whose riders are both up."""
    return (whole_pairs(both_twins(found)) << 4) | ACES


cdef inline uint64_t pack_foundations(CardSet found) noexcept nogil:
    """The four heights, in 16 bits."""
    cdef CardSet odd_ranks = found & 0x0000F0F0F0F0F0F0ULL
    # With the odd ranks' pairs swapped, each suit keeps one bit of every nibble.
    cdef CardSet by_suit = (
        (found ^ odd_ranks)
        | ((odd_ranks & 0x3333333333333333ULL) << 2)
        | ((odd_ranks >> 2) & 0x3333333333333333ULL)
    )
    cdef uint64_t nibbles = 0x1111111111111111ULL, packed = 0
    cdef int suit
    for suit in range(SUITS):
        packed = (packed << 4) | ((((by_suit >> suit) & nibbles) * nibbles) >> 60)
    return packed
