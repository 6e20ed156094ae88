# For rules that no tuned engine covers: a win under stricter rules is a win, and a loss under
# looser ones is a loss. docs/internals/general-engine.md has the order of each rule's values.

from libc.stdint cimport uint64_t, uint8_t

from yukon_solver._native.door.engines cimport has_tuned_solver, tuned_engine
from yukon_solver._native.model.position cimport Position, is_valid_position
from yukon_solver._native.model.rules cimport (
    BUILD_ALTERNATE, BUILD_ANY, BUILD_OTHER_SUIT, EMPTY_ANY, EMPTY_NONE, Rules,
)
from yukon_solver._native.search.budget cimport LOST, NODE_LIMIT, RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.workspace cimport Workspace, release_stores
from yukon_solver._native.templates cimport is_narrow_game


cdef enum:
    _NODES_FOR_RELATIVE = 100000
    _VARIANTS = 4 * 2 * 3 * 3 * 2 * 2  # of build, direction, lift, empty, take-back and cells


cdef inline Outcome ask_relatives(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef Rules relative
    if not has_relatives(rules):
        return UNDECIDED
    if _find_relative(rules, position, True, &relative):
        if _solve_briefly(work, &relative, position) == WON:
            return WON
    if work.budget.halt == RUNNING and _find_relative(rules, position, False, &relative):
        if _solve_briefly(work, &relative, position) == LOST:
            return LOST
    return UNDECIDED


cdef inline bint has_relatives(const Rules* rules) noexcept nogil:
    """Whether `_is_within` knows every rule of the game, and its value."""
    return is_narrow_game(rules)


cdef inline bint _find_relative(
    const Rules* rules, const Position* position, bint is_stricter, Rules* nearest
) noexcept nogil:
    """The stricter or the looser rules, with the fewest changes, that a tuned engine covers."""
    cdef Rules variant
    cdef int number, fewest = sizeof(Rules)
    for number in range(_VARIANTS):
        variant = _variant(rules, number)
        if not (_is_within(&variant, rules) if is_stricter else _is_within(rules, &variant)):
            continue
        if _count_changes(rules, &variant) < fewest and has_tuned_solver(&variant):
            if is_valid_position(&variant, position):
                fewest = _count_changes(rules, &variant)
                nearest[0] = variant
    return fewest < <int>sizeof(Rules)


cdef inline Rules _variant(const Rules* rules, int number) noexcept nogil:
    cdef Rules variant = rules[0]
    variant.build = number % 4
    variant.direction = number // 4 % 2
    variant.lift = number // 8 % 3
    variant.empty = number // 24 % 3
    variant.take_back = number // 72 % 2
    variant.cells *= number // 144
    return variant


cdef inline bint _is_within(const Rules* strict, const Rules* loose) noexcept nogil:
    """Whether every move that `strict` allows is legal under `loose`. Their stocks are alike."""
    return (
        (
            loose.build == strict.build
            or loose.build == BUILD_ANY
            or (loose.build == BUILD_OTHER_SUIT and strict.build == BUILD_ALTERNATE)
        )
        and loose.direction >= strict.direction
        and loose.lift <= strict.lift
        and (loose.empty == strict.empty or loose.empty == EMPTY_ANY or strict.empty == EMPTY_NONE)
        and loose.take_back >= strict.take_back
        and loose.cells >= strict.cells
    )


cdef inline int _count_changes(const Rules* one, const Rules* other) noexcept nogil:
    cdef size_t index
    cdef int count = 0
    for index in range(sizeof(Rules)):
        count += (<const uint8_t*>one)[index] != (<const uint8_t*>other)[index]
    return count


cdef inline Outcome _solve_briefly(
    Workspace* work, const Rules* rules, const Position* position
) noexcept nogil:
    cdef uint64_t limit = work.budget.max_nodes
    work.budget.max_nodes = min(limit, work.budget.nodes + _NODES_FOR_RELATIVE)
    work.budget.next_poll = work.line_length = 0
    cdef Outcome outcome = tuned_engine(rules).solve(work, rules, position)
    if work.budget.halt != RUNNING:
        outcome = UNDECIDED
    if work.budget.halt == NODE_LIMIT and work.budget.max_nodes < limit:
        work.budget.halt = RUNNING
    work.budget.max_nodes = limit
    release_stores(work)
    return outcome
