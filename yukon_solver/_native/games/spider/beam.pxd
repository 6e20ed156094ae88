# A beam through the moves between two rows. It looks only for wins, so it may skip moves and
# confuse keys.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from yukon_solver._native.games.spider.cards cimport (
    BLANK, NO_CARD, RANK_BITS, Layout, as_written, lift_of, rank_of, rows_in, spider_card,
)
from yukon_solver._native.games.spider.offers cimport (
    Offer, Offers, add_offer, clear_offers, open_offers, take_offer,
)
from yukon_solver._native.games.spider.phases cimport CARD_TURNED_UP, NO_GAP, Phase, column_cost
from yukon_solver._native.games.spider.runs cimport (
    FLOOR, LinkCosts, Run, after_dealing, after_landing, after_split, price_links,
)
from yukon_solver._native.games.spider.weights cimport Weights
from yukon_solver._native.model.bits cimport highest_bit, pop_bit
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport MAX_CARDS, MAX_COLUMNS, RANKS
from yukon_solver._native.search.budget cimport RUNNING, spend_node
from yukon_solver._native.search.memory cimport release
from yukon_solver._native.search.workspace cimport (
    BEAM_OFFERS, BEAM_STATES, BEAM_TRAIL, FIRST_OWN_STORE, LINE, MARKS, Workspace, room_in,
)


cdef enum:
    NO_COST = 1 << 30
    NO_WINNER = 0xFFFFFFFF
    SURVIVORS = FIRST_OWN_STORE
    _RUNS = FIRST_OWN_STORE + 1
    _LONGEST_LINE = 60000
    _MAX_OFFERS = MAX_COLUMNS * MAX_COLUMNS * RANKS  # of one state
    _LARGEST_GAIN = 700  # that the buckets tell apart, in one move
    _SEEN_BITS_OVER_WIDTH = 7

cdef struct State:
    uint32_t ends[MAX_COLUMNS]  # each column's last run
    int cost
    uint64_t key
    uint32_t step  # the last that led here
    uint16_t moves
    uint8_t suits  # that have yet to leave
    uint8_t gaps
    bint shows_blank

cdef struct TrailStep:
    uint32_t previous
    Move move

cdef struct Beam:
    Workspace* work
    const Layout* layout
    LinkCosts links
    Phase phase
    int cost_of_move
    bint splits_freely  # onto another suit too
    int most_moves  # in a line that is still of interest: one fewer than the winner's
    uint32_t winner  # the last step of the best win, or NO_WINNER
    Run* runs
    uint32_t run_count
    TrailStep* trail  # step 0 stands for the start
    uint32_t step_count
    State* states  # all that this phase has met
    uint32_t count
    uint32_t* seen  # part of a key; a newer one takes its slot
    int seen_shift
    Offers offers


cdef inline bint open_beam(
    Beam* beam, Workspace* work, const Layout* layout, const Weights* weights,
    const Position* position, bint peeks, int width,
) noexcept nogil:
    """Make `position` the one state. Here and below, False means that the budget has halted."""
    cdef int column, depth, card, hidden, place = 0
    cdef int seen_bits = highest_bit(width + 8) + _SEEN_BITS_OVER_WIDTH
    beam.work, beam.layout = work, layout
    beam.cost_of_move, beam.splits_freely = 0, False
    beam.most_moves, beam.winner = _LONGEST_LINE, NO_WINNER
    beam.run_count = beam.step_count = beam.count = 1
    beam.seen_shift = 64 - seen_bits
    beam.seen = <uint32_t*>room_in(work, MARKS, sizeof(uint32_t) << seen_bits)
    if beam.seen == NULL or not make_room(beam, 0, MAX_CARDS):
        return False
    memset(beam.seen, 0, sizeof(uint32_t) << seen_bits)
    memset(beam.runs, 0, sizeof(Run))
    memset(beam.states, 0, sizeof(State))
    open_offers(&beam.offers)
    price_links(&beam.links, &weights.links, rows_in(layout, position.stock_size))
    for column in range(layout.columns):
        hidden = position.face_down[column]
        for depth in range(position.height[column]):
            card = spider_card(position.cards[place]) if peeks or depth >= hidden else BLANK
            beam.states.ends[column] = keep_run(beam, after_dealing(
                beam.runs, &beam.links, beam.states.ends[column], card, 0 < depth <= hidden
            ))
            place += 1
    beam.states.suits = (place + position.stock_size) // RANKS
    return True


