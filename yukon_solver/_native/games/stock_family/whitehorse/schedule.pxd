# Which search runs when, for one Whitehorse position. No choice here depends on the limits.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.whitehorse.dead_ends cimport stuck_cards
from yukon_solver._native.games.stock_family.whitehorse.fronts cimport lengthen_fronts
from yukon_solver._native.games.stock_family.whitehorse.graph cimport whitehorse_graph
from yukon_solver._native.games.stock_family.whitehorse.layout cimport (
    LADDER, LATE_FRONTS, NOGOODS, PASS_GAME, WhitehorseLayout, load_layout,
)
from yukon_solver._native.games.stock_family.whitehorse.moves cimport promote_settled
from yukon_solver._native.games.stock_family.whitehorse.nogood_search cimport (
    Learner, climb, learn_nogoods, open_learner,
)
from yukon_solver._native.games.stock_family.whitehorse.passes cimport try_passes, win_passes_anew
from yukon_solver._native.games.stock_family.whitehorse.playouts cimport run_playout
from yukon_solver._native.games.stock_family.whitehorse.row_games cimport RowGames, open_row_games
from yukon_solver._native.games.stock_family.whitehorse.spelling cimport spell_whitehorse
from yukon_solver._native.games.stock_family.whitehorse.state cimport WhitehorseState, first_state
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport CardSet, foundation_cards
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.depth_first cimport search_depth_first
from yukon_solver._native.search.steps cimport (
    DEAD_ENDS, DEPTH_FIRST, FRONTS, PLAYOUTS, SAFE_PROMOTIONS,
)
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _PLAYOUTS = 16
    _NOISE = 400
    _DIVE_NODES = 200  # in the first round
    _DIVE_GROWTH = 40  # nodes more with each round
    _FRONT_NODES = 3000  # for each dive of a round
    _FRONT_NODES_BESIDE_PASSES = 150  # which refute far more
    _NOGOOD_NODES = 500  # for each dive of a round
    _FIRST_LATE_ROUND = 3  # with fronts and nogoods; most searches are over by then
    _LADDER_NODES = 1000  # for each dive of a round
    _FIRST_LADDER_ROUND = 7


cdef inline Outcome solve_whitehorse(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef WhitehorseLayout layout
    cdef CardSet found = foundation_cards(position.foundation), shunned = 0
    cdef int _
    load_layout(rules, position, work.methods, &layout)
    for _ in range(_PLAYOUTS if work.methods & PLAYOUTS else 0):
        if run_playout(work, &layout, position, found, shunned):
            return WON
        # One card in eight. Shunning more saves little, and lengthens the lines.
        shunned = next_random(&work.random)
        shunned &= next_random(&work.random)
        shunned &= next_random(&work.random)
    return search_whitehorse(work, rules, position, &layout)


cdef inline Outcome search_whitehorse(
    Workspace* work, const Rules* rules, const Position* position, const WhitehorseLayout* layout
) noexcept nogil:
    """All but the playouts. If the layout lets cards off, a win has no line."""
    cdef WhitehorseState start = first_state(layout, foundation_cards(position.foundation))
    cdef Outcome outcome = _search_in_rounds(work, rules, position, start)
    # A halt inside a dead-end test does not end the search at once.
    return outcome if work.budget.halt == RUNNING else UNDECIDED


cdef inline Outcome _search_in_rounds(
    Workspace* work, const Rules* rules, const Position* position, WhitehorseState start
) noexcept nogil:
    """Each round doubles the effort spent on the relaxations, the dives and the nogoods."""
    cdef WhitehorseState root = start
    cdef Outcome outcome = UNDECIDED, relaxed
    cdef int round = 0
    cdef bint has_nogoods = root.layout.methods & NOGOODS
    cdef RowGames games
    cdef Learner learner
    if work.methods & SAFE_PROMOTIONS:
        promote_settled(&root)
    if work.methods & DEAD_ENDS and spend_node(&work.budget) and stuck_cards(&root):
        return LOST
    if not open_row_games(&games, work, root.layout):
        return UNDECIDED
    root.games = &games
    open_learner(&learner, work, rules, position)
    while outcome == UNDECIDED and work.budget.halt == RUNNING:
        relaxed = _play_relaxations(&games, round)
        if relaxed == LOST:
            return LOST
        if relaxed == WON and work.methods & DEPTH_FIRST:
            outcome = _dive(work, &root, round)
            if outcome == WON and not root.layout.let_off:
                spell_whitehorse(work, position, start)
        elif relaxed == WON and not (_has_fronts_left(&games) or has_nogoods):
            break
        if outcome == UNDECIDED and has_nogoods:
            outcome = _study(&learner, root.layout.methods, round)
        round += 1
    return outcome


cdef inline Outcome _study(Learner* learner, int methods, int round) noexcept nogil:
    cdef Outcome outcome = UNDECIDED
    if round >= _FIRST_LATE_ROUND:
        outcome = learn_nogoods(learner, bit(round) * _NOGOOD_NODES)
    if outcome != UNDECIDED or not methods & LADDER:
        return outcome
    if round < _FIRST_LADDER_ROUND and methods & LATE_FRONTS:
        return UNDECIDED
    return climb(learner, bit(round) * _LADDER_NODES)


cdef inline Outcome _play_relaxations(RowGames* games, int round) noexcept nogil:
    """UNDECIDED while the pass game is, since a dive would then have no win to follow."""
    cdef int methods = games.layout.methods
    cdef uint64_t front_nodes = _FRONT_NODES_BESIDE_PASSES if methods & PASS_GAME else _FRONT_NODES
    cdef Outcome outcome = try_passes(games, bit(round)) if methods & PASS_GAME else WON
    if outcome == LOST or not _has_fronts_left(games):
        return outcome
    if round < _FIRST_LATE_ROUND and methods & LATE_FRONTS:
        return outcome
    return LOST if lengthen_fronts(games, front_nodes << round) == LOST else outcome


cdef inline bint _has_fronts_left(const RowGames* games) noexcept nogil:
    return games.layout.methods & FRONTS and games.longest_front < games.layout.stock.size


cdef inline Outcome _dive(Workspace* work, const WhitehorseState* root, int round) noexcept nogil:
    """Short searches, then one about as long as all of them.

    Only every other one follows a win of the whole front, which may not be a real win.
    """
    cdef uint64_t dive, nodes = _DIVE_NODES + _DIVE_GROWTH * round
    cdef RowGames* games = root.games
    cdef bint has_won_fronts = games.longest_front == root.layout.stock.size
    cdef Outcome outcome
    for dive in range(bit(round)):
        if round and root.layout.methods & PASS_GAME:
            win_passes_anew(games)
        games.is_guiding = root.layout.methods & PASS_GAME or (has_won_fronts and not dive & 1)
        outcome = search_depth_first(work, whitehorse_graph(), root, nodes, _NOISE)
        if outcome != UNDECIDED or work.budget.halt != RUNNING:
            return outcome
    return search_depth_first(work, whitehorse_graph(), root, bit(round) * _DIVE_NODES, _NOISE)
