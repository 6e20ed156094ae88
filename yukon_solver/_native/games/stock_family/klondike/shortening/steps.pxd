# A step is a leaving or a take-back. A promotion from a run waits for the first step that needs
# it, unless it is safe, and a hop waits for the promotion that needs it.

from libc.stdint cimport uint8_t

from yukon_solver._native.games.stock_family.klondike.shortening.seating cimport (
    EITHER, SeatedState, promote_gone_card, seat_card, seated_cards, seating_for, seating_of,
)
from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.splits cimport foundation_tops
from yukon_solver._native.games.stock_family.learning.state cimport (
    Tableau, face_up_cards, landing_cards, let_leave, reach_of, row_index, stock_of,
)
from yukon_solver._native.model.bits cimport bit, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.stock cimport Stock, reachable_this_pass, turns_to_reach
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, either_twin, next_for_foundations, pair_of,
    suit_of, whole_pairs, with_successors, without_riders_left,
)


cdef enum:
    MOST_STEPS = 255
    MOST_COST = 254  # both fit a byte, with a value to spare

cdef struct ShortStep:
    Card card
    bint promotes
    CardSet batch  # the cards that go up first

cdef struct StepList:
    int count
    bint is_cut_short
    ShortStep steps[MOST_STEPS]

# A card's move, with the seating after it.
cdef struct LogEntry:
    uint8_t card
    bint promotes
    CardSet seating

cdef struct Log:
    int count
    LogEntry entries[DECK_SIZE + MOST_COST]

cdef struct _Lister:
    StepList* list
    CardSet seating
    CardSet seated
    CardSet face_up
    CardSet found
    CardSet stuck  # cannot go up before some card leaves


cdef inline CardSet safe_cards(const KlondikeLayout* layout, CardSet found) noexcept nogil:
    """The cards that lose nothing by being on their foundations."""
    cdef int lowest_rank = lowest_bit(~found) >> 2
    cdef CardSet low = bit(4 * lowest_rank + 8) - 1
    return low if layout.takes_back else low | without_riders_left(found)


cdef inline void list_short_steps(
    const KlondikeLayout* layout, const SeatedState* state, StepList* list
) noexcept nogil:
    cdef const Tableau* facts = &state.plain.facts
    cdef _Lister lister = _Lister(
        list,
        state.seating,
        seated_cards(facts),
        face_up_cards(layout, facts),
        facts.found,
        with_successors(facts.loose | facts.hidden),
    )
    cdef CardSet safe = safe_cards(layout, facts.found), tops = facts.loose & lister.face_up
    cdef CardSet cards = safe & next_for_foundations(facts.found)
    cdef CardSet rising = next_for_foundations(ALL_CARDS & ~lister.stuck)
    cdef CardSet landing = (whole_pairs(either_twin(lister.face_up)) >> 4 | KINGS) & ~cards
    cdef CardSet offered = tops
    cdef Card card
    list.count = 0
    list.is_cut_short = False
    if cards & tops:
        _add_step(list, ShortStep(lowest_bit(cards & tops), True, 0))
        return
    offered |= reach_of(layout, &state.plain, 0).any_pass & layout.row & (rising | landing)
    cards = rising & offered
    while cards:
        card = pop_bit(&cards)
        _add_batches(&lister, ShortStep(card, True, 0), _lower_in_suit(&lister, card), card & ~1)
    if layout.takes_back:
        offered |= foundation_tops(facts.found) & ~safe
    cards = landing & offered
    landing = landing_cards(layout, facts)
    while cards:
        card = pop_bit(&cards)
        _add_landings(&lister, card, has_bit(landing, card))


cdef inline void _add_landings(const _Lister* lister, Card card, bint has_room) noexcept nogil:
    """Promoting the card in the way makes room, or a choice between the parents."""
    cdef ShortStep step = ShortStep(card, False, 0)
    cdef CardSet in_the_way = 0
    cdef Card other
    if has_room:
        _add_step(lister.list, step)
    if card < FIRST_KING and seating_of(lister.seating, card) != EITHER:
        in_the_way = pair_of(card) & lister.seated
    elif card >= FIRST_KING and not has_room:
        in_the_way = KINGS & lister.face_up
    in_the_way &= ~lister.stuck
    while in_the_way:
        other = pop_bit(&in_the_way)
        _add_batches(lister, step, bit(other) | _lower_in_suit(lister, other), other & ~1)


