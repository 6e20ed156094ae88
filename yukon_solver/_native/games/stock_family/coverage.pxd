# The games for which the arguments of this family hold.

from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport LIFT_PILE, LIFT_RUN, Rules
from yukon_solver._native.templates cimport (
    LayoutName, allow, allow_draws_and_redeals, allow_take_back, matches_template, template_of,
)


cdef inline bint is_stock_game(const Rules* rules, LayoutName layout) noexcept nogil:
    """A column's face-up cards are always one run here, so to lift a pile is to lift a run."""
    cdef Rules template = template_of(layout)
    allow(&template.lift, rules.lift, bit(LIFT_PILE) | bit(LIFT_RUN))
    allow_take_back(&template, rules)
    allow_draws_and_redeals(&template, rules)
    return matches_template(rules, &template)
