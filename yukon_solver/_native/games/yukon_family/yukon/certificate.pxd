# Writes the ordering search's refutation as an order proof; docs/internals/certificates.md.

from libc.stdint cimport uint32_t

from yukon_solver._native.games.yukon_family.yukon.ordering.clauses cimport (
    PREMISES, Problem, Situation,
)
from yukon_solver._native.games.yukon_family.yukon.ordering.search cimport (
    last_problem, search_orders,
)
from yukon_solver._native.games.yukon_family.yukon.spelling cimport Plan
from yukon_solver._native.games.yukon_family.yukon.state cimport (
    TABLE, YukonLayout, YukonState, load_columns,
)
from yukon_solver._native.model.bits cimport has_bit, pop_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport BUILD_SUIT, Rules
from yukon_solver._native.model.text cimport Text, say, write, write_card, write_char, write_number
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet
from yukon_solver._native.search.budget cimport LOST, RUNNING, UNDECIDED, Outcome
from yukon_solver._native.search.ordering.events cimport FIRST_PROMOTION, Event
from yukon_solver._native.search.ordering.facts cimport NO_EVENT, Literal
from yukon_solver._native.search.ordering.journal cimport (
    NO_ENTRY, NO_LABEL, Entry, Journal, entry_at, item_at, start_journal,
)
from yukon_solver._native.search.ordering.trimming cimport Trimmer, trim_journal
from yukon_solver._native.search.workspace cimport Workspace, contents_of, room_in


cdef enum:
    _TRIMMER = PREMISES + 1


cdef inline Outcome prove_by_orders(
    Workspace* work, const Rules* rules, const Position* position, Text* text
) noexcept nogil:
    """After LOST, `text` has the proof's kind and steps as a JSON object."""
    cdef YukonLayout layout
    cdef YukonState start
    cdef Journal journal
    cdef Plan plan
    cdef int index
    plan.count = 0
    load_columns(position, &layout, &start, rules.build == BUILD_SUIT)
    start_journal(&journal, work)
    cdef Outcome outcome = search_orders(work, &start, &plan, ALL_CARDS, &journal)
    if outcome != LOST:
        return outcome
    cdef Trimmer* trimmer = <Trimmer*>room_in(work, _TRIMMER, sizeof(Trimmer))
    if work.budget.halt != RUNNING:
        return UNDECIDED
    trim_journal(trimmer, last_problem(work).facts)
    write(text, b'{"kind":"order","proof":{"steps":[')
    for index in range(journal.entry_count):
        if entry_at(&journal, index).number != NO_ENTRY:
            _write_step(text, last_problem(work), entry_at(&journal, index))
    write(text, b"]}}")
    return LOST


cdef inline void _write_step(Text* text, const Problem* problem, const Entry* entry) noexcept nogil:
    cdef const Journal* journal = problem.facts.journal
    cdef uint32_t place
    _separate(text, c",", c"[")
    write(text, b'{"clause":"')
    for place in range(entry.literals, entry.end):
        _write_literal(text, problem, item_at(journal, place).literal)
    if entry.label != NO_LABEL:
        _write_situation(text, <Situation*>contents_of(journal.work, PREMISES) + entry.label)
        write(text, b'"}')
        return
    write(text, b'","from":[')
    for place in range(entry.literals, entry.grounds, -1):
        if item_at(journal, place - 1).entry != NO_ENTRY:
            _separate(text, c",", c"[")
            write_number(text, entry_at(journal, item_at(journal, place - 1).entry).number)
    write(text, b"]}")


cdef inline void _write_situation(Text* text, const Situation* situation) noexcept nogil:
    cdef CardSet frozen = situation.frozen, floors = situation.covered & ~ALL_CARDS
    cdef Card card
    _write_condition(text, b'","placed":"%', situation.placed & ~frozen)
    _write_condition(text, b'","unmoved":"%', situation.unmoved)
    _write_condition(text, b'","covered":"%', situation.covered & ALL_CARDS)
    _write_condition(text, b'","promoted":"%', situation.promoted)
    _write_condition(text, b'","frozen":"', frozen)
    while frozen:
        card = pop_bit(&frozen)
        _write_side(text, card, has_bit(situation.crossed, card & ~1))
    _write_condition(text, b'","floors":"', floors)
    while floors:
        _separate(text, c" ", c'"')
        write_number(text, pop_bit(&floors) - TABLE + 1)


cdef inline void _write_condition(Text* text, const char* field, CardSet cards) noexcept nogil:
    if cards:
        say(text, field, cards, 0)


cdef inline void _write_literal(Text* text, const Problem* problem, Literal literal) noexcept nogil:
    cdef int pair = 0
    if problem.facts.first_event[literal] == NO_EVENT:
        while problem.crossing[pair] != literal & ~1:
            pair += 1
        _write_side(text, 2 * pair, not literal & 1)
        return
    _separate(text, c" ", c'"')
    _write_event(text, problem.facts.first_event[literal])
    write_char(text, c"<")
    _write_event(text, problem.facts.first_event[literal ^ 1])


cdef inline void _write_event(Text* text, Event event) noexcept nogil:
    write_char(text, c"P" if event >= FIRST_PROMOTION else c"L")
    write_card(text, event % FIRST_PROMOTION)


cdef inline void _write_side(Text* text, Card card, bint is_crossed) noexcept nogil:
    _separate(text, c" ", c'"')
    write_card(text, card)
    write_char(text, c"/")
    write_card(text, (card + 4) ^ is_crossed)


cdef inline void _separate(Text* text, char separator, char opening) noexcept nogil:
    """Begin the next member of a list, which is its first if the text ends with `opening`."""
    if text.length and text.data[text.length - 1] != opening:
        write_char(text, separator)
