# Odds or a review as a job that its caller drives, so that it can use threads and show progress:
#
#     open_study_job
#     while plan_study_job leaves a batch:  run_study_job on each part of it, in any order
#     write_study_job, close_study_job

from libc.stdint cimport uint8_t
from libc.string cimport memset

from yukon_solver._native.door.chances.arrangements cimport MOST_SAMPLES
from yukon_solver._native.door.chances.judge cimport Judge, close_judge, open_judge
from yukon_solver._native.door.chances.odds cimport Odds, free_odds, plan_odds, write_odds
from yukon_solver._native.door.chances.review cimport Review, free_review, plan_review
from yukon_solver._native.door.chances.sight cimport (
    Seen, deduce_last_face, forget_order, hide_from_player, read_marks,
)
from yukon_solver._native.door.chances.story cimport Scene, Story, scene_at, write_story
from yukon_solver._native.door.chances.survey cimport (
    BY_DEFAULT, Effort, Survey, chunk_size, count_batch, free_survey, progress_after, run_trials,
    zeroed,
)
from yukon_solver._native.door.chances.waiting cimport can_be_undone
from yukon_solver._native.door.faults cimport (
    INVALID_MOVE, INVALID_OPTION, INVALID_POSITION, INVALID_RULES, NO_FAULT, OUT_OF_MEMORY, Fault,
)
from yukon_solver._native.door.playing cimport play_job
from yukon_solver._native.model.listing cimport find_fits
from yukon_solver._native.model.position cimport Move, Position, is_valid_position
from yukon_solver._native.model.rules cimport Rules, are_valid_rules
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.search.budget cimport clock_seconds
from yukon_solver._native.search.memory cimport append_result
from yukon_solver._native.search.workspace cimport Workspace


# A game to be studied: odds are those of its last position. It has `truth`, `marked` or both.
cdef struct Subject:
    const Position* truth  # the start, if every card of it is known
    bint seen_stock  # at the start
    const Move* moves
    int length
    # The start and the position after each move, with UNSEEN_MARK on what the player did not know.
    # Without them, that is the face-down cards and an unseen stock.
    const Position* marked

cdef struct Study:
    bint is_review
    Survey survey
    Odds odds
    Review review
    double progress


cdef inline Fault read_seen(
    const Rules* rules, const Position* marked, bint seen_stock, bint hides, Seen* seen
) noexcept nogil:
    """With `hides`, all that a player cannot see is unseen, and not only what is marked."""
    if not are_valid_rules(rules):
        return INVALID_RULES
    read_marks(marked, seen_stock, seen)
    if not is_valid_position(rules, &seen.position) or _marks_card_in_view(seen):
        return INVALID_POSITION
    if hides:
        hide_from_player(seen)
        deduce_last_face(seen)
    forget_order(seen)
    return NO_FAULT


cdef inline bint _marks_card_in_view(const Seen* seen) noexcept nogil:
    cdef int column, depth, start = 0
    for column in range(<int>sizeof(seen.position.height)):
        for depth in range(seen.position.face_down[column], seen.position.height[column]):
            if seen.is_unseen[start + depth]:
                return True
        start += seen.position.height[column]
    start += seen.position.stock_size + seen.position.waste_size
    return seen.position.waste_size and seen.is_unseen[start - 1]


cdef inline Fault open_study_job(
    Study* study, const Rules* rules, const Subject* subject, const Effort* effort, bint is_review
) noexcept nogil:
    """Whatever it answers, the study must be closed. Until then it must stay where it is."""
    cdef Story* story = &study.review.story
    memset(study, 0, sizeof(Study))
    if not are_valid_rules(rules):
        return INVALID_RULES
    if not (
        (effort.samples == BY_DEFAULT or 1 <= effort.samples <= MOST_SAMPLES)
        and BY_DEFAULT <= effort.games <= MOST_SAMPLES
        and (effort.max_nodes == BY_DEFAULT or 0 <= effort.max_nodes < 1e19)
        and effort.max_seconds >= 0
    ):
        return INVALID_OPTION
    study.is_review = is_review
    study.survey.rules, study.survey.effort = rules[0], effort[0]
    study.survey.end = clock_seconds() + effort.max_seconds
    study.survey.owner = &study.odds
    find_fits(rules, &study.survey.fits)
    cdef Fault fault = _read_story(story, &study.survey, subject)
    if not fault:
        study.odds.seen = scene_at(story, story.length).seen
    return fault


