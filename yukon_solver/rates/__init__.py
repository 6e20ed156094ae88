"""The share of deals that can be won, with an interval that allows for the undecided ones."""

from yukon_solver.rates.result import Rate
from yukon_solver.rates.run import load_rate, rate

__all__ = ["Rate", "load_rate", "rate"]
