# The part of `_core.pyx` that grades.

from yukon_solver._native.door.grades cimport cut_offs_job, fingerprint_job, score_job
from yukon_solver._native.door.records cimport CutOffs, Tapes, record_tapes


cdef Tapes tapes
cdef bint has_tapes = False
cdef cython.pymutex tapes_lock


cdef const Tapes* _recorded_tapes() noexcept:
    """Recorded on first use."""
    global has_tapes
    with tapes_lock:
        if not has_tapes:
            record_tapes(&tapes)
            has_tapes = True
    return &tapes


def score_positions(
    bytes rules not None,
    bytes positions not None,
    bytes reports,
    Allowance allowance not None,
    bint hurries,
):
    """An int for each position. `reports` are those of their solves, or None."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* first = <const Position*>PyBytes_AS_STRING(positions)
    cdef Py_ssize_t index, count = count_records(positions, sizeof(Position))
    if reports is not None and count_records(reports, sizeof(Report)) != count:
        raise ValueError("expected a report for each position")
    cdef const Report* solves = NULL if reports is None else <Report*>PyBytes_AS_STRING(reports)
    cdef const Tapes* noise = _recorded_tapes() if hurries else NULL
    cdef bytes scores = PyBytes_FromStringAndSize(NULL, count * sizeof(int))
    cdef int* target = <int*>PyBytes_AS_STRING(scores)
    cdef const Report* report
    cdef Fault fault = NO_FAULT
    cdef Workspace work
    open_workspace(&work, &allowance.budget, 0)
    with nogil:
        for index in range(count):
            report = &solves[index] if solves else NULL
            fault = score_job(&work, game, &first[index], report, noise, &target[index])
            if fault or work.budget.halt >= STOPPED:
                break
    free_workspace(&work)
    raise_if_interrupted(&work)
    raise_if_faulty(fault)
    return scores


def find_cut_offs(bytes rules not None, Allowance allowance not None):
    cdef const Rules* game = to_rules(rules)
    cdef const Tapes* noise = _recorded_tapes()
    cdef CutOffs cut_offs
    cdef Fault fault
    cdef Workspace work
    open_workspace(&work, &allowance.budget, 0)
    with nogil:
        fault = cut_offs_job(&work, game, noise, &cut_offs)
    free_workspace(&work)
    raise_if_interrupted(&work)
    raise_if_faulty(fault)
    return cut_offs.medium, cut_offs.hard


def fingerprint_of(bytes rules not None):
    """The key of a game's stored cut-offs."""
    return fingerprint_job(to_rules(rules))
