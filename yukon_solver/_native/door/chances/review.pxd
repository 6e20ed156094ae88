# A game's odds as its player could know them, and what lowered them: a move, or its cards.
#
# A *stretch* is the positions between two moves that show new cards. They have the same
# arrangements, and in each of those one bisection judges them all.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.door.chances.certainty cimport is_stuck_after
from yukon_solver._native.door.chances.judge cimport (
    Chain, Finding, Judge, judge_chain, keep_plan, any_plan_wins, position_after, solve_alone,
)
from yukon_solver._native.door.chances.mistakes cimport (
    Inquiry, free_inquiry, go_on_inquiring, is_hopeless, open_inquiry,
)
from yukon_solver._native.door.chances.shares cimport Share, has_fallen, proved_lost, share_of
from yukon_solver._native.door.chances.story cimport (
    Scene, Story, add_setback, free_story, moves_from, scene_at,
)
from yukon_solver._native.door.chances.survey cimport (
    Survey, after_part_of_time, allow_by_default, begin_trials, choose_sample, in_like_time,
    nodes_a_solve, note_limit, open_batch, share_in, stand_for, zeroed,
)
from yukon_solver._native.door.chances.waiting cimport Way
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, clock_seconds
from yukon_solver._native.search.memory cimport Buffer, free_buffer


cdef enum:
    _POINTS_OF_BAD_LUCK = 10
    _ALLOWANCE = 20000000  # nodes for the whole game
    _MOST_UNDECIDED = 2  # positions of a stretch that are tried in vain in one arrangement
    _MOST_UNDECIDED_IN_TRUTH = 2

cdef enum _Stage:
    _OPENING
    _BETWEEN_STRETCHES
    _FOLLOWING  # the odds through a stretch
    _BETWEEN_MOVES
    _INQUIRING  # into one of its moves
    _FINISHED

cdef struct Review:
    Story story
    _Stage stage
    int stretches
    int stretches_begun
    # The stretch in hand. Unless it ends the game, its last position is only `chosen`.
    int first
    int width
    int next_move  # to inquire into, counted from `first`
    bint is_likely_lost
    Buffer losses  # for each arrangement, the first position that is proved lost, or `width`
    Inquiry inquiry

cdef struct _Played:
    const Position* start
    const Move* moves
    int last


cdef inline void free_review(Review* review) noexcept nogil:
    free_story(&review.story)
    free_inquiry(&review.inquiry)
    free_buffer(&review.losses)


cdef inline void plan_review(Review* review, Survey* survey, Judge* judge) noexcept nogil:
    """Open the survey's next batch, or finish."""
    while review.stage != _FINISHED and not (survey.lacks_memory or judge.interrupt or judge.fault):
        if review.stage == _OPENING:
            _open(review, survey, judge)
        elif review.stage == _BETWEEN_STRETCHES:
            _begin_stretch(review, survey)
        elif review.stage == _FOLLOWING:
            if survey.done:
                review.is_likely_lost = 2 * share_in(survey, review.width - 1).won < survey.done
            if open_batch(survey):
                return
            _end_stretch(review, survey, judge)
        elif review.stage == _BETWEEN_MOVES:
            _find_suspect(review, survey)
        elif not is_hopeless(&review.inquiry, survey) and open_batch(survey):
            return
        elif not go_on_inquiring(&review.inquiry, survey, &review.story):
            review.stage = _BETWEEN_MOVES


cdef inline void _open(Review* review, Survey* survey, Judge* judge) noexcept nogil:
    cdef Story* story = &review.story
    cdef int count
    review.stretches = 1
    for count in range(story.length):
        review.stretches += _shows_news(story, count)
    story.losing_move = story.lost_from = -1
    if story.knows_truth:
        _find_losing_move(story, survey, judge)
    review.stage = _BETWEEN_STRETCHES


cdef inline bint _shows_news(const Story* story, int count) noexcept nogil:
    """Whether the move after so many does."""
    return scene_at(story, count + 1).seen.unseen_count != scene_at(story, count).seen.unseen_count


cdef inline void _find_losing_move(Story* story, Survey* survey, Judge* judge) noexcept nogil:
    """A move is blamed only with a win before it and a proof of loss after it."""
    cdef Finding* findings = <Finding*>zeroed(survey, &survey.findings, story.length + 1)
    cdef _Played played = _Played(&story.truth, moves_from(story, 0), story.length)
    cdef Chain chain = Chain(
        _judge_played, &played, story.length + 1, <uint8_t*>story.is_undoable.data, False,
        _MOST_UNDECIDED_IN_TRUTH,
    )
    cdef int count
    if findings == NULL:
        return
    judge.limits.max_nodes = nodes_a_solve(survey, 1)
    judge.deadline = after_part_of_time(survey, 0.3)
    judge_chain(judge, &chain, findings)
    for count in range(story.length, -1, -1):
        note_limit(survey, findings[count])
        story.lost_from = count if findings[count] == LOST else story.lost_from
    if story.lost_from > 0 and findings[story.lost_from - 1] == WON:
        story.losing_move = story.lost_from


