# Verdicts that hold however the unseen cards lie. These are proofs: nothing here is sampled.

from libc.stdint cimport uint64_t

from yukon_solver._native.door.chances.arrangements cimport Arrangements, arrange, list_arrangements
from yukon_solver._native.door.chances.judge cimport (
    DEPENDS, HALTED, TOO_MANY, Chain, Finding, Judge, judge_chain, position_after, solve_alone,
)
from yukon_solver._native.door.chances.sight cimport OFFERS_UNSEEN, Seen, play_seen
from yukon_solver._native.door.chances.waiting cimport MOST_STUCK_POSITIONS, is_stuck
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.search.budget cimport LOST, UNDECIDED


cdef enum:
    _MOST_WAYS = 720  # of six different cards; with more, only being stuck is looked for
    _NODES_FOR_A_HINT = 5000  # fixed, like the rest of a guess's effort

cdef struct _Line:
    Arrangements arrangements
    const Move* moves
    int first  # how many of them lead to the first position that is judged


cdef inline void judge_line(
    Judge* judge, const Seen* start, const Move* moves, int first, int last, Finding* findings
) noexcept nogil:
    """What all the arrangements share after each number of the moves from `first` to `last`."""
    cdef _Line line
    cdef int count = last - first + 1
    cdef Chain chain = Chain(_judge_all, &line, count, NULL, False, count)
    list_arrangements(start, &line.arrangements)
    line.moves, line.first = moves, first
    judge_chain(judge, &chain, findings)


cdef inline Finding _judge_all(Judge* judge, const void* subject, int index) noexcept nogil:
    cdef const _Line* line = <const _Line*>subject
    cdef Finding found, shared = UNDECIDED
    cdef Position position
    cdef int number, count = line.first + index
    if line.arrangements.ways > _MOST_WAYS:
        if is_stuck_after(judge, &line.arrangements.seen, line.moves, count):
            return LOST
        return TOO_MANY
    for number in range(line.arrangements.ways):
        arrange(&line.arrangements, number, &position)
        position_after(judge.rules, &position, line.moves, count, &position)
        found = solve_alone(judge, &position)
        if found >= HALTED or (number and found != shared):
            return found if found >= HALTED else DEPENDS
        shared = found
    return shared


cdef inline bint is_stuck_after(
    const Judge* judge, const Seen* start, const Move* moves, int count
) noexcept nogil:
    cdef uint64_t most_positions = min(judge.limits.max_nodes, <uint64_t>MOST_STUCK_POSITIONS)
    cdef Seen before, seen = start[0]
    cdef int index
    for index in range(count):
        before = seen
        if play_seen(judge.rules, &before, moves[index], &seen) >= OFFERS_UNSEEN:
            return False
    return is_stuck(judge.rules, &judge.fits, &seen, <int>most_positions)


cdef inline bint is_certainly_lost(Judge* judge, const Seen* seen) noexcept nogil:
    """For a hint. Unlike `judge_line`, this stops at the first arrangement that is not lost."""
    cdef Arrangements arrangements
    cdef Position position
    cdef int number
    judge.limits.max_nodes = _NODES_FOR_A_HINT
    list_arrangements(seen, &arrangements)
    if arrangements.ways > _MOST_WAYS:
        return is_stuck_after(judge, seen, NULL, 0)
    for number in range(arrangements.ways):
        arrange(&arrangements, number, &position)
        if solve_alone(judge, &position) != LOST:
            return False
    return True
