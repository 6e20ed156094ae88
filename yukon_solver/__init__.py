"""A fast solver for Yukon and Whitehorse solitaire, and their neighbours.

Each name is imported when it is first used, so that a small job starts quickly.
"""

from importlib import import_module

__version__ = "0.1.0"

_NAMES_BY_MODULE = {
    "certificates": "NoCertificate certify",
    "analysis.chances": "NoPeekChance Odds Review ReviewedMove Setback Share odds review",
    "analysis.explaining": "Explanation explain",
    "analysis.grading": "Difficulty difficulty",
    "analysis.hints": "Hint hint",
    "analysis.judging_moves": "LosingMove losing_move move_verdicts",
    "dealing.dealers": "deal",
    "engine": "Batch Result Verdict solve solve_many tier_cut_offs",
    "engine.cluster": "ClusterError",
    "errors": "BoardError IllegalMoveError InputError MoveError",
    "export": "export_pool",
    "formats.line_notations": "card_by_card standard_notation",
    "model.board": "Board PartialBoard replay",
    "model.cards": "Card",
    "model.moves": "Move",
    "model.rules": "Rules",
    "pool": "Fault Lookup Pool PoolDeal PoolError PoolSummary",
    "pool.maker": "make_pool",
    "pool.verifier": "VerifyReport verify",
    "rates": (
        "Difference EffortPoint NoPeekRate PrecisionError Rate RateFileError "
        "compare_rates load_rate load_rates rate"
    ),
    "site": "make_site",
    "support.storage": "StorageError",
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names.split()}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name in _NAMES_BY_MODULE:
        return import_module(f"{__name__}.{name}")
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


try:
    import_module(f"{__name__}._core")
except ModuleNotFoundError:
    from yukon_solver._installed import hand_over

    hand_over(__name__, __path__[0])
