# Everything one thread needs to solve positions, one after another.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.position cimport Move
from yukon_solver._native.search.budget cimport Budget, start_budget
from yukon_solver._native.search.memory cimport Buffer, free_buffer, release, reserve
from yukon_solver._native.search.table cimport Table, free_table, release_table
from yukon_solver._native.search.wide_table cimport WideTable, free_wide_table, release_wide_table


cdef enum Store:
    STATES  # the depth-first path, from the root
    STEPS  # the step out of each of those states
    CHOICES  # the untried choices along the path
    LINE  # the moves spelled out so far
    ORDERING_STATE
    ORDERING_CLAUSES
    BEAM_STATES
    BEAM_OFFERS
    BEAM_TRAIL
    BEAM_KIN
    MARKS
    FAILED_ORDERS
    ORDERING_CHANGES
    FRONT_OUTCOMES
    FIRST_OWN_STORE  # this and the next seven are each engine's own, named in its folder
    STORE_COUNT = 22

# Which line a win should come with; see `engine/shortening.py`.
cdef enum Aim:
    FIRST_LINE = 0
    SHORT_LINE = 1
    SHORTEST_LINE = 2

# All zero bytes is a valid, empty workspace.
cdef struct Workspace:
    Budget budget
    int methods  # the `Method` bits in force
    Aim aim
    uint64_t random
    Table table
    WideTable wide_table
    Buffer stores[<int>STORE_COUNT]
    size_t step_count  # of the last win that the depth-first search found
    size_t line_length


cdef inline void begin_solve(Workspace* work) noexcept nogil:
    """Forget the last solve, so that nothing in this one depends on it."""
    release_stores(work)
    release(&work.stores[<int>LINE], &work.budget)
    start_budget(&work.budget)
    work.random = 0
    work.line_length = 0


cdef inline void release_stores(Workspace* work) noexcept nogil:
    """Give up all but the line."""
    cdef int store
    release_table(&work.table, &work.budget)
    release_wide_table(&work.wide_table, &work.budget)
    for store in range(<int>STORE_COUNT):
        if store != <int>LINE and work.stores[store].claimed:
            release(&work.stores[store], &work.budget)


cdef inline void free_workspace(Workspace* work) noexcept nogil:
    cdef int store
    free_table(&work.table)
    free_wide_table(&work.wide_table)
    for store in range(<int>STORE_COUNT):
        free_buffer(&work.stores[store])


cdef inline void* room_in(Workspace* work, int store, size_t size) noexcept nogil:
    """The start of a store of at least `size` (not zero) bytes; NULL at the memory limit."""
    cdef Buffer* buffer = &work.stores[store]
    return buffer.data if reserve(buffer, size, &work.budget) else NULL


cdef inline void* contents_of(const Workspace* work, int store) noexcept nogil:
    return work.stores[store].data


cdef inline void append_move(Workspace* work, Move move) noexcept nogil:
    """Extend the line. At the memory limit the budget halts, and the line is worthless."""
    cdef Move* line = <Move*>room_in(work, LINE, (work.line_length + 1) * sizeof(Move))
    if line != NULL:
        line[work.line_length] = move
        work.line_length += 1
