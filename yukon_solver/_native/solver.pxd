# One entry of a batch: solve it, check its line, and record the result.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy

from yukon_solver._native.checker cimport line_wins
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.engines cimport find_tuned_engine
from yukon_solver._native.position cimport Move, Position
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport RUNNING, UNDECIDED, WON, Outcome, clock_seconds
from yukon_solver._native.search.memory cimport Buffer
from yukon_solver._native.search.workspace cimport (
    FIRST_LINE, LINE, Workspace, begin_solve, contents_of,
)


# `engine/results.py` reads this layout, byte for byte.
cdef struct Report:
    uint64_t nodes
    double seconds
    uint32_t moves  # in the line
    uint16_t lower_bound  # on the moves of any line; zero unless this one was shortened
    uint8_t outcome
    uint8_t halt


cdef inline bint solve_and_check(
    Workspace* work, const Rules* rules, const Position* position, Report* report
) noexcept nogil:
    """Fill in `report`. False means an engine fault: a win whose line does not replay."""
    cdef Engine engine
    begin_solve(work)
    find_tuned_engine(rules, &engine)
    cdef Outcome outcome = engine.solve(work, rules, position)
    if outcome == WON and work.budget.halt != RUNNING:
        outcome = UNDECIDED  # no room to spell the line out
    if outcome == WON and not _line_replays(work, rules, position):
        return False
    report.lower_bound = 0
    report.halt = work.budget.halt if outcome == UNDECIDED else RUNNING
    if outcome == WON and work.aim != FIRST_LINE and engine.shorten != NULL:
        report.lower_bound = engine.shorten(work, rules, position)
        if not _line_replays(work, rules, position):
            return False
        if report.lower_bound < work.line_length:
            report.halt = work.budget.halt
    report.nodes = work.budget.nodes
    report.seconds = clock_seconds() - work.budget.started
    report.moves = <uint32_t>work.line_length if outcome == WON else 0
    report.outcome = outcome
    return True


cdef inline bint _line_replays(
    const Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return line_wins(rules, position, <Move*>contents_of(work, LINE), work.line_length)


cdef inline bint add_to_lines(Buffer* lines, const Workspace* work, size_t moves) noexcept nogil:
    """Append the workspace's line. These are results, so no solve's budget pays for them."""
    cdef size_t size = lines.claimed + moves * sizeof(Move)
    cdef void* data
    if moves == 0:
        return True
    if size > lines.allocated:
        data = realloc(lines.data, 2 * size)
        if data == NULL:
            return False
        lines.data = data
        lines.allocated = 2 * size
    memcpy(<char*>lines.data + lines.claimed, contents_of(work, LINE), moves * sizeof(Move))
    lines.claimed = size
    return True
