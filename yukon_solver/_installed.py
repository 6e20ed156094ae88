"""For Python run in the source folder, where the source hides the installed package."""

import os
import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec


def hand_over(package: str, folder: str) -> None:
    """Put the installed copy of `package` in place of the one in `folder`, which has no engine.

    The whole copy takes over, because its engine may not match the Python files here.
    """
    for entry in sys.path:
        spec = PathFinder.find_spec(package, [entry])
        places = spec.submodule_search_locations if spec else None
        if spec and spec.loader and places and PathFinder.find_spec("_core", places):
            del sys.modules[__name__]
            sys.modules[package] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[package])
            return
    raise ImportError(
        f"{folder} has the source of yukon-solver, but its engine is not compiled for "
        f'{sys.executable}: run "pip install ." with that Python in {os.path.dirname(folder)}, '
        "or activate the environment in which it is installed",
        name=package,
    ) from None
