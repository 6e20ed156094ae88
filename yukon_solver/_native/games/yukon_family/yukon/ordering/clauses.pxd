# The rules as clauses. Each forbids a situation: conditions that may never hold at once.

from yukon_solver._native.games.yukon_family.fixed_order cimport state_fixed_order
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    FLOORS, YukonState, parents_in, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport (
    FIRST_KING, Card, CardSet, both_twins, either_twin, pair_of, whole_pairs,
)
from yukon_solver._native.search.ordering.clauses cimport add_clause
from yukon_solver._native.search.ordering.events cimport Events, events_of
from yukon_solver._native.search.ordering.facts cimport (
    ALWAYS, NEVER, NO_EVENT, Facts, Literal, new_variable,
)
from yukon_solver._native.search.ordering.journal cimport FIRST_STORE_AFTER_JOURNAL
from yukon_solver._native.search.ordering.stating cimport TRUE_ALREADY, draft_overlap
from yukon_solver._native.search.workspace cimport room_in


cdef enum:
    PREMISES = FIRST_STORE_AFTER_JOURNAL  # the situation of each label in the journal

# Sets of cards, each under one condition.
cdef struct Situation:
    CardSet placed
    CardSet unmoved
    CardSet promoted
    CardSet covered  # the card that started on it has not left; floors too
    CardSet frozen  # those of `placed` that are held on one parent by their twin
    CardSet crossed  # which way round their pairs sit, as in `YukonState`

cdef struct Problem:
    Facts* facts
    const YukonState* root
    # The cards that need a place when they leave, and take it up. In a real game that is all.
    CardSet tied
    Literal crossing[FIRST_KING >> 1]  # by pair of twins; NEVER until a clause needs it
    int premise_count


cdef inline Situation riding(CardSet cards) noexcept nogil:
    return Situation(cards, 0, 0, 0, 0, 0)


cdef inline Situation crowded_columns(CardSet kings, CardSet floors) noexcept nogil:
    """Placed kings and covered floors; together they must be more than the seven columns."""
    cdef Situation situation = riding(kings)
    situation.covered = floors
    return situation


cdef inline void state_rules(Problem* problem) noexcept nogil:
    """Give the clauses on parents' places. Most on columns and cycles wait until needed."""
    cdef const YukonState* root = problem.root
    cdef Card card
    problem.premise_count = 0
    state_fixed_order(problem.facts, root.found, root.open, root.layout.face_up, root.layout.over)
    if problem.facts.journal != NULL:
        problem.facts.journal.fixed = problem.facts.order
    for card in range(0, FIRST_KING, 2):
        problem.crossing[card >> 1] = NEVER
        _state_room_on_parents(problem, card)
        _state_room_on_parents(problem, card + 1)
    for card in range(FIRST_KING, DECK_SIZE):
        forbid(problem, crowded_columns(bit(card), FLOORS))


cdef inline void _state_room_on_parents(Problem* problem, Card card) noexcept nogil:
    """A parent is missing while it is covered, and once it is promoted."""
    cdef CardSet parents = parents_in(problem.root.layout, card)
    _forbid_missing(problem, bit(card), parents)
    if not problem.root.layout.builds_in_suit:
        _forbid_missing(problem, pair_of(card), bit(card + 4))


cdef inline void _forbid_missing(Problem* problem, CardSet riders, CardSet parents) noexcept nogil:
    cdef Situation situation = riding(riders)
    while True:  # through each way of sharing the parents between the two conditions
        situation.promoted = parents & ~situation.covered
        forbid(problem, situation)
        if situation.covered == parents:
            return
        situation.covered = (situation.covered - parents) & parents


cdef inline void forbid(Problem* problem, Situation situation) noexcept nogil:
    """Add the clause: some condition ends before one begins, or a pair freezes the other way."""
    cdef const YukonState* root = problem.root
    cdef Facts* facts = problem.facts
    cdef CardSet covered = situation.covered, pairs = either_twin(situation.frozen)
    cdef CardSet riders = situation.placed | whole_pairs(pairs)
    cdef Events begins = events_of(riders & ~root.moved, situation.promoted & ~root.found)
    cdef Events ends = events_of(situation.unmoved, riders)
    cdef CardSet twins
    cdef int is_crossed
    if covered & root.open or riders & (root.found | ~problem.tied):
        return  # a condition has ended already, or does not bind
    while covered:
        ends.leavings |= bit(root.layout.over[pop_bit(&covered)])
    cdef int size = draft_overlap(facts, begins, ends)
    if size == TRUE_ALREADY:
        return
    for is_crossed in range(2):
        twins = pairs & (situation.crossed if is_crossed else ~situation.crossed)
        while twins:
            facts.scratch[size] = _freezes_crossed(problem, pop_bit(&twins)) ^ is_crossed
            size += 1
    if facts.journal != NULL:
        _label_premise(problem, &situation)
    add_clause(facts, facts.scratch, size)


cdef inline void _label_premise(Problem* problem, const Situation* situation) noexcept nogil:
    cdef size_t size = (problem.premise_count + 1) * sizeof(Situation)
    cdef Situation* premises = <Situation*>room_in(problem.facts.work, PREMISES, size)
    if premises != NULL:
        premises[problem.premise_count] = situation[0]
        problem.facts.journal.draft.label = problem.premise_count
        problem.premise_count += 1


cdef inline Literal _freezes_crossed(Problem* problem, Card first_twin) noexcept nogil:
    """A pair freezes at most once, since each card is placed at most once."""
    cdef Literal* crossing = &problem.crossing[first_twin >> 1]
    if has_bit(both_twins(placed_cards(problem.root)), first_twin):
        return ALWAYS if has_bit(problem.root.crossed, first_twin) else NEVER
    if crossing[0] == NEVER:
        crossing[0] = new_variable(problem.facts, NO_EVENT, NO_EVENT)
    return crossing[0]
