# The odds of one position, and after each of its moves.

from libc.string cimport memset

from yukon_solver._native.door.chances.certainty cimport is_stuck_after
from yukon_solver._native.door.chances.guessing cimport (
    guess_route, has_face_down_cards, play_without_peeking,
)
from yukon_solver._native.door.chances.judge cimport Finding, Judge, judge_ways
from yukon_solver._native.door.chances.shares cimport (
    Share, proved_lost, winnable, write_fraction, write_interval, write_limit, write_moves,
    write_share, write_share_fields, write_truth,
)
from yukon_solver._native.door.chances.sight cimport Seen, is_over, knows_stock
from yukon_solver._native.door.chances.survey cimport (
    BY_DEFAULT, Survey, allow_by_default, begin_trials, choose_sample, in_like_time, nodes_a_solve,
    open_batch, share_in, stand_for, zeroed,
)
from yukon_solver._native.door.chances.waiting cimport Way, are_alike, can_be_undone, count_ways
from yukon_solver._native.door.engines cimport engine_for
from yukon_solver._native.door.playing cimport list_job
from yukon_solver._native.model.listing cimport MAX_LEGAL_MOVES
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.text cimport Text, write, write_char, write_number
from yukon_solver._native.players.player cimport Player
from yukon_solver._native.players.playouts cimport count_quick_wins
from yukon_solver._native.search.budget cimport (
    LOST, RUNNING, STOPPED, UNDECIDED, WON, Budget, clock_seconds,
)
from yukon_solver._native.search.memory cimport Buffer, append_result, free_buffer
from yukon_solver._native.search.steps cimport ALL_METHODS
from yukon_solver._native.search.workspace cimport LINE, contents_of
from yukon_solver._native.templates cimport is_narrow_game


cdef enum:
    _ALLOWANCE = 15000000  # nodes: some seconds
    _FEW_GAMES = 30  # the hints play this many unasked, where they are cheap
    _NODES_A_HINT = 3000000

cdef enum _Stage:
    _OPENING
    _SOLVING
    _PLAYING
    _FINISHED

cdef struct Odds:
    Seen seen
    _Stage stage
    Move moves[MAX_LEGAL_MOVES]
    int share_after[MAX_LEGAL_MOVES]  # for each, its place in `shares`
    int move_count
    Buffer ways  # the moves that need a look of their own
    Buffer shares  # the position's, and then those of the ways
    int games  # for the hints, or BY_DEFAULT for the quick player
    Share no_peek  # its count is zero if no game was played
    Move hint
    bint has_hint


cdef inline void free_odds(Odds* odds) noexcept nogil:
    free_buffer(&odds.ways)
    free_buffer(&odds.shares)


cdef inline void plan_odds(Odds* odds, Survey* survey, Judge* judge) noexcept nogil:
    """Open the survey's next batch, or finish."""
    while odds.stage != _FINISHED and not survey.lacks_memory:
        if odds.stage != _OPENING and open_batch(survey):
            return
        if odds.stage == _OPENING:
            _begin_solving(odds, survey)
        elif odds.stage == _SOLVING:
            _settle_shares(odds, survey, judge)
            _begin_playing(odds, survey)
        else:
            odds.no_peek = share_in(survey, 0) if survey.done else odds.no_peek
            _ask_for_hint(odds, survey, judge)
        odds.stage = <_Stage>(odds.stage + 1)


cdef inline void _begin_solving(Odds* odds, Survey* survey) noexcept nogil:
    cdef int index
    odds.move_count = list_job(&survey.rules, &survey.fits, &odds.seen.position, odds.moves)
    for index in range(odds.move_count):
        odds.share_after[index] = _share_for(odds, survey, odds.moves[index])
    choose_sample(survey, &odds.seen, survey.effort.samples)
    odds.games = survey.effort.games
    if odds.games == BY_DEFAULT and is_narrow_game(&survey.rules):
        if survey.sample.arrangements.ways <= _FEW_GAMES:
            odds.games = _FEW_GAMES
        elif not has_face_down_cards(&odds.seen.position):
            odds.games = _FEW_GAMES
    cdef double part = 0.5 if odds.games > 0 else 0.95
    begin_trials(survey, _solve, 1 + count_ways(&odds.ways), survey.sample.size, part)
    allow_by_default(survey, in_like_time(survey, _ALLOWANCE))
    stand_for(survey, part)


cdef inline int _share_for(Odds* odds, Survey* survey, Move move) noexcept nogil:
    """A move that can be undone keeps the position's odds, and alike moves share theirs."""
    cdef const Position* position = &odds.seen.position
    cdef const Way* ways = <Way*>odds.ways.data
    cdef int index
    cdef Way way
    if can_be_undone(&survey.rules, &survey.fits, position, move):
        return 0
    for index in range(count_ways(&odds.ways)):
        if are_alike(&survey.rules, &survey.fits, position, ways[index].moves[0], move):
            return index + 1
    memset(&way, 0, sizeof(Way))
    way.moves[0], way.length = move, 1
    survey.lacks_memory |= not append_result(&odds.ways, &way, sizeof(Way))
    return count_ways(&odds.ways)


