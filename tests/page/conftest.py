"""The play page in a real Chromium. Every test also fails on a console error."""

import shutil

import pytest
from support.deals import OWN_ID, POOLS, YUKON
from support.web import PATIENCE_SECONDS, chromium, served

import yukon_solver as ys

# Stand-ins for engine.js, for answers that no quick deal gives.
_ENGINES = {
    "endless": '{ hint() { console.log("searching"); for (;;); } }',
    "undecided": """Object.fromEntries(["solve", "hint"].map((job) =>
        [job, () => ({ verdict: "unknown", move: null, line: "", limit: "nodes" })]))""",
}


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """The usual site, "cards", and beside it some with other deals or another engine."""
    folder = tmp_path_factory.mktemp("web")
    ys.make_site(folder / "cards", POOLS.values(), games=POOLS)
    ys.make_site(folder / "rebuilt", POOLS["yukon"].filter("hard"), games=())
    ys.make_pool(folder / "own.jsonl", deals=[(OWN_ID, YUKON.code)], grade=False)
    ys.make_site(folder / "own", folder / "own.jsonl", games=())
    for name in ("broken", *_ENGINES):
        shutil.copytree(folder / "cards", folder / name)
    (folder / "broken" / "js" / "engine.wasm").write_text("cut short")
    for name, engine in _ENGINES.items():
        module = f"export const loadEngine = async () => ({engine});"
        (folder / name / "js" / "engine.js").write_text(module)
    return folder


@pytest.fixture(scope="module")
def root(sites):
    with served(sites) as url:
        yield url


@pytest.fixture
def visit(browser, root):
    """Gives a new visitor with an empty browser, or with `beside` a second tab."""
    from support.player import Player

    players = []

    def new_player(*, site="cards", storage=None, beside=None, **device):
        entries = [{"name": name, "value": value} for name, value in (storage or {}).items()]
        options = {
            "viewport": {"width": 900, "height": 640},
            "reduced_motion": "reduce",
            # Fetching a copy of the site for each visitor would only slow the tests.
            "service_workers": "block",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        if entries:
            origin = {"origin": root.rstrip("/"), "localStorage": entries}
            options["storage_state"] = {"cookies": [], "origins": [origin]}
        context = beside.page.context if beside else browser.new_context(**options | device)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        players.append(Player(context.new_page(), f"{root}{site}/"))
        return players[-1]

    yield new_player
    for context in browser.contexts:
        context.close()
    for player in players:
        assert player.faults == []
        assert all(url.startswith(player.url) for url in player.requests)
