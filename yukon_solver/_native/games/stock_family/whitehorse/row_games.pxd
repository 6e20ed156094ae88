# What the two relaxations share: front games (`fronts.pxd`) and the pass game (`passes.pxd`).
#
# Both are played on the stock's row alone. A card may leave it whenever the cards then in play fit
# on the table, so a position is only the cards left and the waste, and its outcome is remembered.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout
from yukon_solver._native.search.budget cimport UNDECIDED, Outcome, spend_node
from yukon_solver._native.search.table cimport Key, hash_key
from yukon_solver._native.search.workspace cimport FRONT_OUTCOMES, Workspace, contents_of, room_in


cdef enum:
    _FIRST_SIZE_BITS = 6
    _WAYS = 4  # entries in a bucket

# One decided position of one game. A newer entry may replace it, which only costs time.
cdef struct _Entry:
    uint64_t position  # the cards that are left, and the waste
    int game  # a front's length, or below zero for the pass game; 0 in an empty entry
    Outcome outcome

cdef struct _Bucket:
    _Entry entries[_WAYS]

cdef struct RowGames:
    Workspace* work
    const WhitehorseLayout* layout
    int longest_front  # of those known to be won from the layout
    uint64_t quota  # the nodes left for the question in hand
    int size_bits  # of FRONT_OUTCOMES, in buckets
    size_t stored  # how many entries were ever written
    bint is_guiding  # whether dives follow the known wins
    int era  # how often the pass game's wins were forgotten


cdef inline bint open_row_games(
    RowGames* games, Workspace* work, const WhitehorseLayout* layout
) noexcept nogil:
    """False at the memory limit."""
    cdef void* entries = room_in(work, FRONT_OUTCOMES, sizeof(_Bucket) << _FIRST_SIZE_BITS)
    if entries == NULL:
        return False
    memset(entries, 0, sizeof(_Bucket) << _FIRST_SIZE_BITS)
    games[0] = RowGames(work, layout, 0, 0, _FIRST_SIZE_BITS, 0, False, 0)
    return True


cdef inline bint spend_quota(RowGames* games) noexcept nogil:
    if games.quota == 0 or not spend_node(&games.work.budget):
        return False
    games.quota -= 1
    return True


cdef inline Outcome recall(const RowGames* games, int game, uint64_t position) noexcept nogil:
    cdef const _Entry* entries = _bucket_for(games, game, position).entries
    cdef int way
    for way in range(<int>_WAYS):
        if entries[way].position == position and entries[way].game == game:
            return entries[way].outcome
    return UNDECIDED


cdef inline void remember(
    RowGames* games, int game, uint64_t position, Outcome outcome
) noexcept nogil:
    if outcome == UNDECIDED:
        return
    _push(_bucket_for(games, game, position), _Entry(position, game, outcome))
    games.stored += 1
    if 2 * games.stored >= <size_t>_WAYS << games.size_bits:
        _double(games)


cdef inline void _double(RowGames* games) noexcept nogil:
    """One more bit of the hash splits each bucket in two."""
    cdef size_t number = <size_t>1 << games.size_bits
    cdef _Bucket* buckets = <_Bucket*>room_in(
        games.work, FRONT_OUTCOMES, 2 * number * sizeof(_Bucket)
    )
    cdef _Bucket old
    cdef _Entry entry
    cdef int way
    if buckets == NULL:
        return
    games.size_bits += 1
    while number:
        number -= 1
        old = buckets[number]
        memset(buckets + 2 * number, 0, 2 * sizeof(_Bucket))
        for way in range(<int>_WAYS - 1, -1, -1):
            entry = old.entries[way]
            if entry.game:
                _push(_bucket_for(games, entry.game, entry.position), entry)


cdef inline void _push(_Bucket* bucket, _Entry entry) noexcept nogil:
    """The oldest entry drops out."""
    cdef int way
    for way in range(<int>_WAYS - 1, 0, -1):
        bucket.entries[way] = bucket.entries[way - 1]
    bucket.entries[0] = entry


cdef inline _Bucket* _bucket_for(const RowGames* games, int game, uint64_t position) noexcept nogil:
    cdef size_t index = hash_key(Key(position, game)) >> (64 - games.size_bits)
    return <_Bucket*>contents_of(games.work, FRONT_OUTCOMES) + index
