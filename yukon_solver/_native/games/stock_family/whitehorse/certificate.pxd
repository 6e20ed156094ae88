# Writes the proof of a Whitehorse loss, as docs/internals/certificates.md specifies it.
#
# The checker knows no safe promotions, late clearing, passes or nogoods, so the loss is proved
# again without them, and each state is written as the search meets it.

from libc.stdint cimport uint64_t

from yukon_solver._native.games.stock_family.whitehorse.dead_ends cimport stuck_cards
from yukon_solver._native.games.stock_family.whitehorse.fitting cimport can_arrive
from yukon_solver._native.games.stock_family.whitehorse.fronts cimport (
    cut_to_front, lengthen_fronts, loses_a_front, shortest_lost_front,
)
from yukon_solver._native.games.stock_family.whitehorse.graph cimport whitehorse_graph
from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout, load_layout
from yukon_solver._native.games.stock_family.whitehorse.moves cimport list_whitehorse_choices
from yukon_solver._native.games.stock_family.whitehorse.row_games cimport RowGames, open_row_games
from yukon_solver._native.games.stock_family.whitehorse.state cimport WhitehorseState, first_state
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.model.stock cimport Stock, index_of, reachable, take_from_stock
from yukon_solver._native.model.text cimport Text, say, write, write_char
from yukon_solver._native.model.twins cimport Card, CardSet, foundation_cards, suit_predecessors
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, Outcome
from yukon_solver._native.search.depth_first cimport (
    CheckState, Graph, ListChoices, search_depth_first,
)
from yukon_solver._native.search.steps cimport DEAD_ENDS, SHARED_WASTE_KEYS, Choice
from yukon_solver._native.search.table cimport FIRST_VISIT, Key, clear_table, visit
from yukon_solver._native.search.workspace cimport Workspace


cdef enum:
    _METHODS = DEAD_ENDS | SHARED_WASTE_KEYS
    _FIRST_QUOTA = 2000
    _FRONT_NODES = 8  # for each of the game's, since a front's proof is the shorter as a rule
    _PRUNING_QUOTA = 50

cdef struct _Prover:
    RowGames games  # comes first, so that a state's pointer to it leads to the text too
    Text* text


cdef inline void prove_by_states(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    """For a lost position with unlimited redeals. If the budget halts, the text is worthless."""
    cdef WhitehorseLayout layout
    load_layout(rules, position, _METHODS, &layout)
    cdef WhitehorseState root = first_state(&layout, foundation_cards(position.foundation))
    cdef CardSet stuck = stuck_cards(&root)
    cdef uint64_t quota = _FIRST_QUOTA
    cdef int methods = work.methods
    cdef _Prover prover
    if stuck:
        say(text, b'{"kind":"dead-end","proof":{"stuck":"%"}}', stuck, 0)
        return
    if not open_row_games(&prover.games, work, &layout):
        return
    prover.text = text
    root.games = &prover.games
    work.methods = _METHODS
    while _try_closing(&prover, &root, quota) == UNDECIDED and work.budget.halt == RUNNING:
        quota *= 2
    work.methods = methods
    text.length -= text.length > 0  # the last comma
    write(text, b"]}}")


cdef inline Outcome _try_closing(
    _Prover* prover, const WhitehorseState* root, uint64_t quota
) noexcept nogil:
    cdef Workspace* work = prover.games.work
    cdef Graph graph = whitehorse_graph()
    prover.text.length = 0
    write(prover.text, b'{"kind":"closed-set","proof":{"states":[')
    if lengthen_fronts(&prover.games, _FRONT_NODES * quota) == LOST:
        if clear_table(&work.table, &work.budget):
            _write_lost_front(prover, root.stock.size, root.stock, root.undealt)
        return LOST
    graph.is_dead_end = <CheckState>_is_refuted
    graph.list_choices = <ListChoices>_write_and_list
    return search_depth_first(work, graph, root, quota, 0)


cdef inline bint _is_refuted(const WhitehorseState* state) noexcept nogil:
    cdef RowGames* games = state.games
    if stuck_cards(state):
        return True
    if not loses_a_front(games, &state.stock, state.undealt, _PRUNING_QUOTA):
        return False
    _write_lost_front(<_Prover*>games, games.longest_front, state.stock, state.undealt)
    return True


cdef inline int _write_and_list(const WhitehorseState* state, Choice* choices) noexcept nogil:
    cdef Text* text = (<_Prover*>state.games).text
    cdef CardSet tops = state.found & ~suit_predecessors(state.found)
    write(text, b'{"row":')
    _write_row(text, state.layout, state.layout.stock.size, &state.stock)
    say(text, b',"foundations":"%","bases":"%"},', tops, state.bases)
    return list_whitehorse_choices(state, choices)


cdef inline void _write_lost_front(
    _Prover* prover, int longest, Stock stock, CardSet undealt
) noexcept nogil:
    """Write the shortest front that is lost, and all that it leads to."""
    cdef const WhitehorseLayout* layout = prover.games.layout
    cdef Workspace* work = prover.games.work
    cdef int length = shortest_lost_front(&prover.games, longest, &stock, undealt)
    # The game's own keys share the table, and have their highest bit set.
    cdef Key key = Key(cut_to_front(layout, length, &stock, &undealt), length)
    if length == 0 or visit(&work.table, key, &work.budget) != FIRST_VISIT:
        return
    _write_row(prover.text, layout, length, &stock)
    write_char(prover.text, c",")
    cdef CardSet spare = layout.undealt & ~layout.before_slot[length]
    cdef uint64_t slots = stock.slots
    cdef Stock after
    cdef Card card
    cdef int slot
    while slots and work.budget.halt == RUNNING:
        slot = pop_bit(&slots)
        card = layout.card_in[slot]
        if _is_within_reach(layout, &stock, slot) and can_arrive(layout, card, undealt, spare):
            after = stock
            take_from_stock(&after, slot)
            _write_lost_front(prover, length, after, undealt ^ bit(card))


cdef inline void _write_row(
    Text* text, const WhitehorseLayout* layout, int length, const Stock* stock
) noexcept nogil:
    cdef int slot
    write_char(text, c'"')
    for slot in range(length):
        if not has_bit(stock.slots, slot):
            write_char(text, c"-")
        else:
            write_char(text, c"o" if _is_within_reach(layout, stock, slot) else c"x")
    write_char(text, c'"')


cdef inline bint _is_within_reach(
    const WhitehorseLayout* layout, const Stock* stock, int slot
) noexcept nogil:
    return has_bit(reachable(stock, layout.draw), index_of(stock, slot))
