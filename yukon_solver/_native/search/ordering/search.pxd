# Looks for an order of events that satisfies every clause given so far.

from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome
from yukon_solver._native.search.ordering.activity cimport fade
from yukon_solver._native.search.ordering.decisions cimport next_decision
from yukon_solver._native.search.ordering.facts cimport (
    ALWAYS, NO_REASON, TRANSITIVITY, Facts, Literal, backtrack, decide,
)
from yukon_solver._native.search.ordering.journal cimport (
    NO_ENTRY, Journal, entry_for, entry_stating, note_inference, note_item,
)
from yukon_solver._native.search.ordering.learning cimport learn
from yukon_solver._native.search.ordering.propagation cimport Conflict, propagate


cdef enum:
    _CONFLICTS_PER_RESTART = 64


cdef inline Outcome satisfy_clauses(Facts* facts) noexcept nogil:
    """WON once `facts.order` and `facts.truth` satisfy them all; LOST if nothing can.

    To go on with more clauses, `backtrack` to level 0, add them, and call this again.
    A node is a new edge in the order, with all that follows from it.
    """
    cdef Conflict conflict
    cdef Literal literal
    while not facts.is_refuted:
        conflict = propagate(facts)
        if facts.work.budget.halt != RUNNING:
            return UNDECIDED
        if facts.journal != NULL and facts.level == 0:
            _note_settled(facts, conflict)
        if conflict.reason != NO_REASON:
            if facts.level == 0:
                break
            learn(facts, conflict, facts.scratch)
            fade(&facts.activity)
            facts.conflicts += 1
        elif facts.conflicts >= _CONFLICTS_PER_RESTART:
            facts.conflicts = 0
            backtrack(facts, 0)
        else:
            literal = next_decision(facts)
            if literal == ALWAYS:
                return WON
            decide(facts, literal)
    facts.is_refuted = True
    return LOST


cdef inline void _note_settled(const Facts* facts, Conflict conflict) noexcept nogil:
    """Give the journal what the clauses have forced with no decision, down to a contradiction."""
    cdef Journal* journal = facts.journal
    cdef Literal literal
    while journal.settled < facts.trail_size:
        literal = facts.trail[journal.settled]
        journal.settled += 1
        if facts.reason[literal >> 1] > TRANSITIVITY:
            note_item(journal, entry_for(journal, facts.reason[literal >> 1]), literal)
            note_inference(journal, &literal, 1, facts.clauses_end)
    if conflict.reason == NO_REASON:
        return
    if conflict.reason == TRANSITIVITY:
        note_item(journal, NO_ENTRY, conflict.literal)
        note_item(journal, entry_stating(journal, conflict.literal ^ 1), conflict.literal ^ 1)
    else:
        note_item(journal, NO_ENTRY, conflict.literal ^ 1)
        note_item(journal, entry_for(journal, conflict.reason), conflict.literal)
    note_inference(journal, NULL, 0, facts.clauses_end)
