# The ordering search's state: its variables, the values they have, and why.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from yukon_solver._native.search.ordering.activity cimport (
    MAX_VARIABLES, Activity, offer, start_activity, track, withdraw,
)
from yukon_solver._native.search.ordering.events cimport (
    EVENT_SLOTS, Event, Events, Order, has_event, joined, only,
)
from yukon_solver._native.search.ordering.journal cimport Journal
from yukon_solver._native.search.workspace cimport ORDERING_CHANGES, Workspace, contents_of


# Twice a variable, plus 1 for its denial. Most say that one event comes before another, and
# then the denial says the reverse. The rest say that a pair of twins freezes crossed.
ctypedef uint16_t Literal
# Where a clause starts in the clause store, or one of the values below.
ctypedef uint32_t Reason

cdef enum:
    ALWAYS = 0
    NEVER = 1
    NO_EVENT = 63  # an unused slot; both ends of a literal about crossing

cdef enum:
    NO_REASON = 0
    TRANSITIVITY = 1
    _FIRST_CLAUSE = 4

# A row of the order, as it was before an edge added to it.
cdef struct Change:
    Events before
    Events* row

# What a decision must restore when it is undone.
cdef struct _Level:
    int change_count
    Reason unchecked
    int trail_size

cdef struct Backlog:
    int start, end
    Literal literals[MAX_VARIABLES]

cdef struct Facts:
    # The rows come first, so that none straddles two cache lines.
    Order order  # all that the trail implies, but for `unordered`
    Order settled  # its copy from before the first decision
    Events compared[EVENT_SLOTS]  # the events that share a variable with this one
    int change_count  # since `settled` was copied
    Workspace* work
    Journal* journal  # NULL unless a certificate is wanted
    bint is_refuted
    bint decides_all  # or stops once the given clauses hold
    bint prefers_last_values  # or else `backtrack` leaves `preferred` as it is
    int conflicts  # since the last restart
    int variable_count
    Literal literal_for[EVENT_SLOTS][128]  # [first][second], where `compared` has it
    uint8_t first_event[2 * MAX_VARIABLES]  # by literal; its denial's is the second event
    int8_t truth[2 * MAX_VARIABLES]  # by literal: 1, -1, or 0 while open
    uint32_t watchers[2 * MAX_VARIABLES]  # by literal: the first clause that watches it
    uint32_t clauses_end
    Reason last_given  # heads the list of the clauses that were not learnt
    Reason unchecked  # the rest of that list; those before it hold
    Literal preferred[MAX_VARIABLES]  # the way that each would be decided
    Reason reason[MAX_VARIABLES]
    uint16_t level_of[MAX_VARIABLES]
    uint16_t place_of[MAX_VARIABLES]  # on the trail
    uint8_t is_marked[MAX_VARIABLES]  # for conflict analysis, which leaves it zero
    Literal trail[MAX_VARIABLES]  # the true literals, oldest first
    int trail_size
    Backlog unwatched  # the literals on the trail that the clauses have yet to see
    Backlog unordered  # and that `order` has
    int level  # the number of decisions in force
    _Level levels[MAX_VARIABLES]
    Activity activity
    Literal scratch[MAX_VARIABLES]  # room for a clause in the making


cdef inline void start_facts(Facts* facts, Workspace* work) noexcept nogil:
    facts.work = work
    facts.journal = NULL
    facts.is_refuted = False
    facts.decides_all = facts.prefers_last_values = True
    facts.conflicts = facts.change_count = 0
    facts.last_given = facts.unchecked = NO_REASON
    facts.variable_count = facts.trail_size = facts.level = 0
    _clear_backlogs(facts)
    facts.clauses_end = _FIRST_CLAUSE
    memset(&facts.order, 0, sizeof(Order))
    memset(facts.compared, 0, sizeof(facts.compared))
    memset(&facts.settled, 0, sizeof(Order))
    start_activity(&facts.activity)
    assign(facts, new_variable(facts, NO_EVENT, NO_EVENT), NO_REASON)


