# Which search runs when, for one Whitehorse position.

from libc.stdint cimport uint64_t

from yukon_solver._native.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.depth_first cimport search_depth_first
from yukon_solver._native.position cimport Position
from yukon_solver._native.steps cimport SAFE_PROMOTIONS
from yukon_solver._native.whitehorse.moves cimport promote_settled
from yukon_solver._native.whitehorse.spelling cimport spell_whitehorse
from yukon_solver._native.whitehorse.state cimport (
    WhitehorseLayout, WhitehorseState, load_whitehorse,
)
from yukon_solver._native.workspace cimport Workspace


cdef inline Outcome solve_whitehorse(Workspace* work, const Position* position) noexcept nogil:
    cdef WhitehorseLayout layout
    cdef WhitehorseState start, root
    cdef Outcome outcome = UNDECIDED
    cdef uint64_t attempt = 0
    load_whitehorse(position, &layout, &start)
    layout.methods = work.methods
    root = start
    if work.methods & SAFE_PROMOTIONS:
        promote_settled(&root)
    while outcome == UNDECIDED and work.budget.halt == RUNNING:
        layout.takes_back = attempt % 8 == 7
        if layout.takes_back:
            outcome = search_depth_first(work, &root, 1000ULL << min(attempt // 8, 40ULL), 0)
        else:
            outcome = search_depth_first(
                work, &root, 150ULL << min(attempt // 8, 40ULL), 40 if attempt else 0
            )
            if outcome == LOST:
                outcome = UNDECIDED
                attempt |= 7
                continue
        attempt += 1
    if outcome == WON:
        spell_whitehorse(work, position, &start)
    return outcome
