# A depth-first search over the order in which cards leave their starting places, which turns
# each lost state into a nogood. docs/internals/klondike-engine.md says why a nogood is a proof.
#
# A nogood is finished when each of its loose cards has a reason: the card cannot be the first of
# them to leave, or if it is, another nogood applies. Only those cards are ever tried.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.blockers cimport (
    add_facts, add_loose_card, dug_down_to, fewest_facts, keep_out_of_reach,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout, stacked_above
from yukon_solver._native.games.stock_family.learning.nogoods cimport (
    ANY_BOUNDARY, Lateness, Nogood, Library, applies_to, blank_nogood, find_nogood, most_redeals,
    require_lateness, store_nogood,
)
from yukon_solver._native.games.stock_family.learning.splits cimport (
    NO_SPLIT, Arrival, can_happen, cards_that_can_leave, find_split, foundation_tops,
    plainest_split, stuck_on_foundations,
)
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, Tableau, KlondikeState, StockReach, let_leave, reach_among,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.random cimport next_random
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport Card, CardSet, next_for_foundations, with_successors
from yukon_solver._native.search.budget cimport LOST, UNDECIDED, WON, Outcome, spend_node
from yukon_solver._native.search.workspace cimport Workspace


# This engine's own `Method` bits.
cdef enum:
    STORED_NOGOODS = 1 << 16
    BACKJUMPS = 1 << 17
    SHORT_REASONS = 1 << 18
    FREE_STOCK = 1 << 19

# Refit: python tools/fit.py speed klondike
cdef enum:
    _FROM_A_STACK = 500
    _PER_HIDDEN_CARD = 30
    _PER_SLOT = 5
    _PER_RANK = 20
    _SAVES_A_REDEAL = 200

# A card leaves its starting place. Just afterwards the foundations hold `split`.
cdef struct Leaving:
    Card card
    CardSet split

cdef struct KlondikeSearch:
    Workspace* work
    const KlondikeLayout* layout
    Library library
    CardSet free_cards  # of the row, which makes a looser game: they are always within reach
    bint goes_by_rank  # tries the lowest cards first, wherever they are
    uint64_t quota  # the nodes left
    int noise
    uint64_t noise_seed
    Leaving path[DECK_SIZE]  # by the number of cards that are loose afterwards

cdef struct _Node:
    const KlondikeState* state
    Tableau lowest  # the state's, but once `is_lowered` only with found cards that cannot come back
    bint is_lowered
    CardSet fitting  # the cards that have a split under `lowest`
    CardSet movable  # those of them that are within reach
    CardSet this_pass  # the row's `fitting` cards that need no redeal
    CardSet tried
    CardSet explained
    bint is_finished
    Nogood* nogood


cdef inline Outcome refute(
    KlondikeSearch* search, const KlondikeState* state, Nogood* nogood
) noexcept nogil:
    """After LOST, `nogood` applies to `state`. After WON, `search.path` leads to the end.

    Each nested call has one loose card fewer, which bounds the recursion.
    """
    cdef _Node node
    cdef CardSet cards
    cdef Outcome outcome = LOST
    if not state.facts.loose:
        return WON
    node.state = state
    node.lowest = state.facts
    node.is_lowered = not search.layout.takes_back
    node.tried = 0
    node.is_finished = False
    node.nogood = nogood
    _survey(search, &node)
    cards = state.facts.loose & ~state.facts.hidden & ~search.layout.row
    cards = node.movable & cards or cards or state.facts.loose
    _begin_with(search, &node, _best(search, &node, cards))
    while outcome == LOST and not node.is_finished:
        outcome = _find_next_reason(search, &node)
    return outcome


cdef inline void _survey(const KlondikeSearch* search, _Node* node) noexcept nogil:
    cdef StockReach reach
    node.movable = node.this_pass = node.fitting = cards_that_can_leave(search.layout, &node.lowest)
    if search.free_cards != search.layout.row:
        reach = reach_among(search.layout, node.state, node.fitting)
        node.this_pass &= reach.this_pass | search.free_cards
        node.movable &= reach.any_pass | search.free_cards | ~search.layout.row


cdef inline void _begin_with(const KlondikeSearch* search, _Node* node, Card card) noexcept nogil:
    node.nogood[0] = blank_nogood()
    node.explained = 0
    add_loose_card(search.layout, &node.nogood.facts, card)


