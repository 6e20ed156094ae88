"""Prints pip constraints that hold each requirement in pyproject.toml to its lowest version."""

import re
import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
project = settings["project"]
groups = [
    settings["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
]
for requirement in sorted({requirement for group in groups for requirement in group}):
    if floor := re.match(r"([\w.-]+)(?:>=|~=)([\w.]+)", requirement):
        print(f"{floor[1]}=={floor[2]}")
    elif not requirement.startswith(f"{project['name']}["):
        sys.exit(f"pyproject.toml gives no lowest version for {requirement}")
