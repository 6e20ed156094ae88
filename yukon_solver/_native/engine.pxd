# What a tuned engine tells the table in `engines.pxd`.

from yukon_solver._native.play.player cimport Player
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport Outcome
from yukon_solver._native.search.workspace cimport Workspace


# Whether the engine's proofs hold for every valid position under these rules.
ctypedef bint (*Covers)(const Rules*) noexcept nogil
# Decide a valid position in a fresh workspace. After WON its line holds the moves, unchecked.
ctypedef Outcome (*Solve)(Workspace*, const Rules*, const Position*) noexcept nogil
# Shorten the workspace's checked line, and return a lower bound on every line's length.
# Unless the two meet, the budget has halted.
ctypedef int (*Shorten)(Workspace*, const Rules*, const Position*) noexcept nogil
ctypedef Player (*MakePlayer)() noexcept nogil

cdef struct Engine:
    Covers covers
    Solve solve
    Shorten shorten  # NULL for the general form
    MakePlayer player  # likewise
