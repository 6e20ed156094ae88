# A FreeCell position, and the two halves of every move: taking cards up and putting them down.
#
# A card in a column *rides* if it lies on a parent, *heads* the column if it lies on nothing,
# and is otherwise *fixed*. No move makes a card fixed, so all under a fixed card is as it began.

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport BUILD_SUIT, DECK_SIZE, Rules
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, Card, CardSet, both_twins, either_twin, foundation_cards, from_deck_card,
    next_for_foundations, parents_of, suit_predecessors, suit_successors, whole_pairs,
    without_riders_left,
)
from yukon_solver._native.templates cimport FREECELL_COLUMNS


cdef enum:
    NO_CARD = 63  # in no set of cards

# The engine's own `Method` bits.
cdef enum:
    SETTLING = 1 << 16
    WIDE_PROMOTIONS = 1 << 17
    BLIND_KEYS = 1 << 18
    HASTE = 1 << 19

# What all the states of one search share.
cdef struct FreecellLayout:
    bint builds_by_suit
    int methods  # the `Method` bits in force
    CardSet blockers  # the fixed cards that lie above a lower card
    CardSet alike  # the twins that keys do not tell apart; see `keys.pxd`
    CardSet run_ending_at[DECK_SIZE]  # as the columns began
    uint8_t beneath[DECK_SIZE]  # the card that each began on
    uint8_t level[DECK_SIZE]  # its column's height, up to and including it
    int16_t burden[DECK_SIZE]  # the cost of its staying fixed; see `costs.pxd`

cdef struct FreecellState:
    FreecellLayout* layout
    CardSet pile[FREECELL_COLUMNS]
    CardSet found
    CardSet ready  # each foundation's next card
    CardSet safe  # the ready cards that no winning line needs to keep
    CardSet celled
    CardSet fixed
    CardSet heads
    CardSet ends  # the last card of each column
    CardSet in_runs  # the cards of the run that ends each column
    uint8_t column_of[DECK_SIZE]  # for the cards in columns
    uint8_t end[FREECELL_COLUMNS]  # for the columns that are not empty
    uint8_t height[FREECELL_COLUMNS]
    uint8_t empty_columns  # one bit each
    uint8_t empty_count
    uint8_t free_cells
    int burden  # of the fixed cards


cdef inline CardSet parents_allowed(const FreecellLayout* layout, Card card) noexcept nogil:
    """The cards that `card` may land on."""
    return (bit((card + 4) ^ 2) if layout.builds_by_suit else parents_of(card)) & ALL_CARDS


