# From a position to a checked result, for any game.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from yukon_solver._native.door.engines cimport completed, tuned_engine
from yukon_solver._native.door.relatives cimport ask_relatives
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.model.checker cimport line_wins
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport RUNNING, UNDECIDED, WON, Outcome, clock_seconds
from yukon_solver._native.search.steps cimport TUNED_ENGINES
from yukon_solver._native.search.workspace cimport (
    FIRST_LINE, LINE, Workspace, begin_solve, contents_of,
)


# `engine/results.py` and `engine.js` read this layout, byte for byte.
cdef struct Report:
    uint64_t nodes
    double seconds
    uint32_t moves  # in the line
    uint16_t lower_bound  # on the moves of any line; zero unless this one was shortened
    uint8_t outcome
    uint8_t halt

# What a batch looks up once, since that costs a fiftieth of a Whitehorse deal.
cdef struct Solver:
    const Rules* rules
    Engine engine
    bint asks_relatives


cdef inline Solver solver_for(const Rules* rules, int methods) noexcept nogil:
    cdef Engine tuned = tuned_engine(rules)
    cdef bint asks_relatives = methods & TUNED_ENGINES and tuned.solve == NULL
    return Solver(rules, completed(tuned, rules, methods), asks_relatives)


cdef inline bint solve_and_check(
    Workspace* work, const Rules* rules, const Position* position, Report* report
) noexcept nogil:
    cdef Solver solver = solver_for(rules, work.methods)
    return solve_with(work, &solver, position, report)


cdef inline bint solve_with(
    Workspace* work, const Solver* solver, const Position* position, Report* report
) noexcept nogil:
    """Fill in `report`. False means an engine fault: a win whose line does not replay."""
    cdef const Rules* rules = solver.rules
    cdef const Engine* engine = &solver.engine
    cdef Outcome outcome = UNDECIDED
    begin_solve(work)
    if solver.asks_relatives:
        outcome = ask_relatives(work, rules, position)
    if outcome == UNDECIDED and work.budget.halt == RUNNING:
        outcome = engine.solve(work, rules, position)
    if outcome == WON and work.budget.halt != RUNNING:
        outcome = UNDECIDED  # no room to spell the line out
    if outcome == WON and not _line_replays(work, rules, position):
        return False
    report.lower_bound = 0
    report.halt = work.budget.halt if outcome == UNDECIDED else RUNNING
    if outcome == WON and work.aim != FIRST_LINE:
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
