# The door to every native job, for Python and for the browser alike. Each job checks what it is
# given, so that no bytes can crash the engine, and answers with a fault code. Nothing behind this
# door calls Python, but to hear Ctrl-C. Odds and reviews take several calls: see
# `chances/study.pxd`.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.door.chances.certainty cimport is_certainly_lost, judge_line
from yukon_solver._native.door.chances.guessing cimport play_without_peeking
from yukon_solver._native.door.chances.judge cimport Finding, Judge, close_judge, open_judge
from yukon_solver._native.door.chances.sight cimport Seen
from yukon_solver._native.door.chances.study cimport read_seen
from yukon_solver._native.door.engines cimport engine_for, has_tuned_solver
from yukon_solver._native.door.faults cimport (
    INVALID_MOVE, INVALID_OPTION, INVALID_POSITION, INVALID_RULES, LINE_FAILS, NO_FAULT,
    OUT_OF_MEMORY, Fault,
)
from yukon_solver._native.door.hints.hinting cimport (
    FACE_UP_CARDS, FACE_UP_CARDS_AND_STOCK, Sight, give_hint,
)
from yukon_solver._native.door.losses cimport explain_position, has_proofs, prove_position
from yukon_solver._native.door.relatives cimport has_relatives
from yukon_solver._native.door.solver cimport Report, Solver, solve_with, solver_for
from yukon_solver._native.general.perft cimport DEEPEST_COUNT, count_lines
from yukon_solver._native.general.setup cimport Setup, load_setup
from yukon_solver._native.general.state cimport State, load_state
from yukon_solver._native.model.checker cimport (
    Piles, gather_piles, lay_out_piles, line_wins, settle_piles,
)
from yukon_solver._native.model.listing cimport Fits, count_legal_lines, find_fits
from yukon_solver._native.model.position cimport (
    Move, Position, deal_position, is_valid_position, is_valid_unsettled, is_well_formed,
)
from yukon_solver._native.model.rules cimport FOUNDATION_SUIT, Rules, are_valid_rules
from yukon_solver._native.model.text cimport Text
from yukon_solver._native.players.player cimport Player
from yukon_solver._native.players.playouts cimport count_quick_wins
from yukon_solver._native.search.budget cimport Budget
from yukon_solver._native.search.memory cimport Buffer
from yukon_solver._native.search.steps cimport TUNED_ENGINES
from yukon_solver._native.search.workspace cimport FIRST_LINE, SHORTEST_LINE, Aim, Workspace


cdef inline void open_workspace(Workspace* work, const Budget* limits, int methods) noexcept nogil:
    """`free_workspace` closes it. In between it serves any number of jobs, one at a time."""
    memset(work, 0, sizeof(Workspace))
    work.budget = limits[0]
    work.methods = methods


cdef inline Fault check_input(const Rules* rules, const Position* position) noexcept nogil:
    if not are_valid_rules(rules):
        return INVALID_RULES
    return NO_FAULT if is_valid_position(rules, position) else INVALID_POSITION


cdef inline Fault check_moves(const Move* moves, size_t count) noexcept nogil:
    cdef size_t index
    for index in range(count):
        if not is_well_formed(moves[index]):
            return INVALID_MOVE
    return NO_FAULT


cdef inline Fault deal_job(
    const Rules* rules, const uint8_t* deck, Position* position
) noexcept nogil:
    """The rules must be valid, to give the deck's size. The next job checks its cards."""
    deal_position(rules, deck, position)
    return settle_job(rules, position) if rules.foundation == FOUNDATION_SUIT else NO_FAULT


cdef inline Fault settle_job(const Rules* rules, Position* position) noexcept nogil:
    """Under valid rules, let whole suits leave and face-down end cards turn up."""
    cdef Piles piles
    if not is_valid_unsettled(rules, position):
        return INVALID_POSITION
    lay_out_piles(&piles, rules, position)
    settle_piles(&piles)
    gather_piles(&piles, position)
    return NO_FAULT


cdef inline Fault solve_job(
    Workspace* work, const Rules* rules, const Position* position, int aim, Report* report
) noexcept nogil:
    """The workspace's line starts with the `report.moves` that win, replayed by the checker."""
    cdef Solver solver
    cdef Fault fault = begin_batch(work, rules, aim, &solver)
    return fault if fault else solve_in_batch(work, &solver, position, report)


cdef inline Fault begin_batch(
    Workspace* work, const Rules* rules, int aim, Solver* solver
) noexcept nogil:
    if not are_valid_rules(rules):
        return INVALID_RULES
    if not FIRST_LINE <= aim <= SHORTEST_LINE:
        return INVALID_OPTION
    work.aim = <Aim>aim
    solver[0] = solver_for(rules, work.methods)
    return NO_FAULT


cdef inline Fault solve_in_batch(
    Workspace* work, const Solver* solver, const Position* position, Report* report
) noexcept nogil:
    if not is_valid_position(solver.rules, position):
        return INVALID_POSITION
    return NO_FAULT if solve_with(work, solver, position, report) else LINE_FAILS


