# What a caller of the door's jobs handles: their records, and the means to make and free them.
# `_core.pyx` and `wasm/engine.pyx` cimport nothing from beyond this folder.

from yukon_solver._native.door.chances.survey cimport Effort
from yukon_solver._native.model.bits cimport can_accelerate
from yukon_solver._native.model.listing cimport MAX_LEGAL_MOVES, Fits, find_fits
from yukon_solver._native.model.notation cimport (
    LONGEST_MOVE_TEXT, SHORTEST_MOVE_TEXT, read_line_text, write_line_text,
)
from yukon_solver._native.model.position cimport (
    NO_SOURCE, REDEAL, Move, Position, move_card, move_source, move_target,
)
from yukon_solver._native.model.random cimport shuffle_default
from yukon_solver._native.model.rules cimport (
    DECK_SIZE, MAX_CARDS, RANKS, Rules, are_valid_rules, dealt_stock_size, deck_size,
    foundation_count,
)
from yukon_solver._native.model.text cimport Text, free_text
from yukon_solver._native.players.noise cimport Tapes, record_tapes
from yukon_solver._native.players.tally cimport CutOffs
from yukon_solver._native.search.budget cimport (
    LOST, NO_TIME_LIMIT, SIGNALLED, STOPPED, Budget, raise_flag,
)
from yukon_solver._native.search.memory cimport Buffer, append_result, free_buffer
from yukon_solver._native.search.steps cimport ALL_METHODS
from yukon_solver._native.search.workspace cimport LINE, Workspace, contents_of, free_workspace
