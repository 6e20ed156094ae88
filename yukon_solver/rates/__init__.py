"""The share of deals that can be won, with an interval that allows for the undecided ones."""

from yukon_solver.rates.files import RateFileError
from yukon_solver.rates.precision import PrecisionError
from yukon_solver.rates.rating import compare_rates, load_rate, load_rates, rate
from yukon_solver.rates.result import Difference, EffortPoint, NoPeekRate, Rate

__all__ = [
    "Difference",
    "EffortPoint",
    "NoPeekRate",
    "PrecisionError",
    "Rate",
    "RateFileError",
    "compare_rates",
    "load_rate",
    "load_rates",
    "rate",
]