cdef inline void _add_batches(
    const _Lister* lister, ShortStep step, CardSet more, Card parent
) noexcept nogil:
    """Add `more` to the step's batch, and then each way to bare its cards, from `parent` down."""
    cdef CardSet rising, parents, riders
    cdef Card rider
    if more & lister.stuck:
        return
    step.batch |= more
    rising = step.batch | (<CardSet>step.promotes << step.card & lister.face_up)
    while parent >= 4 and rising & (bit(parent + 2) - 1):
        parents = pair_of(parent)
        riders = parents >> 4 & lister.seated & ~rising
        parent -= 2
        if not (riders and parents & rising):
            continue
        rider = lowest_bit(riders)
        more = bit(rider) | _lower_in_suit(lister, rider)
        if not parents & lister.face_up & ~rising:  # there is no twin to hop to
            if riders != bit(rider):
                more |= riders | _lower_in_suit(lister, rider ^ 1)
            _add_batches(lister, step, more, parent)
            return
        if riders != bit(rider):
            _add_batches(lister, step, more, parent)
            _add_batches(lister, step, bit(rider ^ 1) | _lower_in_suit(lister, rider ^ 1), parent)
            return
        if seating_of(lister.seating, rider) == seating_for(rider, lowest_bit(parents & rising)):
            _add_batches(lister, step, more, parent)  # or else it hops
    _add_step(lister.list, step)


cdef inline CardSet _lower_in_suit(const _Lister* lister, Card card) noexcept nogil:
    return suit_of(card) & (bit(card) - 1) & ~lister.found


cdef inline void _add_step(StepList* list, ShortStep step) noexcept nogil:
    if list.count == MOST_STEPS:
        list.is_cut_short = True
    else:
        list.steps[list.count] = step
        list.count += 1


cdef inline void take_short_step(
    const KlondikeLayout* layout, SeatedState* state, ShortStep step, Log* log
) noexcept nogil:
    """With the safe promotions after it. `log` may be NULL."""
    promote_in_order(state, step.batch, log)
    cdef CardSet face_up = face_up_cards(layout, &state.plain.facts)
    if has_bit(state.plain.facts.found, step.card):
        state.plain.facts.found ^= bit(step.card)
        state.cost += 1  # it must go up again
    else:
        _leave(layout, state, step.card)
    if step.promotes and has_bit(layout.row, step.card):
        state.plain.facts.found |= bit(step.card)  # it was in no column, so it has no rider
    elif step.promotes:
        promote_gone_card(state, step.card)
    else:
        seat_card(state, step.card, face_up)
    _note(log, state, step.card, step.promotes)
    log_safe_promotions(layout, state, log)


cdef inline void _leave(const KlondikeLayout* layout, SeatedState* state, Card card) noexcept nogil:
    cdef bint redeals = False
    cdef Stock stock
    cdef int index
    if has_bit(layout.row, card):
        stock = stock_of(layout, &state.plain)
        index = row_index(layout, state.plain.facts.loose, card)
        redeals = not has_bit(reachable_this_pass(&stock, layout.draw_count), index)
        state.cost += turns_to_reach(&stock, index, layout.draw_count)
    let_leave(layout, &state.plain, card, redeals)


cdef inline void log_safe_promotions(
    const KlondikeLayout* layout, SeatedState* state, Log* log
) noexcept nogil:
    """Only gone ones: a safe card that is loose is a step of its own."""
    cdef const Tableau* facts = &state.plain.facts
    cdef CardSet cards
    while True:
        cards = next_for_foundations(facts.found) & facts.gone & ~facts.hidden
        cards &= safe_cards(layout, facts.found)
        if not cards:
            return
        promote_in_order(state, cards, log)


cdef inline void promote_in_order(SeatedState* state, CardSet cards, Log* log) noexcept nogil:
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        promote_gone_card(state, card)
        _note(log, state, card, True)


cdef inline void _note(Log* log, const SeatedState* state, Card card, bint promotes) noexcept nogil:
    if log != NULL:
        log.entries[log.count] = LogEntry(card, promotes, state.seating)
        log.count += 1
