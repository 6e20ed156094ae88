# What the keen player notices about a step. Nothing here reads the face of a face-down card, or
# which twin carries a rider. Any change needs a new fit: see `weights.pxd`.

from libc.stdint cimport uint16_t

from yukon_solver._native.games.yukon_family.yukon.moves cimport CROSS, apply_step, joins_twin
from yukon_solver._native.games.yukon_family.yukon.scene cimport Reach, Scene, reach_from
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonState, landing_places, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.twins cimport (
    FIRST_KING, KINGS, Card, CardSet, cards_before, parents_of, riders_of, suit_of,
)
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


cdef enum:
    TRAIT_COUNT = 37
    NO_ROW = 0xFFFF

cdef enum _Kind:
    _TO_LONE_PARENT, _TO_EITHER_PARENT, _JOINS_TWIN, _TO_FLOOR, _UP_UNMOVED, _UP_PLACED, _KINDS

# How a card stands as a rider, and as a place for one.
cdef enum _Standing:
    _GONE, _FACE_DOWN, _PLACED, _ON_FACE_DOWN, _ON_FLOOR, _ON_FACE_UP, _STANDINGS

cdef enum _Access:
    _PROMOTED, _UNSEEN, _BARE, _WITHIN_REACH, _BURIED, _ACCESSES

# What is in sight beneath an unmoved card, down to the first card that has moved.
cdef struct Pile:
    CardSet cards
    int hidden  # the face-down cards that come next, or -1 for the floor

# Each trait picks one row of weights from a block of its own.
cdef struct Traits:
    uint16_t rows[TRAIT_COUNT + 1]  # the last is NO_ROW
    int count
    int next_block


