"""The tarball of `make npm-package`, installed into an empty project: `make npm-check`."""

import re
import shutil
import subprocess

import pytest
from support.web import TESTS, chromium, find_program, run_node, served

import yukon_solver as ys

pytestmark = pytest.mark.npm

TOP = TESTS.parent
PRINTED = "winnable true function"


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = shutil.copytree(TESTS / "js" / "consumer", tmp_path_factory.mktemp("npm") / "project")
    (folder / "package.json").write_text('{"type": "module"}')
    tarball = TOP / "dist" / f"yukon-solver-{ys.__version__}.tgz"
    run(folder, find_program("npm"), "install", "--offline", "--no-audit", "--no-fund", tarball)
    return folder


def test_the_readmes_example_runs_in_node(project):
    readme = (project / "node_modules" / "yukon-solver" / "README.md").read_text(encoding="utf-8")
    (project / "example.js").write_text(re.search(r"```js\n(.*?)```", readme, re.DOTALL)[1])
    assert run_node(project / "example.js") == "winnable true\n"


def test_strict_typescript_uses_the_declarations(project):
    options = ["--strict", "--module", "nodenext", "--target", "es2022", "--outDir", "compiled"]
    run(project, TOP / "node_modules" / ".bin" / "tsc", *options, "main.ts")
    assert run_node(project / "compiled" / "main.js").strip() == PRINTED


def test_a_vite_build_runs_in_chromium(project):
    run(project, TOP / "node_modules" / ".bin" / "vite", "build")
    with served(project / "dist") as url, chromium() as browser:
        page = browser.new_page()
        with page.expect_console_message() as printed:
            page.goto(url)
        assert printed.value.text == PRINTED
