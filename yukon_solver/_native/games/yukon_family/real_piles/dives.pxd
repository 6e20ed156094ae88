# The depth-first search's view of Russian. A step is an event.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.yukon_family.real_piles.moves cimport move_card_to, plain_promotions
from yukon_solver._native.games.yukon_family.real_piles.routes cimport play_at_once
from yukon_solver._native.games.yukon_family.real_piles.scores cimport (
    leaving_score, promoting_score,
)
from yukon_solver._native.games.yukon_family.real_piles.state cimport (
    ALL_FLOORS, FOUNDATION, PileState,
)
from yukon_solver._native.model.bits cimport bit, count_bits, lowest_bit, pop_bit
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, next_for_foundations, pack_foundations, suit_predecessors,
)
from yukon_solver._native.search.budget cimport WON, Outcome
from yukon_solver._native.search.depth_first cimport Graph, search_depth_first
from yukon_solver._native.search.ordering.events cimport leaving_of, promotion_of
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS, Choice, Step, choice_of
from yukon_solver._native.search.table cimport Key
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of


cdef inline Outcome dive_in_russian(
    Workspace* work, const PileState* root, uint64_t quota
) noexcept nogil:
    """After WON the line goes on to the win."""
    cdef Graph graph = Graph(
        sizeof(PileState), _is_won, _key_of, _is_dead_end, _list_choices, _take_step
    )
    cdef Outcome outcome = search_depth_first(work, graph, root, quota, 0)
    cdef PileState state = root[0]
    cdef size_t index
    if outcome == WON:
        for index in range(work.step_count):
            _play_step(&state, (<Step*>contents_of(work, STEPS))[index], work.methods, work)
    return outcome


cdef inline bint _is_won(const void* state) noexcept nogil:
    return (<const PileState*>state).found == ALL_CARDS


cdef inline Key _key_of(const void* data) noexcept nogil:
    cdef const PileState* state = <const PileState*>data
    return Key(state.moved, pack_foundations(state.found) | bit(63))


cdef inline CardSet _cards_with_a_place(CardSet places, CardSet kings_on_floors) noexcept nogil:
    cdef CardSet cards = suit_predecessors(places & ALL_CARDS)
    if count_bits(places & ALL_FLOORS) > count_bits(kings_on_floors):
        cards |= KINGS
    return cards


cdef inline bint _is_dead_end(const void* data) noexcept nogil:
    """Play on as if no new move used up a place, and piles could land on themselves."""
    cdef const PileState* state = <const PileState*>data
    cdef CardSet moved = state.moved, found = state.found, open = state.open
    cdef CardSet held = state.moved & KINGS
    cdef CardSet promoted, leaving
    while moved != ALL_CARDS:
        promoted = next_for_foundations(found) & open
        leaving = _cards_with_a_place(open & ~state.found, held & ~found)
        leaving = ((leaving & (state.layout.face_up | open)) | promoted) & ~moved
        if not (leaving | promoted):
            return True
        found |= promoted
        moved |= leaving
        while leaving:
            open |= bit(state.layout.under[pop_bit(&leaving)])
    return False


cdef inline int _list_choices(const void* data, Choice* choices) noexcept nogil:
    # At most one leaving a card, and four promotions.
    cdef const PileState* state = <const PileState*>data
    cdef CardSet wanted = next_for_foundations(state.found)
    cdef CardSet cards = wanted & state.open
    cdef int count = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        choices[count] = choice_of(promotion_of(card), promoting_score(state, card))
        count += 1
    cards = _cards_with_a_place(state.open & ~state.found, 0)
    cards &= (state.layout.face_up | state.open) & ~state.moved
    while cards:
        card = pop_bit(&cards)
        choices[count] = choice_of(leaving_of(card), leaving_score(state, card, wanted))
        count += 1
    return count


cdef inline bint _take_step(void* state, Step step, int methods) noexcept nogil:
    return _play_step(<PileState*>state, step, methods, NULL)


cdef inline bint _play_step(
    PileState* state, Step step, int methods, Workspace* work
) noexcept nogil:
    if not play_at_once(state, step, work):
        return False
    while methods & SAFE_PROMOTIONS and plain_promotions(state):
        move_card_to(state, lowest_bit(plain_promotions(state)), FOUNDATION, work)
    return True
