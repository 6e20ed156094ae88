# One try at a win: two beams for each row of the stock, and one for the end of the game.

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from yukon_solver._native.games.spider.beam cimport (
    NO_COST, NO_WINNER, SURVIVORS, Beam, State, is_finished, keep_run, make_room,
    make_room_for_offers, meets_goal, open_beam, record_move, release_beam, run_phase, spell_trail,
    without_suits,
)
from yukon_solver._native.games.spider.cards cimport Layout, card_dealt_to, stock_after_row
from yukon_solver._native.games.spider.offers cimport Offer, add_offer, clear_offers, take_offer
from yukon_solver._native.games.spider.phases cimport plan_phase
from yukon_solver._native.games.spider.runs cimport after_dealing
from yukon_solver._native.games.spider.solver_weights cimport solver_weights
from yukon_solver._native.games.spider.weights cimport Weights
from yukon_solver._native.model.bits cimport highest_bit
from yukon_solver._native.model.position cimport DRAW, Position
from yukon_solver._native.model.random cimport random_below
from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.workspace cimport BEAM_KIN, Workspace, room_in


cdef enum:
    _SHAKE = 10  # in points, either way
    _DIGGING_PATIENCE = 4  # in layers; all three grow with the width
    _PREPARING_PATIENCE = 2
    _ENDING_PATIENCE = 8
    _BYTES_A_WIDTH = 16384  # a round's usual need, with its stores half empty

cdef struct Round:
    int width
    int cost_of_move  # zero if any win will do
    bint is_shaken
    bint splits_freely


cdef inline int widest_round(const Workspace* work) noexcept nogil:
    """That the memory is likely to hold. Much wider layers would keep Ctrl-C waiting."""
    cdef size_t room = work.budget.max_bytes - work.budget.bytes_used
    return <int>max(min(room // _BYTES_A_WIDTH, <size_t>1 << 17), <size_t>1)


cdef inline bint play_round(
    Workspace* work, const Layout* layout, const Position* position, Round round
) noexcept nogil:
    """Whether it wins. Its line becomes the workspace's; if moves cost, only if it is shorter."""
    cdef Weights weights = solver_weights()
    cdef Beam beam
    cdef bint has_won = False
    if round.is_shaken:
        _shake(&weights, &work.random)
    if open_beam(&beam, work, layout, &weights, position, True, round.width):
        beam.cost_of_move, beam.splits_freely = round.cost_of_move, round.splits_freely
        _play_rows(&beam, &weights, round.width)
        has_won = beam.winner != NO_WINNER and work.budget.halt == RUNNING
        if has_won and (not round.cost_of_move or <size_t>beam.most_moves + 1 < work.line_length):
            has_won = spell_trail(&beam, beam.winner)
    release_beam(work)
    return has_won


cdef inline void _shake(Weights* weights, uint64_t* random) noexcept nogil:
    cdef size_t index
    for index in range(sizeof(Weights) // sizeof(int)):
        if (<int*>weights)[index]:
            (<int*>weights)[index] += random_below(random, 2 * _SHAKE + 1) - _SHAKE


cdef inline void _play_rows(Beam* beam, const Weights* weights, int width) noexcept nogil:
    cdef const Layout* layout = beam.layout
    cdef uint64_t* random = &beam.work.random
    cdef int best, stock_size = layout.stock_size, extra = highest_bit(width) // 2
    cdef int last_width = width + width // 2
    while stock_size:
        plan_phase(&beam.phase, layout, weights, stock_size, False, True, random)
        best = run_phase(beam, width, _DIGGING_PATIENCE + extra)
        if not _keep_best(beam, best, width + 1, weights.crowding):
            return
        plan_phase(&beam.phase, layout, weights, stock_size, True, True, random)
        best = run_phase(beam, width - width // 4, _PREPARING_PATIENCE + extra // 2)
        if not _keep_best(
            beam, best, width if stock_size > layout.columns else last_width, weights.crowding
        ) or not _deal_row(beam, stock_size):
            return
        stock_size = stock_after_row(layout, stock_size)
    plan_phase(&beam.phase, layout, weights, 0, False, True, random)
    run_phase(beam, last_width, _ENDING_PATIENCE + 2 * extra)


cdef inline bint _keep_best(Beam* beam, int best, uint32_t most, int crowding) noexcept nogil:
    """Cut the states down to the best that meet the goal. Those that differ only by moves that can
    be undone would take every place, so each pays for the better ones of its kind.
    """
    if best == NO_COST or is_finished(beam):
        return False
    cdef int kind_bits = highest_bit(most) + 4
    cdef State* survivors = <State*>room_in(beam.work, SURVIVORS, most * sizeof(State))
    cdef uint16_t* kin = <uint16_t*>room_in(beam.work, BEAM_KIN, sizeof(uint16_t) << kind_bits)
    cdef uint16_t* better
    cdef uint32_t index, kept = 0
    cdef const State* state
    cdef const Offer* offer
    clear_offers(&beam.offers, best)
    if survivors == NULL or kin == NULL or not make_room_for_offers(beam, 2 * <size_t>beam.count):
        return False
    memset(kin, 0, sizeof(uint16_t) << kind_bits)
    for index in range(beam.count):
        if meets_goal(beam, &beam.states[index]):
            add_offer(&beam.offers, beam.states[index].cost, index, 0, 0, 0)
    while kept < most:
        offer = take_offer(&beam.offers)
        if offer == NULL:
            break
        state = &beam.states[offer.state]
        if not offer.lifted:  # here it marks an offer that has paid
            better = &kin[_kind_of(beam, state) >> (32 - kind_bits)]
            better[0] += better[0] < 0xFFFF
            if better[0] > 1:
                add_offer(
                    &beam.offers, state.cost + (better[0] - 1) * crowding, offer.state, 0, 0, 1
                )
                continue
        survivors[kept] = state[0]
        kept += 1
    memcpy(beam.states, survivors, kept * sizeof(State))
    beam.count = kept
    return True


cdef inline uint32_t _kind_of(const Beam* beam, const State* state) noexcept nogil:
    cdef uint32_t kind = 0
    cdef int column
    for column in range(beam.layout.columns):
        kind = (kind + beam.runs[state.ends[column]].breaks) * 0x9E3779B1U
    return kind


cdef inline bint _deal_row(Beam* beam, int stock_size) noexcept nogil:
    cdef uint32_t index, end
    cdef int column, dealt = min(stock_size, beam.layout.columns)
    cdef State* state
    if not make_room(beam, beam.count, <size_t>beam.count * dealt):
        return False
    for index in range(beam.count):
        if not spend_node(&beam.work.budget):
            return False
        state = &beam.states[index]
        for column in range(dealt):
            end = keep_run(beam, after_dealing(
                beam.runs, &beam.links, state.ends[column],
                card_dealt_to(beam.layout, stock_size, column), False,
            ))
            state.ends[column] = without_suits(beam, end, &state.suits)
        record_move(beam, state, DRAW)
    return True
