# Keys, which may be blind to which of two loose twins is which.
#
# Such twins play alike until one of them is wanted on a foundation. So a search with blind keys
# must also try promoting that card from its twin's place.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from yukon_solver._native.games.freecell.state cimport (
    FreecellState, exchangeable_twins, with_twins_exchanged,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit, static_assert
from yukon_solver._native.model.rules cimport DECK_SIZE, SUITS
from yukon_solver._native.model.twins cimport FIRST_TWINS, Card, CardSet, either_twin, whole_pairs
from yukon_solver._native.search.table cimport Key
from yukon_solver._native.templates cimport FREECELL_COLUMNS


# Where a card is. A suit's digits, from the ace, are one numeral in base 5. Only promoted cards
# have the digit 0, and they lead, so no two positions share a numeral. It is below 2**31.
cdef enum:
    _PROMOTED = 0
    _AS_IT_BEGAN = 1  # fixed, or under a fixed card
    _IN_A_CELL = 2
    _HEADING = 3
    _RIDING = 4  # plus the parent's twin bit


cdef inline Key freecell_key(const FreecellState* state) noexcept nogil:
    """The whole key of `state`, or of the same position with some `alike` twins exchanged."""
    cdef CardSet pairs = _twins_out_of_order(state, exchangeable_twins(state))
    cdef CardSet cards = with_twins_exchanged(state.celled, pairs)
    cdef uint8_t digits[DECK_SIZE]
    cdef uint32_t numerals[SUITS]
    cdef Card card
    cdef int column, suit
    cdef Key key
    for card in range(DECK_SIZE):
        digits[card] = _PROMOTED if has_bit(state.found, card) else _AS_IT_BEGAN
    while cards:
        digits[pop_bit(&cards)] = _IN_A_CELL
    for column in range(FREECELL_COLUMNS):
        cards = with_twins_exchanged(state.pile[column] & state.in_runs, pairs)
        while cards:
            card = pop_bit(&cards)
            if cards:
                digits[card] = _RIDING + (lowest_bit(cards) & 1)
            elif not has_bit(state.fixed, card):
                digits[card] = _HEADING
    for suit in range(SUITS):
        numerals[suit] = 0
        card = suit
        while card < DECK_SIZE:
            numerals[suit] = 5 * numerals[suit] + digits[card]
            card = (card + 4) ^ 2
    key.low = <uint64_t>numerals[0] << 32 | numerals[1]
    key.high = <uint64_t>numerals[2] << 32 | numerals[3] | bit(63)
    return key


cdef inline Key hasty_key(const FreecellState* state) noexcept nogil:
    """A key that confuses positions which are much the same. It can prove no loss."""
    cdef Key key
    static_assert(sizeof(state.height) == sizeof(key.low))
    memcpy(&key.low, state.height, FREECELL_COLUMNS)
    key.low += either_twin(state.ends) * 0x9E3779B97F4A7C15ULL + either_twin(state.celled)
    key.high = state.fixed | state.found | bit(63)
    return key


cdef inline CardSet _twins_out_of_order(const FreecellState* state, CardSet pairs) noexcept nogil:
    """The first twins of those `pairs` whose second lies first, in an order that ignores suits."""
    cdef CardSet runs[FREECELL_COLUMNS]
    cdef CardSet run, backwards = 0
    cdef int column, place, count = 0
    # First come the runs above a fixed card, from the left; then the others, by their shape.
    for column in range(FREECELL_COLUMNS):
        run = state.pile[column] & state.in_runs
        if state.pile[column] & state.fixed:
            backwards |= run & pairs
            pairs &= ~whole_pairs(either_twin(run))
        else:
            place = count
            while place and either_twin(runs[place - 1]) < either_twin(run):
                runs[place] = runs[place - 1]
                place -= 1
            runs[place] = run
            count += 1
    for place in range(count):
        backwards |= runs[place] & pairs
        pairs &= ~whole_pairs(either_twin(runs[place]))
    return backwards >> 1 & FIRST_TWINS
