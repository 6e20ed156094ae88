# The Spider family's offer.

from libc.string cimport memcpy

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.spider.no_peek cimport plan_spider_moves
from yukon_solver._native.games.spider.schedule cimport solve_spider
from yukon_solver._native.games.spider.shortening cimport shorten_spider_line
from yukon_solver._native.model.bits cimport bit
from yukon_solver._native.model.rules cimport (
    BUILD_ANY, EMPTY_ANY, FOUNDATION_SUIT, LIFT_SUIT_RUN, MAX_COLUMNS, Rules, are_valid_rules,
)
from yukon_solver._native.templates cimport YUKON_LAYOUT, allow, matches_template, template_of


cdef public void offer_spider(const Rules* rules, Engine* engine) noexcept nogil:
    if rules.lift == LIFT_SUIT_RUN and _is_spider(rules):
        engine.solve = solve_spider
        engine.shorten = shorten_spider_line
        engine.plan = plan_spider_moves


cdef inline bint _is_spider(const Rules* rules) noexcept nogil:
    """Spider's rules of play, on any columns and decks, with rows or with no stock."""
    cdef Rules template = template_of(YUKON_LAYOUT)
    template.build, template.lift, template.empty = BUILD_ANY, LIFT_SUIT_RUN, EMPTY_ANY
    template.foundation = FOUNDATION_SUIT
    template.columns = rules.columns
    memcpy(template.height, rules.height, MAX_COLUMNS)
    memcpy(template.face_down, rules.face_down, MAX_COLUMNS)
    allow(&template.decks, rules.decks, bit(2))
    allow(&template.suits, rules.suits, bit(1) | bit(2))
    allow(&template.deals_rows, rules.deals_rows, bit(1))
    allow(&template.forbids_gaps, rules.forbids_gaps, bit(1))
    return matches_template(rules, &template) and are_valid_rules(rules)
