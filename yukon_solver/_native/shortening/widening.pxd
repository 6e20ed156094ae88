# How wide each beam is, and when to stop trying wider ones.

from libc.stdint cimport uint64_t

from yukon_solver._native.search.budget cimport RUNNING
from yukon_solver._native.search.workspace cimport SHORTEST_LINE, Workspace


cdef enum:
    # The beams plan on a share of the node limit. At the default, the rest would buy less than
    # one move in a hundred, for four times the wait.
    _SHARE_OF_LIMIT = 4
    _NODES_BEYOND_SHARE = 100000
    _FIRST_WIDTH = 8
    WIDENING = 4
    _WIDEST_BEFORE_PROOF = 8192
    _WIDEST = 1 << 19  # sorting a wider layer would keep Ctrl-C waiting

cdef struct Widening:
    int width
    uint64_t last_node


cdef inline uint64_t end_of_share(const Workspace* work) noexcept nogil:
    """The node count that beams which start now should not pass."""
    cdef uint64_t share = work.budget.max_nodes // _SHARE_OF_LIMIT + _NODES_BEYOND_SHARE
    return min(work.budget.nodes + share, work.budget.max_nodes)


cdef inline Widening first_width(const Workspace* work) noexcept nogil:
    return Widening(_FIRST_WIDTH, end_of_share(work))


cdef inline bint widen(Widening* widening, const Workspace* work, uint64_t cost) noexcept nogil:
    """Whether a wider beam should follow one that took `cost` nodes.

    A beam finds its line at the very end, so one that cannot finish is not worth starting.
    """
    widening.width *= WIDENING
    return (
        work.budget.halt == RUNNING
        and work.budget.nodes + cost * WIDENING <= widening.last_node
        and widening.width <= (_WIDEST_BEFORE_PROOF if work.aim == SHORTEST_LINE else _WIDEST)
    )
