# From leavings to moves on real piles: the promotions, take-backs, hops and turns of the stock
# that the search leaves unsaid.

from yukon_solver._native.games.stock_family.learning.layout cimport KlondikeLayout
from yukon_solver._native.games.stock_family.learning.search cimport Leaving
from yukon_solver._native.games.stock_family.learning.shifts cimport find_shift
from yukon_solver._native.games.stock_family.learning.state cimport (
    KlondikeState, let_leave, row_index, stock_of,
)
from yukon_solver._native.games.stock_family.runs cimport (
    RunPiles, close_step, lay_card, load_runs, move_pile, open_step, promote_from_column,
    turn_stock, turn_up, write_promotion,
)
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.stock cimport Stock, reachable_this_pass
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, both_twins, parents_of
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.workspace cimport STEPS, Workspace, contents_of


cdef struct _Speller:
    Workspace* work
    const KlondikeLayout* layout
    KlondikeState state
    RunPiles piles


cdef inline bint spell_klondike(
    Workspace* work, const Position* position, const KlondikeLayout* layout, KlondikeState root,
    const Leaving* path,
) noexcept nogil:
    """Write out a win. False if no take-backs lead from one split to the next, or at a limit."""
    cdef _Speller speller
    cdef int index
    speller.work = work
    speller.layout = layout
    speller.state = root
    work.line_length = 0
    load_runs(&speller.piles, position, layout.hidden)
    for index in range(count_bits(root.facts.loose) - 1, -1, -1):
        if not _shift_to(&speller, path[index].split & ~bit(path[index].card)):
            return False
        if not open_step(&speller.piles, work):
            return False
        _spell_leaving(&speller, path[index])
        close_step(&speller.piles, work)
    return _shift_to(&speller, ALL_CARDS)


cdef inline bint _shift_to(_Speller* speller, CardSet split) noexcept nogil:
    cdef Workspace* work = speller.work
    cdef CardSet rising = split & ~speller.state.facts.found
    cdef size_t index
    if not speller.state.facts.found & ~split:
        while rising:
            if not _shift(speller, pop_bit(&rising)):
                return False
        return True
    if not find_shift(work, speller.layout, speller.state.facts, split):
        return False
    for index in range(work.step_count):
        if not _shift(speller, (<Step*>contents_of(work, STEPS))[index]):
            return False
    return True


cdef inline bint _shift(_Speller* speller, Card card) noexcept nogil:
    """Promote the card, or take it back."""
    if not open_step(&speller.piles, speller.work):
        return False
    if has_bit(speller.state.facts.found, card):
        _land_leftmost(&speller.piles, card, False)
    else:
        promote_from_column(&speller.piles, card)
    speller.state.facts.found ^= bit(card)
    close_step(&speller.piles, speller.work)
    return True


cdef inline void _spell_leaving(_Speller* speller, Leaving leaving) noexcept nogil:
    cdef RunPiles* piles = &speller.piles
    cdef Card card = leaving.card
    cdef bint promotes = has_bit(leaving.split, card)
    cdef int source
    if has_bit(speller.layout.row, card):
        _turn_to(speller, card)
        if promotes:
            write_promotion(piles, card)
        else:
            _land_leftmost(piles, card, False)
    else:
        source = piles.column_of[card]
        if promotes:
            promote_from_column(piles, card)
        else:
            _land_leftmost(piles, card, True)
        turn_up(piles, source, speller.layout.next_beneath[card])
    let_leave(speller.layout, &speller.state, card, False)
    speller.state.facts.found = leaving.split


cdef inline void _turn_to(_Speller* speller, Card card) noexcept nogil:
    cdef Stock stock = stock_of(speller.layout, &speller.state)
    cdef int index = row_index(speller.layout, speller.state.facts.loose, card)
    cdef int draw = speller.layout.draw_count
    cdef bint redeals = not has_bit(reachable_this_pass(&stock, draw), index)
    turn_stock(&speller.piles, stock.waste, stock.size, index, redeals, draw)


cdef inline void _land_leftmost(RunPiles* piles, Card card, bint heads_pile) noexcept nogil:
    """Of two bare parents, hide the one on the right for the length of the move."""
    cdef Card parent = card + 4
    cdef CardSet shunned = 0
    if both_twins(piles.ends & parents_of(card)):
        shunned = bit(parent ^ (piles.column_of[parent] < piles.column_of[parent ^ 1]))
    piles.ends ^= shunned
    if heads_pile:
        move_pile(piles, card)
    else:
        lay_card(piles, card)
    piles.ends |= shunned
