# The stored nogoods, and the search among them for one that applies to a state.
#
# They stand on shelves, each with an index that tests all its nogoods at once. The shelves are the
# leaves of a tree: a full one is divided by what its nogoods say of one card.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.games.stock_family.learning.nogoods cimport Nogood, applies_to
from yukon_solver._native.games.stock_family.learning.state cimport KlondikeState, Tableau
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, pop_bit
from yukon_solver._native.model.rules cimport DECK_SIZE, RANKS
from yukon_solver._native.model.twins cimport Card, CardSet
from yukon_solver._native.search.workspace cimport FIRST_OWN_STORE, Workspace, contents_of, room_in


cdef enum:
    _SHELVES = FIRST_OWN_STORE
    _FORKS = FIRST_OWN_STORE + 1
    FIRST_STORE_AFTER_LIBRARY = FIRST_OWN_STORE + 2
    _WORDS = 8  # one cache line of the index
    _SHELF_SIZE = 64 * _WORDS
    _MOST_SHELVES = 2048  # then all is forgotten, which only costs time
    _NO_CARD = 63
    _SMALLEST_SHARE = 32  # of a shelf, on each side of the card that divides it

# A fork's ways, by what a nogood says of its card.
cdef enum:
    _GONE
    _LOOSE
    _UNNAMED

cdef struct _Shelf:
    # By rank and by which of its four cards are loose: a bit for each nogood that allows that.
    uint64_t allowing[RANKS][16][_WORDS]
    Nogood nogoods[_SHELF_SIZE]
    uint64_t count

cdef struct _Fork:
    Card card
    int ways[3]  # each a fork's number, or the complement of a shelf's

cdef struct Library:
    Workspace* work
    int root  # like a fork's way
    int shelf_count
    int fork_count

# The best nogood so far is the one that would add least to the `known` facts.
cdef struct _Inquiry:
    const KlondikeState* state
    const Tableau* known
    CardSet costly
    const Nogood* best
    int cost


cdef inline Library empty_library(Workspace* work) noexcept nogil:
    return Library(work, ~0, 0, 0)


cdef inline void store_nogood(Library* library, const Nogood* nogood) noexcept nogil:
    """At the memory limit the budget halts instead."""
    cdef Workspace* work = library.work
    if library.shelf_count + 2 > _MOST_SHELVES:
        library[0] = empty_library(work)
    # Making room for a division now keeps the pointers below valid.
    cdef _Fork* forks = <_Fork*>room_in(work, _FORKS, (library.fork_count + 1) * sizeof(_Fork))
    if forks == NULL or not room_in(work, _SHELVES, (library.shelf_count + 2) * sizeof(_Shelf)):
        return
    if library.shelf_count == 0:
        _add_shelf(library)
    cdef int* way = &library.root
    while way[0] >= 0:
        way = &forks[way[0]].ways[_way_of(nogood, forks[way[0]].card)]
    cdef _Shelf* shelf = _shelf_at(library, way[0])
    _shelve(shelf, nogood)
    if shelf.count == _SHELF_SIZE:
        forks[library.fork_count] = _divide(library, way[0])
        way[0] = library.fork_count
        library.fork_count += 1


cdef inline bint find_nogood(
    const Library* library, const KlondikeState* state, const Tableau* known, CardSet costly,
    Nogood* nogood,
) noexcept nogil:
    """Copy out a nogood that applies to `state`, if there is one.

    It is the one that adds the fewest facts to those `known`, and above all the fewest `costly`
    loose cards.
    """
    cdef _Inquiry inquiry = _Inquiry(state, known, costly, NULL, 1 << 30)
    if library.shelf_count:
        _look_under(library, library.root, &inquiry)
    if inquiry.best != NULL:
        nogood[0] = inquiry.best[0]
    return inquiry.best != NULL


cdef inline bint has_nogood_for(const Library* library, const KlondikeState* state) noexcept nogil:
    cdef Nogood unused
    return find_nogood(library, state, &state.facts, 0, &unused)


cdef inline void _look_under(const Library* library, int way, _Inquiry* inquiry) noexcept nogil:
    cdef const _Fork* fork
    while way >= 0:
        fork = <_Fork*>contents_of(library.work, _FORKS) + way
        _look_under(library, fork.ways[has_bit(inquiry.state.facts.loose, fork.card)], inquiry)
        way = fork.ways[<int>_UNNAMED]
    _look_on(_shelf_at(library, way), inquiry)


