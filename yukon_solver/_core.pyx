"""The boundary between Python and the engine. Only `yukon_solver.engine` calls it.

Bytes go in and bytes come out. Everything is checked here, so no argument can crash the engine.
"""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.checker cimport line_wins
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.engines cimport find_tuned_engine
from yukon_solver._native.notation cimport (
    LONGEST_MOVE_TEXT, SHORTEST_MOVE_TEXT, read_line_text, write_line_text,
)
from yukon_solver._native.play.advice cimport advise
from yukon_solver._native.play.player cimport Player
from yukon_solver._native.play.playouts cimport count_quick_wins
from yukon_solver._native.play.routes cimport NO_STOP, Routes, free_routes, stop_at
from yukon_solver._native.play.sampling cimport advise_unseen
from yukon_solver._native.position cimport (
    Move, Position, deal_position, is_valid_position, is_well_formed,
)
from yukon_solver._native.random cimport shuffle_default
from yukon_solver._native.rules cimport DECK_SIZE, Rules, are_valid_rules
from yukon_solver._native.search.budget cimport SIGNALLED, STOPPED, Budget, raise_flag
from yukon_solver._native.search.memory cimport Buffer, free_buffer
from yukon_solver._native.search.workspace cimport (
    FIRST_LINE, SHORTEST_LINE, Aim, Workspace, free_workspace,
)
from yukon_solver._native.solver cimport Report, add_to_lines, solve_and_check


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


cdef const Rules* to_rules(bytes rules) except NULL:
    cdef const Rules* game = <const Rules*>PyBytes_AS_STRING(rules)
    if len(rules) != sizeof(Rules) or not are_valid_rules(game):
        raise ValueError("the rules are not valid")
    return game


cdef Engine to_engine(const Rules* game) except *:
    cdef Engine engine
    if not find_tuned_engine(game, &engine):
        raise NotImplementedError("no engine covers these rules")
    return engine


cdef Player to_player(const Rules* game) except *:
    if to_engine(game).player == NULL:
        raise NotImplementedError("no player covers these rules")
    return to_engine(game).player()


cdef Py_ssize_t count_records(bytes data, size_t size) except -1:
    if len(data) % size:
        raise ValueError(f"expected records of {size} bytes, not {len(data)} bytes")
    return len(data) // size


cdef const Position* to_positions(const Rules* game, bytes positions) except NULL:
    cdef const Position* first = <const Position*>PyBytes_AS_STRING(positions)
    cdef Py_ssize_t index
    for index in range(count_records(positions, sizeof(Position))):
        if not is_valid_position(game, &first[index]):
            raise ValueError(f"position {index} is not valid")
    return first


cdef const Position* to_position(const Rules* game, bytes position) except NULL:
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


def deal_positions(bytes rules not None, bytes decks not None):
    """The opening position of each deck."""
    cdef Py_ssize_t index, count = count_records(decks, DECK_SIZE)
    cdef bytes positions = PyBytes_FromStringAndSize(NULL, count * sizeof(Position))
    cdef const uint8_t* source = decks
    cdef Position* target = <Position*>PyBytes_AS_STRING(positions)
    for index in range(count):
        deal_position(to_rules(rules), source + index * DECK_SIZE, &target[index])
    return positions


def solve_positions(
    bytes rules not None, bytes positions not None, Allowance allowance not None, int methods, int aim=0
):
    """Solve each position. Returns their `Report`s, and their checked lines end to end."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* first = to_positions(game, positions)
    cdef Py_ssize_t index, count = count_records(positions, sizeof(Position))
    cdef bytes reports = PyBytes_FromStringAndSize(NULL, count * sizeof(Report))
    cdef char* target = PyBytes_AS_STRING(reports)
    cdef Report report
    cdef Buffer lines = Buffer(NULL, 0, 0)
    cdef Workspace work
    to_engine(game)
    if not FIRST_LINE <= aim <= SHORTEST_LINE:
        raise ValueError(f"the engine has no aim {aim}")
    open_workspace(&work, allowance, methods)
    work.aim = <Aim>aim
    try:
        with nogil:
            for index in range(count):
                if not solve_and_check(&work, game, &first[index], &report):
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


def check_line(bytes rules not None, bytes position not None, bytes line not None):
    """Whether `line` is legal from `position` and wins."""
    cdef const Rules* game = to_rules(rules)
    return line_wins(game, to_position(game, position), to_moves(line), len(line) // sizeof(Move))


def line_text(bytes line not None):
    cdef const Move* moves = to_moves(line)
    cdef size_t count = len(line) // sizeof(Move)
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


def quick_wins(bytes rules not None, bytes position not None, uint16_t playouts):
    """How many of `playouts` games from `position` the quick player wins."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(game, position)
    cdef int wins
    cdef Player player = to_player(game)
    with nogil:
        wins = count_quick_wins(&player, game, start, playouts)
    return wins


def find_route(
    bytes rules not None, bytes position not None, Allowance allowance not None, int methods, bint peeks
):
    """Returns an `Outcome`, a `Halt`, and the moves from a hint to the step that it aims for."""
    cdef const Rules* game = to_rules(rules)
    cdef const Position* start = to_position(game, position)
    cdef Py_ssize_t stop = NO_STOP
    cdef int outcome = 0
    cdef Workspace work
    cdef Routes routes
    cdef Player player = to_player(game)
    open_workspace(&work, allowance, methods)
    memset(&routes, 0, sizeof(Routes))
    routes.budget = allowance.budget
    try:
        with nogil:
            if peeks:
                outcome = advise(&work, &routes, game, start, &stop)
            else:
                stop = advise_unseen(&routes, &player, game, start)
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
