# The currency between the depth-first search and a game.

from libc.stdint cimport uint16_t, uint32_t


# One edge of a game's search graph. Its bits are the game's own business.
ctypedef uint16_t Step
# A step in bits 0-15, under its score. The search tries higher scores first.
ctypedef uint32_t Choice

# Most games keep a step's card in its low bits, and many flag a promotion just above.
cdef enum:
    STEP_CARD = 63
    PROMOTE = 64

cdef enum:
    MAX_CHOICES = 128  # in one state; each game's `list_choices` says why it fits

# Parts of the engine that tests and benchmarks can switch off; see `engine/methods.py`.
# Bits 16 to 30 are each engine's own, and are declared in its folder.
cdef enum Method:
    SAFE_PROMOTIONS = 1
    DEAD_ENDS = 2
    DEPTH_FIRST = 4
    ORDERING = 8
    TUNED_ENGINES = 16  # without it, the general engine takes every game
    BEST_FIRST = 32
    COLUMN_SYMMETRY = 64
    SAFE_BUILDS = 128
    SHARED_WASTE_KEYS = 256
    LATE_CLEARING = 512
    PLAYOUTS = 1024
    FRONTS = 2048
    BEAMS = 4096
    FLOOR_COUNTS = 8192
    LATE_HOPS = 16384
    ALL_METHODS = 0x7FFFFFFF


cdef inline Choice choice_of(Step step, int score) noexcept nogil:
    """`score` must lie within 10,000 of zero."""
    return <Choice>(score + 10000) << 16 | step


cdef inline Step step_of(Choice choice) noexcept nogil:
    return <Step>(choice & 0xFFFF)


cdef inline int step_card(Step step) noexcept nogil:
    return step & STEP_CARD
