# The promotions and take-backs that lead from one split to another.

from libc.stdint cimport UINT64_MAX

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.splits cimport foundation_tops
from yukon_solver._native.games.stock_family.learning.state cimport (
    Tableau, bare_pairs, face_up_cards, landing_cards,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.twins cimport Card, CardSet, next_for_foundations
from yukon_solver._native.search.budget cimport WON
from yukon_solver._native.search.depth_first cimport (
    CheckState, Graph, KeyOf, ListChoices, TakeStep, search_depth_first,
)
from yukon_solver._native.search.steps cimport Choice, Step, choice_of
from yukon_solver._native.search.table cimport Key
from yukon_solver._native.search.workspace cimport Workspace


cdef struct _Shift:
    Tableau facts
    CardSet goal
    const KlondikeLayout* layout


cdef inline bint find_shift(
    Workspace* work, const KlondikeLayout* layout, Tableau facts, CardSet goal
) noexcept nogil:
    """If there is a way, STEPS holds the cards that go up or come back, in order."""
    cdef _Shift shift = _Shift(facts, goal, layout)
    cdef Graph graph = Graph(
        sizeof(_Shift),
        <CheckState>_has_arrived,
        <KeyOf>_key_of,
        <CheckState>_has_arrived,  # as the dead-end test, it is only asked when it is false
        <ListChoices>_list_cards,
        <TakeStep>_move_card,
    )
    return search_depth_first(work, graph, &shift, UINT64_MAX, 0) == WON


cdef inline bint _has_arrived(const _Shift* shift) noexcept nogil:
    return shift.facts.found == shift.goal


cdef inline Key _key_of(const _Shift* shift) noexcept nogil:
    return Key(shift.facts.found, 1)


cdef inline int _list_cards(const _Shift* shift, Choice* choices) noexcept nogil:
    cdef const Tableau* facts = &shift.facts
    cdef CardSet cards = next_for_foundations(facts.found) & facts.gone
    cards &= face_up_cards(shift.layout, facts) & bare_pairs(shift.layout, facts)
    cards |= foundation_tops(facts.found) & landing_cards(shift.layout, facts)
    cdef int count = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        choices[count] = choice_of(card, has_bit(facts.found ^ shift.goal, card))
        count += 1
    return count


cdef inline bint _move_card(_Shift* shift, Step card, int methods) noexcept nogil:
    shift.facts.found ^= bit(card)
    return True
