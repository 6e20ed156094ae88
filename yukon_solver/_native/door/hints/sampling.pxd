# The hint that does not peek. It deals the unseen cards at random many times, lets the quick
# player finish each of those games after each possible step, and takes the step that wins most.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from yukon_solver._native.door.hints.routes cimport (
    NO_STOP, Routes, Stop, add_stop, extend_routes, open_routes, state_at, stop_at,
)
from yukon_solver._native.general.moves cimport count_of, read_move, source_of
from yukon_solver._native.general.setup cimport FLOOR
from yukon_solver._native.general.state cimport FOUNDATIONS, card_under
from yukon_solver._native.model.position cimport (
    DRAW, TO_FOUNDATION, Position, move_card, move_target,
)
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport Card, to_deck_card
from yukon_solver._native.players.player cimport (
    ANY_COLUMN, ANY_PARENT, NO_STEP, WHOLE_MOVE, Goal, LayoutRoom, Player, ViewRoom,
)
from yukon_solver._native.players.playouts cimport is_legal_step, play_out
from yukon_solver._native.players.unseen cimport Unseen, forget_unseen, shuffle_unseen
from yukon_solver._native.search.budget cimport start_budget
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step


cdef enum:
    _ROUNDS = 6
    _SAMPLES_A_ROUND = 16
    _NOISE = 20
    _POINTS_A_WIN = 30  # against the quick player's own points, which break near ties
    _HOPELESS_WINS = 5  # a step that trails the best by this many is dropped


cdef inline int advise_unseen(
    Routes* routes, const Player* player, const Rules* rules, const Position* position,
    bint sees_stock,
) noexcept nogil:
    """The stop to head for, or NO_STOP if the player has no step left."""
    cdef LayoutRoom layout
    cdef ViewRoom view
    cdef Unseen unseen
    cdef Step step
    forget_unseen(position, sees_stock, &unseen)  # Nothing below has the real order.
    start_budget(&routes.budget)
    if not open_routes(routes, rules, &unseen.position):
        return NO_STOP
    _load(player, rules, &unseen, &layout, &view)
    if player.choose_step != NULL:
        step = player.choose_step(&unseen)
    else:
        step = _choose_step(player, rules, &unseen, &layout, &view)
    return NO_STOP if step == NO_STEP else _hop_towards(routes, player.goal_of(&view, step))


cdef inline Step _choose_step(
    const Player* player, const Rules* rules, Unseen* unseen, void* layout, void* view
) noexcept nogil:
    """Neither the views nor the seed show which twin carries a rider, so no hop changes this."""
    cdef Step steps[MAX_CHOICES]
    cdef int points[MAX_CHOICES]
    cdef uint64_t seed, random = unseen.cards
    cdef int index, sample, count = 0
    cdef ViewRoom trial
    if player.obvious_step(view) != NO_STEP:
        return player.obvious_step(view)
    points[0] = 0
    for index in range(player.rate_steps(view, steps, points)):
        if is_legal_step(player, view, steps[index]):
            steps[count], points[count] = steps[index], points[index]
            count += 1
    for sample in range(1, _ROUNDS * _SAMPLES_A_ROUND + 1):
        if count < 2:
            break
        shuffle_unseen(unseen, &random)
        _load(player, rules, unseen, layout, view)
        seed = next_random(&random)
        for index in range(count):
            memcpy(&trial, view, player.view_size)
            player.play(&trial, steps[index])
            points[index] += _POINTS_A_WIN * play_out(player, &trial, _NOISE, seed)
        if sample % _SAMPLES_A_ROUND == 0:
            count = _keep_leaders(steps, points, count, _HOPELESS_WINS * _POINTS_A_WIN)
    return steps[0] if _keep_leaders(steps, points, count, 0) else NO_STEP


cdef inline void _load(
    const Player* player, const Rules* rules, const Unseen* unseen, void* layout, void* view
) noexcept nogil:
    player.load(rules, &unseen.position, layout, view)
    if unseen.sees_stock and player.show_stock != NULL:
        player.show_stock(view)


cdef inline int _keep_leaders(Step* steps, int* points, int count, int margin) noexcept nogil:
    cdef int index, best = 0, kept = 0
    for index in range(count):
        best = max(best, points[index]) if index else points[0]
    for index in range(count):
        if points[index] >= best - margin:
            steps[kept], points[kept] = steps[index], points[index]
            kept += 1
    return kept


cdef inline int _hop_towards(Routes* routes, Goal goal) noexcept nogil:
    """The stop that plays `goal` after the fewest hops."""
    cdef int index = 0
    cdef const Stop* stop
    if goal.target == WHOLE_MOVE:
        add_stop(routes, 0, read_move(&routes.setup, state_at(routes, 0), goal.card))
        return 1 if routes.count > 1 else NO_STOP
    while index < routes.count:
        stop = stop_at(routes, index)
        if index and _plays(stop, goal):
            return index
        if (index == 0 or _is_hop(routes, stop)) and not extend_routes(routes, index):
            break
        index += 1
    return NO_STOP


cdef inline bint _is_hop(const Routes* routes, const Stop* stop) noexcept nogil:
    return (
        not stop.is_exit
        and move_target(stop.move) < TO_FOUNDATION
        and source_of(stop.step) != FOUNDATIONS
    )


cdef inline bint _plays(const Stop* stop, Goal goal) noexcept nogil:
    cdef int card = move_card(stop.move), target = move_target(stop.move)
    if goal.target == DRAW or target >= DRAW:
        return goal.target == DRAW and target >= DRAW
    if card != goal.card:
        return False
    if goal.target != ANY_COLUMN or target >= TO_FOUNDATION:
        return target == goal.target
    cdef Card parent = card_under(&stop.node.state, target, count_of(stop.step))
    return goal.parent == ANY_PARENT or (parent != FLOOR and to_deck_card(parent) == goal.parent)
