"""Saving and verifying certificates, and their checker, which shares no code with the solver."""

from importlib import import_module


def __getattr__(name: str) -> object:
    # On demand, so that importing the checker loads none of the solver.
    if name not in {"NoCertificate", "certify", "save", "verify"}:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("yukon_solver.analysis.certificates"), name)
