"""The boundary between `engine.js` and the engine: the browser's twin of `_core.pyx`.

JavaScript fills in the question, calls a job, which returns a `Fault`, and reads the answer.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.door.api cimport explain_job, hint_job, open_workspace, solve_job
from yukon_solver._native.door.grades cimport cut_offs_job, score_job
from yukon_solver._native.door.records cimport (
    ALL_METHODS, LINE, NO_TIME_LIMIT, Budget, CutOffs, Position, Rules, Text, Workspace,
    contents_of, free_text, free_workspace,
)
from yukon_solver._native.door.solver cimport Report

include "yukon_solver/_native/units.pxi"


# `engine.js` writes and reads these, byte for byte.
cdef struct Question:
    Rules rules
    Position position

cdef struct Answer:
    Report report
    uint64_t cards
    const void* line
    Text text

cdef struct Grade:
    int score
    CutOffs cut_offs

cdef enum:
    MAX_BYTES = 256 << 20

cdef Question question
cdef Answer answer
cdef Grade grade
cdef Workspace work


cdef public void* ys_question() noexcept nogil:
    return &question


cdef public const void* ys_answer() noexcept nogil:
    """Valid until the next job."""
    answer.line = contents_of(&work, LINE)
    return &answer


cdef Workspace* begin_job(double max_nodes) noexcept nogil:
    cdef Budget limits
    free_workspace(&work)
    free_text(&answer.text)
    memset(&answer, 0, sizeof(Answer))
    memset(&limits, 0, sizeof(Budget))
    limits.max_nodes = <uint64_t>max_nodes
    limits.max_seconds = NO_TIME_LIMIT
    limits.max_bytes = MAX_BYTES
    open_workspace(&work, &limits, ALL_METHODS)
    return &work


cdef public int ys_solve(double max_nodes, int aim) noexcept nogil:
    return solve_job(begin_job(max_nodes), &question.rules, &question.position, aim, &answer.report)


cdef public int ys_hint(double max_nodes, int sight) noexcept nogil:
    return hint_job(
        begin_job(max_nodes), &question.rules, &question.position, sight, &answer.report,
        &answer.text,
    )


cdef public int ys_explain(double max_nodes) noexcept nogil:
    return explain_job(
        begin_job(max_nodes), &question.rules, &question.position, &answer.report, &answer.text,
        &answer.cards,
    )


cdef public const void* ys_grade() noexcept nogil:
    return &grade


cdef public int ys_score(double max_nodes) noexcept nogil:
    """The answer has the verdict, and the grade the score."""
    return ys_solve(max_nodes, 0) or score_job(
        &work, &question.rules, &question.position, &answer.report, NULL, &grade.score
    )


cdef public int ys_cut_offs() noexcept nogil:
    return cut_offs_job(begin_job(0), &question.rules, NULL, &grade.cut_offs)
