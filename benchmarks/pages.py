"""The GM's pages in Chromium: the time until they are live, and what use leaves behind.

python benchmarks/pages.py [CHECKOUT ...]. With several checkouts, each is measured in turn.
"""

import os
import re
import shutil
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

CHANGES, RELOADS, STARTS = 50, 10, 3
LIVE = {
    "Orders": (".iw-map [data-area]", ""),
    "Charts": (".iw-page img", ""),
    "Analysis": ("button", "Run the forecast"),
    "Desk": (".iw-next", ""),
}


def wait_for(tab: Page, name: str) -> None:
    """At each frame: a locator would look only twice a second."""
    found = "[...document.querySelectorAll(css)]"
    shown = f"([css, words]) => {found}.some((x) => x.textContent.includes(words))"
    tab.wait_for_function(shown, arg=list(LIVE[name]))


def change(tab: Page, name: str) -> float:
    began = perf_counter()
    tab.locator(".iw-masthead").get_by_role("link", name=name).click()
    wait_for(tab, name)
    return perf_counter() - began


def held(server: psutil.Process) -> tuple[int, float]:
    """The kernels, and the megabytes of these and the server."""
    kernels = server.children()
    return len(kernels), sum(x.memory_info().rss for x in (server, *kernels)) / 1e6


def use(tab: Page, server: psutil.Process) -> None:
    tab.wait_for_timeout(5000)  # the GM reads the Desk
    first = [change(tab, name) for name in LIVE]
    print(
        f"  first visits: {', '.join(f'{x} {t:.2f} s' for x, t in zip(LIVE, first, strict=True))}"
    )
    kernels, start = held(server)
    if kernels > 1:
        print(f"  {kernels} kernels and {start:.0f} MB already, so no more changes are tried")
        return
    changes = [change(tab, name) for name in islice(cycle(LIVE), CHANGES)]
    change(tab, "Desk")
    reloads = []
    for _ in range(RELOADS):
        began = perf_counter()
        tab.reload()
        wait_for(tab, "Desk")
        reloads.append(perf_counter() - began)
    kernels, end = held(server)
    print(f"  {CHANGES} changes: median {median(changes):.2f} s, longest {max(changes):.2f} s")
    print(f"  {RELOADS} reloads: median {median(reloads):.2f} s")
    print(f"  then {kernels} kernel; {start:.0f} MB to {end:.0f} MB, {end / start:.2f} times")


def measure(browser: Browser, checkout: Path, scratch: Path) -> None:
    env = os.environ | {"PYTHONPATH": str(checkout)}
    program = [sys.executable, "-m", "italianwars"]
    subprocess.run([*program, "demo", "war"], cwd=scratch, env=env, check=True, capture_output=True)
    print(checkout)
    for attempt in range(STARTS):
        context = browser.new_context(viewport={"width": 1366, "height": 768})
        context.set_default_timeout(120_000)
        tab, began = context.new_page(), perf_counter()
        command = [*program, "open", "war", "--no-browser"]
        with subprocess.Popen(
            command, cwd=scratch, env=env, stdout=subprocess.PIPE, text=True
        ) as run:
            try:
                address = re.findall(r"http://\S+", next(iter(run.stdout or ())))[0]
                asked = perf_counter()
                tab.goto(address)
                wait_for(tab, "Desk")
                now = perf_counter()
                print(f"  live {now - asked:.2f} s from the address, {now - began:.2f} s in all")
                if attempt == STARTS - 1:
                    use(tab, psutil.Process(run.pid))
            finally:
                context.close()
                run.terminate()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for checkout in sys.argv[1:] or [str(Path(__file__).parents[1])]:
            with TemporaryDirectory() as scratch:
                measure(browser, Path(checkout).resolve(), Path(scratch))


if __name__ == "__main__":
    main()
