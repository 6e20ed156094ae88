# The table that picks an engine for a rules record: the first row that covers it.

from yukon_solver._native.alaska.engine cimport alaska_engine
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.freecell.engine cimport freecell_engine
from yukon_solver._native.klondike.engine cimport klondike_engine
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.russian.engine cimport russian_engine
from yukon_solver._native.take_back.engine cimport take_back_engine
from yukon_solver._native.whitehorse.engine cimport whitehorse_engine, whitehorse_variants_engine
from yukon_solver._native.yukon.engine cimport yukon_engine


cdef inline bint find_tuned_engine(const Rules* rules, Engine* found) noexcept nogil:
    return (
        _takes(yukon_engine(), rules, found)
        or _takes(whitehorse_engine(), rules, found)
        or _takes(whitehorse_variants_engine(), rules, found)
        or _takes(russian_engine(), rules, found)
        or _takes(alaska_engine(), rules, found)
        or _takes(take_back_engine(), rules, found)
        or _takes(klondike_engine(), rules, found)
        or _takes(freecell_engine(), rules, found)
    )


cdef inline bint _takes(Engine engine, const Rules* rules, Engine* found) noexcept nogil:
    found[0] = engine
    return engine.covers(rules)
