# Looking for a win among the quick player's steps, by going back to ones that it passed over.
#
# It tells which deals count towards a game's cut-offs, and gives no verdict. It owes nothing to the
# solvers, so they can change without moving a tier. Any change in its results needs a new
# DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.random cimport next_random, random_below
from yukon_solver._native.players.player cimport NO_STEP, Player, ViewRoom
from yukon_solver._native.players.playouts cimport is_legal_step
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome
from yukon_solver._native.search.steps cimport MAX_CHOICES, Step
from yukon_solver._native.search.table cimport FIRST_VISIT, Key, clear_table, visit
from yukon_solver._native.search.workspace cimport CHOICES, STATES, Workspace, contents_of, room_in


cdef enum:
    _NOISE = 60

# A step that is still to be tried.
cdef struct _Branch:
    int turn
    Step step

cdef struct Backtracking:
    int turns  # the different views that it chose in, which are kept in STATES
    int branches  # in CHOICES
    uint64_t random


cdef inline Outcome backtrack(
    Workspace* work, const Player* player, ViewRoom view, int most_turns, Backtracking* search
) noexcept nogil:
    """The bytes past the view's size must be zero. It is worthless if the budget has halted."""
    cdef Step step
    search[0] = Backtracking(0, 0, 0)
    if not (
        clear_table(&work.table, &work.budget)
        and room_in(work, STATES, most_turns * sizeof(ViewRoom))
    ):
        return UNDECIDED
    while search.turns < most_turns:
        if player.is_as_good_as_won(&view):
            return WON
        step = player.obvious_step(&view)
        if step == NO_STEP and visit(&work.table, _key(player, &view), &work.budget) == FIRST_VISIT:
            step = _choose(work, player, &view, search)
        if step == NO_STEP and search.branches == 0:
            return LOST
        if step == NO_STEP:
            step = _go_back(work, &view, search)
        player.play(&view, step)
    return UNDECIDED


cdef inline Key _key(const Player* player, const ViewRoom* view) noexcept nogil:
    cdef Key key = Key(0, 0)
    cdef size_t word
    for word in range((player.view_size + 7) // 8):
        key.low ^= view.words[word]
        key.low = next_random(&key.low)
        key.high += key.low
    key.high |= 1
    return key


cdef inline Step _choose(
    Workspace* work, const Player* player, const ViewRoom* view, Backtracking* search
) noexcept nogil:
    """The best step, or NO_STEP. The others become branches."""
    cdef size_t size = (search.branches + MAX_CHOICES) * sizeof(_Branch)
    cdef _Branch* branches = <_Branch*>room_in(work, CHOICES, size)
    cdef Step steps[MAX_CHOICES]
    cdef int points[MAX_CHOICES]
    cdef Step best = NO_STEP
    cdef int index, score, best_score = 0, count = player.rate_steps(view, steps, points)
    for index in range(count if branches else 0):
        if is_legal_step(player, view, steps[index]):
            score = points[index] + random_below(&search.random, _NOISE) if count > 1 else 0
            if best == NO_STEP or score > best_score:
                best, steps[index], best_score = steps[index], best, score
            if steps[index] != NO_STEP:
                branches[search.branches] = _Branch(search.turns, steps[index])
                search.branches += 1
    (<ViewRoom*>contents_of(work, STATES))[search.turns] = view[0]
    search.turns += 1
    return best


cdef inline Step _go_back(Workspace* work, ViewRoom* view, Backtracking* search) noexcept nogil:
    """Take up a branch at random. The latest, as in a depth-first search, would seldom help."""
    cdef _Branch* branches = <_Branch*>contents_of(work, CHOICES)
    cdef int index = random_below(&search.random, search.branches)
    cdef _Branch branch = branches[index]
    search.branches -= 1
    branches[index] = branches[search.branches]
    view[0] = (<ViewRoom*>contents_of(work, STATES))[branch.turn]
    return branch.step
