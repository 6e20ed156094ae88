# Real columns, and the moves made on them: the hops, draws and redeals that a step leaves unsaid.

from libc.stdint cimport uint8_t

from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.position cimport (
    DRAW, REDEAL, TO_FOUNDATION, Move, Position, move_of,
)
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.stock cimport draws_between
from yukon_solver._native.model.twins cimport (
    FIRST_KING, Card, CardSet, from_deck_card, parents_of, riders_of, to_deck_card,
)
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of, room_in


cdef enum:
    _DRAWS_AT_ONCE = 16  # a whole pass of a new deal, by threes
    # Two passes, a redeal, a hop or a base, the step's own card, and the safe promotions.
    MOVES_PER_STEP = 3 * DECK_SIZE + 3

cdef struct RunPiles:
    # A column's face-up cards are a run, so their set says everything: the lowest is at its end.
    CardSet columns[COLUMNS]
    CardSet ends
    int empty  # a bit for each empty column
    uint8_t column_of[DECK_SIZE]  # undefined for a card in no column
    Move* next_move


cdef inline void load_runs(
    RunPiles* piles, const Position* position, CardSet face_down
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, depth
    cdef Card card
    piles.ends = piles.empty = 0
    for column in range(COLUMNS):
        piles.columns[column] = 0
        for depth in range(position.height[column]):
            card = from_deck_card(pile[depth])
            piles.columns[column] |= bit(card) & ~face_down
            piles.column_of[card] = column
        _note_end(piles, column)
        pile += position.height[column]


cdef inline bint open_step(RunPiles* piles, Workspace* work) noexcept nogil:
    """Make room for a step at the end of the workspace's line. False at the memory limit."""
    cdef Move* line = <Move*>room_in(work, LINE, (work.line_length + MOVES_PER_STEP) * sizeof(Move))
    if line != NULL:
        piles.next_move = line + work.line_length
    return line != NULL


cdef inline void close_step(const RunPiles* piles, Workspace* work) noexcept nogil:
    work.line_length = piles.next_move - <Move*>contents_of(work, LINE)


cdef inline void turn_up(RunPiles* piles, int column, CardSet card) noexcept nogil:
    """In a column whose run has just left; `card` may be none."""
    piles.columns[column] = card
    piles.empty &= ~(1 << column)
    _note_end(piles, column)


cdef inline void turn_stock(
    RunPiles* piles, int waste, int size, int index, bint redeals, int draw
) noexcept nogil:
    """Bring the card at `index` of a row of `size` to the top of the waste."""
    if redeals:
        _draw(piles, draws_between(waste, size, draw))
        piles.next_move[0] = REDEAL
        piles.next_move += 1
        waste = 0
    _draw(piles, draws_between(waste, index + 1, draw))


cdef inline void lay_card(RunPiles* piles, Card card) noexcept nogil:
    """From the waste or a foundation, to a column that accepts it."""
    cdef int column = _cover_place_for(piles, card)
    piles.columns[column] |= bit(card)
    piles.column_of[card] = column
    piles.ends |= bit(card)


cdef inline void move_pile(RunPiles* piles, Card card) noexcept nogil:
    cdef int source = piles.column_of[card], target = _cover_place_for(piles, card)
    cdef CardSet pile = piles.columns[source] & (bit(card + 1) - 1)
    piles.columns[source] ^= pile
    piles.columns[target] |= pile
    _note_end(piles, source)
    while pile:
        piles.column_of[pop_bit(&pile)] = target


cdef inline void promote_from_column(RunPiles* piles, Card card) noexcept nogil:
    cdef int column = piles.column_of[card]
    if not has_bit(piles.ends, card):
        move_pile(piles, lowest_bit(piles.columns[column] & riders_of(card)))  # a hop to the twin
    piles.columns[column] ^= bit(card)
    piles.ends ^= bit(card)
    _note_end(piles, column)
    write_promotion(piles, card)


cdef inline void write_promotion(RunPiles* piles, Card card) noexcept nogil:
    _write(piles, card, TO_FOUNDATION)


cdef inline int _cover_place_for(RunPiles* piles, Card card) noexcept nogil:
    """Choose a column that accepts `card`, and write the move."""
    cdef int column
    cdef Card parent
    if card >= FIRST_KING:
        column = lowest_bit(piles.empty)
        piles.empty ^= 1 << column
    else:
        parent = lowest_bit(piles.ends & parents_of(card))
        column = piles.column_of[parent]
        piles.ends ^= bit(parent)
    _write(piles, card, column)
    return column


cdef inline void _note_end(RunPiles* piles, int column) noexcept nogil:
    cdef CardSet cards = piles.columns[column]
    piles.ends |= cards & ~(cards - 1)
    piles.empty |= (cards == 0) << column


cdef inline void _draw(RunPiles* piles, int count) noexcept nogil:
    # Writing too many, to be overwritten, is faster than a loop whose length cannot be predicted.
    cdef Move* moves = piles.next_move
    cdef int index
    for index in range(<int>_DRAWS_AT_ONCE):
        moves[index] = DRAW
    for index in range(<int>_DRAWS_AT_ONCE, count):
        moves[index] = DRAW
    piles.next_move += count


cdef inline void _write(RunPiles* piles, Card card, int target) noexcept nogil:
    piles.next_move[0] = move_of(to_deck_card(card), target)
    piles.next_move += 1
