"""Compiles the engine to WebAssembly: `make wasm`. With `--check`, fails if the module is stale.

The module is committed, so that an install needs only a C compiler. It ends with a digest of its
sources, in a section that browsers ignore.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
DOOR = TOP / "wasm" / "engine.pyx"
NATIVE = TOP / "yukon_solver" / "_native"
MODULE = TOP / "yukon_solver" / "site" / "static" / "js" / "engine.wasm"

# As in setup.py.
DIRECTIVES = "language_level=3,boundscheck=False,wraparound=False,cdivision=True"
FLAGS = [
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-mcpu=mvp+bulk_memory+sign_ext"),
    *("-O2", "-DNDEBUG", "-fwrapv", "-w", "-s"),
    # The linker drops Cython's module code, and with it every call to Python.
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
    f"-Wl,-z,stack-size={1 << 21}",
]


def digest_section() -> bytes:
    digest = hashlib.sha256(repr((DIRECTIVES, FLAGS)).encode())
    sources = [DOOR, *NATIVE.rglob("*.p[xy][dix]"), *NATIVE.rglob("*.h")]
    for source in sorted(sources, key=Path.as_posix):
        digest.update(source.read_text(encoding="utf-8").encode())
    contents = b"\7sources" + digest.digest()
    return bytes([0, len(contents)]) + contents


def copy_python_headers(folder: Path) -> None:
    """Cython's output includes them, and they refuse to compile if their sizes are not ours."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    settings = Path(sysconfig.get_config_h_filename()).read_text()
    if "SIZEOF_LONG" not in settings:  # Debian's only points to the real one.
        platform = sysconfig.get_config_var("MULTIARCH")
        include = Path(sysconfig.get_path("include"))
        settings = (include.parent / platform / include.name / "pyconfig.h").read_text()
    sizes = r"(#define (?:SIZEOF|ALIGNOF)_(?:LONG|VOID_P|SIZE_T|UINTPTR_T)) \d+"
    (folder / "pyconfig.h").write_text(re.sub(sizes, r"\1 4", settings))


def compile_module(scratch: Path) -> bytes:
    source, module, headers = scratch / "engine.c", scratch / "engine.wasm", scratch / "python"
    exports = re.findall(r"^cdef public .*?(\w+)\(", DOOR.read_text(encoding="utf-8"), re.MULTILINE)
    copy_python_headers(headers)
    run_module("cython", "-X", DIRECTIVES, "-I", TOP, "-o", source, DOOR)
    run_module(
        *("ziglang", "cc", *FLAGS, "-I", headers, "-I", NATIVE, "-o", module, source),
        *(f"-Wl,--export={name}" for name in exports),
    )
    return module.read_bytes()


def run_module(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", *arguments], check=True)


def main() -> None:
    if sys.argv[1:] == ["--check"]:
        if not MODULE.read_bytes().endswith(digest_section()):
            sys.exit(f"{MODULE.relative_to(TOP)} is older than its sources: run `make wasm`")
        return
    section = digest_section()
    with tempfile.TemporaryDirectory() as scratch:
        MODULE.write_bytes(compile_module(Path(scratch)) + section)


if __name__ == "__main__":
    main()
