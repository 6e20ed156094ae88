# How the quick player sees Klondike. Once it has been through the stock it remembers the order,
# and any card that drawing can turn up is one step away. It takes no card back.
#
# It may know which cards are face down and how many lie in each column, but not where each is.

from libc.stdint cimport uint8_t

from yukon_solver._native.games.stock_family.learning.layout cimport (
    KlondikeLayout, load_klondike_layout,
)
from yukon_solver._native.games.stock_family.learning.state cimport (
    ENDLESS, StockReach, Tableau, first_klondike_state,
)
from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport COLUMNS, Rules
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.players.talon cimport Talon, load_talon, take_waste_top
from yukon_solver._native.search.steps cimport PROMOTE, STEP_CARD, Step


# A step is a card, with or without PROMOTE, or else this.
cdef enum:
    DRAW_UNSEEN = 256

cdef struct KlondikeView:
    const KlondikeLayout* layout
    Tableau facts
    Talon talon
    int redeals_left
    bint knows_stock
    # Whether it will still know, a move later, what it sees now. A hint may not, so a view's
    # first step keeps to the rule that ends a game without memory.
    bint has_memory


cdef inline void load_klondike_view(
    const Rules* rules, const Position* position, KlondikeLayout* layout, KlondikeView* view
) noexcept nogil:
    cdef const uint8_t* stock = &position.cards[0]
    cdef int column
    for column in range(COLUMNS):
        stock += position.height[column]
    load_klondike_layout(rules, position, layout)
    load_talon(&view.talon, position, stock)
    state = first_klondike_state(rules, position, layout)
    view.layout = layout
    view.facts = state.facts
    view.redeals_left = state.redeals_left
    view.knows_stock = position.stock_size == 0
    view.has_memory = False


cdef inline CardSet stack_tops(const KlondikeView* view) noexcept nogil:
    return view.facts.loose & ~view.facts.hidden & ~view.layout.row


cdef inline StockReach known_reach(const KlondikeView* view) noexcept nogil:
    """The cards of the row that the player knows how to bring to the top of the waste."""
    cdef const Talon* talon = &view.talon
    cdef CardSet cards = bit(talon.cards[talon.waste - 1]) if talon.waste else 0
    if not view.knows_stock or talon.size == 0:
        return StockReach(cards, cards)
    cards |= bit(talon.cards[talon.size - 1]) | _turned_up_from(view, talon.waste)
    return StockReach(cards, cards | _turned_up_from(view, 0) if view.redeals_left else cards)


cdef inline CardSet _turned_up_from(const KlondikeView* view, int waste) noexcept nogil:
    cdef CardSet cards = 0
    waste += view.layout.draw_count
    while waste < view.talon.size:
        cards |= bit(view.talon.cards[waste - 1])
        waste += view.layout.draw_count
    return cards


cdef inline void move_card_unturned(KlondikeView* view, Step step) noexcept nogil:
    """Make a card's step, but leave face down the card that it uncovers."""
    cdef Card card = step & STEP_CARD
    if has_bit(view.facts.loose & view.layout.row, card):
        if view.redeals_left != ENDLESS:
            view.redeals_left -= not has_bit(known_reach(view).this_pass, card)
        view.talon.waste = 1
        while view.talon.cards[view.talon.waste - 1] != card:
            view.talon.waste += 1
        take_waste_top(&view.talon)
    view.facts.loose &= ~bit(card)
    view.facts.gone |= bit(card)
    if step & PROMOTE:
        view.facts.found |= bit(card)