cdef inline Finding _judge_played(Judge* judge, const void* subject, int count) noexcept nogil:
    cdef const _Played* played = <const _Played*>subject
    cdef Position position
    position_after(judge.rules, played.start, played.moves, count, &position)
    if any_plan_wins(judge, &position):
        return WON
    cdef Finding found = solve_alone(judge, &position)
    if found == WON and count < played.last:
        keep_plan(judge, &position, NULL)
    return found


cdef inline void _begin_stretch(Review* review, Survey* survey) noexcept nogil:
    cdef Story* story = &review.story
    cdef int left = review.stretches - review.stretches_begun, last = story.judged
    cdef uint64_t allowance = in_like_time(survey, _ALLOWANCE)
    cdef uint64_t nodes_left = allowance - min(survey.total_nodes, allowance)
    if left == 0:
        review.stage = _FINISHED
        return
    while last < story.length and not _shows_news(story, last):
        last += 1
    review.first, review.width = story.judged, min(last + 1, story.length) - story.judged + 1
    review.stretches_begun += 1
    review.next_move, review.stage = 1, _FOLLOWING
    choose_sample(survey, &scene_at(story, review.first).seen, survey.effort.samples)
    zeroed(survey, &review.losses, survey.sample.size * sizeof(int))
    # What is proved lost stays so, whichever cards turn up.
    cdef bint is_lost = review.first and scene_at(story, review.first).chosen.verdict == LOST
    survey.owner = review
    begin_trials(survey, _follow, review.width, 0 if is_lost else survey.sample.size, 0.7 / left)
    allow_by_default(survey, 2 * nodes_left // (left + 1))  # earlier positions are the dearer
    stand_for(survey, (review.stretches_begun - 0.1) / review.stretches)


cdef inline void _follow(
    void* owner, Judge* judge, int index, const Position* position, Finding* findings
) noexcept nogil:
    cdef const Review* review = <Review*>owner
    cdef const uint8_t* is_undoable = <uint8_t*>review.story.is_undoable.data + review.first
    cdef _Played played = _Played(
        position, moves_from(&review.story, review.first), review.width - 1
    )
    cdef Chain chain = Chain(
        _judge_played, &played, review.width, is_undoable, review.is_likely_lost, _MOST_UNDECIDED
    )
    cdef int* loss = <int*>review.losses.data + index
    judge_chain(judge, &chain, findings)
    while loss[0] < review.width and findings[loss[0]] != LOST:
        loss[0] += 1


cdef inline void _end_stretch(Review* review, Survey* survey, Judge* judge) noexcept nogil:
    cdef Story* story = &review.story
    cdef Scene* scenes = scene_at(story, review.first)
    cdef int index, size = survey.sample.size
    cdef int own = review.width - (review.stretches_begun < review.stretches)
    cdef int first_stuck = _find_first_stuck(review, survey, judge, own) if survey.wanted else 0
    cdef Share share = share_of(size, 0, 0, size == survey.sample.arrangements.ways)
    cdef Way none
    for index in range(review.width):
        share = share_in(survey, index) if survey.done else share
        share = proved_lost(share) if first_stuck <= min(index, own - 1) else share
        if index:
            scenes[index].chosen = share
        if index < own:
            scenes[index].share = share
    if review.first and has_fallen(scenes.chosen, scenes.share, _POINTS_OF_BAD_LUCK):
        memset(&none, 0, sizeof(Way))
        survey.lacks_memory |= not add_setback(
            story, review.first, scenes.chosen, scenes.share, &none
        )
    story.judged += own
    review.stage = _BETWEEN_MOVES


cdef inline int _find_first_stuck(
    const Review* review, const Survey* survey, Judge* judge, int count
) noexcept nogil:
    """`count` if none is. All after a stuck position are stuck, so this bisects."""
    cdef const Scene* scenes = scene_at(&review.story, review.first)
    cdef int middle, low = 0, high = count
    cdef Share share
    judge.limits.max_nodes = nodes_a_solve(survey, survey.sample.arrangements.ways)
    while low < high:
        middle = high - 1 if high == count else (low + high) // 2
        share = share_in(survey, middle)
        if share.verdict == LOST or (
            share.won == 0
            and share.verdict == UNDECIDED
            and clock_seconds() < survey.end
            and is_stuck_after(judge, &scenes[middle].seen, NULL, 0)
        ):
            high = middle
        else:
            low = middle + 1
    return low


cdef inline void _find_suspect(Review* review, Survey* survey) noexcept nogil:
    cdef double progress = <double>review.stretches_begun / review.stretches
    review.stage = _BETWEEN_STRETCHES
    while review.stage != _INQUIRING and review.next_move < review.width:
        if open_inquiry(
            &review.inquiry, survey, &review.story, review.first, review.next_move,
            <int*>review.losses.data,
        ):
            stand_for(survey, (survey.progress_to + progress) / 2)
            review.stage = _INQUIRING
        review.next_move += 1
