"""The boundary between `engine.js` and the engine: the browser's twin of `_core.pyx`.

JavaScript fills in the question, calls a job, which returns a `Fault`, and reads the answer.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from yukon_solver._native.door.api cimport (
    certain_loss_job, explain_job, hint_job, open_workspace, solve_job,
)
from yukon_solver._native.door.chances.study cimport (
    Study, Subject, batch_of, close_study_job, open_study_job, plan_study_job, progress_of,
    run_study_job, write_study_job,
)
from yukon_solver._native.door.grades cimport cut_offs_job, score_job
from yukon_solver._native.door.records cimport (
    ALL_METHODS, LINE, LOST, NO_TIME_LIMIT, Budget, CutOffs, Effort, Move, Position, Rules, Text,
    Workspace, contents_of, free_text, free_workspace,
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
cdef Move* played = NULL
cdef Study study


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


cdef public int ys_certain_loss(double max_nodes, int seen_stock) noexcept nogil:
    """The outcome is LOST if that is proved however the cards lie that a player cannot see."""
    cdef bint is_lost = False
    cdef int fault = certain_loss_job(
        begin_job(max_nodes), &question.rules, &question.position, seen_stock, &is_lost
    )
    answer.report.outcome = LOST if is_lost else 0
    return fault


cdef public void* ys_played(int length) noexcept nogil:
    """Room for the moves of the next study; NULL without memory."""
    global played
    free(played)
    played = <Move*>malloc((length + 1) * sizeof(Move))
    return played


cdef public int ys_open_study(
    double max_nodes, int is_review, int seen_stock, int length, int samples, uint32_t seed,
    int games,
) noexcept nogil:
    """It lasts until the next, and `chances/study.pxd` says how to carry it out."""
    cdef Subject subject = Subject(&question.position, seen_stock, played, length, NULL)
    cdef Effort effort = Effort(samples, seed, games, max_nodes, NO_TIME_LIMIT)
    begin_job(0)
    close_study_job(&study)
    return open_study_job(&study, &question.rules, &subject, &effort, is_review)


cdef public int ys_plan_study() noexcept nogil:
    return plan_study_job(&study, begin_job(0))


cdef public int ys_batch_size() noexcept nogil:
    return batch_of(&study)[0]


cdef public int ys_chunk_size() noexcept nogil:
    return batch_of(&study)[1]


cdef public int ys_run_study(int chunk) noexcept nogil:
    return run_study_job(&study, &work, chunk)


cdef public double ys_study_progress(int chunk) noexcept nogil:
    return progress_of(&study, chunk)


cdef public int ys_write_study() noexcept nogil:
    free_text(&answer.text)
    return write_study_job(&study, &answer.text)
