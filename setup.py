"""Builds the engine. Everything else about the package is in pyproject.toml."""

from Cython.Build import cythonize
from setuptools import Extension, setup

core = Extension(
    "yukon_solver._core",
    sources=["yukon_solver/_core.pyx"],
    include_dirs=["yukon_solver/_native"],
    depends=["yukon_solver/_native/platform.h"],
)

# Set here because directives in a .pyx header do not reach the .pxd files.
DIRECTIVES = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}

setup(ext_modules=cythonize([core], compiler_directives=DIRECTIVES))