cdef inline void _look_on(const _Shelf* shelf, _Inquiry* inquiry) noexcept nogil:
    cdef uint64_t matches[_WORDS]
    cdef const uint64_t* allowing
    cdef const Nogood* match
    cdef CardSet loose = inquiry.state.facts.loose
    cdef int rank, word, cost
    memset(matches, 0xFF, sizeof(matches))
    for rank in range(RANKS):
        allowing = &shelf.allowing[rank][loose >> (4 * rank) & 15][0]
        for word in range(<int>_WORDS):
            matches[word] &= allowing[word]
    for word in range(<int>(shelf.count + 63) >> 6):
        while matches[word]:
            match = &shelf.nogoods[64 * word + pop_bit(&matches[word])]
            if applies_to(match, inquiry.state):
                cost = _cost_of(&match.facts, inquiry)
                if cost <= inquiry.cost:
                    inquiry.best, inquiry.cost = match, cost


cdef inline int _cost_of(const Tableau* facts, const _Inquiry* inquiry) noexcept nogil:
    cdef CardSet loose = facts.loose & ~inquiry.known.loose
    cdef CardSet dear = (loose & inquiry.costly) | (facts.gone & ~inquiry.known.gone) | facts.found
    return count_bits(loose) + 3 * count_bits(dear)


cdef inline _Shelf* _shelf_at(const Library* library, int way) noexcept nogil:
    return <_Shelf*>contents_of(library.work, _SHELVES) + ~way


cdef inline int _way_of(const Nogood* nogood, Card card) noexcept nogil:
    if has_bit(nogood.facts.loose, card):
        return _LOOSE
    return _GONE if has_bit(nogood.facts.gone, card) else _UNNAMED


cdef inline int _add_shelf(Library* library) noexcept nogil:
    cdef int way = ~library.shelf_count
    library.shelf_count += 1
    _clear(_shelf_at(library, way))
    return way


cdef inline void _clear(_Shelf* shelf) noexcept nogil:
    memset(shelf.allowing, 0, sizeof(shelf.allowing))
    shelf.count = 0


cdef inline void _shelve(_Shelf* shelf, const Nogood* nogood) noexcept nogil:
    cdef uint64_t place = shelf.count, mark = bit(place & 63)
    cdef int rank, loose, free, chosen
    shelf.nogoods[place] = nogood[0]
    shelf.count += 1
    for rank in range(RANKS):
        loose = nogood.facts.loose >> (4 * rank) & 15
        free = chosen = ~(nogood.facts.gone >> (4 * rank) | loose) & 15
        while True:  # through each subset of the cards about which it says nothing
            shelf.allowing[rank][loose | chosen][place >> 6] |= mark
            if chosen == 0:
                break
            chosen = (chosen - 1) & free


cdef inline _Fork _divide(Library* library, int way) noexcept nogil:
    """If no card divides the full shelf well, it stays whole and new nogoods go beside it."""
    cdef _Shelf* shelf = _shelf_at(library, way)
    cdef _Fork fork
    cdef Nogood nogood
    cdef int place
    fork.card = _most_divisive_card(shelf)
    fork.ways[<int>_GONE] = fork.ways[<int>_LOOSE] = way
    fork.ways[<int>_UNNAMED] = _add_shelf(library)
    if fork.card != _NO_CARD:
        fork.ways[<int>_LOOSE] = _add_shelf(library)
        _clear(shelf)
        for place in range(<int>_SHELF_SIZE):
            nogood = shelf.nogoods[place]
            _shelve(_shelf_at(library, fork.ways[_way_of(&nogood, fork.card)]), &nogood)
    return fork


cdef inline Card _most_divisive_card(const _Shelf* shelf) noexcept nogil:
    cdef int share, loose, gone, place, best_share = _SMALLEST_SHARE
    cdef Card card, best = _NO_CARD
    for card in range(DECK_SIZE):
        loose = gone = 0
        for place in range(0, <int>_SHELF_SIZE, 4):  # a sample will do
            loose += has_bit(shelf.nogoods[place].facts.loose, card)
            gone += has_bit(shelf.nogoods[place].facts.gone, card)
        share = 4 * min(loose, gone)
        if share > best_share:
            best, best_share = card, share
    return best
