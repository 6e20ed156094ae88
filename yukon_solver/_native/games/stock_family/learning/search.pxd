# A depth-first search over the order in which cards leave their starting places, which turns
# each lost state into a nogood. docs/internals/klondike-engine.md says why a nogood is a proof.
#
# A nogood is finished when each of its loose cards has a reason: the card cannot be the first of
# them to leave, or if it is, another nogood applies. Only those cards are ever tried.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.learning.blockers cimport (
    add_facts, add_loose_card, dug_down_to, fewest_facts, keep_out_of_reach,
)
from yukon_solver._native.games.stock_family.learning.choices cimport (
    Chooser, best_card, first_candidates,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.library cimport (
    Library, empty_library, find_nogood, store_nogood,
)
from yukon_solver._native.games.stock_family.learning.nogoods cimport (
    ANY_BOUNDARY, Lateness, Nogood, applies_to, blank_nogood, most_redeals, require_lateness,
)
from yukon_solver._native.games.stock_family.learning.splits cimport (
    NO_SPLIT, Arrival, can_happen, cards_that_can_leave, find_split, foundation_tops,
    plainest_split, stuck_on_foundations,
)
from yukon_solver._native.games.stock_family.learning.state cimport (
    Tableau, KlondikeState, StockReach, let_leave, reach_of,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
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

# A card leaves its starting place. Just afterwards the foundations hold `split`.
cdef struct Leaving:
    Card card
    CardSet split

cdef struct KlondikeSearch:
    Workspace* work
    const KlondikeLayout* layout
    Library library
    CardSet free_cards  # of the row, which makes a looser game: they are always within reach
    Chooser chooser
    uint64_t quota  # the nodes left
    Leaving path[DECK_SIZE]  # by the number of cards that are loose afterwards

cdef struct _Node:
    const KlondikeState* state
    Tableau lowest  # the state's, but once `is_lowered` only with found cards that cannot come back
    bint is_lowered
    StockReach reach
    CardSet fitting  # the cards that have a split under `lowest`
    CardSet movable  # those of them that are within reach
    CardSet tried
    CardSet explained
    bint is_finished
    Nogood* nogood


cdef inline void open_search(
    KlondikeSearch* search, Workspace* work, const KlondikeLayout* layout, Chooser chooser
) noexcept nogil:
    search.work = work
    search.layout = layout
    search.library = empty_library(work)
    search.free_cards = 0
    search.chooser = chooser


cdef inline Outcome refute(
    KlondikeSearch* search, const KlondikeState* state, Nogood* nogood
) noexcept nogil:
    """After LOST, `nogood` applies to `state`. After WON, `search.path` leads to the end.

    Each nested call has one loose card fewer, which bounds the recursion.
    """
    cdef _Node node
    cdef Outcome outcome = LOST
    if not state.facts.loose:
        return WON
    node.state = state
    node.lowest = state.facts
    node.is_lowered = not search.layout.takes_back
    node.tried = 0
    node.is_finished = False
    node.nogood = nogood
    node.reach = reach_of(search.layout, state, search.free_cards)
    _survey(search, &node)
    cdef CardSet cards = first_candidates(&search.chooser, search.layout, state, node.movable)
    _begin_with(search, &node, _best(search, &node, cards))
    while outcome == LOST and not node.is_finished:
        outcome = _find_next_reason(search, &node)
    return outcome


cdef inline void _survey(const KlondikeSearch* search, _Node* node) noexcept nogil:
    node.fitting = cards_that_can_leave(search.layout, &node.lowest)
    node.movable = node.fitting & node.reach.any_pass


cdef inline void _begin_with(const KlondikeSearch* search, _Node* node, Card card) noexcept nogil:
    node.nogood[0] = blank_nogood()
    node.explained = 0
    add_loose_card(search.layout, &node.nogood.facts, card)


cdef inline Card _best(
    const KlondikeSearch* search, const _Node* node, CardSet cards
) noexcept nogil:
    return best_card(&search.chooser, search.layout, node.state, cards, node.reach.this_pass)


cdef inline bint _find_nogood_after(
    const KlondikeSearch* search, const _Node* node, const KlondikeState* child, Nogood* nogood
) noexcept nogil:
    return find_nogood(&search.library, child, &node.nogood.facts, node.fitting, nogood)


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
        _explain(search, node, Arrival(lowest_bit(misfits), False, 0))
    elif cards & hidden:
        _explain_hidden(search, node, lowest_bit(cards & hidden))
    elif cards:
        _explain_out_of_reach(search, node, lowest_bit(cards))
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
    let_leave(layout, &child, card, not has_bit(node.reach.this_pass, card))
    child.facts.found = split
    if not _find_nogood_after(search, node, &child, &nogood):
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
        keep_out_of_reach(search.layout, node.state, card, False, ~node.fitting, nogood)


cdef inline void _explain(const KlondikeSearch* search, _Node* node, Arrival event) noexcept nogil:
    """For a card that has no split, unless take-backs turn out to give it one."""
    cdef bint is_in_reach = has_bit(node.reach.any_pass, event.card)
    if not is_in_reach and _stays_out_of_reach(search, node, event.card):
        return
    if not _lower(search, node, event):
        node.explained |= bit(event.card)
        _add_reason(search, node, &node.lowest, event)


cdef inline bint _stays_out_of_reach(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """Give that reason for a card that is out of reach, if it needs no new fact."""
    cdef Nogood nogood = node.nogood[0]
    _keep_out_of_reach(search, node, card, &nogood)
    if nogood.facts.loose != node.nogood.facts.loose or nogood.facts.gone != node.nogood.facts.gone:
        return False
    node.nogood.lateness = nogood.lateness
    node.explained |= bit(card)
    return True


cdef inline void _keep_out_of_reach(
    const KlondikeSearch* search, const _Node* node, Card card, Nogood* nogood
) noexcept nogil:
    cdef bint for_good = node.state.redeals_left
    keep_out_of_reach(search.layout, node.state, card, for_good, ~node.fitting, nogood)


cdef inline void _explain_hidden(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """Either it could not leave even if it were turned up, or the card on it stays too."""
    cdef const KlondikeLayout* layout = search.layout
    cdef Arrival event = Arrival(card, False, 0)
    cdef Tableau facts = node.nogood.facts
    # If the stack cannot move anyway, naming more of it is cheaper than new facts elsewhere.
    if layout.stack_of[card] & node.fitting:
        facts = dug_down_to(layout, node.lowest, card)
        facts.found = node.nogood.facts.found
    node.explained |= bit(card)
    if can_happen(layout, &facts, event):
        add_loose_card(layout, &node.nogood.facts, layout.cover_of[card])
    elif layout.stack_of[card] & node.fitting:
        _add_reason(search, node, &facts, event)


cdef inline void _explain_out_of_reach(
    const KlondikeSearch* search, _Node* node, Card card
) noexcept nogil:
    """A nogood that would apply anyway is the better reason, since it need not fix the row."""
    cdef KlondikeState child = node.state[0]
    cdef Nogood nogood
    if _stays_out_of_reach(search, node, card):
        return
    let_leave(search.layout, &child, card, False)
    child.facts.found = 0
    if _find_nogood_after(search, node, &child, &nogood):
        _inherit(search, node, card, &nogood)
    else:
        node.explained |= bit(card)
        _keep_out_of_reach(search, node, card, node.nogood)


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
        facts = fewest_facts(search.layout, facts, event, known, node.fitting)
    add_facts(known, &facts)
