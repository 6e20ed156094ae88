# What the keen player works out from the cards in sight, before it weighs any step.

from yukon_solver._native.games.yukon_family.yukon.moves cimport placeable_cards
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    FLOORS, TABLE, YukonState, has_empty_column, landing_places, placed_cards,
)
from yukon_solver._native.model.bits cimport bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, next_for_foundations, pairs_with_room,
)


# What the face-up cards could come to, if no further step used up a place.
cdef struct Reach:
    CardSet moved
    CardSet found
    CardSet open
    CardSet at_once  # the cards that have a place already
    CardSet welcome  # the face-down cards that could then move on, were they turned up
    int rounds  # of steps, before one turns up a card; 0 if none does

# What the steps of one state share.
cdef struct Scene:
    CardSet face_down
    CardSet on_face_down  # these three hold the unmoved cards in sight
    CardSet on_floor
    CardSet on_face_up
    Card over[DECK_SIZE]  # what lies on a face-up card that is not open
    Reach reach


cdef inline CardSet still_face_down(const YukonState* state) noexcept nogil:
    return ALL_CARDS & ~(state.layout.face_up | state.open)


cdef inline void survey(const YukonState* state, Scene* scene) noexcept nogil:
    scene.face_down = still_face_down(state)
    scene.on_face_down = scene.on_floor = 0
    cdef CardSet cards = ALL_CARDS & ~scene.face_down & ~state.moved
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        scene.on_face_down |= (scene.face_down >> state.layout.under[card] & 1) << card
        scene.on_floor |= (FLOORS >> state.layout.under[card] & 1) << card
        if state.layout.under[card] < TABLE:
            scene.over[state.layout.under[card]] = card
    scene.on_face_up = ALL_CARDS & ~(
        state.moved | scene.face_down | scene.on_face_down | scene.on_floor
    )
    scene.reach = reach_from(state, scene)


cdef inline Reach reach_from(const YukonState* state, const Scene* scene) noexcept nogil:
    cdef CardSet held = placed_cards(state), seen = ~scene.face_down
    cdef CardSet room = pairs_with_room(landing_places(state) & seen, held)
    cdef Reach reach = Reach(state.moved, state.found, state.open & seen, 0, 0, 0)
    cdef int rounds = 0
    cdef CardSet promoted, leaving
    reach.at_once = placeable_cards(state, room) & seen
    while True:
        promoted = next_for_foundations(reach.found) & reach.open & room
        leaving = room >> 4 | KINGS * has_empty_column(reach.open, held & ~reach.found)
        reach.welcome = (leaving | next_for_foundations(reach.found)) & scene.face_down
        leaving = (leaving | promoted) & seen & ~reach.moved & ALL_CARDS
        if not (leaving | promoted):
            return reach
        rounds += 1
        if leaving & scene.on_face_down and not reach.rounds:
            reach.rounds = rounds
        reach.found |= promoted
        reach.moved |= leaving
        while leaving:
            reach.open |= bit(state.layout.under[pop_bit(&leaving)]) & seen
        room = pairs_with_room(reach.open & ~state.found & ALL_CARDS, held & ~reach.found)