cdef inline Fault hint_job(
    Workspace* work, const Rules* rules, const Position* position, int sight, Report* report,
    Text* reason,
) noexcept nogil:
    """The workspace's line starts with `report.moves`: the hint, and on to the step it aims for."""
    cdef Fault fault = check_input(rules, position)
    if fault:
        return fault
    if not FACE_UP_CARDS <= sight <= FACE_UP_CARDS_AND_STOCK:
        return INVALID_OPTION
    return give_hint(work, rules, position, <Sight>sight, report, reason)


cdef inline Fault guessing_job(
    Workspace* work, const Rules* rules, const Position* position, bint seen_stock, Buffer* line
) noexcept nogil:
    """`line` gets the moves of a whole game by the no-peek hints, won or not."""
    cdef Fault fault = check_input(rules, position)
    cdef Position end = position[0]
    return fault or play_without_peeking(work, rules, &end, seen_stock, line)


cdef inline Fault certain_loss_job(
    Workspace* work, const Rules* rules, const Position* marked, bint seen_stock, bint* is_lost
) noexcept nogil:
    """Whether it is proved lost however the cards lie that are marked, or hidden from a player."""
    cdef Seen seen
    cdef Judge judge
    cdef Fault fault = read_seen(rules, marked, seen_stock, True, &seen)
    if fault:
        return fault
    open_judge(&judge, work, rules)
    is_lost[0] = is_certainly_lost(&judge, &seen)
    return close_judge(&judge)


cdef inline Fault judge_job(
    Workspace* work, const Rules* rules, const Position* marked, const Move* moves, int first,
    int last, Finding* findings,
) noexcept nogil:
    """What holds however the marked cards lie, after each number of moves from `first` to `last`.

    The moves must be legal, and only the last may turn up a marked card.
    """
    cdef Seen seen
    cdef Judge judge
    cdef Fault fault = read_seen(rules, marked, False, False, &seen)
    if not fault:
        fault = check_moves(moves, last) if 0 <= first <= last else INVALID_OPTION
    if fault:
        return fault
    open_judge(&judge, work, rules)
    judge_line(&judge, &seen, moves, first, last, findings)
    return close_judge(&judge)


cdef inline (bint, bint, bint) claims_job(const Rules* rules) noexcept nogil:
    """Whether a tuned solver, a prover and the relatives take this record, valid or not."""
    return has_tuned_solver(rules), has_proofs(rules), has_relatives(rules)


cdef inline bint can_prove_job(const Rules* rules) noexcept nogil:
    """Whether a loss under these rules may have a certificate."""
    return are_valid_rules(rules) and has_proofs(rules)


cdef inline Fault proof_job(
    Workspace* work, const Rules* rules, const Position* position, Report* report, Text* text
) noexcept nogil:
    """An empty `text` gets the kind and proof of a loss as a JSON object, if there is one."""
    cdef Fault fault = check_input(rules, position)
    work.aim = FIRST_LINE
    if not fault and not prove_position(work, rules, position, report, text):
        return LINE_FAILS
    return OUT_OF_MEMORY if text.is_cut_short else fault


cdef inline Fault explain_job(
    Workspace* work,
    const Rules* rules,
    const Position* position,
    Report* report,
    Text* text,
    uint64_t* cards,
) noexcept nogil:
    """An empty `text` gets a few sentences, and `cards` a bit for each card that deadlocks."""
    cdef Fault fault = check_input(rules, position)
    work.aim = FIRST_LINE
    if not fault and not explain_position(work, rules, position, report, text, cards):
        return LINE_FAILS
    return OUT_OF_MEMORY if text.is_cut_short else fault


cdef inline Fault quick_wins_job(
    const Rules* rules, const Position* position, int playouts, int* wins
) noexcept nogil:
    """How many of `playouts` games the quick player wins."""
    cdef Fault fault = check_input(rules, position)
    if fault:
        return fault
    cdef Player player = engine_for(rules, TUNED_ENGINES).player()
    wins[0] = count_quick_wins(&player, rules, position, playouts)
    return NO_FAULT


cdef inline Fault check_job(
    const Rules* rules, const Position* position, const Move* moves, size_t count, bint* wins
) noexcept nogil:
    """Whether the moves are legal and win."""
    cdef Fault fault = check_input(rules, position)
    if not fault:
        fault = check_moves(moves, count)
    if not fault:
        wins[0] = line_wins(rules, position, moves, count)
    return fault


cdef inline Fault count_job(
    const Rules* rules, const Position* position, int length, bint by_engine, uint64_t* lines
) noexcept nogil:
    """How many legal lines have `length` moves, by the checker or by the general engine."""
    cdef Fault fault = check_input(rules, position)
    cdef Setup setup
    cdef State state
    cdef Piles piles
    cdef Fits fits
    if fault:
        return fault
    if not 0 <= length <= DEEPEST_COUNT:
        return INVALID_OPTION
    if not by_engine:
        lay_out_piles(&piles, rules, position)
        find_fits(rules, &fits)
        lines[0] = count_legal_lines(&piles, &fits, length)
    else:
        load_setup(rules, 0, &setup)
        load_state(&setup, position, &state)
        lines[0] = count_lines(&setup, &state, length)
    return NO_FAULT
