# How the quick player sees Russian and Alaska. Nothing here reads the face of a face-down card.
#
# A step is one real move. In Alaska a card hops up, to its higher parent or a floor. It hops down
# only as a last resort, to make way for an unmoved card, and the step after that is never a
# hop. So games end, and hints do not loop.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from yukon_solver._native.games.yukon_family.real_piles.moves cimport (
    move_card_to, plain_promotions, target_of,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, FLOOR, FOUNDATION, RUSSIAN, PileLayout, PileState, load_piles, next_in_suit,
)
from yukon_solver._native.model.bits cimport (
    Accelerated, can_accelerate, bit, count_bits, has_bit, lowest_bit, pop_bit, static_assert,
)
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, cards_before, next_for_foundations, suit_predecessors,
    to_deck_card, with_successors,
)
from yukon_solver._native.players.player cimport (
    ANY_PARENT, NO_STEP, CheckView, FindGoal, FindStep, Goal, LayoutRoom, LoadView, PlayStep,
    Player, RateSteps, ViewRoom,
)
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef enum:
    _STEP_CARD = 63  # the place is in the bits above
    _PLACE_SHIFT = 6

# Points for a step, small beside the noise of grading, or more deals would score 0 or 1.
# Refit: python tools/fit.py wins alaska
cdef enum:
    _TURNS_UP_CARD = 47
    _PER_HIDDEN_CARD = 27
    _CLEARS_COLUMN = -8
    _CLEARS_FOR_KING = 41
    _UNCOVERS_NEXT_CARD = 63
    _MAKES_PLACE = 22
    _MAKES_PLACE_TO_TURN_UP = 99
    _MAKES_PLACE_TO_HOP = 69
    _MAKES_PLACE_FOR_LOWER = 19
    _MAKES_PLACE_FOR_UNSEEN = -27
    _PER_CARD_LEFT_BEHIND = -4
    _PER_PARENT_RELEASED = 24
    _PROMOTES = 13
    _PROMOTES_UNMOVED_CARD = 14
    _PROMOTES_WANTED_PLACE = -8
    _HOPS = 39
    _PLACES_KING = -21
    _PER_CARD_BURIED = 5
    _PER_PARENT_CAPTURED = -6
    _PER_DIGGER_CAPTURED = -41
    _PER_CARD_BENEATH = -1
    _PER_UNMOVED_CARD_CARRIED = -1
    _RIVAL_WAITS = -26
    _RIVAL_WOULD_TURN_UP = -42
    _RIVAL_IS_UNSEEN = -4
    _LANDS_ON_LOWER = -51
    _LOWER_WAITS = 3
    _HIGHER_IS_BARE = 21
    _HIGHER_IS_UNSEEN = -14
    _HIGHER_IS_CARRIED = 49
    _HIGHER_IS_BENEATH = -62
    _LOWER_HAS_MOVED = 28
    _LOWER_IS_CARRIED = 24
    _BOTH_PARENTS_ARE_BARE = -6

# What the player sees on the table.
cdef struct _Table:
    const PileState* state
    CardSet seen  # face up, or on a foundation
    CardSet waiting  # face up and unmoved
    CardSet diggers  # those that lie on a face-down card
    CardSet climbers  # the cards that have moved and lie on their lower parent
    CardSet pile[DECK_SIZE]  # a face-up card, with those on it
    CardSet column[DECK_SIZE]  # the face-up cards of its column


cdef inline Player suits_player() noexcept nogil:
    static_assert(sizeof(PileState) <= sizeof(ViewRoom))
    static_assert(sizeof(PileLayout) <= sizeof(LayoutRoom))
    return Player(
        sizeof(PileState),
        <LoadView>load_piles,
        <RateSteps>_rate_steps,
        NULL,
        <PlayStep>_play,
        <FindStep>_obvious_step,
        <CheckView>_is_as_good_as_won,
        <FindGoal>_goal_of,
        NULL,
        NULL,
        NULL,
        110,  # noise
        5000,  # effort
    )


cdef inline Step _step_of(Card card, Card place) noexcept nogil:
    return card | place << _PLACE_SHIFT


cdef inline void _play(PileState* state, Step step) noexcept nogil:
    move_card_to(state, step & _STEP_CARD, step >> _PLACE_SHIFT, NULL)


cdef inline Step _obvious_step(const PileState* state) noexcept nogil:
    cdef CardSet cards = plain_promotions(state)
    return _step_of(lowest_bit(cards), FOUNDATION) if cards else NO_STEP


