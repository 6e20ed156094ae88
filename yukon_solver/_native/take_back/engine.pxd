# The table's row for Yukon with take-back.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.rules cimport Rules


cdef inline Engine take_back_engine() noexcept nogil:
    return Engine(_covers, NULL, NULL, NULL)


cdef inline bint _covers(const Rules* rules) noexcept nogil:
    return False
