# A whole game by the no-peek hints.

from libc.stdint cimport uint8_t

from yukon_solver._native.door.faults cimport NO_FAULT, OUT_OF_MEMORY, Fault
from yukon_solver._native.door.hints.hinting cimport (
    FACE_UP_CARDS, FACE_UP_CARDS_AND_STOCK, give_hint,
)
from yukon_solver._native.door.playing cimport play_job
from yukon_solver._native.door.solver cimport Report
from yukon_solver._native.model.position cimport DRAW, REDEAL, Move, Position
from yukon_solver._native.model.rules cimport MAX_CARDS, MAX_COLUMNS, UNLIMITED, Rules
from yukon_solver._native.model.text cimport Text, free_text
from yukon_solver._native.search.budget cimport (
    RUNNING, STOPPED, UNDECIDED, check_interrupts, clock_seconds,
)
from yukon_solver._native.search.memory cimport Buffer, append_result
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of


cdef inline Fault guess_route(
    Workspace* work, const Rules* rules, const Position* position, bint seen_stock, size_t* count
) noexcept nogil:
    """The workspace's line starts with the `count` moves that the next hints would name.

    No hop changes a guess, so its whole route is taken at once.
    """
    cdef Text reason = Text(NULL, 0, 0, False)
    cdef Report report
    count[0] = 0
    work.budget.halt = RUNNING
    if not check_interrupts(&work.budget, clock_seconds()):
        return NO_FAULT
    cdef Fault fault = give_hint(
        work, rules, position, FACE_UP_CARDS_AND_STOCK if seen_stock else FACE_UP_CARDS, &report,
        &reason,
    )
    free_text(&reason)
    if not fault and work.budget.halt < STOPPED:
        count[0] = report.moves if report.outcome == UNDECIDED else report.moves > 0
    return fault


cdef inline Fault play_without_peeking(
    Workspace* work, const Rules* rules, Position* position, bint seen_stock, Buffer* line
) noexcept nogil:
    """Play on until there is no hint, and add the moves to `line`."""
    cdef Move look[MAX_CARDS + 1]
    cdef const Move* moves = look
    cdef size_t count = 0 if seen_stock else _list_free_look(rules, position, look)
    cdef Fault fault
    while play_job(rules, position, &seen_stock, moves, count):
        if not append_result(line, moves, count * sizeof(Move)):
            return OUT_OF_MEMORY
        fault = guess_route(work, rules, position, seen_stock, &count)
        if fault or count == 0:
            return fault
        moves = <Move*>contents_of(work, LINE)
    return NO_FAULT


cdef inline bint has_face_down_cards(const Position* position) noexcept nogil:
    cdef uint8_t hidden = 0
    cdef int column
    for column in range(MAX_COLUMNS):
        hidden |= position.face_down[column]
    return hidden


cdef inline int _list_free_look(
    const Rules* rules, const Position* position, Move* moves
) noexcept nogil:
    """Once round the stock, if that ends at the same position with nothing left unseen."""
    if not (position.stock_size and rules.draw and rules.redeals == UNLIMITED):
        return 0
    if position.waste_size % rules.draw or has_face_down_cards(position):
        return 0
    cdef int index, draws_left = (position.stock_size + rules.draw - 1) // rules.draw
    cdef int count = draws_left + 1 + position.waste_size // rules.draw
    for index in range(count):
        moves[index] = REDEAL if index == draws_left else DRAW
    return count