cdef inline bint _is_as_good_as_won(const PileState* state) noexcept nogil:
    return (state.moved if state.layout.game == RUSSIAN else state.found) == ALL_CARDS


cdef inline Goal _goal_of(const PileState* state, Step step) noexcept nogil:
    return Goal(to_deck_card(step & _STEP_CARD), target_of(state, step >> _PLACE_SHIFT), ANY_PARENT)


cdef inline int _rate_steps(const PileState* state, Step* steps, int* points) noexcept nogil:
    cdef int count
    if not can_accelerate():
        return _list_and_rate(state, steps, points)
    _rate_accelerated(state, steps, points, &count)
    return count


cdef inline Accelerated _rate_accelerated(
    const PileState* state, Step* steps, int* points, int* count
) noexcept nogil:
    count[0] = _list_and_rate(state, steps, points)


cdef inline int _list_and_rate(const PileState* state, Step* steps, int* points) noexcept nogil:
    """At most four promotions, four kings to a floor, and two cards to each column."""
    cdef _Table table
    _survey(state, &table)
    cdef int index, count = _list_steps(&table, steps)
    for index in range(count if count > 1 else 0):
        points[index] = _rate_step(&table, steps[index] & _STEP_CARD, steps[index] >> _PLACE_SHIFT)
    return count


cdef inline void _survey(const PileState* state, _Table* table) noexcept nogil:
    cdef CardSet pile, ends = state.bare & ALL_CARDS
    cdef Card card, end
    table.state = state
    table.seen = (state.layout.face_up | state.open) & ALL_CARDS
    table.waiting = table.seen & ~state.moved
    table.diggers = table.climbers = 0
    while ends:
        card = end = pop_bit(&ends)
        pile = 0
        while has_bit(table.seen, card):
            pile |= bit(card)
            table.pile[card] = pile
            if has_bit(ALL_CARDS & ~table.seen, state.on[card]):
                table.diggers |= bit(card)
            elif state.on[card] < card:
                table.climbers |= bit(card) & state.moved
            card = state.on[card]
        while has_bit(pile, end):
            table.column[end] = pile
            end = state.on[end]


cdef inline int _list_steps(const _Table* table, Step* steps) noexcept nogil:
    cdef CardSet cards = _promotable_cards(table.state)
    cdef int leavings = _list_moves(table, table.waiting, steps)
    cdef int count = leavings + _list_moves(table, table.climbers, steps + leavings)
    cdef int index
    for index in range(leavings, count if leavings else 0):
        if _leaves_no_step(table.state[0], steps[index]):  # it may undo a hop down
            count = leavings
            break
    while cards:
        steps[count] = _step_of(pop_bit(&cards), FOUNDATION)
        count += 1
    return count if count else _list_hops_down(table, steps)


cdef inline CardSet _promotable_cards(const PileState* state) noexcept nogil:
    return next_for_foundations(state.found) & state.bare


cdef inline int _list_moves(const _Table* table, CardSet movers, Step* steps) noexcept nogil:
    """Every move of these face-up cards to a column, with one floor standing for all."""
    cdef const PileState* state = table.state
    cdef CardSet cards, floors = state.bare & ALL_FLOORS, places = state.bare & ALL_CARDS
    cdef int count = 0
    cdef Card card, place
    if floors:
        places |= bit(lowest_bit(floors))
    while places:
        place = pop_bit(&places)
        cards = (KINGS if place >= FLOOR else state.layout.riders[place]) & movers
        while cards:
            card = pop_bit(&cards)
            if not has_bit(table.pile[card], place) and min(place, state.on[card]) < FLOOR:
                steps[count] = _step_of(card, place)
                count += 1
    return count


cdef inline bint _leaves_no_step(PileState state, Step hop) noexcept nogil:
    """Hops down aside."""
    cdef Step steps[MAX_CHOICES]
    cdef _Table table
    _play(&state, hop)
    _survey(&state, &table)
    if _promotable_cards(&state):
        return False
    return _list_moves(&table, table.waiting | table.climbers, steps) == 0


cdef inline int _list_hops_down(const _Table* table, Step* steps) noexcept nogil:
    """Those that make way for an unmoved card."""
    cdef Step leavings[MAX_CHOICES]
    cdef PileState after
    cdef _Table next_table
    cdef int index, count = 0
    for index in range(_list_moves(table, table.state.moved & ~table.state.found, steps)):
        after = table.state[0]
        _play(&after, steps[index])
        _survey(&after, &next_table)
        if _list_moves(&next_table, table.waiting, leavings):
            steps[count] = steps[index]
            count += 1
    return count


