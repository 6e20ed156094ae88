"""What Yukon's dives cost under trial points. fit_dives.py builds this."""

from libc.stdint cimport UINT64_MAX, uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.games.yukon_family.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.games.yukon_family.yukon.dives cimport DIVES, Experience, dive_repeatedly
from yukon_solver._native.games.yukon_family.yukon.scores cimport score_layout
from yukon_solver._native.games.yukon_family.yukon.spelling cimport Plan, plan_safe_promotions
from yukon_solver._native.games.yukon_family.yukon.state cimport YukonLayout, YukonState, load_yukon
from yukon_solver._native.model.bits cimport Accelerated, can_accelerate
from yukon_solver._native.model.position cimport Position, deal_position
from yukon_solver._native.model.random cimport shuffle_default
from yukon_solver._native.model.rules cimport DECK_SIZE, Rules
from yukon_solver._native.search.budget cimport NO_TIME_LIMIT
from yukon_solver._native.search.steps cimport ALL_METHODS
from yukon_solver._native.search.workspace cimport Workspace, begin_solve


cdef extern from *:
    """
    static int fitted_points[256];
    """
    int fitted_points[256]


def try_points(points, bytes rules, seeds):
    """The nodes that the dives spend on these deals, and how many of them they win."""
    cdef uint8_t deck[DECK_SIZE]
    cdef Position position
    cdef Workspace work
    cdef uint64_t nodes = 0
    cdef int wins = 0
    for index, value in enumerate(points):
        fitted_points[<int>index] = value
    memset(&work, 0, sizeof(Workspace))
    work.budget.max_nodes, work.budget.max_seconds = UINT64_MAX, NO_TIME_LIMIT
    work.methods = ALL_METHODS
    for seed in seeds:
        shuffle_default(seed, deck)
        deal_position(<const Rules*><const char*>rules, deck, &position)
        begin_solve(&work)
        if can_accelerate():
            count_win_accelerated(&work, &position, &wins)
        else:
            count_win(&work, &position, &wins)
        nodes += work.budget.nodes
    return nodes, wins


cdef Accelerated count_win_accelerated(
    Workspace* work, const Position* position, int* wins
) noexcept:
    count_win(work, position, wins)


cdef void count_win(Workspace* work, const Position* position, int* wins) noexcept:
    cdef Experience experience
    cdef YukonLayout layout
    cdef YukonState root
    cdef Plan plan
    plan.count = 0
    load_yukon(position, &layout, &root)
    score_layout(&layout, root.found)
    plan_safe_promotions(&plan, &root)
    if not is_yukon_dead_end(&root):
        wins[0] += dive_repeatedly(work, &root, DIVES, &plan, &experience)
