"""The build step that puts this folder's pools into the package, for `Pool.ready`."""

from pathlib import Path

from setuptools.command.build_py import build_py


class BuildWithPools(build_py):
    def run(self) -> None:
        super().run()
        folder = Path(self.build_lib, "yukon_solver", "ready_pools")
        self.mkpath(str(folder))
        for pool in Path("pools").glob("*.jsonl"):
            self.copy_file(str(pool), str(folder / pool.name))
