# A record of where each clause came from. It is kept only while a certificate is being made.

from libc.stdint cimport uint16_t, uint32_t

from yukon_solver._native.search.ordering.events cimport Events, Order
from yukon_solver._native.search.workspace cimport FIRST_OWN_STORE, Workspace, contents_of, room_in


cdef enum:
    NO_ENTRY = -1
    NO_LABEL = -1
    _ENTRIES = FIRST_OWN_STORE
    _ITEMS = FIRST_OWN_STORE + 1
    FIRST_STORE_AFTER_JOURNAL = FIRST_OWN_STORE + 2

# A literal of a clause, or one of its grounds: a literal that an earlier entry forces once the
# clause is denied, or that holds by then if there is NO_ENTRY.
cdef struct Item:
    int entry
    uint16_t literal

# A clause. Its grounds come first among the items, the last one used first; then its literals.
cdef struct Entry:
    uint32_t grounds, literals, end  # places among the items
    uint32_t address  # in the clause store, if it went there
    int label  # the game's own name for a premise; NO_LABEL for a clause that follows from others
    Events begins, ends  # of a premise
    int number  # in the trimmed proof; NO_ENTRY if that does without it

cdef struct Journal:
    Workspace* work
    Order fixed  # the edges that need no proof
    Entry draft
    int entry_count
    int settled  # how much of the trail has been looked through for facts that need no decision


cdef inline void start_journal(Journal* journal, Workspace* work) noexcept nogil:
    journal.work = work
    journal.entry_count = journal.settled = 0
    journal.draft.grounds = journal.draft.end = 0
    journal.draft.number = NO_ENTRY


cdef inline Entry* entry_at(const Journal* journal, int index) noexcept nogil:
    return <Entry*>contents_of(journal.work, _ENTRIES) + index


cdef inline Item item_at(const Journal* journal, uint32_t place) noexcept nogil:
    return (<Item*>contents_of(journal.work, _ITEMS))[place]


cdef inline void note_item(Journal* journal, int entry, uint16_t literal) noexcept nogil:
    """At the memory limit the budget halts, and the journal is worthless."""
    cdef Item* items = <Item*>room_in(journal.work, _ITEMS, (journal.draft.end + 1) * sizeof(Item))
    if items != NULL:
        items[journal.draft.end] = Item(entry, literal)
        journal.draft.end += 1


cdef inline void note_clause(
    Journal* journal, const uint16_t* literals, int size, uint32_t address
) noexcept nogil:
    """Make an entry of the draft, whose grounds are the items noted since the last one."""
    cdef int index
    journal.draft.literals = journal.draft.end
    journal.draft.address = address
    for index in range(size):
        note_item(journal, NO_ENTRY, literals[index])
    if room_in(journal.work, _ENTRIES, (journal.entry_count + 1) * sizeof(Entry)) != NULL:
        entry_at(journal, journal.entry_count)[0] = journal.draft
        journal.entry_count += 1
    journal.draft.grounds = journal.draft.end


cdef inline void note_inference(
    Journal* journal, const uint16_t* literals, int size, uint32_t address
) noexcept nogil:
    journal.draft.label = NO_LABEL
    note_clause(journal, literals, size, address)


cdef inline int entry_for(const Journal* journal, uint32_t address) noexcept nogil:
    """The entry of a stored clause: the last one made before the store grew past it."""
    cdef int middle, low = 0, high = journal.entry_count
    while high - low > 1:
        middle = (low + high) // 2
        if entry_at(journal, middle).address <= address:
            low = middle
        else:
            high = middle
    return low


cdef inline int entry_stating(const Journal* journal, uint16_t literal) noexcept nogil:
    """The entry whose whole clause is `literal`."""
    cdef Entry* entry
    cdef int index
    for index in range(journal.entry_count):
        entry = entry_at(journal, index)
        if entry.end == entry.literals + 1 and item_at(journal, entry.literals).literal == literal:
            return index
    return NO_ENTRY
