"""The boundary between Python and the engine. Only `yukon_solver.engine` calls it.

Bytes go in and bytes come out. Everything is checked here, so no argument can crash the engine.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.batch cimport Report, add_to_lines, solve_and_check
from yukon_solver._native.budget cimport SIGNALLED, STOPPED, Budget, raise_flag
from yukon_solver._native.checker cimport line_wins
from yukon_solver._native.memory cimport Buffer, free_buffer
from yukon_solver._native.play.advice cimport advise
from yukon_solver._native.play.playouts cimport count_quick_wins
from yukon_solver._native.play.routes cimport NO_STOP, Routes, free_routes, stop_at
from yukon_solver._native.play.sampling cimport advise_unseen
from yukon_solver._native.position cimport (
    DECK_SIZE, GAME_COUNT, LONGEST_MOVE_TEXT, Game, Move, Position,
    deal_position, is_valid_position, is_well_formed, write_line_text,
)
from yukon_solver._native.random cimport shuffle_default
from yukon_solver._native.workspace cimport (
    FIRST_LINE, SHORTEST_LINE, Aim, Workspace, free_workspace,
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


cdef void open_workspace(Workspace* work, Allowance allowance, int methods) noexcept:
    memset(work, 0, sizeof(Workspace))
    work.budget = allowance.budget
    work.methods = methods


cdef int raise_if_interrupted(const Workspace* work) except -1:
    if work.budget.halt == STOPPED:
        raise Stopped
    return -1 if work.budget.halt == SIGNALLED else 0  # the handler's exception is already set


cdef Game to_game(int game) except *:
    if not 0 <= game < GAME_COUNT:
        raise ValueError(f"the engine has no game {game}")
    return <Game>game


cdef Py_ssize_t count_records(bytes data, size_t size) except -1:
    if len(data) % size:
        raise ValueError(f"expected records of {size} bytes, not {len(data)} bytes")
    return len(data) // size


cdef const Position* to_positions(Game game, bytes positions) except NULL:
    cdef const Position* first = <const Position*>PyBytes_AS_STRING(positions)
    cdef Py_ssize_t index
    for index in range(count_records(positions, sizeof(Position))):
        if not is_valid_position(game, &first[index]):
            raise ValueError(f"position {index} is not valid")
    return first


cdef const Position* to_position(Game game, bytes position) except NULL:
    if len(position) != sizeof(Position):
        raise ValueError("expected one position")
    return to_positions(game, position)


cdef const Move* to_moves(bytes line) except NULL:
    cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
    cdef Py_ssize_t index
    for index in range(count_records(line, sizeof(Move))):
        if not is_well_formed(moves[index]):
            raise ValueError(f"move {index} is malformed")
    return moves


def default_decks(bytes seeds not None):
    """The default dealer's decks for seeds of 8 bytes each."""
    cdef Py_ssize_t index, count = count_records(seeds, sizeof(uint64_t))
    cdef bytes decks = PyBytes_FromStringAndSize(NULL, count * DECK_SIZE)
    cdef const char* source = seeds
    cdef uint8_t* target = <uint8_t*>PyBytes_AS_STRING(decks)
    cdef uint64_t seed
    for index in range(count):
        memcpy(&seed, source + index * sizeof(seed), sizeof(seed))
        shuffle_default(seed, target + index * DECK_SIZE)
    return decks


def deal_positions(int game, bytes decks not None):
    """The opening position of each deck."""
    cdef Py_ssize_t index, count = count_records(decks, DECK_SIZE)
    cdef bytes positions = PyBytes_FromStringAndSize(NULL, count * sizeof(Position))
    cdef const uint8_t* source = decks
    cdef Position* target = <Position*>PyBytes_AS_STRING(positions)
    for index in range(count):
        deal_position(to_game(game), source + index * DECK_SIZE, &target[index])
    return positions


def solve_positions(
    int game, bytes positions not None, Allowance allowance not None, int methods, int aim=0
):
    """Solve each position. Returns their `Report`s, and their checked lines end to end."""
    cdef Game rules = to_game(game)
    cdef const Position* first = to_positions(rules, positions)
    cdef Py_ssize_t index, count = count_records(positions, sizeof(Position))
    cdef bytes reports = PyBytes_FromStringAndSize(NULL, count * sizeof(Report))
    cdef char* target = PyBytes_AS_STRING(reports)
    cdef Report report
    cdef Buffer lines = Buffer(NULL, 0, 0)
    cdef Workspace work
    if not FIRST_LINE <= aim <= SHORTEST_LINE:
        raise ValueError(f"the engine has no aim {aim}")
    open_workspace(&work, allowance, methods)
    work.aim = <Aim>aim
    try:
        with nogil:
            for index in range(count):
                if not solve_and_check(&work, rules, &first[index], &report):
                    raise RuntimeError("the search found a line that does not win")
                if work.budget.halt >= STOPPED:
                    break
                if not add_to_lines(&lines, &work, report.moves):
                    raise MemoryError
                memcpy(target + index * sizeof(Report), &report, sizeof(Report))
        raise_if_interrupted(&work)
        return reports, PyBytes_FromStringAndSize(<char*>lines.data, lines.claimed)
    finally:
        free_workspace(&work)
        free_buffer(&lines)


def check_line(int game, bytes position not None, bytes line not None):
    """Whether `line` is legal from `position` and wins."""
    cdef Game rules = to_game(game)
    return line_wins(rules, to_position(rules, position), to_moves(line), len(line) // sizeof(Move))


def line_text(bytes line not None):
    cdef const Move* moves = to_moves(line)
    cdef size_t count = len(line) // sizeof(Move)
    cdef bytes room = PyBytes_FromStringAndSize(NULL, count * LONGEST_MOVE_TEXT)
    cdef char* text = PyBytes_AS_STRING(room)
    return text[:write_line_text(moves, count, text)].decode("ascii")


def quick_wins(int game, bytes position not None, uint16_t playouts):
    """How many of `playouts` games from `position` the quick player wins."""
    cdef Game rules = to_game(game)
    cdef const Position* start = to_position(rules, position)
    cdef int wins
    with nogil:
        wins = count_quick_wins(rules, start, playouts)
    return wins


def find_route(
    int game, bytes position not None, Allowance allowance not None, int methods, bint peeks
):
    """Returns an `Outcome`, a `Halt`, and the moves from a hint to the step that it aims for."""
    cdef Game rules = to_game(game)
    cdef const Position* start = to_position(rules, position)
    cdef Py_ssize_t stop = NO_STOP
    cdef int outcome = 0
    cdef Workspace work
    cdef Routes routes
    open_workspace(&work, allowance, methods)
    memset(&routes, 0, sizeof(Routes))
    routes.budget = allowance.budget
    try:
        with nogil:
            if peeks:
                outcome = advise(&work, &routes, rules, start, &stop)
            else:
                stop = advise_unseen(&routes, rules, start)
        work.budget.halt = routes.budget.halt
        raise_if_interrupted(&work)
        line = b""
        while stop > 0:
            line = (<char*>&stop_at(&routes, stop).move)[:sizeof(Move)] + line
            stop = stop_at(&routes, stop).previous
        return outcome, routes.budget.halt, line
    finally:
        free_workspace(&work)
        free_routes(&routes)
