# How the quick player sees any game. Nothing here reads the face of a face-down card, or of one
# in the stock, but to know which cards are unseen. It takes no card back from a foundation.
#
# It moves a card only to a better kind of place, so its games end. With no such move it looks for
# one hop that opens one, and only then turns the stock. See docs/internals/hints.md.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint8_t

from yukon_solver._native.general.moves cimport (
    MAX_MOVES, TURN, Targets, card_of, cards_in, count_of, find_targets, list_moves, make_move,
    may_turn, source_of, target_of, written_move,
)
from yukon_solver._native.general.safe_moves cimport safe_promotion, safe_to_promote
from yukon_solver._native.general.setup cimport FLOOR, Setup, load_setup
from yukon_solver._native.general.state cimport (
    CELLS, FOUNDATIONS, TALON, State, card_under, cards_left, cards_of, columns_to_be_dealt,
    draws_left, end_of, is_seated, load_state, size_of, stock_size,
)
from yukon_solver._native.model.bits cimport bit, has_bit, static_assert
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DIRECTION_DOWN, FOUNDATION_SUIT, LIFT_SUIT_RUN, Rules
from yukon_solver._native.model.twins cimport FIRST_KING, Card, CardSet
from yukon_solver._native.players.player cimport (
    ANY_PARENT, WHOLE_MOVE, CheckView, FindGoal, FindStep, Goal, LayoutRoom, LoadView, PlayStep,
    Player, RateSteps, ViewRoom,
)
from yukon_solver._native.search.steps cimport MAX_CHOICES, SAFE_PROMOTIONS, Step


cdef struct _View:
    const Setup* setup
    State state

# The cards that still look for a place.
cdef struct _Seekers:
    CardSet in_sight  # face up in a column, or in a cell
    CardSet loose  # seen or not

# Kinds of place, best first.
cdef enum:
    _HOME
    _RIDING_IN_SUIT  # where the rules reward that
    _RIDING
    _RIDING_LOWER  # a run that is built upwards has to turn round before it can go up
    _HEADING
    _PARKED
    _LOOSE

# What a move is worth. Only those of the best worth on offer are listed.
cdef enum:
    _SETBACK
    _HOP
    _GAIN
    _LASTING_GAIN  # told from a gain only while a row waits for the gaps to be filled

# Refit: python tools/fit.py wins yukon:empty=any easthaven whitehead westcliff wasp australian
cdef enum:
    _TURNS_UP_CARD = 70
    _PER_HIDDEN_CARD = 28
    _CLEARS_COLUMN = 40
    _NEAR_NEXT_CARD = 90  # uncovering a foundation's next card; halved for each card still on it
    _MAKES_PLACE = 50
    _PROMOTES = 30
    _PROMOTES_WANTED_PLACE = -50
    _TAKES_WANTED_PLACE = -25
    _COVERS_NEXT_CARD = -30
    _LANDS_IN_SUIT = 60  # where the rules reward that
    _PER_RANK_LANDING = 1
    _TAKES_COLUMN = -120  # a king does not
    _TAKES_CELL = -200
    _FREES_CELL = 100
    _LEAVES_WASTE = 20
    _TURNS_EARLY = -150


cdef inline Player general_player() noexcept nogil:
    static_assert(sizeof(_View) <= sizeof(ViewRoom))
    static_assert(sizeof(Setup) <= sizeof(LayoutRoom))
    return Player(
        sizeof(_View),
        <LoadView>_load,
        <RateSteps>_rate_steps,
        NULL,
        <PlayStep>_play,
        <FindStep>_obvious_step,
        <CheckView>_is_as_good_as_won,
        <FindGoal>_goal_of,
        NULL,
        NULL,
        NULL,
        160,  # noise
        2000,  # effort
    )


cdef inline void _load(
    const Rules* rules, const Position* position, Setup* setup, _View* view
) noexcept nogil:
    load_setup(rules, SAFE_PROMOTIONS, setup)
    load_state(setup, position, &view.state)
    view.setup = setup


cdef inline void _play(_View* view, Step move) noexcept nogil:
    make_move(view.setup, &view.state, move)


cdef inline Step _obvious_step(const _View* view) noexcept nogil:
    return safe_promotion(view.setup, &view.state, safe_to_promote(view.setup, &view.state))


