"""The engine as a program without Python, for test_arm.py.

It reads `Question`s to the end of its input, and prints a line for each.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdio cimport fread, printf, stdin
from libc.string cimport memset

from yukon_solver._native.door.api cimport (
    explain_job, hint_job, open_workspace, proof_job, solve_job,
)
from yukon_solver._native.door.faults cimport INVALID_OPTION, Fault
from yukon_solver._native.door.grades cimport score_job
from yukon_solver._native.door.solver cimport Report
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.text cimport Text, free_text
from yukon_solver._native.players.noise cimport Tapes, record_tapes
from yukon_solver._native.search.budget cimport NO_TIME_LIMIT, Budget
from yukon_solver._native.search.steps cimport ALL_METHODS
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of, free_workspace

include "yukon_solver/_native/units.pxi"


cdef enum Job:
    SOLVE, HINT, GRADE, EXPLAIN, PROVE

cdef packed struct Question:
    uint64_t max_nodes
    uint64_t max_bytes
    uint8_t job
    uint8_t option  # the aim, the sight or the number of playouts
    Rules rules
    Position position

cdef Tapes tapes


cdef void print_line(Workspace* work, size_t moves) noexcept nogil:
    cdef const uint8_t* line = <const uint8_t*>contents_of(work, LINE)
    cdef size_t index
    for index in range(moves * sizeof(Move)):
        printf("%02x", line[index])


cdef void print_text(const Text* text) noexcept nogil:
    cdef size_t index
    for index in range(text.length):
        printf("%02x", <uint8_t>text.data[index])


cdef Fault answer(const Question* question, Workspace* work, Text* text) noexcept nogil:
    cdef const Rules* rules = &question.rules
    cdef const Position* position = &question.position
    cdef Fault fault = INVALID_OPTION
    cdef Report report
    cdef uint64_t cards = 0
    cdef int score = 0
    memset(&report, 0, sizeof(Report))
    if question.job == SOLVE:
        fault = solve_job(work, rules, position, question.option, &report)
        printf("%d %d %lu %d ", report.outcome, report.halt, report.nodes, report.lower_bound)
        print_line(work, report.moves)
    elif question.job == HINT:
        fault = hint_job(work, rules, position, question.option, &report, text)
        printf("%d %d ", report.outcome, report.halt)
        print_line(work, report.moves)
        printf(" ")
        print_text(text)
    elif question.job == GRADE:
        fault = score_job(work, rules, position, NULL, &tapes, &score)
        printf("%d", score)
    else:
        if question.job == EXPLAIN:
            fault = explain_job(work, rules, position, &report, text, &cards)
        elif question.job == PROVE:
            fault = proof_job(work, rules, position, &report, text)
        printf("%d %d ", report.outcome, report.halt)
        print_text(text)
        printf(" %lu", cards)
    printf("\n")
    return fault


cdef public int main() noexcept nogil:
    cdef Question question
    cdef Budget limits
    cdef Workspace work
    cdef Text text
    cdef Fault fault
    record_tapes(&tapes)
    memset(&limits, 0, sizeof(Budget))
    limits.max_seconds = NO_TIME_LIMIT
    while fread(&question, sizeof(Question), 1, stdin):
        limits.max_nodes = question.max_nodes
        limits.max_bytes = question.max_bytes
        memset(&text, 0, sizeof(Text))
        open_workspace(&work, &limits, ALL_METHODS)
        fault = answer(&question, &work, &text)
        free_workspace(&work)
        free_text(&text)
        if fault:
            return fault
    return 0