cdef inline Literal new_variable(Facts* facts, Event first, Event second) noexcept nogil:
    cdef int variable = facts.variable_count
    cdef Literal literal = 2 * variable
    facts.variable_count += 1
    facts.first_event[literal] = first
    facts.first_event[literal + 1] = second
    facts.truth[literal] = facts.truth[literal + 1] = 0
    facts.watchers[literal] = facts.watchers[literal + 1] = 0
    facts.preferred[variable] = literal
    facts.is_marked[variable] = 0
    track(&facts.activity, variable)
    return literal


cdef inline Literal comes_before(Facts* facts, Event first, Event second) noexcept nogil:
    """The literal for two different events. Only while no decision is in force."""
    cdef Literal literal
    if has_event(facts.order.later[first], second):
        return ALWAYS
    if has_event(facts.order.earlier[first], second):
        return NEVER
    if not has_event(facts.compared[first], second):
        literal = new_variable(facts, first, second)
        facts.literal_for[first][second] = literal
        facts.literal_for[second][first] = literal ^ 1
        facts.compared[first] = joined(facts.compared[first], only(second))
        facts.compared[second] = joined(facts.compared[second], only(first))
    return facts.literal_for[first][second]


cdef inline void assign(Facts* facts, Literal literal, Reason reason) noexcept nogil:
    cdef int variable = literal >> 1, place = facts.trail_size
    withdraw(&facts.activity, variable)
    facts.truth[literal] = 1
    facts.truth[literal ^ 1] = -1
    facts.reason[variable] = reason
    facts.level_of[variable] = facts.level
    facts.place_of[variable] = place
    facts.trail[place] = literal
    facts.trail_size = place + 1
    # Without a branch, which would often be mispredicted.
    facts.unwatched.literals[facts.unwatched.end] = literal
    facts.unwatched.end += facts.watchers[literal ^ 1] != 0
    if reason != TRANSITIVITY:
        facts.unordered.literals[facts.unordered.end] = literal
        facts.unordered.end += 1


cdef inline void prefer_present_values(Facts* facts, int first_place) noexcept nogil:
    """From now on, decide the variables on the trail from `first_place` on as they stand."""
    cdef Py_ssize_t place
    for place in range(first_place, facts.trail_size):
        facts.preferred[facts.trail[place] >> 1] = facts.trail[place]


cdef inline const Order* settled_order(const Facts* facts) noexcept nogil:
    """The order that holds with no decision at all."""
    return &facts.settled if facts.level else &facts.order


cdef inline void decide(Facts* facts, Literal literal) noexcept nogil:
    if facts.level == 0 and facts.change_count:
        facts.settled = facts.order
        facts.change_count = 0
    facts.levels[facts.level] = _Level(facts.change_count, facts.unchecked, facts.trail_size)
    facts.level += 1
    assign(facts, literal, NO_REASON)


cdef inline void backtrack(Facts* facts, int level) noexcept nogil:
    """Keep only the first `level` decisions."""
    if level >= facts.level:
        return
    cdef const Change* changes = <Change*>contents_of(facts.work, ORDERING_CHANGES)
    cdef _Level kept = facts.levels[level]
    cdef Literal literal
    cdef const Change* change = changes + facts.change_count
    cdef Py_ssize_t place
    if facts.prefers_last_values:
        prefer_present_values(facts, kept.trail_size)
    for place in range(kept.trail_size, facts.trail_size):
        literal = facts.trail[place]
        facts.truth[literal] = facts.truth[literal ^ 1] = 0
        offer(&facts.activity, literal >> 1)
    while change != changes + kept.change_count:
        change -= 1
        change.row[0] = change.before
    facts.change_count = kept.change_count
    facts.unchecked = kept.unchecked if level else facts.last_given
    facts.trail_size = kept.trail_size
    facts.level = level
    _clear_backlogs(facts)


cdef inline void _clear_backlogs(Facts* facts) noexcept nogil:
    facts.unwatched.start = facts.unwatched.end = facts.unordered.start = facts.unordered.end = 0
