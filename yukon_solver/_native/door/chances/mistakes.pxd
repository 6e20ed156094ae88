# Whether a played move was a mistake: whether another would have left clearly more.
#
# Another move can gain only in the arrangements that this one threw away, so every way forward is
# tried on those alone. The ways that gain enough are then tried on the rest, the most promising
# first, each until it has lost too many to be the best.

from libc.string cimport memset

from yukon_solver._native.door.chances.judge cimport (
    Finding, Judge, judge_ways, position_after, solve_alone,
)
from yukon_solver._native.door.chances.shares cimport Share, has_fallen, share_of
from yukon_solver._native.door.chances.story cimport Story, add_setback, moves_from, scene_at
from yukon_solver._native.door.chances.survey cimport (
    Survey, begin_trials, share_in, stand_for, zeroed,
)
from yukon_solver._native.door.chances.waiting cimport Way, count_ways, list_ways_forward
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.search.budget cimport LOST, WON
from yukon_solver._native.search.memory cimport Buffer, free_buffer


cdef enum:
    _POINTS_OF_A_MISTAKE = 5
    _NONE = -1

cdef struct Inquiry:
    int number  # of the move in the game
    int step  # and in its stretch, both from 1
    const Move* stretch  # its moves
    const int* losses  # for each arrangement, the step from which it is proved lost
    Share chosen
    Buffer ways
    Buffer bounds  # for each, the most arrangements that it can win; _NONE once it has been tried
    int candidate  # the way under trial, or _NONE while they all are
    int best
    int best_wins


cdef inline void free_inquiry(Inquiry* inquiry) noexcept nogil:
    free_buffer(&inquiry.ways)
    free_buffer(&inquiry.bounds)


cdef inline bint open_inquiry(
    Inquiry* inquiry, Survey* survey, const Story* story, int first, int step, const int* losses
) noexcept nogil:
    """Begin its trials, unless the move is above suspicion. Its stretch starts at `first`."""
    cdef Share before = scene_at(story, first + step - 1).share
    inquiry.number, inquiry.step, inquiry.losses = first + step, step, losses
    inquiry.stretch = moves_from(story, first)
    inquiry.chosen = scene_at(story, first + step).chosen
    inquiry.candidate = inquiry.best = _NONE
    if not _is_clearly_better(inquiry, before.won + before.unknown):
        return False
    survey.lacks_memory |= not list_ways_forward(
        &survey.rules, &survey.fits, &scene_at(story, first + step - 1).seen,
        inquiry.stretch[step - 1], &inquiry.ways,
    )
    if count_ways(&inquiry.ways) == 0:
        return False
    survey.owner = inquiry
    begin_trials(survey, _try_every_way, count_ways(&inquiry.ways), inquiry.chosen.count, 0.5)
    return True


cdef inline bint _is_clearly_better(const Inquiry* inquiry, int wins) noexcept nogil:
    cdef Share other = share_of(inquiry.chosen.count, wins, 0, inquiry.chosen.is_exact)
    return has_fallen(other, inquiry.chosen, _POINTS_OF_A_MISTAKE)


cdef inline bint _would_lead(const Inquiry* inquiry, int way, int wins) noexcept nogil:
    """Of ways that win alike, the earlier is the shorter."""
    if inquiry.best == _NONE:
        return _is_clearly_better(inquiry, wins)
    return wins > inquiry.best_wins or (wins == inquiry.best_wins and way < inquiry.best)


cdef inline void _try_every_way(
    void* owner, Judge* judge, int index, const Position* start, Finding* findings
) noexcept nogil:
    """WON is a gain: it is found only in an arrangement that the move threw away."""
    cdef const Inquiry* inquiry = <Inquiry*>owner
    cdef int count = count_ways(&inquiry.ways)
    cdef Position position
    if inquiry.losses[index] != inquiry.step:
        memset(findings, LOST, count)
        return
    position_after(judge.rules, start, inquiry.stretch, inquiry.step - 1, &position)
    judge_ways(judge, &position, <Way*>inquiry.ways.data, count, findings)


cdef inline void _try_candidate(
    void* owner, Judge* judge, int index, const Position* start, Finding* findings
) noexcept nogil:
    """All but WON lowers its bound: that is found only where the move was not proved to lose."""
    cdef const Inquiry* inquiry = <Inquiry*>owner
    cdef const Way* way = <Way*>inquiry.ways.data + inquiry.candidate
    cdef Position position
    findings[0] = WON
    if inquiry.losses[index] > inquiry.step:
        position_after(judge.rules, start, inquiry.stretch, inquiry.step - 1, &position)
        position_after(judge.rules, &position, way.moves, way.length, &position)
        findings[0] = solve_alone(judge, &position)


cdef inline int _candidate_bound(const Inquiry* inquiry, const Survey* survey) noexcept nogil:
    cdef int failures = survey.done - share_in(survey, 0).won
    return (<int*>inquiry.bounds.data)[inquiry.candidate] - failures


cdef inline bint is_hopeless(const Inquiry* inquiry, const Survey* survey) noexcept nogil:
    """Whether the trials under way can end early."""
    if inquiry.candidate == _NONE:
        return False
    return not _would_lead(inquiry, inquiry.candidate, _candidate_bound(inquiry, survey))


cdef inline bint go_on_inquiring(Inquiry* inquiry, Survey* survey, Story* story) noexcept nogil:
    """After some trials, begin the next, or else note any mistake and return False."""
    cdef int way, count = count_ways(&inquiry.ways), favourite = 0
    if inquiry.candidate == _NONE:
        _set_bounds(inquiry, survey)
    elif not (survey.is_cut_short or is_hopeless(inquiry, survey)):
        inquiry.best_wins = _candidate_bound(inquiry, survey)
        inquiry.best = inquiry.candidate
    if survey.lacks_memory:
        return False
    cdef int* bounds = <int*>inquiry.bounds.data
    if inquiry.candidate != _NONE:
        bounds[inquiry.candidate] = _NONE
    for way in range(count):
        favourite = way if bounds[way] > bounds[favourite] else favourite
    if bounds[favourite] > 0 and not survey.is_cut_short:
        if _would_lead(inquiry, favourite, bounds[favourite]):
            inquiry.candidate = favourite
            begin_trials(survey, _try_candidate, 1, inquiry.chosen.count, 0.5)
            stand_for(survey, 0)
            return True
    if inquiry.best != _NONE:
        survey.lacks_memory |= not add_setback(
            story, inquiry.number, share_of(inquiry.chosen.count, inquiry.best_wins, 0, False),
            inquiry.chosen, <Way*>inquiry.ways.data + inquiry.best,
        )
    return False


cdef inline void _set_bounds(Inquiry* inquiry, Survey* survey) noexcept nogil:
    cdef int* bounds = <int*>zeroed(survey, &inquiry.bounds, survey.width * sizeof(int))
    cdef int index, kept = 0
    for index in range(inquiry.chosen.count):
        kept += inquiry.losses[index] > inquiry.step
    for index in range(survey.width if bounds != NULL else 0):
        bounds[index] = kept + share_in(survey, index).won
