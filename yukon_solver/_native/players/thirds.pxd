# The cut-offs of any rules, from fixed seeds and the quick player alone. The method is in
# docs/internals/players.md. Any change in its results needs a new DIFFICULTY_VERSION.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.model.checker cimport Piles, gather_piles, lay_out_piles, settle_piles
from yukon_solver._native.model.position cimport Position, deal_position
from yukon_solver._native.model.random cimport shuffle_default
from yukon_solver._native.model.rules cimport MAX_CARDS, RANKS, Rules, deck_size, foundation_suit
from yukon_solver._native.players.backtracking cimport Backtracking, backtrack
from yukon_solver._native.players.noise cimport Tapes
from yukon_solver._native.players.player cimport LayoutRoom, Player, ViewRoom
from yukon_solver._native.players.scoring cimport tally_games
from yukon_solver._native.players.tally cimport TOP_SCORE, CutOffs, Tally, score_of
from yukon_solver._native.search.budget cimport LOST, WON, Outcome, check_interrupts, clock_seconds
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _FIRST_SEED = 2000001
    _ENOUGH_WINS = 400
    _MOST_SCORES = 1000
    _MOST_TURNS = 2000000
    _TURNS_FOR_DEALING = 20  # so that rules with no step at all end too
    _TURNS_A_DEAL = 2000
    _EARLY_TURNS = _TURNS_A_DEAL // 8
    _A_DEAL = 1000  # the weight of one

# How backtracking fared on a deal.
cdef enum _Kind:
    _WON_EARLY
    _WON_LATE
    _OPEN
    _LOST_LATE
    _LOST_EARLY
    _KINDS

cdef struct _Sample:
    int counts[<int>_KINDS]
    int64_t weights[<int>_KINDS]
    int size  # the lost deals are only counted
    int scores[_MOST_SCORES]
    uint8_t kinds[_MOST_SCORES]


cdef inline CutOffs estimate_cut_offs(
    Workspace* work, const Player* player, const Rules* rules, const Tapes* tapes
) noexcept nogil:
    """They are worthless if the budget has halted."""
    cdef _Sample sample
    memset(&sample, 0, sizeof(_Sample))
    _take_sample(work, player, rules, tapes, &sample)
    if sample.size == 0:  # nothing to split
        return CutOffs(TOP_SCORE // 3, 2 * TOP_SCORE // 3)
    _weigh_kinds(&sample)
    return CutOffs(_score_above_thirds(&sample, 1), _score_above_thirds(&sample, 2))


cdef inline void _take_sample(
    Workspace* work, const Player* player, const Rules* rules, const Tapes* tapes, _Sample* sample
) noexcept nogil:
    cdef uint64_t seed = _FIRST_SEED
    cdef int turns = 0
    cdef Position position
    cdef LayoutRoom layout
    cdef ViewRoom view
    cdef Backtracking search
    cdef Tally tally
    cdef Outcome outcome
    cdef _Kind kind
    while (
        sample.counts[<int>_WON_EARLY] + sample.counts[<int>_WON_LATE] < _ENOUGH_WINS
        and sample.size < _MOST_SCORES
        and turns < _MOST_TURNS
        and check_interrupts(&work.budget, clock_seconds())
    ):
        _deal(rules, seed, &position)
        memset(&view, 0, sizeof(ViewRoom))
        player.load(rules, &position, &layout, &view)
        outcome = backtrack(work, player, view, _TURNS_A_DEAL, &search)
        kind = _kind_of(outcome, search.turns > _EARLY_TURNS)
        sample.counts[<int>kind] += 1
        turns += _TURNS_FOR_DEALING + search.turns
        seed += 1
        if outcome != LOST:
            tally = tally_games(player, &view, tapes)
            sample.scores[sample.size], sample.kinds[sample.size] = score_of(&tally), kind
            sample.size += 1
            turns += tally.turns


cdef inline void _deal(const Rules* rules, uint64_t seed, Position* position) noexcept nogil:
    cdef uint8_t deck[MAX_CARDS]
    cdef Piles piles
    cdef int index
    for index in range(deck_size(rules)):
        deck[index] = foundation_suit(rules, index // RANKS) * RANKS + index % RANKS
    shuffle_default(seed, deck, deck_size(rules))
    deal_position(rules, deck, position)
    lay_out_piles(&piles, rules, position)
    settle_piles(&piles)
    gather_piles(&piles, position)


cdef inline _Kind _kind_of(Outcome outcome, bint is_late) noexcept nogil:
    if outcome == WON:
        return _WON_LATE if is_late else _WON_EARLY
    if outcome == LOST:
        return _LOST_LATE if is_late else _LOST_EARLY
    return _OPEN


cdef inline void _weigh_kinds(_Sample* sample) noexcept nogil:
    """Guess how many open deals are winnable. Their scores are more like those of the late wins
    than of the other open deals, so the late wins stand in for two thirds of them.
    """
    cdef int64_t late = sample.counts[<int>_WON_LATE] + 1, left_open = sample.counts[<int>_OPEN]
    cdef int64_t missed = 0
    while missed < left_open and missed * missed < late * left_open:
        missed += 1
    missed = _A_DEAL * missed * late // (late + sample.counts[<int>_LOST_LATE])
    sample.weights[<int>_WON_EARLY] = _A_DEAL
    sample.weights[<int>_WON_LATE] = _A_DEAL + 2 * missed // (3 * late)
    sample.weights[<int>_OPEN] = 1 + missed // (3 * left_open + 1)


cdef inline int _score_above_thirds(const _Sample* sample, int thirds) noexcept nogil:
    """The lowest that has so many thirds of the weight below it."""
    cdef int64_t wanted = thirds * _weight_below(sample, TOP_SCORE)
    cdef int middle, low = 1, high = TOP_SCORE
    while low < high:
        middle = (low + high) // 2
        if 3 * _weight_below(sample, middle) >= wanted:
            high = middle
        else:
            low = middle + 1
    return low


cdef inline int64_t _weight_below(const _Sample* sample, int score) noexcept nogil:
    cdef int64_t weight = 0
    cdef int index
    for index in range(sample.size):
        weight += sample.weights[sample.kinds[index]] * (sample.scores[index] < score)
    return weight