cdef inline Card _best(
    const KlondikeSearch* search, const _Node* node, CardSet cards
) noexcept nogil:
    cdef const KlondikeLayout* layout = search.layout
    cdef Card card, best = lowest_bit(cards)
    cdef int score, best_score = -10000
    cdef uint64_t seed
    if not cards & (cards - 1):
        return best
    while cards:
        card = pop_bit(&cards)
        if search.goes_by_rank:
            score = -_PER_RANK * (card >> 2)
        elif not has_bit(layout.row, card):
            score = _FROM_A_STACK + _PER_HIDDEN_CARD * count_bits(layout.beneath[card])
        else:
            score = -_PER_SLOT * layout.slot_of[card]
            if node.state.redeals_left != ENDLESS:
                score += _SAVES_A_REDEAL * has_bit(node.this_pass, card)
        if search.noise:
            seed = search.noise_seed + node.state.facts.loose * 64 + card
            score += <int>((next_random(&seed) >> 32) * search.noise >> 32)
        if score > best_score:
            best, best_score = card, score
    return best


cdef inline Outcome _find_next_reason(KlondikeSearch* search, _Node* node) noexcept nogil:
    """LOST means only that the nogood is a step nearer to being finished."""
    cdef const Tableau* facts = &node.nogood.facts
    cdef CardSet hidden = node.lowest.hidden
    cdef CardSet cards = facts.loose & ~facts.hidden & ~node.explained
    cdef CardSet movable = cards & node.movable, misfits = cards & ~hidden & ~node.fitting
    if movable & node.tried:
        return _follow(search, node, Arrival(lowest_bit(movable & node.tried), False, 0))
    if movable:
        return _follow(search, node, Arrival(_best(search, node, movable), False, 0))
    if misfits:
        _explain(search, node, Arrival(_best(search, node, misfits), False, 0))
    elif cards & hidden:
        _explain_hidden(search, node, lowest_bit(cards & hidden))
    elif cards:
        _explain_out_of_reach(search, node, _best(search, node, cards))
    elif search.layout.takes_back and foundation_tops(facts.found) & ~node.explained:
        _explain_found(search, node, lowest_bit(foundation_tops(facts.found) & ~node.explained))
    else:
        node.is_finished = True
    return LOST


cdef inline Outcome _follow(KlondikeSearch* search, _Node* node, Arrival event) noexcept nogil:
    """Find a nogood for each split with which a movable card can leave."""
    cdef const KlondikeLayout* layout = search.layout
    cdef Card card = event.card
    cdef KlondikeState child = node.state[0]
    cdef Nogood nogood
    cdef Outcome outcome
    cdef bint is_news = not node.tried
    if search.quota == 0 or not spend_node(&search.work.budget):
        return UNDECIDED
    search.quota -= 1
    cdef CardSet split = _choose_split(search, node, event)
    if split == NO_SPLIT:
        _add_reason(search, node, &node.lowest, event)
        return LOST
    let_leave(layout, &child, card, not has_bit(node.this_pass, card))
    child.facts.found = split
    if not find_nogood(&search.library, &child, &nogood):
        search.path[count_bits(child.facts.loose)] = Leaving(card, split)
        outcome = refute(search, &child, &nogood)
        if outcome != LOST:
            return outcome
        if search.work.methods & BACKJUMPS and applies_to(&nogood, node.state):
            node.nogood[0] = nogood
            node.is_finished = True
            return LOST
        if search.work.methods & STORED_NOGOODS:
            store_nogood(&search.library, &nogood)
        is_news = True
    if is_news and not has_bit(node.tried, card):
        _begin_with(search, node, card)  # the newest nogood tends to need the fewest others
    node.tried |= bit(card)
    _inherit(search, node, card, &nogood)
    # The nogood says nothing of splits that keep one of its found cards down.
    cdef CardSet tops = foundation_tops(nogood.facts.found)
    while tops and not node.is_finished:
        outcome = _follow(search, node, Arrival(card, False, event.kept_down | bit(pop_bit(&tops))))
        if outcome != LOST:
            return outcome
    return LOST


