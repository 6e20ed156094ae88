# The steps of a Whitehorse search, and the order in which to try them.
#
# Bits 0-5 of a step hold a card. With `PROMOTES` it goes to its foundation, and otherwise to a
# column. With `CLEARS`, the base in bits 8-13 first moves to a parent, to make way for a king.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.settling cimport settled_cards
from yukon_solver._native.games.stock_family.whitehorse.fronts cimport known_whole_front
from yukon_solver._native.games.stock_family.whitehorse.layout cimport PASS_GAME
from yukon_solver._native.games.stock_family.whitehorse.passes cimport known_passes
from yukon_solver._native.games.stock_family.whitehorse.state cimport (
    WhitehorseState, column_cards, has_free_column, pairs_with_bare_card,
)
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport UNLIMITED
from yukon_solver._native.model.stock cimport (
    Stock, index_of, reachable, reachable_this_pass, take_from_stock, turns_to_reach,
)
from yukon_solver._native.model.twins cimport (
    KINGS, Card, CardSet, next_for_foundations, suit_predecessors,
)
from yukon_solver._native.search.budget cimport WON
from yukon_solver._native.search.steps cimport (
    LATE_CLEARING, SAFE_PROMOTIONS, Choice, Step, choice_of, step_card,
)


cdef enum:
    PROMOTES = 1 << 6
    CLEARS = 1 << 7

# What lowers a step's score, tuned on the deals that playouts fail to win.
# Refit: python tools/fit.py speed whitehorse
cdef enum:
    _PER_TURN = 12  # draws and redeals lengthen the line
    _PER_INDEX = 8  # the start of the row is the hardest part to get at
    _PER_RANK_PROMOTED = 11  # a high card is of more use in a column
    _TWIN_IS_BARE = 400  # the card would offer a kind of place that is there already
    _COLUMN_PROMOTION = 150
    _TAKE_BACK = 3000
    # Follow a known win of a row game, and rearrange the table sooner than leave it.
    _ON_A_KNOWN_WIN = 3000  # raises it
    _OFF_THE_KNOWN_WIN = 4000


cdef inline Card cleared_base(Step step) noexcept nogil:
    return step >> 8


cdef inline CardSet promote_settled(WhitehorseState* state) noexcept nogil:
    """Make the safe promotions, and return their cards. Played lowest first, all are legal."""
    cdef CardSet before = state.found
    cdef CardSet safe = settled_cards(state.found) & column_cards(state)
    while safe:
        state.found |= safe
        safe = settled_cards(state.found) & column_cards(state)
    state.bases &= ~state.found
    return state.found ^ before


cdef inline int _redeals_after(const WhitehorseState* state, int index) noexcept nogil:
    """How many are left once the card at `index`, which is within reach, has come up."""
    if state.redeals == UNLIMITED:
        return UNLIMITED
    cdef uint64_t free = reachable_this_pass(&state.stock, state.layout.draw)
    return state.redeals - (not has_bit(free, index))


cdef inline void move_whitehorse_card(WhitehorseState* state, Step step) noexcept nogil:
    cdef Card card = step_card(step)
    cdef int slot
    if step & CLEARS:
        state.bases ^= bit(cleared_base(step))
    if has_bit(state.undealt, card):
        slot = state.layout.slot_of[card]
        state.redeals = _redeals_after(state, index_of(&state.stock, slot))
        take_from_stock(&state.stock, slot)
        state.undealt ^= bit(card)
    state.bases &= ~bit(card)
    if step & PROMOTES:
        state.found |= bit(card)
    else:
        state.found &= ~bit(card)


cdef inline bint take_whitehorse_step(
    WhitehorseState* state, Step step, int methods
) noexcept nogil:
    move_whitehorse_card(state, step)
    if methods & SAFE_PROMOTIONS:
        promote_settled(state)
    return True


cdef inline int list_whitehorse_choices(
    const WhitehorseState* state, Choice* choices
) noexcept nogil:
    """At most 4 promotions, a landing for each card, and 4 kings times 7 bases."""
    cdef int methods = state.layout.methods, count = 0, score, index
    cdef CardSet bare = pairs_with_bare_card(state)
    cdef CardSet rising = next_for_foundations(state.found)
    cdef CardSet let_off = state.layout.let_off, landing = bare >> 4 | let_off
    cdef CardSet movable_bases = state.bases & landing
    cdef CardSet clearing = 0  # the bases of which one must move before a king can land
    cdef int draw = state.layout.draw
    cdef uint64_t in_reach = (
        reachable(&state.stock, draw) if state.redeals else reachable_this_pass(&state.stock, draw)
    )
    cdef Card card
    if has_free_column(state):
        landing |= KINGS
    elif methods & LATE_CLEARING and movable_bases:
        landing |= KINGS
        clearing = movable_bases
    if methods & SAFE_PROMOTIONS:
        landing &= ~settled_cards(state.found)

    cdef CardSet cards = rising & bare & column_cards(state)
    while cards:
        choices[count] = choice_of(pop_bit(&cards) | PROMOTES, -_COLUMN_PROMOTION)
        count += 1

    cards = state.undealt & (rising | landing)
    while cards:
        card = pop_bit(&cards)
        index = index_of(&state.stock, state.layout.slot_of[card])
        if not has_bit(in_reach, index):
            continue
        score = -_PER_TURN * turns_to_reach(&state.stock, index, draw) - _PER_INDEX * index
        if state.games.is_guiding:
            score += _ON_A_KNOWN_WIN if _is_known_win(state, card, index) else -_OFF_THE_KNOWN_WIN
        if has_bit(rising, card):
            choices[count] = choice_of(card | PROMOTES, score - _PER_RANK_PROMOTED * (card >> 2))
            count += 1
        if has_bit(landing, card):
            score -= _TWIN_IS_BARE * has_bit(bare, card)
            count += _list_landings(card, let_off, clearing, score, choices + count)

    cards = state.found & ~suit_predecessors(state.found) & landing
    if not state.layout.takes_back:
        cards = 0
    if not methods & LATE_CLEARING:
        cards |= movable_bases
    while cards:
        count += _list_landings(pop_bit(&cards), let_off, clearing, -_TAKE_BACK, choices + count)
    return count


cdef inline bint _is_known_win(const WhitehorseState* state, Card card, int index) noexcept nogil:
    cdef CardSet undealt = state.undealt ^ bit(card)
    cdef Stock after = state.stock
    if state.layout.methods & PASS_GAME:
        return known_passes(state.games, undealt, index, _redeals_after(state, index)) == WON
    take_from_stock(&after, state.layout.slot_of[card])
    return known_whole_front(state.games, after, undealt) == WON


cdef inline int _list_landings(
    Card card, CardSet let_off, CardSet clearing, int score, Choice* choices
) noexcept nogil:
    cdef int count = 0
    if not (clearing and has_bit(KINGS & ~let_off, card)):
        choices[0] = choice_of(card, score)
        return 1
    while clearing:
        choices[count] = choice_of(card | CLEARS | pop_bit(&clearing) << 8, score)
        count += 1
    return count
