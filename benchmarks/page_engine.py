"""The play page's engine: its size, its CPU time beside the native one, and whether its hints win.

Needs Node on PATH. `--browser` also times hints through the page's Web Worker, for which it needs
Playwright and Chromium.
"""

import argparse
import gzip
import json
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np

import yukon_solver as ys
from yukon_solver.site.preview import PreviewServer
from yukon_solver.site.writing import STATIC

SCRIPT = Path(__file__).with_suffix(".js")
RANDOM_MOVES = 5
MAX_NODES = 1_000_000
HARDEST = 50
REPEATS = 5
BROWSER_GAMES = 20
IN_THE_PAGE = """async ([game, starts]) => {
    const [rules, { foreground, USUAL_NODES }, { followHints }] = await Promise.all(
        ["./js/solitaire.js", "./js/solver.js", "./benchmark.js"].map((name) => import(name)));
    const { signal } = new AbortController();
    const hint = (board) => foreground.ask("hint", board, { maxNodes: USUAL_NODES }, signal);
    return followHints(rules, hint, () => performance.now(), game, starts);
}"""

Start = tuple[str, list[str]]
Ask = Callable[..., dict[str, Any]]


def code_of(board: ys.Board) -> str:
    return board.to_text("code").strip()


def still_winnable(game: str) -> Iterator[Start]:
    """Each seed's deal after five random moves, if the native engine can win it from there."""
    for seed in count(1):
        board = dealt = ys.deal(seed, game)
        chance, moves = random.Random(seed), []
        while len(moves) < RANDOM_MOVES and board.legal_moves:
            moves.append(chance.choice(sorted(map(str, board.legal_moves))))
            board = board.play(moves[-1])
        if ys.solve(board).verdict == "winnable":
            yield code_of(dealt), moves


@contextmanager
def node() -> Iterator[Ask]:
    program = shutil.which("node") or sys.exit("There is no node on PATH.")
    command = [program, str(SCRIPT), (STATIC / "js").resolve().as_uri()]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:

        def ask(*question: object) -> dict[str, Any]:
            print(json.dumps(question), file=run.stdin, flush=True)
            return json.loads(run.stdout.readline())

        yield ask


def report_hints(where: str, followed: dict[str, Any]) -> None:
    endings = Counter(followed["endings"])
    median, high, worst = np.percentile(followed["milliseconds"], [50, 99, 100])
    print(
        f"  hints {where}: " + ", ".join(f"{n:,} {ending}" for ending, n in endings.most_common()),
        f"| {len(followed['milliseconds']):,} hints: median {median:.2f} ms,",
        f"99th percentile {high:.1f} ms, slowest {worst:.0f} ms",
        flush=True,
    )
    if endings["looped"] or endings["unwinnable"]:
        sys.exit("The hints looped or lost a game.")


def compare(ask: Ask, label: str, boards: list[ys.Board]) -> None:
    """One call for each board on both sides, in turns, and the best of several rounds."""
    codes = list(map(code_of, boards))
    native = module = float("inf")
    for _ in range(REPEATS):
        start = time.process_time()
        nodes = sum(ys.solve(board, max_nodes=MAX_NODES).nodes for board in boards)
        native = min(native, time.process_time() - start)
        answer = ask("solve", boards[0].game, codes, MAX_NODES)
        module = min(module, answer["seconds"])
        if answer["nodes"] != nodes:
            sys.exit("The two engines search differently: run `make wasm`.")
    print(
        f"  {label}: {nodes:,} nodes, native {native:.3f} s, module {module:.3f} s,",
        f"{module / native:.2f} times",
        flush=True,
    )


def follow_in_browser(game: str, starts: list[Start]) -> dict[str, Any]:
    from playwright.sync_api import sync_playwright

    executable = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        ys.make_site(folder, games=game)
        shutil.copyfile(SCRIPT, folder / "benchmark.js")
        with PreviewServer(folder, 0) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            flags = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            browser = playwright.chromium.launch(
                executable_path=executable, args=[*flags, "--no-proxy-server"]
            )
            page = browser.new_page(reduced_motion="reduce")
            page.goto(server.url)
            followed = page.evaluate(IN_THE_PAGE, [game, starts])
            browser.close()
            server.shutdown()
    return followed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="default: yukon and whitehorse")
    parser.add_argument("--games", type=int, default=1000, help="to win by hints; default: 1000")
    parser.add_argument("--deals", type=int, default=5000, help="to solve; default: 5000")
    parser.add_argument("--browser", action="store_true", help="also time hints in Chromium")
    arguments = parser.parse_args()

    module = (STATIC / "js" / "engine.wasm").read_bytes()
    print(
        f"engine.wasm: {len(module) / 1000:.0f} kB, {len(gzip.compress(module)) / 1000:.0f} gzipped"
    )
    with node() as ask:
        for game in arguments.game or ["yukon", "whitehorse"]:
            print(game)
            boards = [ys.deal(seed, game) for seed in range(1, arguments.deals + 1)]
            by_nodes = sorted(boards, key=lambda board: ys.solve(board, max_nodes=MAX_NODES).nodes)
            compare(ask, f"seeds 1 to {len(boards):,}", boards)
            compare(ask, f"the hardest {HARDEST}", by_nodes[-HARDEST:])
            starts = list(islice(still_winnable(game), arguments.games))
            report_hints("in Node, CPU time", ask("hints", game, starts))
            if arguments.browser:
                followed = follow_in_browser(game, starts[:BROWSER_GAMES])
                report_hints("in Chromium's worker, elapsed", followed)


if __name__ == "__main__":
    main()
