# The Whitehorse games whose losses can be certified and explained, and how to find a deadlock.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.coverage cimport is_stock_game
from yukon_solver._native.games.stock_family.whitehorse.certificate cimport prove_by_states
from yukon_solver._native.games.stock_family.whitehorse.explanation cimport tell_whitehorse_deadlock
from yukon_solver._native.games.stock_family.whitehorse.layout cimport (
    NOGOODS, WhitehorseLayout, load_layout,
)
from yukon_solver._native.games.stock_family.whitehorse.schedule cimport (
    search_whitehorse, solve_whitehorse,
)
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, EMPTY_KING, EMPTY_NONE, LIFT_CARD, LIFT_RUN, UNLIMITED, Rules,
)
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, foundation_cards
from yukon_solver._native.search.budget cimport LOST, NODE_LIMIT, RUNNING, UNDECIDED, Outcome
from yukon_solver._native.search.workspace cimport Workspace, release_stores
from yukon_solver._native.templates cimport WHITEHORSE_LAYOUT


cdef enum:
    _FIRST_QUOTA = 1000


cdef inline bint is_within_whitehorse(const Rules* rules) noexcept nogil:
    """Whether each move of the game is a move of a game that this engine covers."""
    cdef Rules looser = _loosened(rules)
    return is_stock_game(&looser, WHITEHORSE_LAYOUT)


cdef inline void prove_whitehorse(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    """Write the proof of a lost position; none if only a rule that proofs ignore loses it."""
    cdef Rules looser = _loosened(rules)
    cdef Position start = position[0]
    looser.redeals, start.redeals = UNLIMITED, 0
    if _is_stricter(rules, &looser) and solve_whitehorse(work, &looser, &start) != LOST:
        return
    release_stores(work)
    prove_by_states(work, &looser, &start, text)


cdef inline CardSet explain_whitehorse(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    """The deadlock of a lost position; none if only a rule that the engine ignores loses it."""
    cdef Rules looser = _loosened(rules)
    cdef WhitehorseLayout layout
    if _is_stricter(rules, &looser) and solve_whitehorse(work, &looser, position) != LOST:
        return 0
    load_layout(&looser, position, work.methods & ~NOGOODS, &layout)  # they let no card off
    cdef CardSet cards = _find_deadlock(work, &looser, position, &layout)
    tell_whitehorse_deadlock(text, &layout, foundation_cards(position.foundation), cards)
    return cards


cdef inline Rules _loosened(const Rules* rules) noexcept nogil:
    cdef Rules looser = rules[0]
    if rules.lift == LIFT_CARD:
        looser.lift = LIFT_RUN
    if rules.empty == EMPTY_NONE:
        looser.empty = EMPTY_KING
    return looser


cdef inline bint _is_stricter(const Rules* rules, const Rules* looser) noexcept nogil:
    return (
        rules.lift != looser.lift or rules.empty != looser.empty or rules.redeals != looser.redeals
    )


cdef inline CardSet _find_deadlock(
    Workspace* work, const Rules* rules, const Position* position, const WhitehorseLayout* layout
) noexcept nogil:
    """Unless the budget halts, letting off any one of these cards too would allow a win.

    A card that had to stay earlier has to stay still, since letting others off only makes the
    game easier. A hard question is put off, and is often easy by its next turn. The row goes
    first, from its end, since a card that is let off shifts every draw after it.
    """
    cdef CardSet cards = ALL_CARDS & ~foundation_cards(position.foundation)
    cdef CardSet suspects = cards, untried
    cdef WhitehorseLayout trial = layout[0]
    cdef uint64_t quota = _FIRST_QUOTA
    cdef int turn, size = layout.stock.size
    cdef Outcome outcome
    cdef Card card
    while suspects and work.budget.halt == RUNNING:
        untried = suspects
        for turn in range(size + DECK_SIZE):
            card = layout.card_in[size - 1 - turn] if turn < size else turn - size
            if not has_bit(untried, card) or work.budget.halt != RUNNING:
                continue
            untried ^= bit(card)
            trial.let_off |= bit(card)
            trial.bases = layout.bases & ~trial.let_off
            outcome = _search_briefly(work, rules, position, &trial, quota)
            if outcome != UNDECIDED:
                suspects ^= bit(card)
            if outcome != LOST:
                trial.let_off ^= bit(card)
        quota *= 4
    return cards & ~trial.let_off


cdef inline Outcome _search_briefly(
    Workspace* work,
    const Rules* rules,
    const Position* position,
    const WhitehorseLayout* layout,
    uint64_t quota,
) noexcept nogil:
    cdef uint64_t limit = work.budget.max_nodes
    release_stores(work)
    work.budget.max_nodes = min(limit, work.budget.nodes + quota)
    work.budget.next_poll = 0
    cdef Outcome outcome = search_whitehorse(work, rules, position, layout)
    if work.budget.halt == NODE_LIMIT and work.budget.max_nodes < limit:
        work.budget.halt = RUNNING
    work.budget.max_nodes = limit
    return outcome