cdef inline int _rate_step(const _Table* table, Card card, Card place) noexcept nogil:
    cdef const PileState* state = table.state
    cdef int score = _rate_uncovering(table, card)
    if place == FOUNDATION:
        score += _PROMOTES
        score += _PROMOTES_UNMOVED_CARD * has_bit(table.waiting, card)
        score += _PROMOTES_WANTED_PLACE * (next_in_suit(bit(card)) & table.waiting != 0)
        return score
    if has_bit(state.moved, card):
        score += _HOPS
    else:
        score += _BOTH_PARENTS_ARE_BARE * (state.layout.parents[card] & ~state.bare == 0)
    score += _PER_UNMOVED_CARD_CARRIED * count_bits(table.pile[card] & table.waiting)
    if place >= FLOOR:
        score += _PLACES_KING
        return score
    return score + _rate_landing(table, card, place) + _rate_side(table, card, place)


cdef inline int _rate_uncovering(const _Table* table, Card card) noexcept nogil:
    cdef const PileState* state = table.state
    cdef Card under = state.on[card]
    cdef CardSet riders, pile = table.pile[card], left = table.column[card] & ~pile
    cdef int score = 0
    if under >= FLOOR:
        score += _CLEARS_COLUMN
        riders = KINGS & (table.waiting | table.climbers) & ~bit(card)
        score += _CLEARS_FOR_KING * (riders != 0 and state.bare & ALL_FLOORS == 0)
    elif has_bit(table.diggers, card):
        score += _TURNS_UP_CARD
        score += _PER_HIDDEN_CARD * state.layout.hidden_under[card]
    else:
        riders = state.layout.riders[under] & ~bit(card)
        score += _UNCOVERS_NEXT_CARD * (cards_before(under, state.found) == 0)
        score += _MAKES_PLACE * (riders & table.waiting & ~left != 0)
        score += _MAKES_PLACE_TO_TURN_UP * (riders & table.diggers & ~left != 0)
        score += _MAKES_PLACE_TO_HOP * (suit_predecessors(bit(under)) & table.climbers != 0)
        score += _MAKES_PLACE_FOR_LOWER * (riders & table.waiting & ~left & (bit(under) - 1) != 0)
        score += _MAKES_PLACE_FOR_UNSEEN * (riders & ~table.seen != 0)
        score += _PER_CARD_LEFT_BEHIND * count_bits(left & table.waiting)
        score += _PER_PARENT_RELEASED * count_bits(_neighbours(pile) & left & table.waiting)
    return score


cdef inline int _rate_landing(const _Table* table, Card card, Card parent) noexcept nogil:
    """The rival is the other card that could have had this place."""
    cdef const PileState* state = table.state
    cdef CardSet rival = state.layout.riders[parent] & ~bit(card), pile = table.pile[card]
    cdef CardSet beneath = table.column[parent]
    cdef int score = 0
    score += _PER_CARD_BURIED * count_bits(with_successors(beneath) & pile)
    score += _PER_PARENT_CAPTURED * count_bits(_neighbours(pile) & beneath & table.waiting)
    score += _RIVAL_WAITS * (rival & table.waiting & ~beneath != 0)
    score += _RIVAL_WOULD_TURN_UP * (rival & table.diggers & ~beneath != 0)
    score += _RIVAL_IS_UNSEEN * (rival & ~table.seen != 0)
    score += _PER_DIGGER_CAPTURED * count_bits(_neighbours(pile) & beneath & table.diggers)
    score += _PER_CARD_BENEATH * count_bits(beneath & table.waiting)
    return score


cdef inline int _rate_side(const _Table* table, Card card, Card parent) noexcept nogil:
    """A card on its lower parent must hop again before that one can go up."""
    cdef const PileState* state = table.state
    cdef CardSet higher = next_in_suit(bit(card)), lower = suit_predecessors(bit(card))
    cdef int score = 0
    if parent > card:
        score += _LOWER_HAS_MOVED * (lower & state.moved != 0)
        score += _LOWER_IS_CARRIED * (lower & table.pile[card] != 0)
        return score
    score += _LANDS_ON_LOWER
    score += _LOWER_WAITS * cards_before(parent, state.found)
    score += _HIGHER_IS_BARE * (higher & state.bare != 0)
    score += _HIGHER_IS_UNSEEN * (higher & ~table.seen != 0)
    score += _HIGHER_IS_CARRIED * (higher & table.pile[card] != 0)
    score += _HIGHER_IS_BENEATH * (higher & table.column[parent] != 0)
    return score


cdef inline CardSet _neighbours(CardSet cards) noexcept nogil:
    return next_in_suit(cards) | suit_predecessors(cards)
