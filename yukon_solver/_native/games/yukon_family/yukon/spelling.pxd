# Turns steps into moves on real piles, with the hops between twins that each one needs.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from yukon_solver._native.games.yukon_family.yukon.moves cimport (
    CROSS, apply_step, joins_twin, safe_promotions,
)
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonState, landing_places, nearest_spot, placed_cards, usable_parents,
)
from yukon_solver._native.model.bits cimport (
    bit, count_bits, has_bit, highest_bit, lowest_bit, pop_bit,
)
from yukon_solver._native.model.position cimport TO_FOUNDATION, move_of
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, riders_of, to_deck_card,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step
from yukon_solver._native.search.workspace cimport Workspace, append_move


cdef enum:
    MAX_STEPS = 104  # each card is placed at most once, and promoted once

cdef struct Plan:
    Step steps[MAX_STEPS]
    int count

cdef struct _Speller:
    Workspace* work
    YukonState state
    uint8_t on[DECK_SIZE]  # the card or floor that each card really lies on
    CardSet footing[TABLE + COLUMNS]  # a card or floor, and all that is really beneath it
    CardSet columns[COLUMNS]  # with the promoted cards that were last there


cdef inline void extend_plan(Plan* plan, YukonState* state, Step step) noexcept nogil:
    plan.steps[plan.count] = step
    plan.count += 1
    apply_step(state, step)


cdef inline void plan_safe_promotions(Plan* plan, YukonState* state) noexcept nogil:
    cdef CardSet cards = safe_promotions(state)
    while cards:
        extend_plan(plan, state, pop_bit(&cards) | PROMOTE)
        cards = cards if cards else safe_promotions(state)


cdef inline void spell_plan(
    Workspace* work, const YukonState* start, const Plan* plan
) noexcept nogil:
    """Append the moves of a legal plan to the line. `start` must be the state as loaded."""
    cdef _Speller speller
    cdef uint8_t sides[MAX_STEPS]
    cdef int index
    cdef Step step
    speller.work = work
    _lay_out(&speller, start)
    _choose_sides(plan, sides)
    for index in range(plan.count):
        step = plan.steps[index]
        if step & PROMOTE:
            _promote(&speller, step & STEP_CARD)
        elif step & STEP_CARD >= FIRST_KING:
            _move(&speller, step & STEP_CARD, _empty_floor(&speller))
        elif joins_twin(&speller.state, step & STEP_CARD):
            _join_twin(&speller, step & STEP_CARD, _side_of(step))
        else:
            _place(&speller, step & STEP_CARD, sides[index])
        apply_step(&speller.state, step)


cdef inline void _lay_out(_Speller* speller, const YukonState* start) noexcept nogil:
    cdef CardSet footing = 0
    cdef Card card
    cdef int spot
    speller.state = start[0]
    memcpy(speller.on, start.layout.under, DECK_SIZE)
    for spot in range(COLUMNS + count_bits(ALL_CARDS & ~start.found)):
        card = start.layout.at_spot[spot]
        footing = bit(card) | (footing if card < TABLE else 0)
        speller.footing[card] = speller.columns[_column_in(footing)] = footing


cdef inline int _column_in(CardSet footing) noexcept nogil:
    return highest_bit(footing) - TABLE


cdef inline Card _side_of(Step step) noexcept nogil:
    return ((step & STEP_CARD) + 4) ^ (1 if step & CROSS else 0)


cdef inline void _choose_sides(const Plan* plan, uint8_t* sides) noexcept nogil:
    """For each step that places a card, the parent on which it will not have to hop."""
    cdef uint8_t wanted[DECK_SIZE + 4]  # by the parent on the card's own side
    cdef Card card
    cdef Step step
    cdef int index
    for card in range(DECK_SIZE + 4):
        wanted[card] = card
    for index in range(plan.count - 1, -1, -1):
        step = plan.steps[index]
        card = step & STEP_CARD
        if step & PROMOTE:
            wanted[card] = wanted[card ^ 1] = card ^ 1
        else:
            sides[index] = wanted[card + 4]
            wanted[(card + 4) ^ 1] = _side_of(step) ^ 1


cdef inline void _promote(_Speller* speller, Card card) noexcept nogil:
    cdef CardSet riders = riders_of(card) & placed_cards(&speller.state)
    if riders:
        _hop(speller, lowest_bit(riders), card ^ 1)
    append_move(speller.work, move_of(to_deck_card(card), TO_FOUNDATION))


cdef inline void _place(_Speller* speller, Card card, Card preferred) noexcept nogil:
    cdef CardSet places = landing_places(&speller.state)
    cdef CardSet seen = 0
    if has_bit(places, preferred) and _steer_clear(speller, preferred, card, &seen):
        _move(speller, card, preferred)
    elif _steer_clear(speller, preferred ^ 1, card, &seen):
        _move(speller, card, preferred ^ 1)


cdef inline void _join_twin(_Speller* speller, Card card, Card parent) noexcept nogil:
    cdef CardSet seen = 0
    _hop(speller, card ^ 1, parent ^ 1)
    _steer_clear(speller, parent, card, &seen)
    _move(speller, card, parent)


cdef inline void _hop(_Speller* speller, Card rider, Card parent) noexcept nogil:
    cdef CardSet seen = 0
    if speller.on[rider] != parent:
        _steer_clear(speller, parent, rider, &seen)
        _move(speller, rider, parent)


cdef inline bint _steer_clear(
    _Speller* speller, Card place, Card lifted, CardSet* seen
) noexcept nogil:
    """Hop riders until `place` is not in the pile of `lifted`, if that can be done."""
    return not has_bit(speller.footing[place], lifted) or _hop_clear(speller, place, lifted, seen)


cdef inline bint _hop_clear(
    _Speller* speller, Card place, Card lifted, CardSet* seen
) noexcept nogil:
    """The hops nearest the table come first, so each lands on a chain that is already settled."""
    cdef const YukonState* state = &speller.state
    cdef uint64_t stops = state.bases | bit(state.layout.spot_of[lifted])
    if has_bit(seen[0], place):
        return False
    seen[0] |= bit(place)
    cdef Card base = state.layout.at_spot[nearest_spot(state.layout, place, stops)]
    if base == lifted:
        return False
    if _hop_clear(speller, speller.on[base], lifted, seen):
        return True
    cdef Card other = speller.on[base] ^ 1
    if has_bit(usable_parents(state, base), other) and _steer_clear(speller, other, lifted, seen):
        _move(speller, base, other)
        return True
    return False


cdef inline Card _empty_floor(const _Speller* speller) noexcept nogil:
    cdef CardSet floors = speller.state.open & ~ALL_CARDS
    cdef Card king
    for king in range(FIRST_KING, DECK_SIZE):
        if has_bit(placed_cards(&speller.state), king):
            floors &= ~bit(speller.on[king])
    return lowest_bit(floors)


cdef inline void _move(_Speller* speller, Card card, Card place) noexcept nogil:
    cdef CardSet left = speller.footing[card] ^ bit(card), reached = speller.footing[place]
    cdef CardSet pile = speller.columns[_column_in(left)] & ~left & ~speller.state.found
    speller.columns[_column_in(left)] ^= pile
    speller.columns[_column_in(reached)] |= pile
    while pile:
        speller.footing[pop_bit(&pile)] ^= left ^ reached
    speller.on[card] = place
    append_move(speller.work, move_of(to_deck_card(card), _column_in(reached)))
