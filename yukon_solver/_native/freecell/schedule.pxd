# Which search runs when, on a FreeCell position.

from yukon_solver._native.freecell.best_first cimport search_best_first
from yukon_solver._native.freecell.costs cimport weigh_fixed_cards
from yukon_solver._native.freecell.graph cimport freecell_graph
from yukon_solver._native.freecell.moves cimport settle, spell_freecell
from yukon_solver._native.freecell.state cimport (
    BLIND_KEYS, HASTE, FreecellLayout, FreecellState, load_freecell,
)
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.depth_first cimport search_depth_first
from yukon_solver._native.search.steps cimport BEST_FIRST, DEPTH_FIRST
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.twins cimport ALL_CARDS, either_twin, whole_pairs


cdef enum:
    _HASTY_NODES = 4000
    _BEST_FIRST_NODES = 250000
    _BYTES_A_NODE = 1024  # allows for a best-first node's steps, its key, and growing stores


cdef inline Outcome solve_freecell(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef FreecellLayout layout
    cdef FreecellState start, root
    cdef Outcome outcome = UNDECIDED
    load_freecell(rules, position, work.methods, &layout, &start)
    weigh_fixed_cards(&layout, &start)
    root = start
    settle(&root, NULL)
    if work.methods & HASTE:
        outcome = search_best_first(work, &root, _room_for(work, _HASTY_NODES), True)
    if outcome != WON:
        outcome = _search_exactly(work, &root)
    if outcome == WON:
        spell_freecell(work, &start)
    return outcome


cdef inline Outcome _search_exactly(Workspace* work, const FreecellState* root) noexcept nogil:
    """Search with twins taken as alike, and again without those whose suits turn out to matter."""
    cdef FreecellLayout* layout = root.layout
    cdef bint is_small = work.methods & BEST_FIRST
    cdef Outcome outcome
    if work.methods & BLIND_KEYS and not layout.builds_by_suit:
        layout.alike = ALL_CARDS
    while work.budget.halt == RUNNING:
        layout.alike &= ~whole_pairs(either_twin(layout.told_apart))
        if is_small:
            outcome = search_best_first(work, root, _room_for(work, _BEST_FIRST_NODES), False)
        elif work.methods & DEPTH_FIRST:
            outcome = search_depth_first(work, freecell_graph(), root, work.budget.max_nodes, 0)
        else:
            break
        if outcome == WON or (outcome == LOST and not layout.alike & layout.told_apart):
            return outcome
        is_small = is_small and outcome == LOST
    return UNDECIDED


cdef inline int _room_for(const Workspace* work, size_t nodes) noexcept nogil:
    return <int>min(nodes, work.budget.max_bytes // _BYTES_A_NODE)
