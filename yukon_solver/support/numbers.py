"""The check of a whole number that a caller gave."""

import operator
from typing import SupportsIndex

from yukon_solver.errors import InputError, quote


def whole_number(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as a plain int. NumPy's integers pass, and True and False do not."""
    number = None
    # int comes first: testing for a protocol takes 10 µs, which shows in a file of seeds.
    if isinstance(value, (int, SupportsIndex)) and not isinstance(value, bool):
        number = operator.index(value)
    if most is not None and (number is None or not least <= number <= most):
        raise InputError(f"{name} is a whole number from {least} to {most:,}, not {quote(value)}")
    if number is None:
        raise InputError(f"{name} is a whole number, not {quote(value)}")
    if number < least:
        if least == 0:
            raise InputError(f"{name} cannot be negative, as {quote(number)} is")
        raise InputError(f"{name} must be at least {least}, not {quote(number)}")
    return number
