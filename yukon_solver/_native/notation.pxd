# Lines of moves as text, in the one spelling that the package writes.

from libc.string cimport memchr, memcmp, memcpy

from yukon_solver._native.position cimport DRAW, REDEAL, Move, move_card, move_of, move_target
from yukon_solver._native.rules cimport RANKS, SUITS


cdef extern from *:
    const char* _RANK_LETTERS "\"A23456789TJQK\""
    const char* _SUIT_LETTERS "\"CDHS\""
    const char* _TARGET_LETTERS "\"12345678FC\""

cdef enum:
    # Each with the space after it.
    SHORTEST_MOVE_TEXT = 5
    LONGEST_MOVE_TEXT = 7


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
    while start + 4 <= length:
        if text[start + 2] == b"-":
            rank = _place_in(_RANK_LETTERS, RANKS, text[start])
            suit = _place_in(_SUIT_LETTERS, SUITS, text[start + 1])
            target = _place_in(_TARGET_LETTERS, DRAW, text[start + 3])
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


cdef inline int _place_in(const char* letters, int count, char letter) noexcept nogil:
    cdef const char* found = <const char*>memchr(letters, letter, count)
    return -1 if found == NULL else <int>(found - letters)
