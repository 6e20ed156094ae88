# One sweep from the start to the end of the game, a leaving at a time. With a narrow width it is a
# beam search. If it never had to leave a state out, it has tried every line within its cost.

from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from yukon_solver._native.games.stock_family.klondike.shortening.costs cimport (
    Pricing, least_cost, quick_cost,
)
from yukon_solver._native.games.stock_family.klondike.shortening.layers cimport (
    OUTDONE, Layer, LayerState, append_member, clear_layer, member_of, offer_member, state_of,
)
from yukon_solver._native.games.stock_family.klondike.shortening.seating cimport SeatedState
from yukon_solver._native.games.stock_family.klondike.shortening.steps cimport (
    Log, ShortStep, StepList, list_short_steps, log_safe_promotions, take_short_step,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.library cimport (
    FIRST_STORE_AFTER_LIBRARY, has_nogood_for, store_nogood,
)
from yukon_solver._native.games.stock_family.learning.nogoods cimport Nogood
from yukon_solver._native.games.stock_family.learning.search cimport KlondikeSearch, refute
from yukon_solver._native.games.stock_family.learning.state cimport KlondikeState
from yukon_solver._native.model.bits cimport count_bits, has_bit
from yukon_solver._native.model.twins cimport riders_of
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.steps cimport DEAD_ENDS
from yukon_solver._native.search.workspace cimport (
    BEAM_OFFERS, BEAM_TRAIL, Workspace, contents_of, room_in,
)


cdef enum:
    _LAYER = FIRST_STORE_AFTER_LIBRARY  # each layer takes two stores
    _OFFERS = FIRST_STORE_AFTER_LIBRARY + 2
    _GRADES = 64  # offers this many moves behind the best count as equally bad
    _NONE = -1
    _WINS_TO_FIND = 2  # a beam solves the best of each layer, until so many are won
    _MOST_TRIALS = 64
    _TRIAL_NODES = 400

# How a state was reached. The start's is the first.
cdef packed struct _Footprint:
    uint32_t parent
    uint8_t choice

cdef struct _Ranking:
    int points
    int next  # the next offer of the same grade

cdef struct Sweep:
    Workspace* work
    const KlondikeLayout* layout
    Pricing pricing
    KlondikeSearch* judge
    SeatedState start
    uint32_t width
    int most_cost
    bint is_exhaustive
    bint has_won
    LayerState winner
    Layer layer
    Layer offers  # to the next layer
    uint32_t trail_size


cdef inline void run_sweep(Sweep* sweep, uint32_t width, int most_cost) noexcept nogil:
    """Sets `is_exhaustive` and `has_won`. The `winner` is the cheapest found."""
    cdef SeatedState start = sweep.start
    sweep.width = width
    sweep.most_cost = most_cost
    sweep.is_exhaustive = True
    sweep.has_won = False
    sweep.trail_size = 0
    sweep.layer = Layer(sweep.work, sweep.layout, _LAYER, NULL, 0, NULL, 0)
    sweep.offers = Layer(sweep.work, sweep.layout, _OFFERS, NULL, 0, NULL, 0)
    log_safe_promotions(sweep.layout, &start, NULL)
    if clear_layer(&sweep.offers, 1):
        _offer(sweep, &sweep.offers, &start, 0, 0)
    while sweep.offers.count and _admit_offers(sweep) and _expand_layer(sweep):
        pass
    sweep.is_exhaustive &= sweep.work.budget.halt == RUNNING


cdef inline bint _expand_layer(Sweep* sweep) noexcept nogil:
    """Here and below, False means that the budget has halted. Take-backs join this same layer."""
    cdef uint32_t index = 0
    if not clear_layer(&sweep.offers, 2 * <size_t>sweep.layer.count):
        return False
    while index < sweep.layer.count:
        if sweep.layer.members[index].cost != OUTDONE:
            if not _expand(sweep, sweep.layer.members[index]):
                return False
        index += 1
    return True


cdef inline bint _expand(Sweep* sweep, LayerState member) noexcept nogil:
    cdef SeatedState child, state = state_of(sweep.layout, &member)
    cdef uint32_t place = sweep.trail_size
    cdef size_t size = (<size_t>place + 1) * sizeof(_Footprint)
    cdef _Footprint* trail = <_Footprint*>room_in(sweep.work, BEAM_TRAIL, size)
    cdef StepList listed
    cdef ShortStep step
    cdef Layer* layer
    cdef int choice
    if trail == NULL:
        return False
    trail[place] = _Footprint(member.parent, member.choice)
    sweep.trail_size += 1
    list_short_steps(sweep.layout, &state, &listed)
    sweep.is_exhaustive &= not listed.is_cut_short
    for choice in range(listed.count):
        step = listed.steps[choice]
        layer = &sweep.offers if has_bit(member.loose, step.card) else &sweep.layer
        if layer == &sweep.layer and not sweep.is_exhaustive:
            if not riders_of(step.card) & member.loose & ~state.plain.facts.hidden:
                continue  # a beam takes back only what could be used at once
        if not spend_node(&sweep.work.budget):
            return False
        child = state
        take_short_step(sweep.layout, &child, step, NULL)
        if not _offer(sweep, layer, &child, place, choice):
            return False
    return True


cdef inline bint _offer(
    Sweep* sweep, Layer* layer, const SeatedState* state, uint32_t parent, int choice
) noexcept nogil:
    if state.cost + quick_cost(&sweep.pricing, &state.plain) > sweep.most_cost:
        return True
    cdef LayerState member = member_of(state, parent, choice)
    if member.loose:
        return offer_member(layer, &member)
    sweep.has_won = True
    sweep.winner = member
    sweep.most_cost = state.cost - 1
    return True


cdef inline bint _admit_offers(Sweep* sweep) noexcept nogil:
    cdef uint32_t index
    cdef SeatedState state
    if not clear_layer(&sweep.layer, 1):
        return False
    if sweep.offers.count > sweep.width:
        return _admit_best_offers(sweep)
    for index in range(sweep.offers.count):
        if not spend_node(&sweep.work.budget):
            return False
        if _bound_of(sweep, &sweep.offers.members[index], &state) != _NONE:
            _admit(sweep, &sweep.offers.members[index])
    return sweep.work.budget.halt == RUNNING


cdef inline int _bound_of(
    const Sweep* sweep, const LayerState* offer, SeatedState* state
) noexcept nogil:
    """Unpack an offer, and return the least that it still costs; _NONE if it is of no use."""
    if offer.cost == OUTDONE:
        return _NONE
    state[0] = state_of(sweep.layout, offer)
    if has_nogood_for(&sweep.judge.library, &state.plain):
        return _NONE
    cdef int bound = least_cost(&sweep.pricing, &state.plain)
    return bound if state.cost + bound <= sweep.most_cost else _NONE


cdef inline void _admit(Sweep* sweep, const LayerState* offer) noexcept nogil:
    if sweep.layout.takes_back:
        offer_member(&sweep.layer, offer)
    else:
        append_member(&sweep.layer, offer)


cdef inline bint _admit_best_offers(Sweep* sweep) noexcept nogil:
    cdef int first_of_grade[_GRADES]
    cdef const _Ranking* rankings = _rank_offers(sweep, first_of_grade)
    cdef int grade, index, wins = 0, trials = 0
    cdef Outcome outcome
    if rankings == NULL:
        return False
    for grade in range(_GRADES):
        index = first_of_grade[grade]
        while index != _NONE and sweep.work.budget.halt == RUNNING:
            if sweep.layer.count == sweep.width:
                sweep.is_exhaustive = False
                return True
            outcome = _judge(sweep, index, wins < _WINS_TO_FIND and trials < _MOST_TRIALS)
            wins += outcome == WON
            trials += outcome != LOST
            if outcome != LOST:
                _admit(sweep, &sweep.offers.members[index])
            index = rankings[index].next
    return sweep.work.budget.halt == RUNNING


cdef inline const _Ranking* _rank_offers(Sweep* sweep, int* first_of_grade) noexcept nogil:
    """Chain the offers of each grade. NULL if the budget has halted."""
    cdef int index, bound, grade, count = sweep.offers.count, fewest_points = INT_MAX
    cdef _Ranking* rankings = <_Ranking*>room_in(sweep.work, BEAM_OFFERS, count * sizeof(_Ranking))
    cdef SeatedState state
    if rankings == NULL:
        return NULL
    for index in range(count):
        if not spend_node(&sweep.work.budget):
            return NULL
        bound = _bound_of(sweep, &sweep.offers.members[index], &state)
        rankings[index].points = INT_MAX
        if bound != _NONE:
            # As a guess, each face-down card costs one move more than the bound allows for.
            rankings[index].points = state.cost + bound + count_bits(state.plain.facts.hidden)
            fewest_points = min(fewest_points, rankings[index].points)
    memset(first_of_grade, _NONE, _GRADES * sizeof(int))
    for index in range(count - 1, -1, -1):
        if rankings[index].points != INT_MAX:
            grade = min(rankings[index].points - fewest_points, _GRADES - 1)
            rankings[index].next = first_of_grade[grade]
            first_of_grade[grade] = index
    return rankings


cdef inline Outcome _judge(Sweep* sweep, int index, bint may_search) noexcept nogil:
    """The nogoods of the most tempting dead ends keep their like out of every later layer."""
    cdef KlondikeState state = state_of(sweep.layout, &sweep.offers.members[index]).plain
    cdef Nogood nogood
    if has_nogood_for(&sweep.judge.library, &state):
        return LOST
    sweep.judge.quota = _TRIAL_NODES if may_search and sweep.work.methods & DEAD_ENDS else 0
    if sweep.judge.quota == 0:
        return UNDECIDED
    cdef Outcome outcome = refute(sweep.judge, &state, &nogood)
    if outcome == LOST:
        store_nogood(&sweep.judge.library, &nogood)
    return outcome


cdef inline SeatedState log_winner(const Sweep* sweep, Log* log) noexcept nogil:
    """Play the winner's steps again, and return the state in which no card is loose."""
    log.count = 0
    if sweep.start.plain.facts.loose:
        return _log_step(sweep, _Footprint(sweep.winner.parent, sweep.winner.choice), log)
    return sweep.start


cdef inline SeatedState _log_step(const Sweep* sweep, _Footprint step, Log* log) noexcept nogil:
    cdef const _Footprint* trail = <_Footprint*>contents_of(sweep.work, BEAM_TRAIL)
    cdef SeatedState state = sweep.start
    if step.parent == 0:
        log_safe_promotions(sweep.layout, &state, log)
    else:
        state = _log_step(sweep, trail[step.parent], log)
    _log_choice(sweep.layout, &state, step.choice, log)
    return state


cdef inline void _log_choice(
    const KlondikeLayout* layout, SeatedState* state, int choice, Log* log
) noexcept nogil:
    cdef StepList listed
    list_short_steps(layout, state, &listed)
    take_short_step(layout, state, listed.steps[choice], log)
