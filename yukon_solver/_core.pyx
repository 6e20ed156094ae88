# cython: freethreading_compatible=True
"""The boundary between Python and the engine.

Bytes go in and bytes come out. This file looks after their lengths, the GIL and exceptions; all
the rest is behind the door, `_native/door/api.pxd`.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from yukon_solver._native.door.api cimport (
    begin_batch, can_prove_job, check_job, check_moves, claims_job, count_job, deal_job,
    explain_job, hint_job, open_workspace, proof_job, quick_wins_job, solve_in_batch,
)
from yukon_solver._native.door.faults cimport (
    INVALID_RULES, LINE_FAILS, NO_FAULT, OUT_OF_MEMORY, Fault,
)
from yukon_solver._native.door.records cimport (
    LINE, LONGEST_MOVE_TEXT, MAX_CARDS, SHORTEST_MOVE_TEXT, SIGNALLED, STOPPED, Budget, Buffer,
    Move, Position, Rules, Text, Workspace, append_result, are_valid_rules, can_accelerate,
    contents_of, deck_size, free_buffer, free_text, free_workspace, raise_flag, read_line_text,
    shuffle_default, write_line_text,
)
from yukon_solver._native.door.solver cimport Report, Solver


_FAULTS = (
    None,
    "the rules are not valid",
    "the position is not valid",
    "a move is malformed",
    "the engine has no such option",
    "the search found a line that does not win",
    "a winnable position has no winnable exit",
)


class Stopped(BaseException):
    """The search's stop flag was raised. Like KeyboardInterrupt, it is not an error to handle."""


cdef class StopFlag:
    """Lets one thread end the searches of others."""

    cdef int raised

    def stop(self):
        raise_flag(&self.raised)


cdef class Allowance:
    """What each solve of a call may spend, and what may interrupt it."""

    cdef Budget budget
    cdef StopFlag flag

    def __cinit__(
        self,
        uint64_t max_nodes,
        double max_seconds,
        size_t max_bytes,
        StopFlag flag,
        bint watches_signals,
    ):
        self.flag = flag
        self.budget.max_nodes = max_nodes
        self.budget.max_seconds = max_seconds
        self.budget.max_bytes = max_bytes
        self.budget.stop_flag = NULL if flag is None else &flag.raised
        self.budget.watches_signals = watches_signals


cdef int raise_if_faulty(Fault fault) except -1:
    if fault == OUT_OF_MEMORY:
        raise MemoryError
    if fault != NO_FAULT:
        raise (ValueError if fault < LINE_FAILS else RuntimeError)(_FAULTS[fault])
    return 0


cdef int raise_if_interrupted(const Workspace* work) except -1:
    if work.budget.halt == STOPPED:
        raise Stopped
    return -1 if work.budget.halt == SIGNALLED else 0  # the handler's exception is already set


cdef Py_ssize_t count_records(bytes data, size_t size) except -1:
    if len(data) % size:
        raise ValueError(f"expected records of {size} bytes, not {len(data)} bytes")
    return len(data) // size


cdef const void* one_record(bytes data, size_t size) except NULL:
    if count_records(data, size) != 1:
        raise ValueError(f"expected one record of {size} bytes, not {len(data)} bytes")
    return PyBytes_AS_STRING(data)


cdef const Rules* to_rules(bytes rules) except NULL:
    return <const Rules*>one_record(rules, sizeof(Rules))


cdef const Rules* to_valid_rules(bytes rules) except NULL:
    raise_if_faulty(NO_FAULT if are_valid_rules(to_rules(rules)) else INVALID_RULES)
    return to_rules(rules)


cdef const Position* to_position(bytes position) except NULL:
    return <const Position*>one_record(position, sizeof(Position))


def default_decks(bytes seeds not None, bytes deck not None):
    """The default dealer's shuffles of a starting deck, for seeds of 8 bytes each."""
    cdef Py_ssize_t index, size = len(deck), count = count_records(seeds, sizeof(uint64_t))
    if size > MAX_CARDS:
        raise ValueError(f"no deck has {size} cards")
    cdef bytes decks = PyBytes_FromStringAndSize(NULL, count * size)
    cdef const char* source = seeds
    cdef uint8_t* target = <uint8_t*>PyBytes_AS_STRING(decks)
    cdef uint64_t seed
    for index in range(count):
        memcpy(&seed, source + index * sizeof(seed), sizeof(seed))
        memcpy(target + index * size, PyBytes_AS_STRING(deck), size)
        shuffle_default(seed, target + index * size, size)
    return decks


def deal_positions(bytes rules not None, bytes decks not None):
    """The opening position of each deck."""
    cdef const Rules* game = to_valid_rules(rules)
    cdef Py_ssize_t index, count = count_records(decks, deck_size(game))
    cdef bytes positions = PyBytes_FromStringAndSize(NULL, count * sizeof(Position))
    cdef const uint8_t* source = decks
    cdef Position* target = <Position*>PyBytes_AS_STRING(positions)
    for index in range(count):
        raise_if_faulty(deal_job(game, source + index * deck_size(game), &target[index]))
    return positions


