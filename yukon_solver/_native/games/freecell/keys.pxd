# Keys, which may be blind to which of some loose peers is which.
#
# Such peers play alike until one of them is wanted on a foundation. So a search with blind keys
# must also try promoting that card from each peer's place.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.games.freecell.layout cimport (
    FIRST_OF_RANKS, FreecellLayout, first_peers, has_many_parents, whole_ranks, with_peers,
)
from yukon_solver._native.games.freecell.state cimport (
    FreecellState, anchored_cards, exchangeable_cards,
)
from yukon_solver._native.model.bits cimport bit, static_assert
from yukon_solver._native.model.rules cimport BUILD_ANY, MAX_COLUMNS
from yukon_solver._native.model.twins cimport ALL_CARDS, FIRST_TWINS, CardSet
from yukon_solver._native.search.table cimport Key
from yukon_solver._native.search.wide_table cimport WideKey


# Each card's place is a digit, and these are the cards that have each of its three bits:
# 0 promoted, 1 as it began (fixed, or under a fixed card), 2 in a cell, 3 heading,
# and from 4 riding on each of its parents in turn.
cdef struct Digits:
    CardSet ones
    CardSet twos
    CardSet fours


cdef inline Key freecell_key(const FreecellState* state) noexcept nogil:
    """The whole key of `state`, or of the same position with some `alike` peers exchanged.

    No card may have more than two parents.
    """
    cdef Digits digits = _digits_of(state)
    return Key(
        _numeral(&digits, 0) << 32 | _numeral(&digits, 1),
        _numeral(&digits, 2) << 32 | _numeral(&digits, 3) | bit(63),
    )


cdef inline WideKey wide_freecell_key(const FreecellState* state) noexcept nogil:
    """The same, for any number of parents."""
    cdef Digits digits = _digits_of(state)
    cdef WideKey key
    key.words[0], key.words[1], key.words[2] = digits.ones, digits.twos, digits.fours
    key.words[3] = 0
    return key


cdef inline Key hasty_key(const FreecellState* state) noexcept nogil:
    """A key that confuses positions which are much the same. It can prove no loss."""
    cdef uint64_t heights[2]
    static_assert(sizeof(state.height) == sizeof(heights))
    memcpy(heights, state.height, sizeof(heights))
    return Key(
        heights[0]
        + heights[1] * 0xC2B2AE3D27D4EB4FULL
        + first_peers(state.layout, state.ends) * 0x9E3779B97F4A7C15ULL
        + first_peers(state.layout, state.celled),
        state.fixed | state.found | bit(63),
    )


cdef inline Digits _digits_of(const FreecellState* state) noexcept nogil:
    """The exchangeable cards are dealt out afresh: to the runs in order, and then to the cells."""
    cdef const FreecellLayout* layout = state.layout
    cdef CardSet runs[MAX_COLUMNS]
    cdef CardSet exchangeable = exchangeable_cards(state), undealt = exchangeable
    cdef CardSet run, dealt, in_runs = 0, riding = 0, on_second_twin = 0, on_second_pair = 0
    cdef int index
    for index in range(_list_runs(state, exchangeable != 0, runs)):
        run = runs[index]
        dealt = _lowest_peers(layout, undealt & with_peers(layout, run & exchangeable))
        undealt ^= dealt
        run = run & ~exchangeable | dealt
        in_runs |= run
        riding |= run & whole_ranks(run) >> 4
        on_second_twin |= run & whole_ranks(run & ~FIRST_TWINS) >> 4
        if has_many_parents(layout):
            on_second_pair |= run & whole_ranks(run & 12 * FIRST_OF_RANKS) >> 4
    cdef CardSet celled = state.celled & ~exchangeable | undealt
    cdef CardSet heading = in_runs & ~riding & ~state.fixed
    return Digits(
        ALL_CARDS & ~(state.found | celled | riding) | on_second_twin,
        celled | heading | on_second_pair,
        riding,
    )


cdef inline int _list_runs(const FreecellState* state, bint sorts, CardSet* runs) noexcept nogil:
    """The columns' last runs. Sorted, their order does not depend on which peer is which."""
    cdef CardSet anchored = anchored_cards(state), run, shape
    cdef int column, place, count = 0
    # First come the runs on an anchored card, from the left; then the others, by their shape.
    for column in range(state.layout.columns):
        runs[count] = state.pile[column] & state.in_runs
        count += not sorts or runs[count] & anchored != 0
    cdef int first_free = count
    for column in range(state.layout.columns if sorts else 0):
        run = state.pile[column] & state.in_runs
        if run and not run & anchored:
            place, shape = count, first_peers(state.layout, run)
            while place > first_free and first_peers(state.layout, runs[place - 1]) < shape:
                runs[place] = runs[place - 1]
                place -= 1
            runs[place] = run
            count += 1
    return count


cdef inline CardSet _lowest_peers(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """Those of `cards` that have no lower peer among them."""
    cdef CardSet outranked = (cards & FIRST_TWINS) << 1
    if layout.build == BUILD_ANY:
        outranked |= ((cards | cards >> 1) & FIRST_OF_RANKS) * 12
    return cards & ~outranked


cdef inline uint64_t _numeral(const Digits* digits, int ace) noexcept nogil:
    """A suit's digits, from the ace, as one numeral in base 5. It is below 2**31.

    Only promoted cards have the digit 0, and they lead, so no two positions share a numeral.
    """
    cdef uint64_t value = (
        _by_rank(digits.ones, ace) | _by_rank(digits.twos, ace) << 1
        | _by_rank(digits.fours, ace) << 2
    ) << 12
    # Sixteen digits become eight in base 25, then four, two and one.
    value = (value & 0x0F0F0F0F0F0F0F0FULL) * 5 + (value >> 4 & 0x0F0F0F0F0F0F0F0FULL)
    value = (value & 0x00FF00FF00FF00FFULL) * 25 + (value >> 8 & 0x00FF00FF00FF00FFULL)
    value = (value & 0x0000FFFF0000FFFFULL) * 625 + (value >> 16 & 0x0000FFFF0000FFFFULL)
    return (value & 0xFFFFFFFFULL) * 390625 + (value >> 32)


cdef inline uint64_t _by_rank(CardSet cards, int ace) noexcept nogil:
    """The members in the suit of `ace`, each moved to the lowest bit of its rank's four."""
    cdef uint64_t even_ranks = 0x0001010101010101ULL
    return cards >> ace & even_ranks | cards >> (ace ^ 2) & even_ranks << 4
