# What the two relaxations share: front games (`fronts.pxd`) and the pass game (`passes.pxd`).
#
# Both are played on the stock's row alone. A card may leave it whenever the cards then in play fit
# on the table, so a position is only the cards left and the waste, and its outcome is remembered.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.search.budget cimport UNDECIDED, Outcome, spend_node
from yukon_solver._native.search.table cimport Key, hash_key
from yukon_solver._native.search.workspace cimport FRONT_OUTCOMES, Workspace, contents_of, room_in
from yukon_solver._native.whitehorse.layout cimport WhitehorseLayout


cdef enum:
    _FIRST_SIZE_BITS = 8

# One decided position of one game. A newer entry may replace it, which only costs time.
cdef struct _Entry:
    uint64_t position  # the cards that are left, and the waste
    int game  # a front's length, or below zero for the pass game; 0 in an empty entry
    Outcome outcome

cdef struct RowGames:
    Workspace* work
    const WhitehorseLayout* layout
    int longest_front  # of those known to be won from the layout
    uint64_t quota  # the nodes left for the question in hand
    int size_bits  # of FRONT_OUTCOMES, in entries
    size_t stored  # how many entries were ever written


cdef inline bint open_row_games(
    RowGames* games, Workspace* work, const WhitehorseLayout* layout
) noexcept nogil:
    """False at the memory limit."""
    cdef void* entries = room_in(work, FRONT_OUTCOMES, sizeof(_Entry) << _FIRST_SIZE_BITS)
    if entries == NULL:
        return False
    memset(entries, 0, sizeof(_Entry) << _FIRST_SIZE_BITS)
    games[0] = RowGames(work, layout, 0, 0, _FIRST_SIZE_BITS, 0)
    return True


cdef inline bint spend_quota(RowGames* games) noexcept nogil:
    if games.quota == 0 or not spend_node(&games.work.budget):
        return False
    games.quota -= 1
    return True


cdef inline Outcome recall(const RowGames* games, int game, uint64_t position) noexcept nogil:
    cdef const _Entry* entry = _place_for(games, game, position)
    return entry.outcome if entry.position == position and entry.game == game else UNDECIDED


cdef inline void remember(
    RowGames* games, int game, uint64_t position, Outcome outcome
) noexcept nogil:
    cdef size_t size = <size_t>1 << games.size_bits
    cdef _Entry* entries
    if outcome == UNDECIDED:
        return
    _place_for(games, game, position)[0] = _Entry(position, game, outcome)
    games.stored += 1
    if 2 * games.stored < size:
        return
    entries = <_Entry*>room_in(games.work, FRONT_OUTCOMES, 2 * size * sizeof(_Entry))
    if entries == NULL:
        return
    # One more bit of the hash splits each place in two. The copy in the wrong half is never found.
    games.size_bits += 1
    while size:
        size -= 1
        entries[2 * size + 1] = entries[size]
        entries[2 * size] = entries[size]


cdef inline _Entry* _place_for(const RowGames* games, int game, uint64_t position) noexcept nogil:
    cdef size_t index = hash_key(Key(position, game)) >> (64 - games.size_bits)
    return <_Entry*>contents_of(games.work, FRONT_OUTCOMES) + index
