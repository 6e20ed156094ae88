# What the depth-first search asks of a game, and which game answers.

from yukon_solver._native.steps cimport Choice, Step
from yukon_solver._native.table cimport Key
from yukon_solver._native.whitehorse.dead_ends cimport is_whitehorse_dead_end
from yukon_solver._native.whitehorse.moves cimport list_whitehorse_choices, take_whitehorse_step
from yukon_solver._native.whitehorse.state cimport (
    WhitehorseState, is_whitehorse_won, whitehorse_key,
)
from yukon_solver._native.yukon.dead_ends cimport is_yukon_dead_end
from yukon_solver._native.yukon.moves cimport list_yukon_choices, take_yukon_step
from yukon_solver._native.yukon.state cimport YukonState, is_yukon_won, yukon_key


ctypedef fused State:
    YukonState
    WhitehorseState


cdef inline bint is_won(const State* state) noexcept nogil:
    if State is YukonState:
        return is_yukon_won(state)
    elif State is WhitehorseState:
        return is_whitehorse_won(state)


cdef inline Key key_of(const State* state) noexcept nogil:
    """Two states with one key must be both winnable or both lost."""
    if State is YukonState:
        return yukon_key(state)
    elif State is WhitehorseState:
        return whitehorse_key(state)


cdef inline bint is_dead_end(const State* state) noexcept nogil:
    """True only for a state that cannot be won."""
    if State is YukonState:
        return is_yukon_dead_end(state)
    elif State is WhitehorseState:
        return is_whitehorse_dead_end(state)


cdef inline int list_choices(const State* state, Choice* choices) noexcept nogil:
    """Write at most MAX_CHOICES choices, every legal step among them, and return the count."""
    if State is YukonState:
        return list_yukon_choices(state, choices)
    elif State is WhitehorseState:
        return list_whitehorse_choices(state, choices)


cdef inline bint take_step(State* state, Step step, int methods) noexcept nogil:
    """Take a listed step and whatever it forces. False if it turns out to be illegal."""
    if State is YukonState:
        return take_yukon_step(state, step, methods)
    elif State is WhitehorseState:
        return take_whitehorse_step(state, step, methods)