cdef inline void list_traits(
    const YukonState* state, const Scene* scene, Step step, int quick_points, Traits* traits
) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef int kind = _kind_of(state, step), twin = _standing(state, scene, card ^ 1)
    traits.count = traits.next_block = 0
    _note(traits, (quick_points + 130) // 25, 16)
    _note(traits, (count_bits(scene.face_down) + 2) // 3, 8)
    _note_pair(traits, kind, _KINDS, _standing(state, scene, card), _STANDINGS)
    _note_pair(traits, kind, _KINDS, twin, _STANDINGS)
    _note_pair(traits, step & PROMOTE != 0, 2, card >> 2, 13)
    _note_pair(
        traits, cards_before(card, state.found), 5, cards_before(card, ~scene.face_down), 3
    )
    _note_pair(traits, _hidden_beneath(state, scene, card ^ 1), 7, kind == _TO_LONE_PARENT, 2)
    _note_kings(state, scene, traits)
    _note_landing(state, scene, step, kind, twin, traits)
    _note_uncovering(state, scene, step, traits)
    _note_outlook(state, scene, step, traits)
    _note_need(state, scene, card, step & PROMOTE != 0, traits)
    _note_rival(state, scene, step, kind, traits)
    traits.rows[traits.count] = NO_ROW


cdef inline void _note(Traits* traits, int value, int size) noexcept nogil:
    """A value outside the block counts as the nearest one inside."""
    traits.rows[traits.count] = traits.next_block + max(0, min(value, size - 1))
    traits.count += 1
    traits.next_block += size


cdef inline void _note_pair(
    Traits* traits, int first, int firsts, int second, int seconds
) noexcept nogil:
    _note(traits, min(first, firsts - 1) * seconds + min(second, seconds - 1), firsts * seconds)


cdef inline int _kind_of(const YukonState* state, Step step) noexcept nogil:
    cdef Card card = step & STEP_CARD
    if step & PROMOTE:
        return _UP_PLACED if has_bit(state.moved, card) else _UP_UNMOVED
    if card >= FIRST_KING:
        return _TO_FLOOR
    if joins_twin(state, card):
        return _JOINS_TWIN
    return _TO_LONE_PARENT if parents_of(card) & ~landing_places(state) else _TO_EITHER_PARENT


cdef inline int _standing(const YukonState* state, const Scene* scene, Card card) noexcept nogil:
    return _ON_FACE_UP - (
        (_ON_FACE_UP - _PLACED) * has_bit(state.moved, card)
        + _PLACED * has_bit(state.found, card)
        + (_ON_FACE_UP - _FACE_DOWN) * has_bit(scene.face_down, card)
        + (_ON_FACE_UP - _ON_FACE_DOWN) * has_bit(scene.on_face_down, card)
        + (_ON_FACE_UP - _ON_FLOOR) * has_bit(scene.on_floor, card)
    )


cdef inline int _access(const YukonState* state, const Scene* scene, Card card) noexcept nogil:
    return _BURIED - (
        has_bit(scene.reach.open, card)
        + has_bit(state.open, card)
        + _BARE * has_bit(state.found, card)
        + (_BURIED - _UNSEEN) * has_bit(scene.face_down, card)
    )


cdef inline int _hidden_beneath(
    const YukonState* state, const Scene* scene, Card card
) noexcept nogil:
    """How many face-down cards lie beneath a card that is right on top of them."""
    return state.layout.hidden_under[card] if has_bit(scene.on_face_down, card) else 0


cdef inline void _note_kings(
    const YukonState* state, const Scene* scene, Traits* traits
) noexcept nogil:
    cdef CardSet wanting = KINGS & ~state.moved & ~scene.on_floor
    cdef int empty = count_bits(state.open >> TABLE) - count_bits(placed_cards(state) & KINGS)
    _note_pair(traits, empty, 3, count_bits(wanting & ~scene.face_down), 4)
    _note_pair(traits, empty, 3, count_bits(wanting & scene.face_down), 4)


cdef inline void _note_landing(
    const YukonState* state, const Scene* scene, Step step, int kind, int twin, Traits* traits
) noexcept nogil:
    cdef Card card = step & STEP_CARD, parent = card, other = card ^ 1
    cdef bint is_lone = kind == _TO_LONE_PARENT
    cdef int sides = 0
    if is_lone:
        parent = lowest_bit(parents_of(card) & landing_places(state))
        other = parent ^ 1
    elif kind == _JOINS_TWIN:
        parent = (card + 4) ^ (step & CROSS != 0)
        sides = 1 + _lag(state, card, parent) + 3 * _lag(state, card ^ 1, parent ^ 1)
    _note(traits, 1 + twin * _ACCESSES + _access(state, scene, other) if is_lone else 0, 31)
    _note(traits, 1 + cards_before(parent, state.found) if parent != card else 0, 7)
    _note(traits, 1 + _lag(state, card, parent) if is_lone else 3 + sides, 13)
    _note(traits, 1 + _standing(state, scene, parent) if is_lone else 0, 7)


cdef inline int _lag(const YukonState* state, Card rider, Card parent) noexcept nogil:
    """0 if the rider's suit is well ahead of its parent's, 2 if well behind, and otherwise 1."""
    cdef int lead = count_bits(state.found & suit_of(rider))
    lead -= count_bits(state.found & suit_of(parent))
    return 1 + (lead < -1) - (lead > 0)


cdef inline void _note_uncovering(
    const YukonState* state, const Scene* scene, Step step, Traits* traits
) noexcept nogil:
    cdef Card card = step & STEP_CARD
    cdef bint bares = has_bit(scene.on_face_up, card), promotes = step & PROMOTE != 0
    cdef Card under = state.layout.under[card] if bares else card
    cdef Pile pile = _pile_under(state, scene, card)
    _note_pair(traits, count_bits(pile.cards), 4, pile.hidden + 1, 8)
    _note(traits, 1 + cards_before(under, state.found) if bares else 0, 6)
    _note(traits, _demand(state, scene, under) if bares else 0, 22)
    _note(traits, 1 + _access(state, scene, under ^ 1) if bares else 0, 6)
    _note(traits, _demand(state, scene, card) if promotes else 0, 22)
    _note_pair(traits, promotes, 2, _access(state, scene, card ^ 1), _ACCESSES)


cdef inline int _demand(const YukonState* state, const Scene* scene, Card card) noexcept nogil:
    """From 1 to 21, by how the two cards stand that may land on this one."""
    if card < 4:
        return 1
    cdef int one = _standing(state, scene, card - 4)
    cdef int other = _standing(state, scene, (card - 4) ^ 1)
    return 1 + max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef inline void _note_outlook(
    const YukonState* state, const Scene* scene, Step step, Traits* traits
) noexcept nogil:
    """What the step puts out of reach, and what it leaves."""
    cdef YukonState after = state[0]
    apply_step(&after, step)
    cdef Reach reach = reach_from(&after, scene)
    cdef CardSet lost = scene.reach.moved & ~reach.moved, left = reach.moved & ~after.moved
    cdef CardSet freed = reach.at_once & ~scene.reach.at_once
    cdef int turns = count_bits(left & scene.on_face_down)
    _note_pair(traits, count_bits(lost & scene.on_face_down), 3, count_bits(lost), 6)
    _note(traits, count_bits(scene.reach.found & ~reach.found), 5)
    _note_pair(traits, turns, 4, has_bit(scene.on_face_down, step & STEP_CARD), 2)
    _note(traits, (count_bits(left) + 1) // 2, 8)
    _note_pair(traits, count_bits(freed), 3, freed & scene.on_face_down != 0, 2)
    _note_pair(
        traits,
        count_bits(reach.at_once & scene.on_face_down), 3,
        has_bit(reach.found, step & STEP_CARD), 2,
    )
    _note_pair(traits, reach.rounds, 5, scene.reach.rounds, 4)
    _note_pair(
        traits,
        count_bits(scene.reach.welcome & ~reach.welcome), 4,
        count_bits(reach.welcome & ~scene.reach.welcome), 3,
    )
    _note(traits, _deepest(state, left & scene.on_face_down), 7)
    _note(traits, _deepest(state, lost & scene.on_face_down), 7)


cdef inline int _deepest(const YukonState* state, CardSet cards) noexcept nogil:
    cdef int hidden = 0
    while cards:
        hidden = max(hidden, <int>state.layout.hidden_under[pop_bit(&cards)])
    return hidden


cdef inline Pile _pile_under(const YukonState* state, const Scene* scene, Card card) noexcept nogil:
    cdef CardSet cards = 0
    while has_bit(scene.on_face_up, card):
        card = state.layout.under[card]
        cards |= bit(card)
    return Pile(cards, _hidden_beneath(state, scene, card) - has_bit(scene.on_floor, card))


cdef inline void _note_need(
    const YukonState* state, const Scene* scene, Card card, bint promotes, Traits* traits
) noexcept nogil:
    """How badly a card needs a place: whether it could wait for its foundation instead."""
    cdef CardSet pile = _pile_under(state, scene, card).cards
    _note(traits, 0 if promotes else 1 + _escape(scene, card, pile), 10)
    _note_pair(traits, promotes, 2, count_bits(pile & ~scene.reach.moved), 4)


cdef inline int _escape(const Scene* scene, Card card, CardSet pile) noexcept nogil:
    """From 0 to 8, by how far off the card's promotion is."""
    if pile & suit_of(card) & (bit(card) - 1):
        return 8
    if has_bit(scene.reach.found, card):
        return 0
    cdef int unseen = cards_before(card, ~scene.face_down)
    cdef int buried = cards_before(card, scene.face_down | scene.reach.open)
    return 1 + min(2 * unseen + buried, 6)


cdef inline void _note_rival(
    const YukonState* state, const Scene* scene, Step step, int kind, Traits* traits
) noexcept nogil:
    """The step may take a place from an unmoved card. What does that card have left?"""
    cdef Card card = step & STEP_CARD, rival = _rival(state, scene, step, kind)
    cdef bint is_robbed = rival != card, is_seen = is_robbed and not has_bit(scene.face_down, rival)
    cdef bint covers = is_robbed and has_bit(scene.on_face_up, rival)
    cdef Card under = state.layout.under[rival] if covers else rival
    cdef Pile pile = _pile_under(state, scene, rival)
    cdef int escape = 1 + _escape(scene, rival, pile.cards) if is_robbed else 0
    _note_pair(traits, escape, 10, is_seen, 2)
    _note(traits, 2 + 8 * min(count_bits(pile.cards), 2) + pile.hidden if is_seen else 0, 25)
    _note(traits, _demand(state, scene, under) if covers else 0, 22)
    _note(traits, 1 + cards_before(under, scene.reach.found) if covers else 0, 6)

    cdef Card spare = card ^ 1  # the rival's other place
    cdef int access = -1
    if is_robbed and kind != _TO_FLOOR:
        if kind == _TO_LONE_PARENT:
            spare = lowest_bit(parents_of(card) & ~landing_places(state))
        access = _ACCESSES if has_bit(pile.cards, spare) else _access(state, scene, spare)
    _note_pair(traits, 1 + access, _ACCESSES + 2, (escape + 1) // 3, 4)
    _note(traits, _grip(scene, scene.over[spare]) if access == _BURIED else 0, 7)


cdef inline Card _rival(
    const YukonState* state, const Scene* scene, Step step, int kind
) noexcept nogil:
    """The most pressing card that the step takes a place from, or else the step's own card."""
    cdef Card card = step & STEP_CARD
    cdef CardSet rivals = 0
    if step & PROMOTE:
        rivals = riders_of(card)
    elif kind == _TO_LONE_PARENT:
        rivals = bit(card ^ 1)
    elif kind == _TO_FLOOR:
        rivals = KINGS & ~bit(card)
    rivals &= ~state.moved
    if rivals & ~scene.face_down:
        rivals &= ~scene.face_down
    if rivals & scene.on_face_down:
        rivals &= scene.on_face_down
    return lowest_bit(rivals) if rivals else card


cdef inline int _grip(const Scene* scene, Card card) noexcept nogil:
    """From 1 to 6, by what could bring a card to leave."""
    return 1 + count_bits(parents_of(card) & scene.face_down) + 3 * (_escape(scene, card, 0) > 3)