cdef inline bint _is_as_good_as_won(const _View* view) noexcept nogil:
    """In runs that go down, the lowest card can always go up."""
    cdef const Setup* setup = view.setup
    cdef const State* state = &view.state
    cdef int column, depth
    if setup.rules.direction != DIRECTION_DOWN or not state.wanted or size_of(state, TALON):
        return cards_left(state) == 0
    for column in range(setup.rules.columns):
        for depth in range(1, size_of(state, column)):
            if not is_seated(setup, cards_of(state, column), state.hidden[column], depth):
                return False
    return True


cdef inline Goal _goal_of(const _View* view, Step move) noexcept nogil:
    return Goal(written_move(view.setup, &view.state, move), WHOLE_MOVE, ANY_PARENT)


cdef inline int _rate_steps(const _View* view, Step* steps, int* points) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef const State* state = &view.state
    cdef Step moves[MAX_MOVES]
    cdef int total = list_moves(setup, state, columns_to_be_dealt(setup, state), 0, moves)
    cdef int index, count = _keep_gains(setup, state, moves, total, _GAIN, steps)
    if count:
        _rate_moves(setup, state, steps, count, points)
    for index in range(0 if count else total):
        if count < MAX_CHOICES and _worth(setup, state, moves[index]) == _HOP:
            steps[count] = moves[index]
            count += _opens_gain(setup, state[0], moves[index], &points[count])
    if 0 < count < MAX_CHOICES and draws_left(setup, state) and may_turn(setup, state):
        steps[count], points[count] = TURN, _TURNS_EARLY  # such a stock runs out, so games end
        count += 1
    if count:
        return count
    if may_turn(setup, state):
        steps[0] = TURN
        return stock_size(state) != 0 or _next_pass_has_move(setup, state)
    for index in range(total if stock_size(state) else 0):
        if count < MAX_CHOICES and _fills_gap(state, moves[index]):
            steps[count] = moves[index]
            count += 1
    _rate_moves(setup, state, steps, count, points)
    return count


cdef inline int _keep_gains(
    const Setup* setup, const State* state, const Step* moves, int total, int least, Step* gains
) noexcept nogil:
    """Those of the best worth, if that is at least `least`."""
    cdef int index, worth, count = 0
    for index in range(total):
        worth = _worth(setup, state, moves[index])
        if worth > least:
            least, count = worth, 0
        if worth == least and count < MAX_CHOICES:
            gains[count] = moves[index]
            count += 1
    return count


cdef inline int _worth(const Setup* setup, const State* state, Step move) noexcept nogil:
    cdef int source = source_of(move), target = target_of(move), depth
    cdef int before = _PARKED if source == CELLS else _LOOSE
    cdef int after = _PARKED if target == CELLS else _HOME
    cdef Card card = card_of(state, move)
    if source < CELLS:
        depth = size_of(state, source) - count_of(move)
        if is_seated(setup, cards_of(state, source), state.hidden[source], depth):
            before = _place_on(setup, card, card_under(state, source, count_of(move)))
    if target < CELLS:
        after = _place_on(setup, card, end_of(state, target))
    if after >= before:
        return _HOP if after == before else _SETBACK
    if not (setup.rules.forbids_gaps and stock_size(state)):
        return _GAIN
    if before == _LOOSE or after == _HOME:
        return _LASTING_GAIN
    return _HOP if _empties_column(state, move) else _GAIN


cdef inline int _place_on(const Setup* setup, Card card, Card under) noexcept nogil:
    if under == FLOOR:
        return _HEADING
    if under < card:
        return _RIDING_LOWER
    return _RIDING_IN_SUIT if _rewards_suits(setup) and under == (card + 4) ^ 2 else _RIDING


cdef inline bint _rewards_suits(const Setup* setup) noexcept nogil:
    return setup.rules.lift == LIFT_SUIT_RUN or setup.rules.foundation == FOUNDATION_SUIT


cdef inline bint _empties_column(const State* state, Step move) noexcept nogil:
    return source_of(move) < CELLS and count_of(move) == size_of(state, source_of(move))


cdef inline bint _fills_gap(const State* state, Step move) noexcept nogil:
    cdef int target = target_of(move)
    return target < CELLS and size_of(state, target) == 0 and not _empties_column(state, move)


