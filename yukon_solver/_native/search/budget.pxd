# What one solve may spend, and why it had to stop.

from libc.stdint cimport uint64_t


cdef extern from "platform.h" nogil:
    double clock_seconds "ys_clock" () noexcept
    bint signal_raised "ys_signal_raised" () noexcept
    bint read_flag "ys_read_flag" (const int* flag) noexcept
    void raise_flag "ys_raise_flag" (int* flag) noexcept

cdef extern from "math.h":
    const double NO_TIME_LIMIT "INFINITY"

# `engine/results.py` reads these two by number.
cdef enum Outcome:
    UNDECIDED = 0
    WON = 1
    LOST = 2

cdef enum Halt:
    RUNNING = 0
    NODE_LIMIT = 1
    MEMORY_LIMIT = 2
    TIME_LIMIT = 3
    STOPPED = 4  # by the stop flag
    SIGNALLED = 5  # a Python exception is waiting

cdef enum:
    _NODES_BETWEEN_POLLS = 2048

cdef struct Budget:
    uint64_t max_nodes
    double max_seconds
    size_t max_bytes
    const int* stop_flag  # may be NULL
    bint watches_signals  # only the main thread can
    uint64_t nodes
    size_t bytes_used
    Halt halt
    double started
    uint64_t next_poll  # in nodes
    double next_signal_check


cdef inline void start_budget(Budget* budget) noexcept nogil:
    budget.nodes = 0
    budget.bytes_used = 0
    budget.halt = RUNNING
    budget.started = clock_seconds()
    budget.next_poll = 0


cdef inline bint spend_node(Budget* budget) noexcept nogil:
    """Count one node. False means that the search must stop, and `budget.halt` says why."""
    if budget.nodes >= budget.next_poll and not _may_go_on(budget):
        return False
    budget.nodes += 1
    return True


cdef inline void halt_search(Budget* budget, Halt reason) noexcept nogil:
    if budget.halt == RUNNING:
        budget.halt = reason
    budget.next_poll = 0


cdef inline bint check_interrupts(Budget* budget, double now) noexcept nogil:
    """Halt on Ctrl-C or the stop flag; return whether the search may go on."""
    if budget.halt == RUNNING and budget.stop_flag != NULL and read_flag(budget.stop_flag):
        halt_search(budget, STOPPED)
    if budget.halt == RUNNING and budget.watches_signals and now >= budget.next_signal_check:
        # Taking the GIL can mean waiting for another thread, so do it seldom.
        budget.next_signal_check = now + 0.02
        if signal_raised():
            halt_search(budget, SIGNALLED)
    return budget.halt == RUNNING


cdef inline bint _may_go_on(Budget* budget) noexcept nogil:
    cdef double now = clock_seconds() if budget.nodes else budget.started
    if budget.nodes >= budget.max_nodes:
        halt_search(budget, NODE_LIMIT)
    elif now - budget.started >= budget.max_seconds:
        halt_search(budget, TIME_LIMIT)
    if not check_interrupts(budget, now):
        return False
    budget.next_poll = min(budget.nodes + _NODES_BETWEEN_POLLS, budget.max_nodes)
    return True
