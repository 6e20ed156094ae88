# The two questions about a loss, for any rules: what proves it, and which cards cause it.

from libc.stdint cimport uint64_t

from yukon_solver._native.door.engines cimport tuned_engine
from yukon_solver._native.door.solver cimport Report, solve_and_check
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.text cimport Text, write
from yukon_solver._native.model.twins cimport CardSet, to_deck_card
from yukon_solver._native.search.budget cimport LOST, RUNNING, WON
from yukon_solver._native.search.workspace cimport Workspace, begin_solve


cdef inline bint has_proofs(const Rules* rules) noexcept nogil:
    return tuned_engine(rules).prove != NULL


cdef inline bint prove_position(
    Workspace* work, const Rules* rules, const Position* position, Report* report, Text* text
) noexcept nogil:
    """`solve_and_check`, and then write the proof of a loss, with a budget of its own.

    `text` stays empty if there is no proof. `report.halt` then says whether a limit is the cause.
    """
    cdef Engine engine = tuned_engine(rules)
    if not solve_and_check(work, rules, position, report):
        return False
    if report.outcome != LOST:
        return True
    begin_solve(work)
    if engine.prove != NULL:
        engine.prove(work, rules, position, text)
    report.halt = work.budget.halt
    if report.halt != RUNNING:
        text.length = 0
    return True


cdef inline bint explain_position(
    Workspace* work,
    const Rules* rules,
    const Position* position,
    Report* report,
    Text* text,
    uint64_t* deck_cards,
) noexcept nogil:
    """`solve_and_check`, and then find the deadlock of a loss, with a budget of its own.

    `deck_cards` gets a bit for each of its cards, as `position.pxd` numbers them.
    """
    cdef Engine engine = tuned_engine(rules)
    cdef CardSet cards = 0
    deck_cards[0] = 0
    if not solve_and_check(work, rules, position, report):
        return False
    if report.outcome == WON:
        write(text, b"This position can be won, so nothing deadlocks.")
    elif report.outcome != LOST:
        write(text, b"A limit was reached before the position was decided.")
    else:
        begin_solve(work)
        if engine.explain != NULL:
            cards = engine.explain(work, rules, position, text)
        report.halt = work.budget.halt
        if cards == 0:
            write(text, b"This position is lost, but under these rules no cards can be named ")
            write(text, b"as the cause.")
    while cards:
        deck_cards[0] |= bit(to_deck_card(pop_bit(&cards)))
    return True
