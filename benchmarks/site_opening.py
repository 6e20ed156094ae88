"""How fast the play page opens a shared address, with a small pool and with a large one.

Needs Playwright, and Chromium on PATH. Each opening is in a browser context with an empty cache,
from a server on this machine, and ends when the deal is labelled "checked".
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from pool_command import PROGRAM, measure, pool_command

import yukon_solver as ys

# Notes the moment inside the page, so that Playwright's own polling is not counted.
STOPWATCH = """window.opened = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[data-label=checked]")) resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-label"] }))"""
POOL_FILE_SIZES = """performance.getEntriesByType("resource")
    .filter(({ name }) => name.includes("/pools/")).map((file) => file.decodedBodySize)"""


def open_once(browser: Browser, address: str) -> tuple[float, list[int]]:
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(address)
        return page.evaluate("opened"), page.evaluate(POOL_FILE_SIZES)


def report(browser: Browser, folder: Path, count: int, openings: int) -> None:
    pool = folder / f"{count}.jsonl"
    measure(pool_command(pool, count, jobs=2))
    site = [*PROGRAM, "site", "--pool", str(pool), "--out", str(folder / f"site-{count}")]
    print(f"site, {count:,} deals: {measure(site)}", flush=True)
    serve = [*site, "--serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            deals = ys.Pool(pool).sample(openings, seed=1)
            runs = [open_once(browser, f"{url}#{deal.game}/{deal.code}") for deal in deals]
        finally:
            server.terminate()
    milliseconds = statistics.median(time for time, _ in runs)
    files = max(len(sizes) for _, sizes in runs)
    kilobytes = max(sum(sizes) for _, sizes in runs) / 1000
    print(f"  opens in {milliseconds:.0f} ms (median), from {files} pool files, {kilobytes:.0f} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=1000, help="deals; default: 1000")
    parser.add_argument("--large", type=int, default=100_000, help="deals; default: 100000")
    parser.add_argument("--openings", type=int, default=9, help="default: 9")
    arguments = parser.parse_args()
    executable = shutil.which("chromium") or sys.exit("There is no chromium on PATH.")

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=["--disable-gpu"])
        for count in (arguments.small, arguments.large):
            report(browser, Path(folder), count, arguments.openings)
        browser.close()


if __name__ == "__main__":
    main()