cdef inline bint _opens_gain(const Setup* setup, State state, Step hop, int* points) noexcept nogil:
    """Whether a move gains after `hop`; if so, `points` gets those of the best."""
    cdef Step moves[MAX_MOVES]
    cdef Step gains[MAX_CHOICES]
    cdef int scores[MAX_CHOICES]
    cdef int index, count, least = _GAIN, cards = cards_left(&state)
    if setup.rules.forbids_gaps and stock_size(&state) and _empties_column(&state, hop):
        least = _LASTING_GAIN
    make_move(setup, &state, hop)
    points[0] = _PROMOTES
    if cards_left(&state) < cards:  # a suit has left, and a card may have turned up
        return True
    count = list_moves(setup, &state, columns_to_be_dealt(setup, &state), 0, moves)
    count = _keep_gains(setup, &state, moves, count, least, gains)
    _rate_moves(setup, &state, gains, count, scores)
    for index in range(count):
        points[0] = max(points[0], scores[index]) if index else scores[0]
    return count != 0


cdef inline bint _next_pass_has_move(const Setup* setup, const State* state) noexcept nogil:
    """The stock is empty, so the whole talon is in sight."""
    cdef Targets targets
    cdef int size = setup.rules.draw
    find_targets(setup, state, 0, &targets)
    while size <= state.waste and not has_bit(targets.takers, cards_of(state, TALON)[size - 1]):
        size += setup.rules.draw
    return size <= state.waste


cdef inline void _rate_moves(
    const Setup* setup, const State* state, const Step* moves, int count, int* points
) noexcept nogil:
    cdef _Seekers seekers
    cdef int index
    if count:
        seekers = _find_seekers(setup, state)
    for index in range(count):
        points[index] = _rate_move(setup, state, moves[index], seekers)


cdef inline _Seekers _find_seekers(const Setup* setup, const State* state) noexcept nogil:
    cdef CardSet in_sight = 0, out_of_sight = cards_in(state, TALON)
    cdef const uint8_t* cards
    cdef int column, depth
    for column in range(setup.rules.columns):
        cards = cards_of(state, column)
        for depth in range(state.hidden[column]):
            out_of_sight |= bit(cards[depth])
        for depth in range(state.hidden[column], size_of(state, column)):
            if not is_seated(setup, cards, state.hidden[column], depth):
                in_sight |= bit(cards[depth])
    return _Seekers(in_sight | cards_in(state, CELLS), in_sight | out_of_sight)


cdef inline int _rate_move(
    const Setup* setup, const State* state, Step move, _Seekers seekers
) noexcept nogil:
    cdef Card card = card_of(state, move), end
    cdef int source = source_of(move), target = target_of(move)
    cdef int points = _FREES_CELL if source == CELLS else _LEAVES_WASTE
    cdef CardSet waiting = seekers.in_sight & ~bit(card)
    if source < CELLS:
        points = _rate_uncovering(setup, state, source, count_of(move), waiting)
    if target == CELLS:
        return points + _TAKES_CELL
    if target == FOUNDATIONS:
        points += _PROMOTES_WANTED_PLACE * (setup.riders[card] & seekers.loose != 0)
        return points + _PROMOTES
    end = end_of(state, target)
    if end == FLOOR:
        return points + _TAKES_COLUMN * (card < FIRST_KING)
    points += _LANDS_IN_SUIT * (_place_on(setup, card, end) == _RIDING_IN_SUIT)
    points += _TAKES_WANTED_PLACE * (setup.riders[end] & waiting != 0)
    return points + _PER_RANK_LANDING * (card >> 2) + _COVERS_NEXT_CARD * has_bit(state.wanted, end)


cdef inline int _rate_uncovering(
    const Setup* setup, const State* state, int column, int count, CardSet waiting
) noexcept nogil:
    cdef Card under = card_under(state, column, count)
    cdef int points, hidden = state.hidden[column], near = _NEAR_NEXT_CARD
    cdef int face_up = size_of(state, column) - hidden
    if under == FLOOR:
        return _CLEARS_COLUMN * (setup.riders[FLOOR] & waiting != 0)
    if count == face_up:
        return _TURNS_UP_CARD + _PER_HIDDEN_CARD * (hidden - 1)
    points = _MAKES_PLACE * (setup.riders[under] & waiting != 0)
    while count < face_up and near:
        points += near * has_bit(state.wanted, card_under(state, column, count))
        near //= 2
        count += 1
    return points
