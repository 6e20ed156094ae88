# How the quick player sees any game. Nothing here reads the face of a face-down card, or of one
# in the stock. It takes no card back from a foundation.
#
# It moves a card only to a better kind of place, so its games end. With no such move it looks for
# one hop that opens one, and only then turns the stock.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from yukon_solver._native.general.moves cimport (
    MAX_MOVES, list_card_moves, list_stock_turn, make_move, safe_promotions_in, to_deck_move,
    waste_top,
)
from yukon_solver._native.general.state cimport (
    FLOOR, Setup, State, face_down_cards, in_columns, load_state,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit, static_assert
from yukon_solver._native.model.position cimport (
    DRAW, TO_CELL, TO_FOUNDATION, Move, Position, move_card, move_of, move_target,
)
from yukon_solver._native.model.rules cimport DIRECTION_DOWN, Rules
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, cards_before, next_for_foundations,
)
from yukon_solver._native.players.player cimport (
    ANY_PARENT, NO_STEP, CheckView, FindGoal, FindStep, Goal, LayoutRoom, LoadView, PlayStep,
    Player, RateSteps, ViewRoom,
)
from yukon_solver._native.search.steps cimport Step


cdef struct _View:
    const Setup* setup
    State state

# Kinds of place, best first.
cdef enum:
    _HOME
    _RIDING
    _RIDING_LOWER  # a run that is built upwards has to turn round before it can go up
    _HEADING
    _PARKED
    _LOOSE

# Refit: python tools/fit.py wins yukon:empty=any klondike:build=suit freecell:empty=king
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
    _TAKES_COLUMN = -120  # a king does not
    _TAKES_CELL = -200
    _FREES_CELL = 100
    _LEAVES_WASTE = 20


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
    )


cdef inline void _load(
    const Rules* rules, const Position* position, Setup* setup, _View* view
) noexcept nogil:
    load_state(rules, position, setup, &view.state)
    view.setup = setup


cdef inline void _play(_View* view, Step move) noexcept nogil:
    make_move(view.setup, &view.state, move)


cdef inline Step _obvious_step(const _View* view) noexcept nogil:
    cdef CardSet cards = safe_promotions_in(view.setup, &view.state)
    return move_of(lowest_bit(cards), TO_FOUNDATION) if cards else NO_STEP


cdef inline bint _is_as_good_as_won(const _View* view) noexcept nogil:
    """In runs that go down, the lowest card can always go up."""
    if view.setup.rules.direction == DIRECTION_DOWN:
        return view.state.moved == ALL_CARDS
    return view.state.found == ALL_CARDS


cdef inline Goal _goal_of(const _View* view, Step move) noexcept nogil:
    return Goal(move_card(to_deck_move(move)), min(move_target(move), <int>DRAW), ANY_PARENT)


cdef inline int _rate_steps(const _View* view, Step* steps, int* points) noexcept nogil:
    """With one card offered and none taken back, there are fewer than MAX_CHOICES moves."""
    cdef const Setup* setup = view.setup
    cdef Step moves[MAX_MOVES]
    cdef int total = list_card_moves(setup, &view.state, waste_top(setup, &view.state), moves)
    cdef int index, count = 0
    for index in range(total):
        if _gain(setup, &view.state, moves[index]) > 0:
            steps[count], points[count] = moves[index], _rate_move(setup, &view.state, moves[index])
            count += 1
    for index in range(0 if count else total):
        if _gain(setup, &view.state, moves[index]) == 0:
            steps[count] = moves[index]
            count += _opens_move(setup, view.state, moves[index], &points[count])
    if count == 0 and list_stock_turn(setup, &view.state, steps):
        return steps[0] == DRAW or _next_pass_has_move(setup, &view.state)
    return count


cdef inline int _gain(const Setup* setup, const State* state, Move move) noexcept nogil:
    """By how many kinds the card's place gets better."""
    cdef Card card = move_card(move), under = state.under[card]
    cdef int target = move_target(move), place = _LOOSE
    if has_bit(state.cells, card):
        place = _PARKED
    elif has_bit(in_columns(setup, state), card):
        if not has_bit(face_down_cards(setup, state), under) and has_bit(setup.riders[under], card):
            place = _place_on(card, under)
    if target >= TO_FOUNDATION:
        return place - (_PARKED if target == TO_CELL else _HOME)
    return place - _place_on(card, state.end[target])


cdef inline int _place_on(Card card, Card under) noexcept nogil:
    if under >= FLOOR:
        return _HEADING
    return _RIDING if under > card else _RIDING_LOWER


cdef inline bint _opens_move(const Setup* setup, State state, Move hop, int* points) noexcept nogil:
    """Whether a move gains after `hop`; if so, `points` gets those of the best."""
    cdef Step moves[MAX_MOVES]
    cdef bint opens = False
    cdef int index, score
    make_move(setup, &state, hop)
    for index in range(list_card_moves(setup, &state, waste_top(setup, &state), moves)):
        if _gain(setup, &state, moves[index]) > 0:
            score = _rate_move(setup, &state, moves[index])
            points[0] = max(points[0], score) if opens else score
            opens = True
    return opens


cdef inline bint _next_pass_has_move(const Setup* setup, const State* state) noexcept nogil:
    """The stock is empty, so the whole talon is in sight."""
    cdef CardSet playable = next_for_foundations(state.found), slots = state.stock.slots
    cdef int column, size
    cdef Card card
    for column in range(setup.rules.columns):
        playable |= setup.riders[state.end[column]]
    for size in range(1, state.stock.size + 1):
        card = setup.talon[pop_bit(&slots)]
        if size % setup.rules.draw == 0 and has_bit(playable, card):
            return True
    return False


cdef inline int _rate_move(const Setup* setup, const State* state, Move move) noexcept nogil:
    cdef Card card = move_card(move), end
    cdef int target = move_target(move), points = _LEAVES_WASTE
    cdef CardSet waiting = in_columns(setup, state) & ~state.moved & ~face_down_cards(setup, state)
    waiting = (waiting | state.cells) & ~bit(card)
    if has_bit(state.cells, card):
        points = _FREES_CELL
    elif has_bit(in_columns(setup, state), card):
        points = _rate_uncovering(setup, state, state.under[card], waiting)
    if target == TO_CELL:
        return points + _TAKES_CELL
    if target == TO_FOUNDATION:
        points += _PROMOTES_WANTED_PLACE * (setup.riders[card] & ~state.moved != 0)
        return points + _PROMOTES
    end = state.end[target]
    if end >= FLOOR:
        return points + _TAKES_COLUMN * (card < FIRST_KING)
    points += _TAKES_WANTED_PLACE * (setup.riders[end] & waiting != 0)
    return points + _COVERS_NEXT_CARD * (cards_before(end, state.found) == 0)


cdef inline int _rate_uncovering(
    const Setup* setup, const State* state, Card under, CardSet waiting
) noexcept nogil:
    cdef CardSet face_down = face_down_cards(setup, state)
    cdef CardSet wanted = next_for_foundations(state.found)
    cdef int points = _TURNS_UP_CARD, near = _NEAR_NEXT_CARD
    if under >= FLOOR:
        return _CLEARS_COLUMN * (setup.riders[under] & waiting != 0)
    if has_bit(face_down, under):
        while state.under[under] < FLOOR:
            under = state.under[under]
            points += _PER_HIDDEN_CARD
        return points
    points = _MAKES_PLACE * (setup.riders[under] & waiting != 0)
    while under < FLOOR and not has_bit(face_down, under):
        points += near * has_bit(wanted, under)
        near //= 2
        under = state.under[under]
    return points
