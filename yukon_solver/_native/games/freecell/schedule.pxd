# Which search runs when, on a FreeCell position.

from yukon_solver._native.games.freecell.best_first cimport search_best_first
from yukon_solver._native.games.freecell.costs cimport weigh_fixed_cards
from yukon_solver._native.games.freecell.graph cimport search_freecell_depth_first
from yukon_solver._native.games.freecell.layout cimport BLIND_KEYS, HASTE, FreecellLayout, has_peers
from yukon_solver._native.games.freecell.moves cimport (
    AS_ITS_PEER, settle, spell_freecell, step_target,
)
from yukon_solver._native.games.freecell.state cimport FreecellState, load_freecell
from yukon_solver._native.model.bits cimport Accelerated, bit, can_accelerate
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.search.budget cimport RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.steps cimport BEST_FIRST, DEPTH_FIRST, Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of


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
        outcome = _search(work, &root, min(_affordable_nodes(work), _HASTY_NODES), True)
    if outcome != WON:
        outcome = _search_fully(work, &root)
    if outcome == WON:
        spell_freecell(work, &start)
    return outcome


cdef inline Outcome _search_fully(Workspace* work, const FreecellState* root) noexcept nogil:
    """Search with peers taken as alike, and again without those that a false win confused."""
    cdef FreecellLayout* layout = root.layout
    cdef bint is_small = work.methods & BEST_FIRST
    cdef CardSet confused
    cdef Outcome outcome
    if work.methods & BLIND_KEYS and has_peers(layout):
        layout.alike = ALL_CARDS
    while work.budget.halt == RUNNING:
        if is_small:
            outcome = _search(work, root, _affordable_nodes(work), False)
        elif work.methods & DEPTH_FIRST:
            outcome = search_freecell_depth_first(work, root)
        else:
            break
        if outcome == UNDECIDED:
            if not is_small:
                break
            is_small = False
            continue
        confused = _promoted_from_elsewhere(work) if outcome == WON else 0
        if not confused:
            return outcome
        layout.alike &= ~confused
    return UNDECIDED


cdef inline CardSet _promoted_from_elsewhere(const Workspace* work) noexcept nogil:
    cdef const Step* steps = <Step*>contents_of(work, STEPS)
    cdef CardSet cards = 0
    cdef size_t index
    for index in range(work.step_count):
        if step_target(steps[index]) >= AS_ITS_PEER:
            cards |= bit(step_target(steps[index]) - AS_ITS_PEER)
    return cards


cdef inline int _affordable_nodes(const Workspace* work) noexcept nogil:
    return <int>min(<size_t>_BEST_FIRST_NODES, work.budget.max_bytes // _BYTES_A_NODE)


cdef inline Outcome _search(
    Workspace* work, const FreecellState* root, int quota, bint is_hasty
) noexcept nogil:
    cdef Outcome outcome
    if not can_accelerate():
        return search_best_first(work, root, quota, is_hasty)
    _search_accelerated(work, root, quota, is_hasty, &outcome)
    return outcome


cdef inline Accelerated _search_accelerated(
    Workspace* work, const FreecellState* root, int quota, bint is_hasty, Outcome* outcome
) noexcept nogil:
    outcome[0] = search_best_first(work, root, quota, is_hasty)
