"""A static site on which to play the deals of a pool."""

from yukon_solver.site.writing import make_site

__all__ = ["make_site"]
