# How the quick player sees Yukon. Nothing here reads the face of a face-down card.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.
# `playouts.pxd` makes the same choices faster, and must change with it.

from yukon_solver._native.games.yukon_family.yukon cimport points as worth
from yukon_solver._native.games.yukon_family.yukon.moves cimport (
    CROSS, apply_step, avoids_cycles, joins_twin, placeable_cards, safe_promotions,
)
from yukon_solver._native.games.yukon_family.yukon.playouts cimport tally_yukon_games
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonLayout, YukonState, has_empty_column, landing_places, load_yukon, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit, static_assert
from yukon_solver._native.model.position cimport TO_FOUNDATION, Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, cards_before, next_for_foundations, pair_of,
    pairs_with_room, parents_of, riders_of, to_deck_card,
)
from yukon_solver._native.players.noise cimport TAPED_NOISE
from yukon_solver._native.players.player cimport (
    ANY_COLUMN, ANY_PARENT, NO_STEP, CheckStep, CheckView, FindGoal, FindStep, Goal, LayoutRoom,
    LoadView, PlayStep, Player, RateSteps, TallyGames, ViewRoom,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


cdef inline Player yukon_player() noexcept nogil:
    static_assert(sizeof(YukonState) <= sizeof(ViewRoom))
    static_assert(sizeof(YukonLayout) <= sizeof(LayoutRoom))
    return Player(
        sizeof(YukonState),
        <LoadView>_load,
        <RateSteps>_rate_steps,
        <CheckStep>avoids_cycles,
        <PlayStep>apply_step,
        <FindStep>_obvious_step,
        <CheckView>_has_only_runs,
        <FindGoal>_goal_of,
        <TallyGames>tally_yukon_games,
        NULL,
        NULL,
        TAPED_NOISE,
        1700,  # effort
    )


cdef inline void _load(
    const Rules* rules, const Position* position, YukonLayout* layout, YukonState* state
) noexcept nogil:
    load_yukon(position, layout, state)


cdef inline int _rate_steps(const YukonState* state, Step* steps, int* points) noexcept nogil:
    cdef int index, count = list_yukon_steps(state, steps)
    for index in range(count if count > 1 else 0):
        points[index] = rate_yukon_step(state, steps[index])
    return count


cdef inline Step _obvious_step(const YukonState* state) noexcept nogil:
    cdef CardSet cards = safe_promotions(state)
    return lowest_bit(cards) | PROMOTE if cards else NO_STEP


cdef inline bint _has_only_runs(const YukonState* state) noexcept nogil:
    return state.moved == ALL_CARDS


cdef inline Goal _goal_of(const YukonState* state, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef Goal goal = Goal(to_deck_card(card), ANY_COLUMN, ANY_PARENT)
    if step & PROMOTE:
        goal.target = TO_FOUNDATION
    elif joins_twin(state, card):
        goal.parent = to_deck_card((card + 4) ^ (1 if step & CROSS else 0))
    return goal


cdef inline int list_yukon_steps(const YukonState* state, Step* steps) noexcept nogil:
    """The steps that have a free place; `avoids_cycles` has the last word on each."""
    cdef CardSet room = pairs_with_room(landing_places(state), placed_cards(state))
    cdef CardSet cards = next_for_foundations(state.found) & state.open & room
    cdef int count = 0
    cdef Card card
    while cards:
        steps[count] = pop_bit(&cards) | PROMOTE
        count += 1
    cards = placeable_cards(state, room)
    while cards:
        card = pop_bit(&cards)
        steps[count] = card
        count += 1
        if joins_twin(state, card):
            steps[count] = card | CROSS
            count += 1
    return count


cdef inline int rate_yukon_step(const YukonState* state, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef int score = 0 if has_bit(state.moved, card) else _rate_uncovering(state, card)
    if step & PROMOTE:
        return score + _rate_promotion(state, card)
    if card >= FIRST_KING:
        return score + worth.PLACES_KING
    return score + _rate_placement(state, card, (card + 4) ^ (1 if step & CROSS else 0))


cdef inline CardSet _face_up(const YukonState* state) noexcept nogil:
    return (state.layout.face_up | state.open) & ALL_CARDS


cdef inline bint _would_turn_up(const YukonState* state, CardSet cards) noexcept nogil:
    """Whether one of some face-up, unmoved cards lies on a face-down one."""
    while cards:
        if has_bit(ALL_CARDS & ~state.layout.face_up, state.layout.under[pop_bit(&cards)]):
            return True
    return False


cdef inline int _rate_uncovering(const YukonState* state, Card card) noexcept nogil:
    cdef Card under = state.layout.under[card]
    cdef CardSet waiting = _face_up(state) & ~state.moved & ~bit(card)
    cdef int score = 0
    if under >= TABLE:
        score += worth.CLEARS_COLUMN
        if not has_empty_column(state.open, placed_cards(state)):
            score += worth.CLEARS_FOR_KING * (waiting & KINGS != 0)
    elif not has_bit(state.layout.face_up, under):
        score += worth.TURNS_UP_CARD
        score += worth.PER_HIDDEN_CARD * state.layout.hidden_under[card]
    else:
        score += worth.UNCOVERS_NEXT_CARD * (cards_before(under, state.found) == 0)
        score += worth.UNCOVERED_CARD_WAITS * cards_before(under, _face_up(state))
        score += worth.MAKES_PLACE * (riders_of(under) & waiting != 0)
        score += worth.MAKES_PLACE_TO_TURN_UP * _would_turn_up(state, riders_of(under) & waiting)
        score += worth.UNCOVERS_UNSEEN_RIDERS_PLACE * (riders_of(under) & ~_face_up(state) != 0)
    return score


cdef inline int _rate_promotion(const YukonState* state, Card card) noexcept nogil:
    cdef int score = worth.PROMOTES
    if riders_of(card) & ~state.moved:
        score += worth.PROMOTES_WANTED_PLACE
        score += worth.PROMOTES_LAST_PLACE * (not has_bit(landing_places(state), card ^ 1))
    if has_bit(state.moved, card):
        score += worth.PROMOTES_RIDER * (not has_bit(state.moved, card ^ 1))
    if card < FIRST_KING:
        score += worth.NEXT_CARD_FOLLOWS * has_bit(state.open, (card + 4) ^ 2)
    return score


cdef inline int _rate_placement(const YukonState* state, Card card, Card parent) noexcept nogil:
    cdef CardSet places = parents_of(card) & landing_places(state)
    cdef CardSet rival = pair_of(card) & ~bit(card) & ~state.moved & _face_up(state)
    cdef int wait = cards_before(card, state.found)
    cdef int score = 0
    if joins_twin(state, card):
        # The rider that will leave first belongs on the parent that will be wanted first.
        wait -= cards_before(card ^ 1, state.found)
        wait *= cards_before(parent, state.found) - cards_before(parent ^ 1, state.found)
        score += worth.JOINS_TWIN
        score += worth.SIDES_AGREE * ((wait > 0) - (wait < 0))
    elif places == parents_of(card):
        score += worth.HAS_SPARE_PARENT
    else:
        parent = pop_bit(&places)
        score += worth.TWIN_IS_GONE * has_bit(state.found, card ^ 1)
        score += worth.TWIN_WAITS * (rival != 0)
        score += worth.TWIN_WOULD_TURN_UP * _would_turn_up(state, rival)
        score += worth.PARENT_WAITS * cards_before(parent, state.found)
        score += worth.COVERS_NEXT_CARD * (cards_before(parent, state.found) == 0)
        score += worth.RIDER_WAITS * wait
    return score
