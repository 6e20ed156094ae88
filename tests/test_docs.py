"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "pools" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYCON_BLOCK = re.compile(r"^```pycon\n(.*?)^```", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)#?([^)\s]*)\)")
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def only_examples(text):
    """The page with all else blanked out, so that a failure gives the true line number."""
    kept = ""
    for block in PYCON_BLOCK.finditer(text):
        kept += "\n" * (text.count("\n", 0, block.start(1)) - kept.count("\n")) + block[1]
    return kept


@pytest.mark.parametrize(
    "page", [page for page in PAGES if PYCON_BLOCK.search(read(page))], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    """A page's blocks are one session, run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(
        only_examples(read(page)), {}, page.name, str(page), 0
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(session)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def test_the_readme_commands_run(tmp_path):
    commands = re.findall(r"^yukon-solver (.*)", read(ROOT / "README.md"), re.MULTILINE)
    assert len(commands) > 3
    for command in commands:
        arguments, _, target = command.partition(" > ")
        program = [sys.executable, "-m", "yukon_solver", *arguments.split()]
        done = subprocess.run(program, cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stderr
        if target:
            (tmp_path / target).write_bytes(done.stdout)


def test_the_readme_has_an_example():
    assert PYCON_BLOCK.search(read(ROOT / "README.md"))


def anchors(page):
    headings = HEADING.findall(read(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files_and_headings(page):
    for path, anchor in LOCAL_LINK.findall(read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
