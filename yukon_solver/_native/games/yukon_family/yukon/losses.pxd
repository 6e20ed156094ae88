# The games whose losses the ordering search can certify and explain.

from yukon_solver._native.games.yukon_family.yukon.deadlock cimport find_deadlock, is_deadlock
from yukon_solver._native.games.yukon_family.yukon.explanation cimport tell_deadlock
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    YukonLayout, YukonState, load_columns,
)
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport (
    BUILD_SUIT, EMPTY_KING, EMPTY_NONE, LIFT_CARD, LIFT_PILE, LIFT_RUN, Rules,
)
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.templates cimport YUKON_LAYOUT, allow, matches_template, template_of


cdef inline bint is_within_orders(const Rules* rules) noexcept nogil:
    """Whether each move of the game is a move of Yukon, or each is one of Russian."""
    cdef Rules template = template_of(YUKON_LAYOUT)
    allow(&template.build, rules.build, bit(BUILD_SUIT))
    allow(&template.lift, rules.lift, bit(LIFT_RUN) | bit(LIFT_CARD))
    allow(&template.empty, rules.empty, bit(EMPTY_NONE))
    return matches_template(rules, &template)


cdef inline CardSet explain_by_orders(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    """The deadlock of a lost position; none if only a stricter rule than Yukon's loses it."""
    cdef YukonLayout layout
    cdef YukonState state
    load_columns(position, &layout, &state, rules.build == BUILD_SUIT)
    cdef bint is_stricter = rules.lift != LIFT_PILE or rules.empty != EMPTY_KING
    if is_stricter and not is_deadlock(work, &state, ALL_CARDS):
        return 0
    cdef CardSet cards = find_deadlock(work, &state)
    tell_deadlock(text, &state, cards)
    return cards