cdef inline CardSet landing_on(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """The cards that may land on one of `cards`."""
    if layout.builds_by_suit:
        return suit_predecessors(cards)
    return whole_pairs(either_twin(cards)) >> 4


cdef inline CardSet places_for_any(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """The cards that one of `cards` may land on, and perhaps bits past the kings."""
    if layout.builds_by_suit:
        return suit_successors(cards)
    return whole_pairs(either_twin(cards)) << 4


cdef inline int riders_above(const FreecellState* state, Card card) noexcept nogil:
    """How many cards lie on one of `in_runs`."""
    return (card >> 2) - (state.end[state.column_of[card]] >> 2)


cdef inline bint is_freecell_won(const FreecellState* state) noexcept nogil:
    """With no card above a lower one, the lowest card can always go up."""
    return not state.fixed & state.layout.blockers


cdef inline CardSet exchangeable_twins(const FreecellState* state) noexcept nogil:
    """The `alike` pairs whose cards are both in cells or runs, with neither fixed."""
    cdef CardSet loose = state.celled | state.in_runs & ~state.fixed
    return whole_pairs(both_twins(loose)) & state.layout.alike


cdef inline void load_freecell(
    const Rules* rules, const Position* position, int methods,
    FreecellLayout* layout, FreecellState* state,
) noexcept nogil:
    """`layout` is room that the state will point into. Its burdens are left at zero."""
    cdef const uint8_t* source = &position.cards[0]
    cdef int column, index
    memset(layout, 0, sizeof(FreecellLayout))
    memset(state, 0, sizeof(FreecellState))
    layout.builds_by_suit = rules.build == BUILD_SUIT
    layout.methods = methods
    state.layout = layout
    state.free_cells = rules.cells
    _set_found(state, foundation_cards(position.foundation))
    for column in range(FREECELL_COLUMNS):
        _load_column(layout, state, column, source, position.height[column])
        source += position.height[column]
    for index in range(position.cell_count):
        put_in_cell(state, from_deck_card(source[index]))


cdef inline void _load_column(
    FreecellLayout* layout, FreecellState* state, int column, const uint8_t* cards, int height
) noexcept nogil:
    cdef Card card, end = NO_CARD
    cdef CardSet run = 0
    cdef int index
    for index in range(height):
        card = from_deck_card(cards[index])
        if index == 0:
            state.heads |= bit(card)
        elif not has_bit(parents_allowed(layout, card), end):
            state.fixed |= bit(card)
            layout.blockers |= <CardSet>(state.pile[column] & lower_ranks(card) != 0) << card
            run = 0
        run |= bit(card)
        layout.run_ending_at[card] = run
        layout.beneath[card] = end
        layout.level[card] = index + 1
        state.pile[column] |= bit(card)
        state.column_of[card] = column
        end = card
    state.height[column] = height
    state.in_runs |= run
    if height:
        _set_end(state, column, end)
    else:
        _mark_empty(state, column)


cdef inline CardSet lower_ranks(Card card) noexcept nogil:
    return bit(card & ~3) - 1


cdef inline CardSet take_up(FreecellState* state, Card card) noexcept nogil:
    """Take a card from a cell, or one of `in_runs` with its riders, and return what was taken."""
    if has_bit(state.celled, card):
        state.celled ^= bit(card)
        state.free_cells += 1
        return bit(card)
    cdef int column = state.column_of[card]
    cdef CardSet run = state.pile[column] & state.in_runs
    cdef CardSet taken = run & (bit(card + 1) - 1)
    cdef Card end
    state.height[column] -= riders_above(state, card) + 1
    state.pile[column] ^= taken
    state.in_runs ^= taken
    state.ends &= ~taken
    if run != taken:
        end = lowest_bit(run ^ taken)
    elif state.height[column]:
        end = state.layout.beneath[card]
        state.in_runs |= state.layout.run_ending_at[end]
        state.fixed ^= bit(card)
        state.burden -= state.layout.burden[card]
    else:
        _mark_empty(state, column)
        state.heads ^= bit(card)
        return taken
    _set_end(state, column, end)
    return taken


cdef inline void put_on_column(
    FreecellState* state, Card card, CardSet run, int column
) noexcept nogil:
    """Put down the `run` that `card` heads."""
    cdef Card end = lowest_bit(run)
    if state.height[column]:
        state.ends ^= bit(state.end[column])
    else:
        state.empty_columns ^= 1 << column
        state.empty_count -= 1
        state.heads |= bit(card)
    state.height[column] += (card >> 2) - (end >> 2) + 1
    state.pile[column] |= run
    state.in_runs |= run
    _set_end(state, column, end)
    while run:
        state.column_of[lowest_bit(run)] = column
        run &= run - 1


cdef inline void put_in_cell(FreecellState* state, Card card) noexcept nogil:
    state.celled |= bit(card)
    state.free_cells -= 1


cdef inline void put_on_foundation(FreecellState* state, Card card) noexcept nogil:
    _set_found(state, state.found | bit(card))


cdef inline void exchange_twins(FreecellState* state, Card card) noexcept nogil:
    """Let one of `exchangeable_twins` and its twin take each other's places."""
    cdef CardSet first = bit(card & ~1)
    cdef int column
    state.celled = with_twins_exchanged(state.celled, first)
    state.heads = with_twins_exchanged(state.heads, first)
    state.ends = with_twins_exchanged(state.ends, first)
    state.in_runs = with_twins_exchanged(state.in_runs, first)
    for column in range(FREECELL_COLUMNS):
        state.pile[column] = with_twins_exchanged(state.pile[column], first)
        state.end[column] ^= state.end[column] >> 1 == card >> 1
    column = state.column_of[card]
    state.column_of[card] = state.column_of[card ^ 1]
    state.column_of[card ^ 1] = column


cdef inline CardSet with_twins_exchanged(CardSet cards, CardSet first_twins) noexcept nogil:
    return cards ^ whole_pairs((cards ^ cards >> 1) & first_twins)


cdef inline void _set_found(FreecellState* state, CardSet found) noexcept nogil:
    cdef CardSet ready = next_for_foundations(found)
    cdef CardSet safe = ready
    cdef int _depth
    # A ready card is safe if each card that could land on it is promoted, or is safe itself.
    if not state.layout.builds_by_suit:
        safe = 0
        for _depth in range(3 if state.layout.methods & WIDE_PROMOTIONS else 1):
            safe = ready & without_riders_left(found | safe)
    state.found, state.ready, state.safe = found, ready, safe


cdef inline void _set_end(FreecellState* state, int column, Card card) noexcept nogil:
    state.end[column] = card
    state.ends |= bit(card)


cdef inline void _mark_empty(FreecellState* state, int column) noexcept nogil:
    state.empty_columns |= 1 << column
    state.empty_count += 1
