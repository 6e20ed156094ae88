# A line as a front end animates it: JSON that says where each move starts and ends, and what it
# carries and brings about. docs/formats.md describes the fields.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset, strlen

from yukon_solver._native.model.checker cimport (
    Piles, cards_in_stock, lay_out_piles, nearest_depth, play_on_piles,
)
from yukon_solver._native.model.notation cimport write_line_text
from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_WASTE, NO_SOURCE, REDEAL, TO_CELL, TO_FOUNDATION, Move, Position,
    is_well_formed, move_card, move_count, move_source, move_target,
)
from yukon_solver._native.model.rules cimport (
    FOUNDATION_SUIT, MAX_CELLS, MAX_COLUMNS, MAX_FOUNDATIONS, RANKS, Rules, foundation_suit,
)


cdef enum:
    # Under 90 bytes up to the count, 35 for eight suits that leave, and 100 for a card turned up
    # in each column.
    LONGEST_STEP_TEXT = 256
    _FREE = 255

cdef struct _Writer:
    char* end
    Piles piles
    uint8_t cell_cards[MAX_CELLS]  # a card keeps its cell, and enters the leftmost free one
    # The piles before the move, but with the heights that the move alone gives.
    uint8_t height[MAX_COLUMNS]
    uint8_t face_down[MAX_COLUMNS]
    uint8_t foundation[MAX_FOUNDATIONS]


cdef inline Py_ssize_t write_steps(
    const Rules* rules, const Position* position, const Move* moves, size_t count, char* text
) noexcept nogil:
    """From a valid position, into `(count + 1) * LONGEST_STEP_TEXT` bytes of room.

    Returns the length used, or -1 if a move is illegal.
    """
    cdef _Writer writer
    cdef size_t index
    writer.end = text
    lay_out_piles(&writer.piles, rules, position)
    memset(writer.cell_cards, _FREE, MAX_CELLS)
    memcpy(writer.cell_cards, writer.piles.cells, writer.piles.cell_count)
    _words(&writer, b"[")
    for index in range(count):
        if index:
            _words(&writer, b",")
        if not (is_well_formed(moves[index]) and _step(&writer, moves[index])):
            return -1
    _words(&writer, b"]")
    return writer.end - text


cdef inline bint _step(_Writer* writer, Move move) noexcept nogil:
    cdef int source = move_source(move)
    if source == NO_SOURCE and move_target(move) < DRAW:
        source = writer.piles.place_of[move_card(move)]
    memcpy(writer.height, writer.piles.height, MAX_COLUMNS)
    memcpy(writer.face_down, writer.piles.face_down, MAX_COLUMNS)
    memcpy(writer.foundation, writer.piles.foundation, MAX_FOUNDATIONS)
    _words(writer, b'{"move":"')
    writer.end += write_line_text(&move, 1, writer.end)
    if not (_turn(writer, move) if move_target(move) >= DRAW else _lift(writer, move, source)):
        return False
    if writer.piles.rules.foundation == FOUNDATION_SUIT:
        _suits_that_left(writer)
    _cards_turned_up(writer, source)
    _words(writer, b"}")
    return True


cdef inline bint _turn(_Writer* writer, Move turn) noexcept nogil:
    cdef Piles* piles = &writer.piles
    cdef int column, count, stock_size = cards_in_stock(piles)
    if not play_on_piles(piles, turn):
        return False
    count = stock_size - cards_in_stock(piles)
    if turn == REDEAL:
        _words(writer, b'","from":"waste","to":"stock","count":')
    elif piles.rules.deals_rows:
        _words(writer, b'","from":"stock","to":"columns","count":')
        for column in range(count):
            writer.height[column] += 1
    else:
        _words(writer, b'","from":"stock","to":"waste","count":')
    _number(writer, -count if turn == REDEAL else count)
    return True


cdef inline bint _lift(_Writer* writer, Move move, int source) noexcept nogil:
    cdef Piles* piles = &writer.piles
    cdef int card = move_card(move), target = move_target(move), count = move_count(move)
    if source < MAX_COLUMNS and count == 0:
        count = piles.height[source] - nearest_depth(piles, source, card)
    if not play_on_piles(piles, move):
        return False
    _words(writer, b'","from":"')
    if source < MAX_COLUMNS:
        _column(writer, source, -count)
    else:
        count = 1
        if source == FROM_WASTE:
            _words(writer, b"waste")
        elif source == FROM_CELL:
            _cell(writer, card, _FREE)
        else:
            _foundation(writer)
    _words(writer, b'","to":"')
    if target == TO_FOUNDATION:
        _foundation(writer)
    elif target == TO_CELL:
        _cell(writer, _FREE, card)
    else:
        _column(writer, target, count)
    _words(writer, b'","count":')
    _number(writer, count)
    return True


cdef inline void _column(_Writer* writer, int column, int gain) noexcept nogil:
    writer.height[column] += gain
    _words(writer, b"column-")
    _number(writer, column + 1)


cdef inline void _cell(_Writer* writer, int held, int put) noexcept nogil:
    cdef int cell = 0
    while writer.cell_cards[cell] != held:
        cell += 1
    writer.cell_cards[cell] = put
    _words(writer, b"cell-")
    _number(writer, cell + 1)


cdef inline void _foundation(_Writer* writer) noexcept nogil:
    """The one that the move changed."""
    cdef const Rules* rules = writer.piles.rules
    cdef int foundation = 0
    while writer.foundation[foundation] == writer.piles.foundation[foundation]:
        foundation += 1
    _words(writer, b"foundation-")
    _letter(writer, b"CDHS", foundation_suit(rules, foundation))
    if foundation >= rules.suits:
        _number(writer, foundation // rules.suits + 1)


cdef inline void _suits_that_left(_Writer* writer) noexcept nogil:
    cdef int column, count = 0
    for column in range(writer.piles.rules.columns):
        while writer.height[column] > writer.piles.height[column]:
            writer.height[column] -= RANKS
            if count:
                _words(writer, b",")
            else:
                _words(writer, b',"leaves":[')
            _number(writer, column + 1)
            count += 1
    if count:
        _words(writer, b"]")


cdef inline void _cards_turned_up(_Writer* writer, int source) noexcept nogil:
    """The source's first, and then from the left."""
    cdef int column, count = _turned_up(writer, source, 0) if source < MAX_COLUMNS else 0
    for column in range(writer.piles.rules.columns):
        if column != source:
            count += _turned_up(writer, column, count)
    if count > 1:
        _words(writer, b"]")


cdef inline bint _turned_up(_Writer* writer, int column, int earlier) noexcept nogil:
    cdef int depth = writer.piles.face_down[column]
    if depth == writer.face_down[column]:
        return False
    if earlier == 0:
        _words(writer, b',"turns_up":"')
    elif earlier == 1:
        _words(writer, b',"also_turns_up":["')
    else:
        _words(writer, b',"')
    _letter(writer, b"A23456789TJQK", writer.piles.cards[column][depth] % RANKS)
    _letter(writer, b"CDHS", writer.piles.cards[column][depth] // RANKS)
    _words(writer, b'"')
    return True


cdef inline void _words(_Writer* writer, const char* words) noexcept nogil:
    memcpy(writer.end, words, strlen(words))
    writer.end += strlen(words)


cdef inline void _letter(_Writer* writer, const char* letters, int index) noexcept nogil:
    writer.end[0] = letters[index]
    writer.end += 1


cdef inline void _number(_Writer* writer, int number) noexcept nogil:
    if number >= 10:
        _number(writer, number // 10)
    _letter(writer, b"0123456789", number % 10)
