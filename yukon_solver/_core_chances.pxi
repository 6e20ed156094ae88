# The part of `_core.pyx` for positions with unseen cards. In a *marked* position, each card that
# stands in for an unseen one has UNSEEN_MARK added.

from yukon_solver._native.door.api cimport certain_loss_job, guessing_job, judge_job
from yukon_solver._native.door.chances.study cimport (
    Study as StudyRecord, Subject, batch_of, close_study_job, open_study_job, plan_study_job,
    progress_of, run_study_job, write_study_job,
)
from yukon_solver._native.door.records cimport ALL_METHODS, Effort


cdef int close_work(Workspace* work, Fault fault) except -1:
    free_workspace(work)
    raise_if_interrupted(work)
    return raise_if_faulty(fault)


cdef class Study:
    """Odds or a review. Threads may run a batch's chunks together, but all end before a `plan`."""

    cdef StudyRecord study

    def __cinit__(
        self,
        bytes rules not None,
        bytes truth not None,
        bint seen_stock,
        bytes line not None,
        bytes marked not None,
        tuple effort not None,
        bint is_review,
    ):
        """`truth` or `marked` may be empty. `effort` has the fields of an `Effort`."""
        cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
        cdef int length = count_records(line, sizeof(Move))
        cdef Subject subject = Subject(NULL, seen_stock, moves, length, NULL)
        cdef Effort asked = Effort(effort[0], effort[1], effort[2], effort[3], effort[4])
        if truth:
            subject.truth = to_position(truth)
        if marked:
            subject.marked = <const Position*>one_record(marked, (length + 1) * sizeof(Position))
        raise_if_faulty(open_study_job(&self.study, to_rules(rules), &subject, &asked, is_review))

    def __dealloc__(self):
        close_study_job(&self.study)

    def plan(self, Allowance allowance not None):
        """The chunks of the next batch; none at the end."""
        cdef Workspace work
        cdef Fault fault
        open_workspace(&work, &allowance.budget, ALL_METHODS)
        with nogil:
            fault = plan_study_job(&self.study, &work)
        close_work(&work, fault)
        size, chunk_size = batch_of(&self.study)
        return range(0, size, chunk_size)

    def run(self, Allowance allowance not None, int chunk):
        cdef Workspace work
        cdef Fault fault
        open_workspace(&work, &allowance.budget, ALL_METHODS)
        with nogil:
            fault = run_study_job(&self.study, &work, chunk)
        close_work(&work, fault)

    def progress(self, int chunk):
        """The part of all the work that is done with this chunk."""
        return progress_of(&self.study, chunk)

    def answer(self):
        """As JSON."""
        cdef Text text = Text(NULL, 0, 0, False)
        try:
            raise_if_faulty(write_study_job(&self.study, &text))
            return text.data[:text.length].decode("ascii")
        finally:
            free_text(&text)


def play_without_peeking(
    bytes rules not None, bytes position not None, Allowance allowance not None, bint seen_stock
):
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(position)
    cdef Buffer line = Buffer(NULL, 0, 0)
    cdef Workspace work
    cdef Fault fault
    open_workspace(&work, &allowance.budget, ALL_METHODS)
    try:
        with nogil:
            fault = guessing_job(&work, game, start, seen_stock, &line)
        close_work(&work, fault)
        return PyBytes_FromStringAndSize(<char*>line.data, line.claimed)
    finally:
        free_buffer(&line)


def is_certainly_lost(
    bytes rules not None, bytes marked not None, Allowance allowance not None, bint seen_stock
):
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(marked)
    cdef bint is_lost = False
    cdef Workspace work
    cdef Fault fault
    open_workspace(&work, &allowance.budget, ALL_METHODS)
    with nogil:
        fault = certain_loss_job(&work, game, start, seen_stock, &is_lost)
    close_work(&work, fault)
    return is_lost


def judge_line(
    bytes rules not None,
    bytes marked not None,
    Allowance allowance not None,
    bytes line not None,
    uint8_t first,
):
    """A `Finding` for the position after each number of the moves, from `first`."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(marked)
    cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
    cdef int last = count_records(line, sizeof(Move))
    cdef bytearray room = bytearray(max(last + 1 - first, 0))
    cdef uint8_t* findings = room
    cdef Workspace work
    cdef Fault fault
    open_workspace(&work, &allowance.budget, ALL_METHODS)
    with nogil:
        fault = judge_job(&work, game, start, moves, first, last, findings)
    close_work(&work, fault)
    return bytes(room)
