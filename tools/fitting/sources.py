"""The marked weights in the engine's source, and a copy of the engine in which they vary."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

TOP = Path(__file__).resolve().parents[2]
NATIVE = TOP / "yukon_solver" / "_native"
COPY = TOP / "build" / "fitting"
CORE = "yukon_solver._core"
MARKED = re.compile(r"^# Refit: python tools/fit\.py (.+)\n(cdef enum:\n(?:    .*\n)+)?", re.M)
WEIGHT = re.compile(r"^    (\w+) = (-?\d+)(?= *(?:#.*)?$)", re.M)


@dataclass(frozen=True)
class Block:
    path: Path
    goal: str
    games: tuple[str, ...]
    text: str
    """The enum under the mark. The network has none."""
    place: int
    """Of its first weight, among all the trial engine's."""

    @property
    def weights(self) -> dict[str, int]:
        return {name: int(value) for name, value in WEIGHT.findall(self.text)}

    def with_weights(self, weights: Iterable[int]) -> str:
        values = iter(weights)
        return WEIGHT.sub(lambda found: f"    {found[1]} = {next(values)}", self.text)

    def as_variables(self) -> str:
        names = enumerate(self.weights, self.place)
        return 'cdef extern from *:\n    "extern int ys_weights[];"\n' + "".join(
            f'    int {name} "ys_weights[{place}]"\n' for place, name in names
        )


def find_blocks() -> list[Block]:
    blocks, place = [], 0
    for path in sorted(NATIVE.rglob("*.p[xy][dx]")):
        for command, text in MARKED.findall(path.read_text()):
            goal, *games = command.split()
            blocks.append(Block(path, goal, tuple(games), text, place))
            place += len(blocks[-1].weights)
    return blocks


def load_trial_engine(blocks: list[Block]) -> ModuleType:
    """Put the copy, with the present weights, where the library will look when it is imported."""
    if CORE not in sys.modules:
        spec = spec_from_file_location(CORE, _build(blocks))
        assert spec is not None and spec.loader is not None
        sys.modules[CORE] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[CORE])
    for block in blocks:
        sys.modules[CORE].set_weights(block.place, block.weights.values())
    return sys.modules[CORE]


def _build(blocks: list[Block]) -> Path:
    """The copy holds no weight of an enum, so only other changes compile it again."""
    core = NATIVE.parent / "_core.pyx"
    paths = [TOP / "setup.py", core, *NATIVE.parent.glob("*.pxi")]
    paths += filter(Path.is_file, NATIVE.rglob("*"))
    texts = {path: path.read_text() for path in paths} | {NATIVE.parent / "__init__.py": ""}
    for block in filter(lambda block: block.text, blocks):
        texts[block.path] = texts[block.path].replace(block.text, block.as_variables())
    size = sum(len(block.weights) for block in blocks)
    texts[core] += f'\ncdef extern from *:\n    "int ys_weights[{size}];"\n    int* ys_weights\n'
    texts[core] += Path(__file__).with_name("trials.pyx").read_text()
    copies = {COPY / path.relative_to(TOP): text for path, text in texts.items()}
    if set((COPY / NATIVE.relative_to(TOP)).rglob("*.p*")) - set(copies):
        shutil.rmtree(COPY)  # a file has gone
    for path, text in copies.items():
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    command = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    done = subprocess.run(command, cwd=COPY, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"The trial engine did not build:\n{done.stdout}{done.stderr}")
    return COPY / "yukon_solver" / f"_core{EXTENSION_SUFFIXES[0]}"