cdef inline void release_beam(Workspace* work) noexcept nogil:
    cdef int store
    for store in range(<int>BEAM_STATES, _RUNS + 1):
        release(&work.stores[store], &work.budget)


cdef inline bint make_room(Beam* beam, size_t states, size_t runs) noexcept nogil:
    """For so many more states, each with a step, and so many more runs."""
    cdef Workspace* work = beam.work
    beam.states = <State*>room_in(work, BEAM_STATES, (beam.count + states) * sizeof(State))
    beam.runs = <Run*>room_in(work, _RUNS, (beam.run_count + runs) * sizeof(Run))
    beam.trail = <TrailStep*>room_in(
        work, BEAM_TRAIL, (beam.step_count + states) * sizeof(TrailStep)
    )
    return work.budget.halt == RUNNING


cdef inline bint make_room_for_offers(Beam* beam, size_t more) noexcept nogil:
    beam.offers.offers = <Offer*>room_in(
        beam.work, BEAM_OFFERS, (beam.offers.count + 1 + more) * sizeof(Offer)
    )
    return beam.offers.offers != NULL


cdef inline uint32_t keep_run(Beam* beam, Run run) noexcept nogil:
    beam.runs[beam.run_count] = run
    beam.run_count += 1
    return beam.run_count - 1


cdef inline uint32_t without_suits(const Beam* beam, uint32_t end, uint8_t* suits) noexcept nogil:
    """Let a column's whole suits leave, and count them off."""
    while beam.runs[end].length == RANKS:
        end = beam.runs[end].under
        suits[0] -= 1
    return end


cdef inline void record_move(Beam* beam, State* state, Move move) noexcept nogil:
    """`state` has just been changed by `move`."""
    beam.trail[beam.step_count] = TrailStep(state.step, move)
    state.step = beam.step_count
    state.moves += 1
    beam.step_count += 1
    if state.suits == 0 and state.moves <= beam.most_moves:
        beam.winner, beam.most_moves = state.step, state.moves - 1


cdef inline bint spell_trail(Beam* beam, uint32_t last) noexcept nogil:
    """Make the workspace's line the moves up to this step."""
    cdef size_t length = 0
    cdef uint32_t step = last
    while step:
        length, step = length + 1, beam.trail[step].previous
    cdef Move* line = <Move*>room_in(beam.work, LINE, (length + 1) * sizeof(Move))
    if line == NULL:
        return False
    beam.work.line_length = length
    while last:
        length -= 1
        line[length] = as_written(beam.layout, beam.trail[last].move)
        last = beam.trail[last].previous
    return True


cdef inline bint meets_goal(const Beam* beam, const State* state) noexcept nogil:
    if beam.phase.goal == NO_GAP:
        return state.gaps == 0
    return state.shows_blank or beam.phase.goal != CARD_TURNED_UP


cdef inline bint is_finished(const Beam* beam) noexcept nogil:
    """Where moves cost nothing, the first win will do."""
    return beam.work.budget.halt != RUNNING or (beam.winner != NO_WINNER and not beam.cost_of_move)


