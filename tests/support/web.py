"""Node and Chromium for the tests of the play page."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from support.games import FIRST_GAMES

from yukon_solver.site.preview import PreviewServer

TESTS = Path(__file__).parent.parent
SITE_DATA = TESTS / "data" / "site"
SAMPLE_POOLS = {game: SITE_DATA / f"{game}.jsonl" for game in FIRST_GAMES}
# So that a busy machine slows the tests down and does not fail them.
PATIENCE_SECONDS = 60

_CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # Each new window would start a renderer for its address bar, which costs more than our page.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,MediaRouter,Translate",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    # Without names or a proxy, Chromium's own services reach no host.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]


def _missing(tool):
    """Skip the test, except in CI, which sets REQUIRE_WEB_TESTS."""
    if os.environ.get("REQUIRE_WEB_TESTS"):
        pytest.fail(f"{tool} is missing, and REQUIRE_WEB_TESTS forbids skipping")
    pytest.skip(f"{tool} is not installed")


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or _missing(names[0])


def run_node(*arguments, stdin=""):
    done = subprocess.run(
        [find_program("node"), *map(str, arguments)], input=stdin, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def ask_javascript(question, *arguments):
    """Call a function of tests/js/answers.js."""
    return json.loads(run_node(TESTS / "js" / "answers.js", question, stdin=json.dumps(arguments)))


@contextmanager
def served(folder, cached=False):
    """With `cached`, as an ordinary host does it: the preview forbids every cache."""
    with PreviewServer(folder, 0) as server:
        if cached:
            server.RequestHandlerClass = partial(SimpleHTTPRequestHandler, directory=folder)
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server.url
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def chromium():
    executable = find_program("chromium", "chromium-browser", "google-chrome")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        _missing("playwright")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=_CHROMIUM_FLAGS)
        try:
            yield browser
        finally:
            browser.close()
