# The games for which the arguments of this engine hold.

from yukon_solver._native.model.rules cimport (
    LIFT_CARD, Rules, builds_like_yukon, deals_face_down, keeps_runs,
)


cdef inline bint is_whitehorse(const Rules* rules) noexcept nogil:
    return (
        builds_like_yukon(rules)
        and keeps_runs(rules)
        and not deals_face_down(rules)
        and rules.lift != LIFT_CARD
    )
