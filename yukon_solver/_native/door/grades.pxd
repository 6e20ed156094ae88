# The jobs of grading, which check their input as those of `api.pxd` do.

from libc.stdint cimport uint64_t, uint8_t

from yukon_solver._native.door.api cimport check_input
from yukon_solver._native.door.engines cimport engine_for
from yukon_solver._native.door.faults cimport INVALID_RULES, NO_FAULT, OUT_OF_MEMORY, Fault
from yukon_solver._native.door.known_cut_offs cimport known_cut_offs
from yukon_solver._native.door.solver cimport Report
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport Rules, are_valid_rules
from yukon_solver._native.players.noise cimport Tapes
from yukon_solver._native.players.player cimport LayoutRoom, Player, ViewRoom
from yukon_solver._native.players.scoring cimport tally_games
from yukon_solver._native.players.tally cimport TOP_SCORE, CutOffs, Tally, score_of
from yukon_solver._native.players.thirds cimport estimate_cut_offs
from yukon_solver._native.search.budget cimport LOST, MEMORY_LIMIT, check_interrupts, clock_seconds
from yukon_solver._native.search.steps cimport TUNED_ENGINES
from yukon_solver._native.search.workspace cimport Workspace


cdef inline Fault score_job(
    Workspace* work, const Rules* rules, const Position* position, const Report* report,
    const Tapes* tapes, int* score,
) noexcept nogil:
    """`report` is that of the position's solve. It and the `tapes` may be NULL."""
    cdef Fault fault = check_input(rules, position)
    cdef LayoutRoom layout
    cdef ViewRoom view
    score[0] = TOP_SCORE
    if fault or (report != NULL and report.outcome == LOST):
        return fault
    cdef Rules played = _as_played(rules)
    cdef Player player = engine_for(&played, TUNED_ENGINES).player()
    player.load(&played, position, &layout, &view)
    cdef Tally tally = tally_games(&player, &view, tapes)
    score[0] = score_of(&tally)
    check_interrupts(&work.budget, clock_seconds())
    return NO_FAULT


cdef inline Fault cut_offs_job(
    Workspace* work, const Rules* rules, const Tapes* tapes, CutOffs* cut_offs
) noexcept nogil:
    if not are_valid_rules(rules):
        return INVALID_RULES
    cut_offs[0] = known_cut_offs(fingerprint_job(rules))
    if cut_offs.hard:
        return NO_FAULT
    cdef Rules played = _as_played(rules)
    cdef Player player = engine_for(&played, TUNED_ENGINES).player()
    cut_offs[0] = estimate_cut_offs(work, &player, &played, tapes)
    return OUT_OF_MEMORY if work.budget.halt == MEMORY_LIMIT else NO_FAULT


cdef inline uint64_t fingerprint_job(const Rules* rules) noexcept nogil:
    """The same for the games that the quick player cannot tell apart."""
    cdef Rules played = _as_played(rules)
    cdef uint64_t fingerprint = 0
    cdef size_t index
    for index in range(sizeof(Rules)):
        fingerprint ^= (<const uint8_t*>&played)[index]
        fingerprint = next_random(&fingerprint)
    return fingerprint


cdef inline Rules _as_played(const Rules* rules) noexcept nogil:
    """No quick player takes a card back, so that rule must not even choose the player."""
    cdef Rules played = rules[0]
    played.take_back = False
    return played