cdef inline int run_phase(Beam* beam, uint32_t width, int patience) noexcept nogil:
    """Add layers to the states until `patience` of them bring no better one that meets the goal.
    Return that one's cost, or NO_COST.
    """
    cdef uint32_t index, first = 0
    cdef int least, best = NO_COST, layers_left = beam.layout.columns + patience
    cdef const State* state
    cdef const Offer* offer
    _price_seeds(beam)
    while first < beam.count and not is_finished(beam):
        least = NO_COST
        for index in range(first, beam.count):
            state = &beam.states[index]
            least = min(least, state.cost)
            if state.cost < best and meets_goal(beam, state):
                best, layers_left = state.cost, patience
        if layers_left == 0:
            break
        layers_left -= 1
        clear_offers(&beam.offers, least - _LARGEST_GAIN)
        for index in range(first, beam.count):
            if beam.states[index].moves < beam.most_moves:
                if not make_room_for_offers(beam, _MAX_OFFERS):
                    return best
                _offer_moves(beam, index)
        first = beam.count
        if not make_room(beam, width, 2 * <size_t>width + 2):
            return best
        while beam.count - first < width and not is_finished(beam):
            offer = take_offer(&beam.offers)
            if offer == NULL:
                break
            _add_state(beam, offer)
    return best


cdef inline void _price_seeds(Beam* beam) noexcept nogil:
    """Give the states this phase's costs and keys, and drop any that it takes for the same."""
    cdef uint32_t index, kept = 0
    cdef int column
    cdef State* state
    cdef const Run* run
    for index in range(beam.count):
        state = &beam.states[index]
        state.cost = state.moves * beam.cost_of_move - state.suits * beam.links.weights.whole_suit
        state.key = state.gaps = 0
        for column in range(beam.layout.columns):
            run = &beam.runs[state.ends[column]]
            state.cost += column_cost(&beam.phase, column, run)
            state.key += run.hash * beam.phase.columns[column].multiplier
            state.gaps += run.length == 0
        if _is_new(beam, state.key) or index == 0:
            beam.states[kept] = state[0]
            kept += 1
    beam.count = kept


cdef inline bint _is_new(Beam* beam, uint64_t key) noexcept nogil:
    """Each phase has its own multipliers, so it does not see the keys of the last."""
    cdef uint32_t* slot = &beam.seen[key >> beam.seen_shift]
    cdef uint32_t mark = <uint32_t>(key >> 8) | 1
    if slot[0] == mark:
        return False
    slot[0] = mark
    return True


cdef inline void _offer_moves(Beam* beam, uint32_t index) noexcept nogil:
    cdef const State* state = &beam.states[index]
    cdef const Phase* phase = &beam.phase
    cdef uint16_t ending_in[RANK_BITS + 1]  # columns by their end's rank; the gaps at NO_CARD
    cdef int costs[MAX_COLUMNS]
    cdef int source, target, lifted, cost
    cdef uint64_t targets, movers = 0, end_ranks = 0
    cdef const Run* run
    cdef Run rest
    memset(ending_in, 0, sizeof(ending_in))
    for source in range(beam.layout.columns):
        run = &beam.runs[state.ends[source]]
        ending_in[rank_of(run.end)] |= 1 << source
        end_ranks |= 1 << rank_of(run.end)
        costs[source] = column_cost(phase, source, run)
    cdef uint64_t gaps = ending_in[<int>NO_CARD], alike_gaps = gaps & phase.alike
    gaps ^= alike_gaps & (alike_gaps - 1)
    cdef uint64_t gaps_for_any = gaps if phase.prepares else 0  # only a row is a reason for some
    for source in range(beam.layout.columns):
        run = &beam.runs[state.ends[source]]
        movers |= <uint64_t>(
            (end_ranks >> (rank_of(run.end) + 1) & ((1 << run.length) - 1) | gaps) != 0
        ) << source
    movers &= ~<uint64_t>(ending_in[<int>NO_CARD] | ending_in[<int>BLANK])
    while movers:
        source = pop_bit(&movers)
        run = &beam.runs[state.ends[source]]
        cost = state.cost + beam.cost_of_move - costs[source]
        targets = ending_in[rank_of(run.end) + run.length] | (gaps if run.under else gaps_for_any)
        while targets:
            target = pop_bit(&targets)
            _offer_lift(
                beam, index, source, target, run.length,
                cost + column_cost(phase, source, &beam.runs[run.under]) - costs[target],
            )
        for lifted in range(1, run.length):
            targets = ending_in[rank_of(run.end) + lifted] | gaps_for_any
            while targets:
                target = pop_bit(&targets)
                if _is_worth_splitting(beam, state, source, target, lifted):
                    rest = after_split(beam.runs, &beam.links, state.ends[source], lifted)
                    _offer_lift(
                        beam, index, source, target, lifted,
                        cost + column_cost(phase, source, &rest) - costs[target],
                    )


