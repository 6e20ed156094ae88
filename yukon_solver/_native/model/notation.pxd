# Lines of moves as text, in the one spelling that the package writes.

from libc.stdint cimport int8_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from yukon_solver._native.model.position cimport DRAW, REDEAL, Move, move_card, move_of, move_target
from yukon_solver._native.model.rules cimport RANKS, SUITS


cdef extern from *:
    const char* _RANK_LETTERS "\"A23456789TJQK\""
    const char* _SUIT_LETTERS "\"CDHS\""
    const char* _TARGET_LETTERS "\"12345678FC\""

cdef enum:
    # Each with the space after it.
    SHORTEST_MOVE_TEXT = 5
    LONGEST_MOVE_TEXT = 7

cdef struct Letters:
    int8_t place_of[256]  # -1 for any other byte


cdef inline size_t write_line_text(const Move* moves, size_t count, char* text) noexcept nogil:
    """Spell moves into `count * LONGEST_MOVE_TEXT` bytes of room; return the length used."""
    cdef size_t index, length = 0
    for index in range(count):
        if moves[index] == DRAW:
            memcpy(text + length, b"draw ", 5)
        elif moves[index] == REDEAL:
            memcpy(text + length, b"redeal ", 7)
            length += 2
        else:
            text[length] = _RANK_LETTERS[move_card(moves[index]) % RANKS]
            text[length + 1] = _SUIT_LETTERS[move_card(moves[index]) // RANKS]
            text[length + 2] = b"-"
            text[length + 3] = _TARGET_LETTERS[move_target(moves[index])]
            text[length + 4] = b" "
        length += 5
    return length - 1 if count else 0


cdef inline size_t read_line_text(const char* text, size_t length, Move* moves) noexcept nogil:
    """The reverse, into room for `length // SHORTEST_MOVE_TEXT + 1` moves.

    Returns their count, or 0 if the text is spelled in any other way.
    """
    cdef size_t count = 0, start = 0
    cdef int rank, suit, target
    cdef Letters ranks, suits, targets
    _number_letters(&ranks, _RANK_LETTERS, RANKS)
    _number_letters(&suits, _SUIT_LETTERS, SUITS)
    _number_letters(&targets, _TARGET_LETTERS, DRAW)
    while start + 4 <= length:
        if text[start + 2] == b"-":
            rank = ranks.place_of[<uint8_t>text[start]]
            suit = suits.place_of[<uint8_t>text[start + 1]]
            target = targets.place_of[<uint8_t>text[start + 3]]
            if (rank | suit | target) < 0:
                return 0
            moves[count] = move_of(suit * RANKS + rank, target)
        elif memcmp(text + start, b"draw", 4) == 0:
            moves[count] = DRAW
        elif start + 6 <= length and memcmp(text + start, b"redeal", 6) == 0:
            moves[count] = REDEAL
            start += 2
        else:
            return 0
        count += 1
        start += 5
        if start <= length and text[start - 1] != b" ":
            return 0
    return count if start == length + 1 else 0


cdef inline void _number_letters(Letters* table, const char* letters, int count) noexcept nogil:
    cdef int index
    memset(table, -1, sizeof(Letters))
    for index in range(count):
        table.place_of[<uint8_t>letters[index]] = index
