# One kind of trial on each arrangement of a sample, in batches. The trials of a batch are
# independent, so any threads may run them. All that is decided is decided between batches, from
# counts of nodes, so the answer depends on neither the threads nor the machine.

from libc.stdint cimport UINT64_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memset

from yukon_solver._native.door.chances.arrangements cimport Sample, draw_sample, sampled_position
from yukon_solver._native.door.chances.judge cimport HALTED, Finding, Judge
from yukon_solver._native.door.chances.shares cimport Share, share_of
from yukon_solver._native.door.chances.sight cimport Seen
from yukon_solver._native.door.engines cimport has_tuned_solver
from yukon_solver._native.model.listing cimport Fits
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.budget cimport (
    RUNNING, TIME_LIMIT, UNDECIDED, WON, Halt, clock_seconds,
)
from yukon_solver._native.search.memory cimport Buffer, free_buffer


cdef enum:
    BY_DEFAULT = -1
    _DEFAULT_SAMPLES = 1100  # enough for a 95% interval of 3 points either way, whatever the share
    _DEFAULT_NODES = 100000
    _DEFAULT_NODES_ALONE = 3000000  # where there is just one arrangement, as for `solve`
    _GENERAL_NODE_COST = 3
    _FIRST_BATCH = 4
    _GROWTH = 5  # a batch has at most this many times the trials so far
    _MOST_BATCH_BYTES = 1 << 16
    _NODES_A_CHUNK = 20000
    _LARGEST_CHUNK = 64

# What a caller asks for. All but `seed` and `max_seconds` may be BY_DEFAULT.
cdef struct Effort:
    int samples
    uint32_t seed
    int games
    double max_nodes  # for each solve
    double max_seconds  # for all the work

# Writes the arrangement's `width` findings. Of its `owner`, it may change only its own share.
ctypedef void (*Trial)(
    void* owner, Judge* judge, int index, const Position* position, Finding* findings
) noexcept nogil

cdef struct _Tally:
    int won
    int unknown

cdef struct Survey:
    Rules rules
    Fits fits
    Effort effort
    double end  # of all the work, on the clock
    Sample sample
    uint64_t total_nodes
    Halt limit  # one that left an arrangement undecided or untried
    bint lacks_memory
    # The trials under way.
    Trial trial
    void* owner
    int width
    int wanted
    int done
    int batch
    uint64_t nodes
    uint64_t allowance  # no batch begins that is likely to pass it
    double deadline
    bint is_cut_short  # by the clock
    Buffer findings  # for each trial of the batch; all UNDECIDED until it has run
    Buffer costs  # likewise, in nodes
    Buffer tallies  # for each finding of a trial
    # The part of all the work that they stand for.
    double progress_from
    double progress_to


cdef inline void free_survey(Survey* survey) noexcept nogil:
    free_buffer(&survey.sample.numbers)
    free_buffer(&survey.findings)
    free_buffer(&survey.costs)
    free_buffer(&survey.tallies)


cdef inline void* zeroed(Survey* survey, Buffer* buffer, size_t size) noexcept nogil:
    """Make the buffer `size` zero bytes, of which there must be some. NULL without memory."""
    cdef void* data = buffer.data if size <= buffer.allocated else realloc(buffer.data, size)
    if data == NULL:
        survey.lacks_memory = True
        return NULL
    buffer[0] = Buffer(data, size, max(size, buffer.allocated))
    return memset(data, 0, size)


cdef inline void choose_sample(Survey* survey, const Seen* seen, int most) noexcept nogil:
    most = _DEFAULT_SAMPLES if most == BY_DEFAULT else most
    survey.lacks_memory |= not draw_sample(
        &survey.sample, &survey.rules, seen, most, survey.effort.seed
    )


cdef inline uint64_t nodes_a_solve(const Survey* survey, int ways) noexcept nogil:
    if survey.effort.max_nodes != BY_DEFAULT:
        return <uint64_t>survey.effort.max_nodes
    return _DEFAULT_NODES_ALONE if ways == 1 else _DEFAULT_NODES


cdef inline double after_part_of_time(const Survey* survey, double part) noexcept nogil:
    """The clock's reading when that part of the time left has gone."""
    cdef double now = clock_seconds()
    return now + part * (survey.end - now)


cdef inline void begin_trials(
    Survey* survey, Trial trial, int width, int wanted, double part_of_time
) noexcept nogil:
    survey.trial, survey.width, survey.wanted = trial, width, wanted
    survey.done = survey.batch = survey.nodes = 0
    survey.allowance = UINT64_MAX
    survey.deadline = after_part_of_time(survey, part_of_time)
    survey.is_cut_short = False
    zeroed(survey, &survey.tallies, width * sizeof(_Tally))


cdef inline uint64_t in_like_time(const Survey* survey, uint64_t nodes) noexcept nogil:
    """The nodes that this game can have in the time that a tuned solver takes for so many."""
    return nodes if has_tuned_solver(&survey.rules) else nodes // _GENERAL_NODE_COST