cdef inline bint _is_worth_splitting(
    const Beam* beam, const State* state, int source, int target, int lifted
) noexcept nogil:
    """For a longer run; or before a row, to fill a gap or to meet a card of the row in suit."""
    cdef const Run* run = &beam.runs[state.ends[source]]
    cdef const Run* base = &beam.runs[state.ends[target]]
    if base.end == run.end + lifted:
        if base.length + lifted > run.length:
            return True
    elif beam.splits_freely:
        return True
    return beam.phase.prepares and (
        base.length == 0
        or run.end + lifted == beam.phase.columns[source].next_parent
        or run.end == beam.phase.columns[target].next_parent
    )


cdef inline void _offer_lift(
    Beam* beam, uint32_t index, int source, int target, int lifted, int cost_elsewhere
) noexcept nogil:
    cdef const State* state = &beam.states[index]
    cdef Run run = after_landing(
        beam.runs, &beam.links, state.ends[target], beam.runs[state.ends[source]].end, lifted
    )
    if run.length == RANKS:
        if state.suits <= beam.phase.fewest_suits:
            return
        cost_elsewhere += beam.links.weights.whole_suit
        run = beam.runs[run.under]
    cdef int cost = cost_elsewhere + column_cost(&beam.phase, target, &run)
    add_offer(&beam.offers, cost, index, source, target, lifted)


cdef inline void _add_state(Beam* beam, const Offer* offer) noexcept nogil:
    """Build the position that an offer leads to, unless it has been met."""
    cdef const State* parent = &beam.states[offer.state]
    cdef const Phase* phase = &beam.phase
    cdef const Run* runs = beam.runs
    cdef int source = offer.source, target = offer.target
    cdef const Run* old_source = &runs[parent.ends[source]]
    cdef const Run* old_target = &runs[parent.ends[target]]
    cdef uint32_t left = old_source.under, run_count = beam.run_count
    cdef uint8_t suits = parent.suits
    if offer.lifted < old_source.length:
        left = keep_run(beam, after_split(runs, &beam.links, parent.ends[source], offer.lifted))
    cdef uint32_t landed = keep_run(
        beam, after_landing(runs, &beam.links, parent.ends[target], old_source.end, offer.lifted)
    )
    left, landed = without_suits(beam, left, &suits), without_suits(beam, landed, &suits)
    cdef uint64_t key = (
        parent.key
        + (<uint64_t>runs[left].hash - old_source.hash) * phase.columns[source].multiplier
        + (<uint64_t>runs[landed].hash - old_target.hash) * phase.columns[target].multiplier
    )
    # Empty columns have the key 0 in every phase.
    if (key and not _is_new(beam, key)) or not spend_node(&beam.work.budget):
        beam.run_count = run_count
        return
    cdef State* state = &beam.states[beam.count]
    beam.count += 1
    state[0] = parent[0]
    state.ends[source], state.ends[target], state.key, state.suits = left, landed, key, suits
    state.gaps += (left == FLOOR) + (landed == FLOOR) - (old_target.length == 0)
    state.shows_blank |= (runs[left].end == BLANK) | (runs[landed].end == BLANK)
    state.cost += (
        beam.cost_of_move
        + (parent.suits - suits) * beam.links.weights.whole_suit
        + column_cost(phase, source, &runs[left]) - column_cost(phase, source, old_source)
        + column_cost(phase, target, &runs[landed]) - column_cost(phase, target, old_target)
    )
    record_move(beam, state, lift_of(old_source.end + offer.lifted - 1, source, target))
