# From leavings to moves on real piles: the promotions, take-backs, hops and turns of the stock
# that the search leaves unsaid.

from libc.stdint cimport uint8_t

from yukon_solver._native.games.stock_family.klondike.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.klondike.search cimport Leaving
from yukon_solver._native.games.stock_family.klondike.shifts cimport find_shift
from yukon_solver._native.games.stock_family.klondike.state cimport (
    KlondikeState, let_leave, row_index, stock_of,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.position cimport DRAW, REDEAL, TO_FOUNDATION, Position, move_of
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.stock cimport Stock, draws_between, reachable_this_pass
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, from_deck_card, parents_of, riders_of, to_deck_card,
)
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, append_move, contents_of


cdef struct _Speller:
    Workspace* work
    const KlondikeLayout* layout
    KlondikeState state
    # A column's face-up cards are a run, so their set says everything: the lowest is at its end.
    CardSet runs[COLUMNS]
    uint8_t column_of[DECK_SIZE]  # undefined for a card in no column


cdef inline bint spell_klondike(
    Workspace* work, const Position* position, const KlondikeLayout* layout, KlondikeState root,
    const Leaving* path,
) noexcept nogil:
    """Write out a win. False if no take-backs lead from one of its splits to the next."""
    cdef _Speller speller
    cdef int index
    speller.work = work
    speller.layout = layout
    speller.state = root
    work.line_length = 0
    _load_runs(&speller, position)
    for index in range(count_bits(root.facts.loose) - 1, -1, -1):
        if not _shift_to(&speller, path[index].split & ~bit(path[index].card)):
            return False
        _spell_leaving(&speller, path[index])
    return _shift_to(&speller, ALL_CARDS)


cdef inline void _load_runs(_Speller* speller, const Position* position) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, depth
    cdef Card card
    for column in range(COLUMNS):
        speller.runs[column] = 0
        for depth in range(position.height[column]):
            card = from_deck_card(pile[depth])
            speller.runs[column] |= bit(card) & ~speller.layout.hidden
            speller.column_of[card] = column
        pile += position.height[column]


cdef inline bint _shift_to(_Speller* speller, CardSet split) noexcept nogil:
    cdef Workspace* work = speller.work
    cdef CardSet rising = split & ~speller.state.facts.found
    cdef size_t index
    cdef Card card
    if not speller.state.facts.found & ~split:
        while rising:
            _promote(speller, pop_bit(&rising))
        return True
    if not find_shift(work, speller.layout, speller.state.facts, split):
        return False
    for index in range(work.step_count):
        card = (<Step*>contents_of(work, STEPS))[index]
        if has_bit(speller.state.facts.found, card):
            speller.state.facts.found ^= bit(card)
            _land(speller, card, bit(card))
        else:
            _promote(speller, card)
    return True


cdef inline void _spell_leaving(_Speller* speller, Leaving leaving) noexcept nogil:
    cdef Card card = leaving.card
    cdef bint promotes = has_bit(leaving.split, card)
    cdef int source
    if has_bit(speller.layout.row, card):
        _turn_to(speller, card)
        if promotes:
            _write(speller, card, TO_FOUNDATION)
        else:
            _land(speller, card, bit(card))
    else:
        source = speller.column_of[card]
        if promotes:
            _promote(speller, card)
        else:
            _move_pile(speller, card)
        speller.runs[source] = speller.layout.next_beneath[card]
    let_leave(speller.layout, &speller.state, card, False)
    speller.state.facts.found = leaving.split


cdef inline void _turn_to(_Speller* speller, Card card) noexcept nogil:
    cdef Stock stock = stock_of(speller.layout, &speller.state)
    cdef int index = row_index(speller.layout, speller.state.facts.loose, card)
    if not has_bit(reachable_this_pass(&stock, speller.layout.draw_count), index):
        _draw(speller, stock.waste, stock.size)
        append_move(speller.work, REDEAL)
        stock.waste = 0
    _draw(speller, stock.waste, index + 1)


cdef inline void _draw(_Speller* speller, int waste, int later_waste) noexcept nogil:
    cdef int _
    for _ in range(draws_between(waste, later_waste, speller.layout.draw_count)):
        append_move(speller.work, DRAW)


cdef inline void _promote(_Speller* speller, Card card) noexcept nogil:
    cdef CardSet* run = &speller.runs[speller.column_of[card]]
    if run[0] & riders_of(card):
        _move_pile(speller, lowest_bit(run[0] & riders_of(card)))  # a hop to the twin
    run[0] ^= bit(card)
    speller.state.facts.found |= bit(card)
    _write(speller, card, TO_FOUNDATION)


cdef inline void _move_pile(_Speller* speller, Card card) noexcept nogil:
    cdef CardSet* run = &speller.runs[speller.column_of[card]]
    cdef CardSet pile = run[0] & (bit(card + 1) - 1)
    _land(speller, card, pile)
    run[0] ^= pile


cdef inline void _land(_Speller* speller, Card card, CardSet pile) noexcept nogil:
    """Add the pile that `card` heads to a column that accepts it."""
    cdef int column = 0
    while column < COLUMNS - 1 and not _accepts(speller.runs[column], card):
        column += 1
    speller.runs[column] |= pile
    while pile:
        speller.column_of[pop_bit(&pile)] = column
    _write(speller, card, column)


cdef inline bint _accepts(CardSet run, Card card) noexcept nogil:
    return not run if card >= FIRST_KING else (run & -run & parents_of(card)) != 0


cdef inline void _write(_Speller* speller, Card card, int target) noexcept nogil:
    append_move(speller.work, move_of(to_deck_card(card), target))
