# The whole key of a state.

from libc.stdint cimport uint64_t

from yukon_solver._native.search.wide_table cimport WideKey
from yukon_solver._native.shortening.state cimport State


# In a key's last word, above the last four cards' codes.
cdef enum:
    _WASTE_SHIFT = 16
    _REDEALS_SHIFT = 24


cdef inline WideKey exact_key(const State* state) noexcept nogil:
    """Equal for two states only if they differ in nothing but the order of columns or cells."""
    cdef WideKey key = state.codes
    key.words[3] |= <uint64_t>(state.stock.waste << _WASTE_SHIFT | state.redeals << _REDEALS_SHIFT)
    return key
