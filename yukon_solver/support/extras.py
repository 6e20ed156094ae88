"""Optional dependencies, which are looked for before a job starts rather than when it ends."""

import importlib.util

from yukon_solver.errors import InputError


def require_extra(extra: str, package: str, purpose: str) -> None:
    """Raise an `InputError` that says how to install `extra`, unless `package` is there."""
    if importlib.util.find_spec(package) is None:
        raise InputError(
            f"{purpose} needs the {package} package, which is not installed: "
            f'run pip install ".[{extra}]" in the yukon-solver folder'
        )
