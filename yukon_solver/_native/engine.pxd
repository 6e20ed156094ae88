# What an engine offers for a game. `door/engines.pxd` gathers the offers.

from libc.string cimport memset

from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.players.player cimport Player
from yukon_solver._native.search.budget cimport Outcome
from yukon_solver._native.search.workspace cimport Workspace


# Decide a valid position in a fresh workspace. After WON its line holds the moves, unchecked.
ctypedef Outcome (*Solve)(Workspace*, const Rules*, const Position*) noexcept nogil
# Shorten the workspace's checked line, and return a lower bound on every line's length.
# Unless the two meet, the budget has halted.
ctypedef int (*Shorten)(Workspace*, const Rules*, const Position*) noexcept nogil
ctypedef Player (*MakePlayer)() noexcept nogil
# For no-peek hints, in a fresh workspace: make its line one or more moves that look good, or return
# False to give up. More haste, from 0, asks for a shorter way to progress.
ctypedef bint (*Plan)(Workspace*, const Rules*, const Position*, int haste) noexcept nogil
# Write the certificate of a lost position, or nothing if it has none.
ctypedef void (*Prove)(Workspace*, const Rules*, const Position*, Text*) noexcept nogil
# Write why a lost position is lost, and return the cards that deadlock; none if it cannot say.
ctypedef CardSet (*Explain)(Workspace*, const Rules*, const Position*, Text*) noexcept nogil

# A family fills in only what it has for the game, and leaves the rest as it is. It offers `solve`,
# `prove` or `explain` only if its arguments hold for every valid position under those rules,
# which it picks out with `templates.pxd`.
cdef struct Engine:
    Solve solve
    Shorten shorten
    MakePlayer player
    Plan plan
    Prove prove
    Explain explain


cdef extern void offer_general(const Rules* rules, Engine* engine) noexcept nogil


cdef inline Outcome solve_general(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    """For a tuned engine that has given up. This way, the general one is compiled only once."""
    cdef Engine engine
    memset(&engine, 0, sizeof(Engine))
    offer_general(rules, &engine)
    return engine.solve(work, rules, position)
