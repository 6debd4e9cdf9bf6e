"""The site in headless Chromium: its size, its load and a key. Run `python -m benchmarks.browser`."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from game.engine.turn.knowledge import known_monsters
from tests.web.browser import Tab, played_here, serving

SEEDS, KEYS = range(1, 5), 120

# From a key's event until the page has drawn the frame that answers it.
_STOPWATCH = """() => {
    addEventListener("keydown", ({ timeStamp }) => {
        window.answered = new Promise((done) => {
            const watcher = new MutationObserver(() => {
                watcher.disconnect();
                done(performance.now() - timeStamp);
            });
            watcher.observe(document.querySelector("#text"), { childList: true });
        });
    }, true);
}"""


def load_seconds(tab: Tab) -> float:
    tab.page.goto("about:blank")
    began = time.perf_counter()
    tab.go()
    return time.perf_counter() - began


def key_times(tab: Tab, seed: int) -> list[tuple[float, bool]]:
    """Return the milliseconds that each key took, and whether a monster was in view."""
    steps = [(key, bool(known_monsters(world))) for key, world in played_here(seed, KEYS)]
    tab.go(f"?seed={seed}").page.evaluate(_STOPWATCH)
    times = []
    for key, watched in steps:
        tab.page.wait_for_timeout(250)  # As a player does, it lets the last turn's flashes end.
        times.append((tab.press(key).page.evaluate("answered"), watched))
    return times


def main() -> None:
    if not (shutil.which("chromium") and shutil.which("npm")):
        print("This needs chromium and npm on the PATH.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        os.environ["HOLLOWSTEP_HOME"] = str(Path(work, "home"))
        with serving(host := Path(work, "host")) as address:
            size = sum(path.stat().st_size for path in host.rglob("*") if path.is_file())
            print(f"the whole site, from a host that compresses nothing: {size / 1e6:.1f} MB (aim: under 12)")
            # A profile on the disk, since a private window's cache does not hold large files.
            context = playwright.chromium.launch_persistent_context(
                Path(work, "profile"), executable_path=shutil.which("chromium")
            )
            first, *later = [load_seconds(tab) for tab in [Tab(context, address)] * 6]
            print(
                f"the title: {first:.2f} s, and once cached {statistics.median(later):.2f} s (aim: within 3)"
            )
            tab = Tab(context, address)
            keys = [each for seed in SEEDS for each in key_times(tab, seed)]
    for name, times in (("a key", [ms for ms, _ in keys]), ("with monsters", [ms for ms, on in keys if on])):
        middle, late = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{name}: median {middle:.0f} ms (aim: under 30), 95th percentile {late:.0f} ms, of {len(times)}"
        )


if __name__ == "__main__":
    main()
