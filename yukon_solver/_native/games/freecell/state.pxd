# A FreeCell position, and the two halves of every move: taking cards up and putting them down.
#
# A card in a column *rides* if it lies on a parent, *heads* the column if it lies on nothing,
# and is otherwise *fixed*. No move makes a card fixed, so all under a fixed card is as it began.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memcpy, memset

from yukon_solver._native.games.freecell.layout cimport FreecellLayout, load_rules_of_play
from yukon_solver._native.games.freecell.promotions cimport safe_cards
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DECK_SIZE, MAX_COLUMNS, Rules
from yukon_solver._native.model.twins cimport (
    Card, CardSet, foundation_cards, from_deck_card, next_for_foundations,
)


cdef enum:
    NO_CARD = 63  # in no set of cards

cdef struct FreecellState:
    FreecellLayout* layout
    CardSet pile[MAX_COLUMNS]
    CardSet found
    CardSet ready  # each foundation's next card
    CardSet safe  # the ready cards that no winning line needs to keep
    CardSet celled
    CardSet fixed
    CardSet heads
    CardSet ends  # the last card of each column
    CardSet in_runs  # the cards of the run that ends each column
    uint8_t height[16]  # for each column, padded to the two words that `hasty_key` reads
    uint8_t column_of[DECK_SIZE]  # for the cards in columns
    uint8_t end[MAX_COLUMNS]  # for the columns that are not empty
    uint8_t empty_count
    uint8_t free_cells
    uint16_t empty_columns  # one bit each
    int burden  # of the fixed cards


cdef inline void copy_state(FreecellState* copy, const FreecellState* state) noexcept nogil:
    """In halves, since GCC copies more than 256 bytes with a string instruction, which is slow."""
    cdef size_t half = sizeof(FreecellState) // 2
    memcpy(copy, state, half)
    memcpy(<char*>copy + half, <const char*>state + half, half)


cdef inline int spare_room(const FreecellState* state) noexcept nogil:
    """The places that would take any card."""
    return state.free_cells + state.empty_count * state.layout.opens_floors


cdef inline int riders_above(const FreecellState* state, Card card) noexcept nogil:
    """How many cards lie on one of `in_runs`."""
    return (card >> 2) - (state.end[state.column_of[card]] >> 2)


cdef inline bint is_freecell_won(const FreecellState* state) noexcept nogil:
    """With no card above a lower one, the lowest card can always go up."""
    return not state.fixed & state.layout.blockers


cdef inline CardSet anchored_cards(const FreecellState* state) noexcept nogil:
    """The cards that lie where no move could put them back."""
    return state.fixed | state.heads & ~state.layout.floor_cards


cdef inline CardSet exchangeable_cards(const FreecellState* state) noexcept nogil:
    """The `alike` cards that are loose."""
    return (state.celled | state.in_runs & ~anchored_cards(state)) & state.layout.alike


cdef inline void load_freecell(
    const Rules* rules, const Position* position, int methods,
    FreecellLayout* layout, FreecellState* state,
) noexcept nogil:
    """`layout` is room that the state will point into. Its burdens are left at zero."""
    cdef const uint8_t* source = &position.cards[0]
    cdef int column, index
    load_rules_of_play(rules, methods, layout)
    memset(state, 0, sizeof(FreecellState))
    state.layout = layout
    state.free_cells = rules.cells
    _set_found(state, foundation_cards(position.foundation))
    for column in range(rules.columns):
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
        elif not has_bit(layout.parents[card], end):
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
    """Take a card from a cell or a foundation, or one of `in_runs` with its riders.

    Returns what was taken.
    """
    if not has_bit(state.in_runs, card):
        if has_bit(state.celled, card):
            state.celled ^= bit(card)
            state.free_cells += 1
        else:
            _set_found(state, state.found ^ bit(card))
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


cdef inline void exchange_peers(FreecellState* state, Card card, Card peer) noexcept nogil:
    """Let two of `exchangeable_cards` take each other's places."""
    cdef int column
    state.celled = _with_exchanged(state.celled, card, peer)
    state.heads = _with_exchanged(state.heads, card, peer)
    state.ends = _with_exchanged(state.ends, card, peer)
    state.in_runs = _with_exchanged(state.in_runs, card, peer)
    for column in range(state.layout.columns):
        state.pile[column] = _with_exchanged(state.pile[column], card, peer)
        if state.end[column] == card or state.end[column] == peer:
            state.end[column] ^= card ^ peer
    column = state.column_of[card]
    state.column_of[card] = state.column_of[peer]
    state.column_of[peer] = column


cdef inline CardSet _with_exchanged(CardSet cards, Card card, Card peer) noexcept nogil:
    return cards if has_bit(cards, card) == has_bit(cards, peer) else cards ^ bit(card) ^ bit(peer)


cdef inline void _set_found(FreecellState* state, CardSet found) noexcept nogil:
    state.found, state.ready = found, next_for_foundations(found)
    state.safe = safe_cards(state.layout, found, state.ready)


cdef inline void _set_end(FreecellState* state, int column, Card card) noexcept nogil:
    state.end[column] = card
    state.ends |= bit(card)


cdef inline void _mark_empty(FreecellState* state, int column) noexcept nogil:
    state.empty_columns |= 1 << column
    state.empty_count += 1
