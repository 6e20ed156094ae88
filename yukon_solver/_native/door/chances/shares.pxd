# How many of a position's arrangements can be won, and the JSON that says so.

from libc.math cimport sqrt
from libc.stdint cimport uint64_t

from yukon_solver._native.model.notation cimport LONGEST_MOVE_TEXT, write_line_text
from yukon_solver._native.model.position cimport Move
from yukon_solver._native.model.text cimport Text, write, write_char, write_number
from yukon_solver._native.search.budget cimport (
    LOST, MEMORY_LIMIT, NODE_LIMIT, TIME_LIMIT, UNDECIDED, WON, Halt, Outcome,
)


cdef extern from *:
    const double _Z "1.9599639845400536"  # 97.5% of a normal distribution lies below it

cdef enum:
    _LIMB_BITS = 56
    _MOST_DIGITS = 32  # enough to give back any share of a million, or its interval, to the bit

cdef struct Share:
    int count
    int won
    int unknown
    bint is_exact  # whether those are all the arrangements
    Outcome verdict  # proved for every arrangement, counted or not


cdef inline Share share_of(int count, int won, int unknown, bint is_exact) noexcept nogil:
    cdef Outcome verdict = UNDECIDED
    if is_exact and unknown == 0 and (won == 0 or won == count):
        verdict = WON if won else LOST
    return Share(count, won, unknown, is_exact, verdict)


cdef inline Share proved_lost(Share share) noexcept nogil:
    return Share(share.count, 0, 0, share.is_exact, LOST)


cdef inline double winnable(Share share) noexcept nogil:
    return <double>share.won / share.count


cdef inline double low_end(Share share) noexcept nogil:
    """Of Wilson's interval, with the unknown lost here and won at the high end."""
    return winnable(share) if share.is_exact else _wilson_low(share.won, share.count)


cdef inline double high_end(Share share) noexcept nogil:
    if share.is_exact or share.verdict == LOST:
        return <double>(share.won + share.unknown) / share.count
    return 1 - _wilson_low(share.count - share.won - share.unknown, share.count)


cdef inline double _wilson_low(double successes, double trials) noexcept nogil:
    # The usual formula times its conjugate: nothing cancels, so no successes give exactly 0.
    cdef double spread = _Z * sqrt(successes * (trials - successes) / trials + _Z * _Z / 4)
    return successes * successes / trials / (successes + _Z * _Z / 2 + spread)


cdef inline bint has_fallen(Share before, Share after, int points) noexcept nogil:
    """By enough, even if all that is undecided after can be won, and by more than sampling errs."""
    cdef double most_after = <double>(after.won + after.unknown) / after.count
    cdef double drop = winnable(before) - most_after
    cdef double below = winnable(before) - low_end(before), above = high_end(after) - most_after
    return 100 * drop > points - 1e-7 and drop * drop > below * below + above * above


cdef inline void write_share(Text* text, Share share) noexcept nogil:
    write_char(text, c"{")
    write_share_fields(text, share)
    write_char(text, c"}")


cdef inline void write_share_fields(Text* text, Share share) noexcept nogil:
    write(text, b'"arrangements":')
    write_number(text, share.count)
    write(text, b',"exact":')
    write_truth(text, share.is_exact)
    write(text, b',"winnable":')
    write_fraction(text, winnable(share))
    write(text, b',"unknown":')
    write_fraction(text, <double>share.unknown / share.count)
    write_interval(text, share)
    if share.verdict == UNDECIDED:
        write(text, b',"verdict":"unknown"')
    elif share.verdict == WON:
        write(text, b',"verdict":"winnable"')
    else:
        write(text, b',"verdict":"unwinnable"')


cdef inline void write_interval(Text* text, Share share) noexcept nogil:
    write(text, b',"interval":[')
    write_fraction(text, low_end(share))
    write_char(text, c",")
    write_fraction(text, high_end(share))
    write_char(text, c"]")


cdef inline void write_fraction(Text* text, double fraction) noexcept nogil:
    """From 0 to 1, in fixed point of two limbs. `printf` would bring files into WebAssembly."""
    cdef uint64_t one = 1ULL << _LIMB_BITS, high = <uint64_t>(fraction * one)
    cdef uint64_t low = <uint64_t>((fraction * one - high) * one)
    cdef int digit
    for digit in range(_MOST_DIGITS):
        write_char(text, c"0" + (high >> _LIMB_BITS))
        if digit == 0:
            write_char(text, c".")
        elif high % one == 0 and low == 0:
            break
        high, low = high % one * 10 + (low * 10 >> _LIMB_BITS), low * 10 % one


cdef inline void write_truth(Text* text, bint truth) noexcept nogil:
    if truth:
        write(text, b"true")
    else:
        write(text, b"false")


cdef inline void write_count(Text* text, int count) noexcept nogil:
    """Null if it is negative."""
    if count < 0:
        write(text, b"null")
    else:
        write_number(text, count)


cdef inline void write_moves(Text* text, const Move* moves, int count) noexcept nogil:
    """As one string, or null if there are none."""
    cdef char letters[LONGEST_MOVE_TEXT + 1]
    cdef int index
    if count == 0:
        write(text, b"null")
        return
    for index in range(count):
        write_char(text, c" " if index else c'"')
        letters[write_line_text(moves + index, 1, letters)] = 0
        write(text, letters)
    write_char(text, c'"')


cdef inline void write_limit(Text* text, Halt limit) noexcept nogil:
    if limit == NODE_LIMIT:
        write(text, b',"limit":"nodes"')
    elif limit == MEMORY_LIMIT:
        write(text, b',"limit":"memory"')
    elif limit == TIME_LIMIT:
        write(text, b',"limit":"seconds"')
    else:
        write(text, b',"limit":null')
