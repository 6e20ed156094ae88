# Growing ASCII text. Proofs and reasons are written here, so that every door gives the same ones.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free, realloc

from yukon_solver._native.model.bits cimport pop_bit
from yukon_solver._native.model.twins cimport Card, CardSet, to_deck_card


# All zero bytes is an empty text. It is a result, so no solve's budget pays for it.
cdef struct Text:
    char* data  # not terminated
    size_t length
    size_t allocated
    bint is_cut_short  # for want of memory


cdef inline void free_text(Text* text) noexcept nogil:
    free(text.data)
    text[0] = Text(NULL, 0, 0, False)


cdef inline void write_char(Text* text, char letter) noexcept nogil:
    cdef void* data
    if text.length == text.allocated:
        data = realloc(text.data, 2 * text.length + 1024)
        if data == NULL:
            text.is_cut_short = True
            return
        text.data = <char*>data
        text.allocated = 2 * text.length + 1024
    text.data[text.length] = letter
    text.length += 1


cdef inline void write(Text* text, const char* words) noexcept nogil:
    say(text, words, 0, 0)


cdef inline void write_number(Text* text, uint32_t number) noexcept nogil:
    if number >= 10:
        write_number(text, number // 10)
    write_char(text, c"0" + number % 10)


cdef inline void write_card(Text* text, Card card) noexcept nogil:
    cdef const char* ranks = b"A23456789TJQK"
    cdef const char* suits = b"CDHS"
    write_char(text, ranks[card >> 2])
    write_char(text, suits[to_deck_card(card) // 13])


cdef inline void name_parents(Text* text, Card card) noexcept nogil:
    """What `card` lands on where colours alternate, as in "a black jack"."""
    cdef int suit = to_deck_card(card) // 13, rank = card // 4 + 2
    if suit == 1 or suit == 2:
        write(text, b"a black ")
    else:
        write(text, b"a red ")
    if rank <= 10:
        write_number(text, rank)
    elif rank == 11:
        write(text, b"jack")
    elif rank == 12:
        write(text, b"queen")
    else:
        write(text, b"king")


cdef inline void say(Text* text, const char* words, CardSet first, CardSet second) noexcept nogil:
    """Write `words`, with the two sets in place of its marks, in turn, lowest rank first.

    `&` gives "7H, 8S and 9C", `|` gives "7H, 8S or 9C" and `%` gives "7H 8S 9C".
    `(lies/lie)` agrees in number with the set written last, or else with the first.
    """
    cdef bint is_plural = first & (first - 1) != 0, is_choosing = False, is_skipping = False
    cdef char letter
    while words[0]:
        letter = words[0]
        words += 1
        if letter == c"(" or (is_choosing and letter == c"/"):
            is_choosing, is_skipping = True, is_plural == (letter == c"(")
        elif letter == c")":
            is_choosing = is_skipping = False
        elif is_skipping:
            continue
        elif letter == c"&" or letter == c"|" or letter == c"%":
            _write_cards(text, first, letter)
            is_plural, first = first & (first - 1) != 0, second
        else:
            write_char(text, letter)


cdef inline void _write_cards(Text* text, CardSet cards, char mark) noexcept nogil:
    while cards:
        write_card(text, pop_bit(&cards))
        if cards == 0:
            break
        if mark == c"%":
            write_char(text, c" ")
        elif cards & (cards - 1):
            write(text, b", ")
        elif mark == c"&":
            write(text, b" and ")
        else:
            write(text, b" or ")
