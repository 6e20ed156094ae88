# The two questions about a loss, for any rules: what proves it, and which cards cause it.

from libc.stdint cimport uint64_t

from yukon_solver._native.bits cimport bit, pop_bit
from yukon_solver._native.losses.text cimport Text, write
from yukon_solver._native.position cimport Position
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.budget cimport LOST, RUNNING, WON
from yukon_solver._native.search.workspace cimport Workspace, begin_solve
from yukon_solver._native.solver cimport Report, solve_and_check
from yukon_solver._native.twins cimport CardSet, to_deck_card
from yukon_solver._native.whitehorse.losses cimport (
    explain_whitehorse, is_within_whitehorse, prove_whitehorse,
)
from yukon_solver._native.yukon.certificate cimport prove_by_orders
from yukon_solver._native.yukon.losses cimport explain_by_orders, is_within_orders


cdef inline bint has_proofs(const Rules* rules) noexcept nogil:
    return is_within_orders(rules) or is_within_whitehorse(rules)


cdef inline bint prove_position(
    Workspace* work, const Rules* rules, const Position* position, Report* report, Text* text
) noexcept nogil:
    """`solve_and_check`, and then write the proof of a loss, with a budget of its own.

    `text` stays empty if there is no proof. `report.halt` then says whether a limit is the cause.
    """
    if not solve_and_check(work, rules, position, report):
        return False
    if report.outcome != LOST:
        return True
    begin_solve(work)
    if is_within_orders(rules):
        prove_by_orders(work, rules, position, text)
    elif is_within_whitehorse(rules):
        prove_whitehorse(work, rules, position, text)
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
        if is_within_orders(rules):
            cards = explain_by_orders(work, rules, position, text)
        elif is_within_whitehorse(rules):
            cards = explain_whitehorse(work, rules, position, text)
        report.halt = work.budget.halt
        if cards == 0:
            write(text, b"This position is lost, but under these rules no cards can be named ")
            write(text, b"as the cause.")
    while cards:
        deck_cards[0] |= bit(to_deck_card(pop_bit(&cards)))
    return True
