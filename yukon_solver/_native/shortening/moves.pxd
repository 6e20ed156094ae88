# The steps of the searches for short lines. A step is one card's move, with the draws that bring
# the card up before it and the promotions that no shortest line needs to put off after it.

from yukon_solver._native.bits cimport count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.position cimport (
    DRAW, REDEAL, TO_FOUNDATION, move_card, move_of, move_target,
)
from yukon_solver._native.rules cimport COLUMNS
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport Workspace, append_move
from yukon_solver._native.shortening.state cimport (
    RealState, Setting, cards_before, column_of, end_cards, face_down_cards, in_talon, shift_card,
)
from yukon_solver._native.twins cimport (
    KINGS, Card, CardSet, next_for_foundations, pair_of, to_deck_card, without_riders_left,
)
from yukon_solver._native.yukon.state cimport TABLE


cdef enum:
    # Four promotions, two riders for each of six columns and four kings for the seventh.
    MAX_REAL_STEPS = 20
    CARDS_PER_DRAW = 3
    _OUT_OF_REACH = -1


cdef inline int list_real_steps(
    const Setting* setting, const RealState* state, Step* steps
) noexcept nogil:
    """Write the steps, each laid out as a `Move` of a twin-numbered card; return their count."""
    cdef CardSet talon = in_talon(setting, state)
    cdef CardSet cards = next_for_foundations(state.masks.found) & (end_cards(state) | talon)
    cdef CardSet kings = KINGS & (~state.masks.moved | state.masks.found)
    cdef CardSet movable = ~face_down_cards(setting, state) & ~state.masks.found
    cdef int column, count = 0
    cdef Card card
    if setting.has_stock:
        movable |= _foundation_tops(state.masks.found)
    while cards:
        card = pop_bit(&cards)
        if not has_bit(talon, card) or _turns_to_reach(setting, state, card) != _OUT_OF_REACH:
            steps[count] = move_of(card, TO_FOUNDATION)
            count += 1
    for column in range(COLUMNS):
        if state.end[column] < TABLE:
            cards = (pair_of(state.end[column]) >> 4) & movable
        else:
            cards = kings & movable
            kings = 0  # one empty column is as good as another
        while cards:
            card = pop_bit(&cards)
            if has_bit(talon, card):
                if _turns_to_reach(setting, state, card) == _OUT_OF_REACH:
                    continue
            elif not has_bit(state.masks.found, card) and column_of(state, card) == column:
                continue
            steps[count] = move_of(card, column)
            count += 1
    return count


cdef inline int take_real_step(
    const Setting* setting, RealState* state, Step step, Workspace* speller
) noexcept nogil:
    """Take a listed step and return how many moves it is. A `speller` gets them for its line."""
    cdef Card card = move_card(step)
    cdef int turns = 0
    if has_bit(in_talon(setting, state), card):
        turns = _turns_to_reach(setting, state, card)
        if speller != NULL:
            _spell_turns(speller, state, turns)
    _play(setting, state, card, move_target(step), speller)
    return turns + 1 + promote_without_loss(setting, state, speller)


cdef inline int promote_without_loss(
    const Setting* setting, RealState* state, Workspace* speller
) noexcept nogil:
    """Promote the end cards that nothing will want to land on again; return how many."""
    cdef CardSet cards, unwanted
    cdef int count = 0
    while True:
        unwanted = without_riders_left(state.masks.found)
        if setting.has_stock:  # the riders could come back, for riders of their own
            unwanted = without_riders_left(state.masks.found & unwanted)
        cards = next_for_foundations(state.masks.found) & unwanted & end_cards(state)
        if not cards:
            return count
        _play(setting, state, lowest_bit(cards), TO_FOUNDATION, speller)
        count += 1


cdef inline int draws_for(int cards) noexcept nogil:
    return (cards + CARDS_PER_DRAW - 1) // CARDS_PER_DRAW


cdef inline CardSet _foundation_tops(CardSet found) noexcept nogil:
    cdef CardSet low_pairs = 0x0003333333333333ULL
    return found & ~(((found & low_pairs) >> 2) | ((found & ~low_pairs) >> 6))


cdef inline int _turns_to_reach(
    const Setting* setting, const RealState* state, Card card
) noexcept nogil:
    """The fewest draws and redeals that put a card of the talon on top of the waste."""
    cdef int size = count_bits(state.talon_slots)
    cdef int wanted = cards_before(setting, state, card) + 1
    cdef int ahead = wanted - state.waste_size
    if ahead >= 0 and (ahead % CARDS_PER_DRAW == 0 or wanted == size):
        return draws_for(ahead)
    if wanted % CARDS_PER_DRAW == 0:
        return draws_for(size - state.waste_size) + 1 + draws_for(wanted)
    return _OUT_OF_REACH


cdef inline void _spell_turns(Workspace* speller, const RealState* state, int turns) noexcept nogil:
    cdef int turn, draws_left = draws_for(count_bits(state.talon_slots) - state.waste_size)
    for turn in range(turns):
        append_move(speller, REDEAL if turn == draws_left else DRAW)


cdef inline void _play(
    const Setting* setting, RealState* state, Card card, int target, Workspace* speller
) noexcept nogil:
    shift_card(setting, state, card, target)
    if speller != NULL:
        append_move(speller, move_of(to_deck_card(card), target))
