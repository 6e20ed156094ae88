# Why a job could not be done. `_core.pyx` and `engine.js` put these into words, by number.

cdef enum Fault:
    NO_FAULT = 0
    # The caller's.
    INVALID_RULES = 1
    INVALID_POSITION = 2
    INVALID_MOVE = 3
    INVALID_OPTION = 4
    # The engine's own, which should never be seen.
    LINE_FAILS = 5
    NO_EXIT = 6
    OUT_OF_MEMORY = 7
