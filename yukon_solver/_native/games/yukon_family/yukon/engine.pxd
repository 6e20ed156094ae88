# Yukon's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.yukon_family.yukon.certificate cimport prove_by_orders
from yukon_solver._native.games.yukon_family.yukon.keen cimport keen_player
from yukon_solver._native.games.yukon_family.yukon.losses cimport (
    explain_by_orders, is_within_orders,
)
from yukon_solver._native.games.yukon_family.yukon.schedule cimport solve_yukon
from yukon_solver._native.games.yukon_family.yukon.shortening cimport shorten_yukon_line
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.search.budget cimport Outcome
from yukon_solver._native.search.workspace cimport Workspace
from yukon_solver._native.templates cimport YUKON_LAYOUT, matches_template, template_of


cdef inline void offer_yukon(const Rules* rules, Engine* engine) noexcept nogil:
    cdef Rules template = template_of(YUKON_LAYOUT)
    if matches_template(rules, &template):
        engine.solve = _solve
        engine.shorten = shorten_yukon_line
        engine.player = keen_player
    if is_within_orders(rules):
        engine.prove = _prove
        engine.explain = explain_by_orders


cdef inline Outcome _solve(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    return solve_yukon(work, position)


cdef inline void _prove(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    prove_by_orders(work, rules, position, text)