cdef inline void allow_by_default(Survey* survey, uint64_t nodes) noexcept nogil:
    """Unless the caller chose the sample's size, it ends at about this many nodes."""
    if survey.effort.samples == BY_DEFAULT:
        survey.allowance = nodes


cdef inline void stand_for(Survey* survey, double progress) noexcept nogil:
    """When the trials end, this part of all the work is done."""
    survey.progress_from = survey.progress_to
    survey.progress_to = max(progress, survey.progress_from)


cdef inline void count_batch(Survey* survey) noexcept nogil:
    """Add up its trials, as far as the first that the clock left out."""
    cdef const Finding* findings = <Finding*>survey.findings.data
    cdef _Tally* tallies = <_Tally*>survey.tallies.data
    cdef int index, column
    for index in range(survey.batch):
        if findings[0] == UNDECIDED:
            survey.is_cut_short, survey.limit = True, TIME_LIMIT
            break
        for column in range(survey.width):
            tallies[column].won += findings[column] == WON
            tallies[column].unknown += findings[column] >= HALTED
            note_limit(survey, findings[column])
        findings += survey.width
        survey.done += 1
        survey.nodes += (<uint64_t*>survey.costs.data)[index]
        survey.total_nodes += (<uint64_t*>survey.costs.data)[index]
    survey.batch = 0


cdef inline void note_limit(Survey* survey, Finding found) noexcept nogil:
    if found >= HALTED and survey.limit == RUNNING:
        survey.limit = <Halt>(found - HALTED)


cdef inline bint open_batch(Survey* survey) noexcept nogil:
    """False when the trials are over."""
    cdef int count = _likely_total(survey) - survey.done
    # A batch that would add little is not worth what waiting for its slowest trial costs.
    if survey.done + count < survey.wanted and count <= survey.done // 8:
        return False
    count = min(count, _GROWTH * survey.done if survey.done else _first_batch(survey))
    count = min(count, _MOST_BATCH_BYTES // survey.width + 1)
    if survey.is_cut_short or survey.lacks_memory or count <= 0:
        return False
    zeroed(survey, &survey.findings, <size_t>count * survey.width)
    zeroed(survey, &survey.costs, count * sizeof(uint64_t))
    survey.batch = 0 if survey.lacks_memory else count
    return survey.batch


cdef inline int _first_batch(const Survey* survey) noexcept nogil:
    """Nothing is known of the cost yet, so each trial may take two whole solves."""
    cdef uint64_t trials = survey.allowance // (2 * _DEFAULT_NODES)
    return <int>min(trials + 1, <uint64_t>_FIRST_BATCH)


cdef inline int _likely_total(const Survey* survey) noexcept nogil:
    if survey.nodes == 0:
        return survey.wanted
    return <int>min(<double>survey.allowance / survey.nodes * survey.done, survey.wanted)


cdef inline int chunk_size(const Survey* survey) noexcept nogil:
    """How many trials are worth a call, and yet end soon enough for the progress to be shown."""
    if survey.nodes == 0:
        return _LARGEST_CHUNK if survey.done else 1
    cdef uint64_t count = <uint64_t>_NODES_A_CHUNK * survey.done // survey.nodes
    return <int>min(count + 1, <uint64_t>_LARGEST_CHUNK)


cdef inline double progress_after(const Survey* survey, int trials) noexcept nogil:
    """The part of all the work that is done after so many of the batch."""
    cdef double total = max(_likely_total(survey), survey.done + survey.batch, 1)
    cdef double part = (survey.done + trials) / total
    return survey.progress_from + part * (survey.progress_to - survey.progress_from)


cdef inline void run_trials(Survey* survey, Judge* judge, int first, int count) noexcept nogil:
    """Some of the batch. However late it is, the sample's first arrangement gets its trial."""
    cdef uint8_t* findings = <Finding*>survey.findings.data
    cdef Position position
    cdef int index, number
    judge.deadline = survey.deadline
    judge.limits.max_nodes = nodes_a_solve(survey, survey.sample.arrangements.ways)
    for index in range(first, first + count):
        number = survey.done + index
        if judge.interrupt or judge.fault or (number and clock_seconds() >= survey.deadline):
            return
        sampled_position(&survey.sample, number, &position)
        judge.nodes = judge.plan_count = 0
        survey.trial(survey.owner, judge, number, &position, findings + index * survey.width)
        (<uint64_t*>survey.costs.data)[index] = judge.nodes


cdef inline Share share_in(const Survey* survey, int column) noexcept nogil:
    cdef _Tally tally = (<_Tally*>survey.tallies.data)[column]
    cdef bint is_exact = survey.done == survey.sample.arrangements.ways
    return share_of(survey.done, tally.won, tally.unknown, is_exact)
