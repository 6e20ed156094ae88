# The states that wait to be searched, in a queue for each stage of the game. Points mean little
# between stages: a state that has drawn no card yet would always look better than one that has.

from libc.stdint cimport uint32_t, uint64_t

from yukon_solver._native.general.index cimport discard
from yukon_solver._native.model.bits cimport bit, highest_bit
from yukon_solver._native.search.budget cimport Budget
from yukon_solver._native.search.memory cimport Buffer, reserve
from yukon_solver._native.search.queue cimport pop_entry, push_entry


cdef enum:
    STAGES = 64  # a win is at stage 0
    _NO_POINTS = 1 << 23

cdef struct Waiting:
    uint32_t number
    int turns  # of the waste, before the steps that wait
    int points  # within 2 ** 23 of zero

# All zero bytes is an empty one.
cdef struct Frontier:
    Buffer queues[STAGES]
    size_t sizes[STAGES]
    uint64_t stages  # those with a state waiting
    int stage  # being served
    int last_points


cdef inline void close_frontier(Frontier* frontier, Budget* budget) noexcept nogil:
    cdef int stage
    for stage in range(STAGES):
        discard(&frontier.queues[stage], budget)


cdef inline bint add_waiting(
    Frontier* frontier, int stage, Waiting waiting, Budget* budget
) noexcept nogil:
    """False at the memory limit."""
    cdef Buffer* queue = &frontier.queues[stage]
    cdef uint64_t entry = waiting.points + _NO_POINTS
    if not reserve(queue, (frontier.sizes[stage] + 2) * sizeof(uint64_t), budget):
        return False
    entry = (entry << 32 | <uint32_t>~waiting.number) << 8 | waiting.turns
    push_entry(<uint64_t*>queue.data, &frontier.sizes[stage], entry)
    frontier.stages |= bit(stage)
    return True


cdef inline Waiting next_waiting(Frontier* frontier) noexcept nogil:
    """Serve the stages in turn, from the first to the last, and stay with one while it improves.

    Some state must be waiting. Of those with the fewest points, the newest goes first.
    """
    cdef uint64_t later = frontier.stages & (bit(frontier.stage) - 1)
    if frontier.sizes[frontier.stage] == 0 or _best(frontier).points >= frontier.last_points:
        frontier.stage = highest_bit(later if later else frontier.stages)
    cdef Waiting waiting = _best(frontier)
    pop_entry(<uint64_t*>frontier.queues[frontier.stage].data, &frontier.sizes[frontier.stage])
    if frontier.sizes[frontier.stage] == 0:
        frontier.stages &= ~bit(frontier.stage)
    frontier.last_points = waiting.points
    return waiting


cdef inline Waiting _best(const Frontier* frontier) noexcept nogil:
    cdef uint64_t entry = (<const uint64_t*>frontier.queues[frontier.stage].data)[1]
    return Waiting(~<uint32_t>(entry >> 8), entry & 255, <int>(entry >> 40) - _NO_POINTS)