cdef inline void _solve(
    void* owner, Judge* judge, int _index, const Position* position, Finding* findings
) noexcept nogil:
    cdef const Buffer* ways = &(<Odds*>owner).ways
    findings[0] = judge_ways(judge, position, <Way*>ways.data, count_ways(ways), findings + 1)


cdef inline void _settle_shares(Odds* odds, Survey* survey, Judge* judge) noexcept nogil:
    """Where no arrangement was won, being stuck may prove them all lost."""
    cdef Share* shares = <Share*>zeroed(survey, &odds.shares, survey.width * sizeof(Share))
    cdef const Move* move = NULL
    cdef int index
    judge.limits.max_nodes = nodes_a_solve(survey, survey.sample.arrangements.ways)
    for index in range(survey.width if shares != NULL else 0):
        shares[index] = share_in(survey, index)
        if index:
            move = (<Way*>odds.ways.data)[index - 1].moves
        if shares[0].verdict == LOST or (
            shares[index].won == 0
            and shares[index].verdict == UNDECIDED
            and clock_seconds() < survey.end
            and is_stuck_after(judge, &odds.seen, move, index > 0)
        ):
            shares[index] = proved_lost(shares[index])
    if shares != NULL and shares[0].verdict == LOST:
        survey.limit = RUNNING


cdef inline void _begin_playing(Odds* odds, Survey* survey) noexcept nogil:
    if odds.games == BY_DEFAULT:
        begin_trials(survey, _play_quickly, 1, survey.done, 1)
    else:
        choose_sample(survey, &odds.seen, odds.games)
        begin_trials(survey, _play_by_hints, 1, survey.sample.size, 1)
    stand_for(survey, 1)


cdef inline void _play_quickly(
    void* _owner, Judge* judge, int _index, const Position* position, Finding* findings
) noexcept nogil:
    cdef Player player = engine_for(judge.rules, ALL_METHODS).player()
    findings[0] = WON if count_quick_wins(&player, judge.rules, position, 1) else LOST


cdef inline void _play_by_hints(
    void* owner, Judge* judge, int _index, const Position* position, Finding* findings
) noexcept nogil:
    """A game that has begun is finished, since one that the clock stopped would count as lost."""
    cdef Position end = position[0]
    cdef Buffer line = Buffer(NULL, 0, 0)
    cdef bint seen_stock = knows_stock(&(<Odds*>owner).seen)
    judge.work.budget.max_nodes = _NODES_A_HINT
    judge.fault = play_without_peeking(judge.work, judge.rules, &end, seen_stock, &line)
    free_buffer(&line)
    _hear_interrupt(judge)
    judge.nodes = _NODES_A_HINT  # at most: this makes each game a chunk of its own
    findings[0] = WON if is_over(&end) else LOST


cdef inline void _ask_for_hint(Odds* odds, Survey* survey, Judge* judge) noexcept nogil:
    cdef Budget* budget = &judge.work.budget
    cdef size_t count = 0
    budget.max_nodes, budget.max_seconds = nodes_a_solve(survey, 1), survey.end - clock_seconds()
    judge.fault = guess_route(
        judge.work, judge.rules, &odds.seen.position, knows_stock(&odds.seen), &count
    )
    _hear_interrupt(judge)
    odds.has_hint = count > 0
    if count:
        odds.hint = (<Move*>contents_of(judge.work, LINE))[0]


cdef inline void _hear_interrupt(Judge* judge) noexcept nogil:
    if judge.work.budget.halt >= STOPPED:
        judge.interrupt = judge.work.budget.halt


cdef inline void write_odds(Text* text, const Odds* odds, const Survey* survey) noexcept nogil:
    """The object that `odds --json` prints; null before the end."""
    cdef const Share* shares = <Share*>odds.shares.data
    cdef int index
    if odds.stage != _FINISHED:
        write(text, b"null")
        return
    write_char(text, c"{")
    write_share_fields(text, shares[0])
    write(text, b',"unseen":')
    write_number(text, odds.seen.unseen_count)
    write(text, b',"moves":{')
    for index in range(odds.move_count):
        _write_key(text, odds, index)
        write_fraction(text, winnable(shares[odds.share_after[index]]))
    write(text, b'},"after":{')
    for index in range(odds.move_count):
        _write_key(text, odds, index)
        write_share(text, shares[odds.share_after[index]])
    write(text, b'},"hint":')
    write_moves(text, &odds.hint, odds.has_hint)
    write(text, b',"no_peek":')
    _write_no_peek(text, odds)
    write_limit(text, survey.limit)
    write_char(text, c"}")


cdef inline void _write_key(Text* text, const Odds* odds, int index) noexcept nogil:
    if index:
        write_char(text, c",")
    write_moves(text, &odds.moves[index], 1)
    write_char(text, c":")


cdef inline void _write_no_peek(Text* text, const Odds* odds) noexcept nogil:
    if odds.no_peek.count == 0:
        write(text, b"null")
        return
    if odds.games == BY_DEFAULT:
        write(text, b'{"player":"quick","games":')
    else:
        write(text, b'{"player":"hints","games":')
    write_number(text, odds.no_peek.count)
    write(text, b',"exact":')
    write_truth(text, odds.no_peek.is_exact)
    write(text, b',"won":')
    write_fraction(text, winnable(odds.no_peek))
    write_interval(text, odds.no_peek)
    write_char(text, c"}")