cdef inline CardSet _choose_split(
    const KlondikeSearch* search, _Node* node, Arrival event
) noexcept nogil:
    """One without take-backs, if there is one."""
    cdef const Tableau* facts = &node.state.facts
    cdef CardSet split = find_split(search.layout, facts, event)
    if split == NO_SPLIT and search.layout.takes_back:
        _lower(search, node, event)
        split = find_split(search.layout, &node.lowest, event)
    if split == NO_SPLIT:
        return NO_SPLIT
    return plainest_split(search.layout, facts[0], event.card, split)


cdef inline bint _lower(const KlondikeSearch* search, _Node* node, Arrival event) noexcept nogil:
    """Work out what can be taken back, the first time that it might let an `event` happen."""
    cdef Tableau facts = node.lowest
    facts.found = 0
    if node.is_lowered or not can_happen(search.layout, &facts, event):
        return False
    node.is_lowered = True
    node.lowest.found = stuck_on_foundations(search.layout, node.lowest)
    _survey(search, node)
    return True


cdef inline void _inherit(
    const KlondikeSearch* search, _Node* node, Card card, const Nogood* after
) noexcept nogil:
    """Add what makes a nogood apply `after` a card has left, but for its found cards."""
    cdef Nogood* nogood = node.nogood
    cdef int redeals
    node.explained |= bit(card)
    nogood.facts.gone |= after.facts.gone & ~bit(card)
    nogood.facts.loose |= after.facts.loose
    nogood.facts.hidden |= after.facts.hidden
    if not has_bit(search.layout.row, card):
        require_lateness(&nogood.lateness, after.lateness)
        return
    redeals = most_redeals(&after.lateness, search.layout.slot_of[card] + 1)
    if redeals >= node.state.redeals_left:
        require_lateness(&nogood.lateness, Lateness(redeals, ANY_BOUNDARY, ANY_BOUNDARY))
    else:
        keep_out_of_reach(search.layout, node.state, card, False, nogood)


cdef inline void _explain(const KlondikeSearch* search, _Node* node, Arrival event) noexcept nogil:
    """For a card that has no split, unless take-backs turn out to give it one."""
    if not _lower(search, node, event):
        node.explained |= bit(event.card)
        _add_reason(search, node, &node.lowest, event)


cdef inline void _explain_hidden(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """Either it could not leave even if it were turned up, or the card on it stays too."""
    cdef Tableau facts = dug_down_to(search.layout, node.lowest, card)
    cdef CardSet above = stacked_above(search.layout, card)
    facts.found = node.nogood.facts.found
    node.explained |= bit(card)
    if not can_happen(search.layout, &facts, Arrival(card, False, 0)):
        _add_reason(search, node, &facts, Arrival(card, False, 0))
        return
    while search.layout.next_beneath[lowest_bit(above)] != bit(card):
        above &= above - 1
    add_loose_card(search.layout, &node.nogood.facts, lowest_bit(above))


cdef inline void _explain_out_of_reach(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """A nogood that would apply anyway is the better reason, since it need not fix the row."""
    cdef KlondikeState child = node.state[0]
    cdef Nogood nogood
    let_leave(search.layout, &child, card, False)
    child.facts.found = 0
    if find_nogood(&search.library, &child, &nogood):
        _inherit(search, node, card, &nogood)
    else:
        node.explained |= bit(card)
        keep_out_of_reach(search.layout, node.state, card, node.state.redeals_left, node.nogood)


cdef inline void _explain_found(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """A card that is stuck on its foundation has no split, or lies under another that is."""
    cdef Arrival event = Arrival(card, True, 0)
    cdef Tableau* facts = &node.nogood.facts
    node.explained |= bit(card)
    if can_happen(search.layout, &node.lowest, event):
        facts.found |= next_for_foundations(facts.found) & with_successors(bit(card))
    else:
        _add_reason(search, node, &node.lowest, event)


cdef inline void _add_reason(
    const KlondikeSearch* search, _Node* node, const Tableau* enough, Arrival event
) noexcept nogil:
    """Give the nogood what it lacks of some facts that are `enough` to rule `event` out."""
    cdef Tableau* known = &node.nogood.facts
    cdef Tableau facts = enough[0]
    if not can_happen(search.layout, known, event):
        return
    if not node.is_lowered:
        facts.found = 0  # `_lower` has seen that none is needed
    if search.work.methods & SHORT_REASONS:
        facts = fewest_facts(search.layout, facts, event, known, node.movable)
    add_facts(known, &facts)