def solve_positions(
    bytes rules not None,
    bytes positions not None,
    Allowance allowance not None,
    int methods,
    int aim=0,
):
    """Solve each position. Returns their `Report`s, and their checked lines end to end."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* first = <const Position*>PyBytes_AS_STRING(positions)
    cdef Py_ssize_t index, count = count_records(positions, sizeof(Position))
    cdef bytes reports = PyBytes_FromStringAndSize(NULL, count * sizeof(Report))
    cdef char* target = PyBytes_AS_STRING(reports)
    cdef Buffer lines = Buffer(NULL, 0, 0)
    cdef Fault fault = NO_FAULT
    cdef Report report
    cdef Solver solver
    cdef Workspace work
    open_workspace(&work, &allowance.budget, methods)
    try:
        raise_if_faulty(begin_batch(&work, game, aim, &solver))
        with nogil:
            for index in range(count):
                fault = solve_in_batch(&work, &solver, &first[index], &report)
                if fault or work.budget.halt >= STOPPED:
                    break
                if not append_result(&lines, contents_of(&work, LINE), report.moves * sizeof(Move)):
                    raise MemoryError
                memcpy(target + index * sizeof(Report), &report, sizeof(Report))
        raise_if_interrupted(&work)
        raise_if_faulty(fault)
        return reports, PyBytes_FromStringAndSize(<char*>lines.data, lines.claimed)
    finally:
        free_workspace(&work)
        free_buffer(&lines)


def check_line(bytes rules not None, bytes position not None, bytes line not None):
    """Whether `line` is legal from `position` and wins."""
    cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
    cdef size_t count = count_records(line, sizeof(Move))
    cdef bint wins = False
    raise_if_faulty(check_job(to_rules(rules), to_position(position), moves, count, &wins))
    return wins


def count_lines(bytes rules not None, bytes position not None, int length, bint by_engine=False):
    """How many legal lines from `position` have `length` moves."""
    cdef uint64_t lines = 0
    raise_if_faulty(count_job(to_rules(rules), to_position(position), length, by_engine, &lines))
    return lines


def line_text(bytes line not None):
    cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
    cdef size_t count = count_records(line, sizeof(Move))
    raise_if_faulty(check_moves(moves, count))
    cdef bytes room = PyBytes_FromStringAndSize(NULL, count * LONGEST_MOVE_TEXT)
    cdef char* text = PyBytes_AS_STRING(room)
    return text[:write_line_text(moves, count, text)].decode("ascii")


def line_moves(str text not None):
    """The reverse of `line_text`. Empty for text in any other spelling."""
    cdef bytes letters = text.encode("ascii", "replace")
    cdef size_t most = len(letters) // SHORTEST_MOVE_TEXT + 1
    cdef bytes room = PyBytes_FromStringAndSize(NULL, most * sizeof(Move))
    cdef size_t count = read_line_text(letters, len(letters), <Move*>PyBytes_AS_STRING(room))
    return room[:count * sizeof(Move)]


def halve_moves(bytes line not None):
    """The low half of each move, which is all of it in a game that repeats no card."""
    cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
    cdef Py_ssize_t index, count = count_records(line, sizeof(Move))
    cdef bytes room = PyBytes_FromStringAndSize(NULL, count * sizeof(uint16_t))
    cdef uint16_t* halves = <uint16_t*>PyBytes_AS_STRING(room)
    for index in range(count):
        halves[index] = <uint16_t>moves[index]
    return room


def restore_moves(bytes line not None):
    """The reverse of `halve_moves`."""
    cdef const uint16_t* halves = <const uint16_t*>PyBytes_AS_STRING(line)
    cdef Py_ssize_t index, count = count_records(line, sizeof(uint16_t))
    cdef bytes room = PyBytes_FromStringAndSize(NULL, count * sizeof(Move))
    cdef Move* moves = <Move*>PyBytes_AS_STRING(room)
    for index in range(count):
        moves[index] = halves[index]
    return room


def is_accelerated():
    """Whether the engine uses this processor's newer instructions."""
    return can_accelerate()


def quick_wins(bytes rules not None, bytes position not None, uint16_t playouts):
    """How many of `playouts` games from `position` the quick player wins."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(position)
    cdef int wins = 0
    cdef Fault fault
    with nogil:
        fault = quick_wins_job(game, start, playouts, &wins)
    raise_if_faulty(fault)
    return wins


def find_route(
    bytes rules not None,
    bytes position not None,
    Allowance allowance not None,
    int methods,
    int sight,
):
    """Returns an `Outcome`, a `Halt`, the moves from a hint to its aim, and the reason."""
    cdef Text reason = Text(NULL, 0, 0, False)
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(position)
    cdef Fault fault
    cdef Report report
    cdef Workspace work
    open_workspace(&work, &allowance.budget, methods)
    try:
        with nogil:
            fault = hint_job(&work, game, start, sight, &report, &reason)
        raise_if_interrupted(&work)
        raise_if_faulty(fault)
        line = (<char*>contents_of(&work, LINE))[:report.moves * sizeof(Move)]
        return report.outcome, report.halt, line, reason.data[:reason.length].decode("ascii")
    finally:
        free_text(&reason)
        free_workspace(&work)


def claims_on(bytes rules not None):
    return claims_job(to_rules(rules))


def can_prove(bytes rules not None):
    return can_prove_job(to_rules(rules))


def examine_loss(
    bytes rules not None,
    bytes position not None,
    Allowance allowance not None,
    int methods,
    bint wants_proof,
):
    """Returns an `Outcome`, a `Halt`, a proof or else an explanation, and the latter's cards."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(position)
    cdef Text text = Text(NULL, 0, 0, False)
    cdef uint64_t cards = 0
    cdef Fault fault
    cdef Report report
    cdef Workspace work
    open_workspace(&work, &allowance.budget, methods)
    try:
        with nogil:
            if wants_proof:
                fault = proof_job(&work, game, start, &report, &text)
            else:
                fault = explain_job(&work, game, start, &report, &text, &cards)
        raise_if_interrupted(&work)
        raise_if_faulty(fault)
        return report.outcome, report.halt, text.data[:text.length].decode("ascii"), cards
    finally:
        free_workspace(&work)
        free_text(&text)


include "_core_board.pxi"
include "_core_grades.pxi"
include "_core_chances.pxi"