cdef inline Fault _read_story(Story* story, Survey* survey, const Subject* subject) noexcept nogil:
    cdef const Rules* rules = &survey.rules
    cdef size_t length = subject.length
    cdef Scene* scenes = <Scene*>zeroed(survey, &story.scenes, (length + 1) * sizeof(Scene))
    cdef uint8_t* is_undoable = <uint8_t*>zeroed(survey, &story.is_undoable, length + 1)
    cdef bint seen_stock = subject.seen_stock, hides = subject.marked == NULL
    cdef Position position, next_position
    cdef size_t count
    if survey.lacks_memory or not append_result(&story.moves, subject.moves, length * sizeof(Move)):
        return OUT_OF_MEMORY
    story.length, story.knows_truth = subject.length, subject.truth != NULL
    if story.knows_truth:
        position = story.truth = subject.truth[0]
    if not (is_valid_position(rules, &position) if story.knows_truth else not hides):
        return INVALID_POSITION
    for count in range(length + 1):
        if read_seen(
            rules, &position if hides else &subject.marked[count], seen_stock, hides,
            &scenes[count].seen,
        ):
            return INVALID_POSITION
        if count == length:
            break
        next_position = scenes[count].seen.position
        if not play_job(rules, &next_position, &seen_stock, &subject.moves[count], 1):
            return INVALID_MOVE
        if story.knows_truth:
            if not play_job(rules, &position, &seen_stock, &subject.moves[count], 1):
                return INVALID_MOVE
        is_undoable[count] = can_be_undone(
            rules, &survey.fits, &scenes[count].seen.position, subject.moves[count]
        )
    return NO_FAULT


cdef inline Fault plan_study_job(Study* study, Workspace* work) noexcept nogil:
    """Take in the last batch and open the next, whose size `study.survey.batch` is 0 at the end."""
    cdef Judge judge
    open_judge(&judge, work, &study.survey.rules)
    count_batch(&study.survey)
    if study.is_review:
        plan_review(&study.review, &study.survey, &judge)
    else:
        plan_odds(&study.odds, &study.survey, &judge)
    cdef Fault fault = close_judge(&judge)
    return OUT_OF_MEMORY if study.survey.lacks_memory else fault


cdef inline Fault run_study_job(Study* study, Workspace* work, int first) noexcept nogil:
    """Run the batch's chunk that starts at `first`. Each thread needs a workspace of its own."""
    cdef Survey* survey = &study.survey
    cdef Judge judge
    if not 0 <= first < survey.batch:
        return INVALID_OPTION
    open_judge(&judge, work, &survey.rules)
    run_trials(survey, &judge, first, min(chunk_size(survey), survey.batch - first))
    return close_judge(&judge)


cdef inline (int, int) batch_of(const Study* study) noexcept nogil:
    """How many trials it has, and how many make a chunk."""
    return study.survey.batch, chunk_size(&study.survey)


cdef inline double progress_of(Study* study, int first) noexcept nogil:
    """The part of the work that is done once the chunk at `first` is. It never falls."""
    cdef int trials = min(first + chunk_size(&study.survey), study.survey.batch)
    study.progress = max(study.progress, progress_after(&study.survey, trials))
    return study.progress


cdef inline Fault write_study_job(const Study* study, Text* text) noexcept nogil:
    """An empty `text` gets the answer as JSON. A review has one all along, of the moves so far."""
    if study.is_review:
        write_story(text, &study.survey.rules, &study.review.story, study.survey.limit)
    else:
        write_odds(text, &study.odds, &study.survey)
    return OUT_OF_MEMORY if text.is_cut_short else NO_FAULT


cdef inline void close_study_job(Study* study) noexcept nogil:
    free_survey(&study.survey)
    free_odds(&study.odds)
    free_review(&study.review)
    memset(study, 0, sizeof(Study))
