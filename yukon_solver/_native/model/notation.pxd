# Lines of moves as text, in the one spelling that the package writes.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcpy, memset, strncmp

from yukon_solver._native.model.position cimport (
    DRAW, FROM_CELL, FROM_FOUNDATION, FROM_WASTE, NO_SOURCE, REDEAL, Move, is_well_formed,
    move_card, move_count, move_of, move_source, move_target, with_source,
)
from yukon_solver._native.model.rules cimport MAX_CARDS, MAX_COLUMNS, RANKS, SUITS


cdef extern from *:
    const char* _RANK_LETTERS "\"A23456789TJQK\""
    const char* _SUIT_LETTERS "\"CDHS\""
    const char* _PLACE_LETTERS "\"FCW\""  # from FROM_FOUNDATION on

cdef enum:
    # Each with the space after it: "draw" and "13.104:7H-12".
    SHORTEST_MOVE_TEXT = 5
    LONGEST_MOVE_TEXT = 13

cdef struct _Reader:
    const char* next
    # By letter; -1 for any other byte.
    int8_t rank_of[256]
    int8_t suit_of[256]


cdef inline size_t write_line_text(const Move* moves, size_t count, char* text) noexcept nogil:
    """Spell moves into `count * LONGEST_MOVE_TEXT` bytes of room; return the length used."""
    cdef char* end = text
    cdef size_t index
    for index in range(count):
        end = _write_move(moves[index], end)
        end[0] = b" "
        end += 1
    return end - text - 1 if count else 0


cdef inline char* _write_move(Move move, char* text) noexcept nogil:
    """Like the two below, it returns the end of what it wrote."""
    if move == DRAW:
        memcpy(text, b"draw", 4)
        return text + 4
    if move == REDEAL:
        memcpy(text, b"redeal", 6)
        return text + 6
    if move_source(move) != NO_SOURCE:
        text = _write_place(move_source(move), text)
        if move_count(move):
            text[0] = b"."
            text = _write_digits(move_count(move), text + 1)
        text[0] = b":"
        text += 1
    text[0] = _RANK_LETTERS[move_card(move) % RANKS]
    text[1] = _SUIT_LETTERS[move_card(move) // RANKS]
    text[2] = b"-"
    return _write_place(move_target(move), text + 3)


cdef inline char* _write_place(int place, char* text) noexcept nogil:
    if place < MAX_COLUMNS:
        return _write_digits(place + 1, text)
    text[0] = _PLACE_LETTERS[place - FROM_FOUNDATION]
    return text + 1


cdef inline char* _write_digits(int number, char* text) noexcept nogil:
    if number >= 10:
        text = _write_digits(number // 10, text)
    text[0] = c"0" + number % 10
    return text + 1


cdef inline size_t read_line_text(const char* text, size_t length, Move* moves) noexcept nogil:
    """The reverse, from text with a zero byte after it, into `length // SHORTEST_MOVE_TEXT + 1`.

    Returns the count of moves, or 0 if the text is spelled in any other way.
    """
    cdef size_t count = 0
    cdef _Reader reader
    reader.next = text
    _number_letters(reader.rank_of, _RANK_LETTERS, RANKS)
    _number_letters(reader.suit_of, _SUIT_LETTERS, SUITS)
    while _read_move(&reader, &moves[count]):
        count += 1
        if not _skip(&reader, c" "):
            return count if reader.next == text + length else 0
    return 0


cdef inline bint _read_move(_Reader* reader, Move* move) noexcept nogil:
    """No reading function passes a zero byte."""
    cdef int rank, suit, target, source = NO_SOURCE, count = 0
    if reader.next[0] >= c"a":
        move[0] = DRAW if _skip_word(reader, b"draw", 4) else REDEAL
        return move[0] == DRAW or _skip_word(reader, b"redeal", 6)
    if reader.next[0] and reader.suit_of[<uint8_t>reader.next[1]] < 0:
        source = _read_place(reader)
        if _skip(reader, c"."):
            count = _read_digits(reader, MAX_CARDS)
        if source < 0 or count < 0 or not _skip(reader, c":"):
            return False
    rank = reader.rank_of[<uint8_t>reader.next[0]]
    suit = reader.suit_of[<uint8_t>reader.next[1]] if rank >= 0 else -1
    if suit < 0 or reader.next[2] != c"-":
        return False
    reader.next += 3
    target = _read_place(reader)
    if not 0 <= target < DRAW:
        return False
    move[0] = with_source(move_of(suit * RANKS + rank, target), source, count)
    return is_well_formed(move[0])


cdef inline int _read_place(_Reader* reader) noexcept nogil:
    """Negative if there is none."""
    if _skip(reader, c"F"):
        return FROM_FOUNDATION
    if _skip(reader, c"C"):
        return FROM_CELL
    return FROM_WASTE if _skip(reader, c"W") else _read_digits(reader, MAX_COLUMNS) - 1


cdef inline int _read_digits(_Reader* reader, int most) noexcept nogil:
    """A number from 1 to `most`, or else -1."""
    cdef int number = 0
    while c"0" + (number == 0) <= reader.next[0] <= c"9" and number <= most:
        number = 10 * number + reader.next[0] - c"0"
        reader.next += 1
    return number if 1 <= number <= most else -1


cdef inline bint _skip(_Reader* reader, char letter) noexcept nogil:
    cdef bint is_next = reader.next[0] == letter
    reader.next += is_next
    return is_next


cdef inline bint _skip_word(_Reader* reader, const char* word, int length) noexcept nogil:
    cdef bint is_next = strncmp(reader.next, word, length) == 0
    reader.next += length * is_next
    return is_next


cdef inline void _number_letters(int8_t* table, const char* letters, int count) noexcept nogil:
    cdef int index
    memset(table, -1, 256)
    for index in range(count):
        table[<uint8_t>letters[index]] = index
