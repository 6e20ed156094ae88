"""Builds the engine and bundles the ready pools. Everything else is in pyproject.toml."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zlib import crc32

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.modified import newer_group

NATIVE = Path("yukon_solver", "_native")
PLATFORM = str(NATIVE / "platform.h")
UNITS = ["yukon_solver/_core.pyx", *sorted(map(Path.as_posix, NATIVE.rglob("*_unit.pyx")))]
CORES = os.cpu_count() or 1

# Set here because directives in a .pyx header do not reach the .pxd files.
DIRECTIVES = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}


class BuildUnits(build_ext):
    """Compiles the units of the one extension side by side, and only those that have changed."""

    def build_extension(self, extension: Extension) -> None:
        from Cython.Build import cythonize

        units = cythonize(
            UNITS, build_dir="build/cython", compiler_directives=DIRECTIVES, nthreads=CORES
        )
        sources = sorted((unit.sources[0] for unit in units), key=os.path.getsize, reverse=True)
        with ThreadPoolExecutor(CORES) as threads:
            objects = list(threads.map(self.compile_unit, sources))
        extension.sources, extension.extra_objects, extension.depends = [], objects, objects
        super().build_extension(extension)

    def compile_unit(self, source: str) -> str:
        command = getattr(self.compiler, "compiler_so", [])  # MSVC has none
        # Python's own flags ask for debugging information, which only `make perf` needs.
        flags = ["-g0"] if command and "CFLAGS" not in os.environ else []
        # pip's own folder is new each time. Another compiler, flag or Python gets another of ours.
        folder = f"build/objects-{crc32(repr((command, self.include_dirs)).encode()):08x}"
        (target,) = self.compiler.object_filenames([source], output_dir=folder)
        if self.force or newer_group([source, PLATFORM], target):
            self.compiler.compile([source], folder, None, [str(NATIVE)], extra_postargs=flags)
        return target


class BuildWithPools(build_py):
    """Puts the pools of `pools/` into the package, for `Pool.ready`."""

    def run(self) -> None:
        super().run()
        folder = Path(self.build_lib, "yukon_solver", "ready_pools")
        self.mkpath(str(folder))
        for pool in Path("pools").glob("*.jsonl"):
            self.copy_file(str(pool), str(folder / pool.name))


if __name__ == "__main__":  # Cython's workers may import this file
    setup(
        ext_modules=[Extension("yukon_solver._core", [])],
        cmdclass={"build_ext": BuildUnits, "build_py": BuildWithPools},
    )
