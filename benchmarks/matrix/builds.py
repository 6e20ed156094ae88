"""A build of the package, and the three ways of calling it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from features import FEATURES

import yukon_solver as ys

HERE = Path(__file__).resolve().parent
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10
EXIT_BAD_INPUT = 2


class Timing(NamedTuple):
    seconds: float
    findings: dict[str, Any] = {}  # noqa: RUF012
    spent: float = 0.0
    """With the preparation."""


class Build:
    """Each interface gives None for a feature or a game that this build lacks."""

    def __init__(self, checkout: Path, jobs: int, cleanup: ExitStack) -> None:
        self.jobs = jobs
        self.folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        # An installed package has its bytecode, so the first command writes that for the others.
        environment = {"PYTHONPATH": str(checkout), "PYTHONPYCACHEPREFIX": str(self.folder)}
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "OPENBLAS_NUM_THREADS": "1"}
        self.place: dict[str, Any] = {"cwd": self.folder, "env": os.environ | environment}
        modules = checkout / "yukon_solver" / "site" / "static" / "js"
        pipes = self.place | {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.python_worker, self.node_worker = (
            cleanup.enter_context(subprocess.Popen(command, **pipes))
            for command in (
                [sys.executable, HERE / "features.py"],
                ["node", HERE / "features.js", modules.as_uri()],
            )
        )

    def python(self, feature: str, game: str, seeds: range) -> Timing | None:
        return _ask(self.python_worker, feature, game, seeds[0], len(seeds))

    def javascript(self, feature: str, game: str, seeds: range) -> Timing | None:
        codes = [ys.deal(seed, game).to_text("code").strip() for seed in seeds]
        return _ask(self.node_worker, feature, game, codes)

    def command(self, feature: str, game: str, seeds: range) -> Timing | None:
        """A whole process, on the files that `python` has just prepared."""
        if (template := FEATURES[feature].command) is None:
            return None
        words = template.format(
            game=game, first=seeds[0], last=seeds[-1], count=len(seeds), jobs=self.jobs
        )
        out = self.folder / "out"
        shutil.rmtree(out) if out.is_dir() else out.unlink(missing_ok=True)
        command = [sys.executable, "-m", "yukon_solver", *words.split()]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        start = time.perf_counter()
        with subprocess.Popen(command, **self.place, **quiet) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(status) == EXIT_BAD_INPUT:
            return None
        findings = {"MB": round(usage.ru_maxrss / MAXRSS_PER_MB)}
        if self.jobs > 1:
            findings["ms elapsed"] = round(1000 * (time.perf_counter() - start))
        return Timing(usage.ru_utime + usage.ru_stime, findings)


def _ask(worker: subprocess.Popen[str], *request: object) -> Timing | None:
    assert worker.stdin and worker.stdout
    print(json.dumps(request), file=worker.stdin, flush=True)
    answer = json.loads(worker.stdout.readline() or sys.exit(f"This failed: {request[:2]}"))
    return None if "refused" in answer else Timing(**answer)
