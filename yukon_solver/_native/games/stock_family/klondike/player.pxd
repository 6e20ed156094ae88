# The steps of Klondike's quick player.
#
# Difficulty scores rest on this file: any change in its choices needs a new DIFFICULTY_VERSION.

from yukon_solver._native.games.stock_family.klondike.ratings cimport rate_klondike_step
from yukon_solver._native.games.stock_family.klondike.view cimport (
    DRAW_UNSEEN, KlondikeView, known_reach, load_klondike_view, move_card_unturned, stack_tops,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, StockReach, Tableau, bare_pairs, face_up_cards, landing_cards,
)
from yukon_solver._native.model.bits cimport (
    Accelerated, can_accelerate, count_bits, has_bit, lowest_bit, pop_bit, static_assert,
)
from yukon_solver._native.model.position cimport DRAW, TO_FOUNDATION
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.twins cimport (
    KINGS, Card, CardSet, next_for_foundations, to_deck_card, without_riders_left,
)
from yukon_solver._native.players.player cimport (
    ANY_COLUMN, ANY_PARENT, NO_STEP, CheckView, FindGoal, FindStep, Goal, LayoutRoom, LoadView,
    PlayStep, Player, RateSteps, ShowStock, ViewRoom,
)
from yukon_solver._native.players.talon cimport may_turn_without_memory, turn_talon
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


cdef enum:
    _DEALT_FACE_DOWN = DECK_SIZE - COLUMNS


cdef inline Player klondike_player() noexcept nogil:
    static_assert(sizeof(KlondikeView) <= sizeof(ViewRoom))
    static_assert(sizeof(KlondikeLayout) <= sizeof(LayoutRoom))
    return Player(
        sizeof(KlondikeView),
        <LoadView>load_klondike_view,
        <RateSteps>_rate_steps,
        NULL,
        <PlayStep>_play_step,
        <FindStep>_obvious_step,
        <CheckView>_has_only_runs,
        <FindGoal>_goal_of,
        NULL,
        <ShowStock>_show_stock,
        NULL,
        250,  # noise
        1000,  # effort
    )


cdef inline int _rate_steps(const KlondikeView* view, Step* steps, int* points) noexcept nogil:
    cdef int count
    if not can_accelerate():
        return _list_and_rate(view, steps, points)
    _rate_accelerated(view, steps, points, &count)
    return count


cdef inline Accelerated _rate_accelerated(
    const KlondikeView* view, Step* steps, int* points, int* count
) noexcept nogil:
    count[0] = _list_and_rate(view, steps, points)


cdef inline int _list_and_rate(const KlondikeView* view, Step* steps, int* points) noexcept nogil:
    cdef int index, count = _list_steps(view, steps)
    for index in range(count if count > 1 else 0):
        points[index] = rate_klondike_step(view, steps[index])
    return count


cdef inline int _list_steps(const KlondikeView* view, Step* steps) noexcept nogil:
    cdef StockReach reach = known_reach(view)
    cdef CardSet offered = reach.this_pass if _owes_a_step(view) else reach.any_pass
    cdef CardSet wanted = next_for_foundations(view.facts.found)
    cdef CardSet landing = landing_cards(view.layout, &view.facts)
    cdef CardSet bare = face_up_cards(view.layout, &view.facts)
    bare &= bare_pairs(view.layout, &view.facts)
    cdef CardSet cards = wanted & (offered | bare)
    cdef int count = 0
    while cards:
        steps[count] = pop_bit(&cards) | PROMOTE
        count += 1
    cards = landing & (offered | stack_tops(view))
    while cards:
        steps[count] = pop_bit(&cards)
        count += 1
    if not view.knows_stock and (
        view.has_memory
        or view.redeals_left != ENDLESS
        or may_turn_without_memory(&view.talon, view.layout.draw_count, wanted | landing)
    ):
        steps[count] = DRAW_UNSEEN
        count += 1
    return count


cdef inline Step _obvious_step(const KlondikeView* view) noexcept nogil:
    """A safe promotion; or a look at the stock, if a redeal would bring it back as it is."""
    cdef CardSet safe = next_for_foundations(view.facts.found)
    safe &= without_riders_left(view.facts.found) & face_up_cards(view.layout, &view.facts)
    if not view.knows_stock and _owes_a_step(view):
        return DRAW_UNSEEN
    if safe:
        return lowest_bit(safe) | PROMOTE
    if view.has_memory and not view.knows_stock and view.redeals_left == ENDLESS:
        if view.talon.waste % view.layout.draw_count == 0:
            return DRAW_UNSEEN
    return NO_STEP


cdef inline bint _owes_a_step(const KlondikeView* view) noexcept nogil:
    """In a fresh deal with a step in the columns, even a player without memory may look through
    the stock. It must then take a step before it redeals, or it would look for ever.
    """
    cdef const Tableau* facts = &view.facts
    if view.has_memory or view.redeals_left != ENDLESS or facts.gone & ~KINGS:
        return False
    if count_bits(facts.hidden) + view.talon.size != _DEALT_FACE_DOWN:
        return False
    cdef CardSet free = landing_cards(view.layout, facts) | next_for_foundations(facts.found)
    return stack_tops(view) & free != 0


cdef inline void _play_step(KlondikeView* view, Step step) noexcept nogil:
    view.has_memory = True
    if step == DRAW_UNSEEN:
        turn_talon(&view.talon, view.layout.draw_count)
        view.knows_stock = view.talon.waste == view.talon.size
    else:
        move_card_unturned(view, step)
        view.facts.hidden &= ~view.layout.next_beneath[step & STEP_CARD]


cdef inline void _show_stock(KlondikeView* view) noexcept nogil:
    view.knows_stock = view.has_memory = True


cdef inline bint _has_only_runs(const KlondikeView* view) noexcept nogil:
    return not view.facts.loose


cdef inline Goal _goal_of(const KlondikeView* view, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef int target = TO_FOUNDATION if step & PROMOTE else ANY_COLUMN
    if step == DRAW_UNSEEN:
        target = DRAW
    elif has_bit(view.facts.loose & view.layout.row, card):
        if view.talon.waste == 0 or view.talon.cards[view.talon.waste - 1] != card:
            target = DRAW
    return Goal(to_deck_card(card), target, ANY_PARENT)
