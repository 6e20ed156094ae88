# The Yukon family's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.yukon_family.siblings cimport offer_siblings
from yukon_solver._native.games.yukon_family.yukon.engine cimport offer_yukon
from yukon_solver._native.model.rules cimport Rules


cdef public void offer_yukon_family(const Rules* rules, Engine* engine) noexcept nogil:
    if not rules.draw:
        offer_yukon(rules, engine)
        if engine.solve == NULL:
            offer_siblings(rules, engine)
