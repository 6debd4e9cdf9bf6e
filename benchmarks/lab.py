"""What the lab itself costs for each map of a user's generator: `python -m benchmarks.lab`.

The generators here hand over maps that were made beforehand, so all of the time is the lab's, in
every process. It needs a POSIX system, to learn a child's memory.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import game
from game.core.compiled import is_compiled

SOURCE = """
import json, sys
import numpy as np

ARRAYS = list(np.load("maps.npy"))
TEXTS = [["".join("#."[tile] for tile in row) for row in tiles] for tiles in ARRAYS]
LINES = [json.dumps({"tiles": rows}) for rows in TEXTS]

def array(seed): return ARRAYS[seed % 50]
def text(seed): return TEXTS[seed % 50]

if __name__ == "__main__":
    for line in sys.stdin:
        print(LINES[json.loads(line)["seed"] % 50], flush=True)
"""
GENERATORS = {
    "an array": "made.py:array",
    "rows of text": "made.py:text",
    "a program": f"run:{shlex.quote(sys.executable)} made.py",
}
COMMANDS = {"search": ["route > 999"], "stats": ["--metric", "route", "--metric", "floor"], "check": []}


def cost(folder: str, seeds: int, *words: str) -> tuple[float, float]:
    """Return the CPU seconds of all a command's processes, and the megabytes of its largest process."""
    command = [sys.executable, Path(__file__).parents[1] / "hollowstep.py", *words]
    child = subprocess.Popen(
        [*command, "--seeds", f"0..{seeds - 1}", "--jobs", "1"],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"this failed: {words}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    print(f"ms for an 80x45 map, {'compiled' if is_compiled() else 'interpreted'}; the target is 0.5")
    with tempfile.TemporaryDirectory() as folder:
        maps = [game.generate("rooms", seed, size=(80, 45)).walkable for seed in range(50)]
        np.save(Path(folder, "maps.npy"), np.array(maps, dtype=np.uint8))
        Path(folder, "made.py").write_text(SOURCE)
        for kind, generator in GENERATORS.items():
            for command, words in COMMANDS.items():
                # The difference of two ranges leaves out the launch.
                few, many = (
                    min(cost(folder, n, command, generator, *words) for _ in "123") for n in (1000, 4000)
                )
                print(f"{kind:<14}{command:<8}{(many[0] - few[0]) / 3:.2f}")
        for words in (
            ["check", "--require", "floor < 0"],
            ["stats", "--metric", "route", "--against", "made.py:text"],
        ):
            sizes = (
                cost(folder, seeds, words[0], "made.py:array", *words[1:])[1] for seeds in (2000, 20_000)
            )
            print("{}: {:.0f} MB at 2,000 seeds, {:.0f} MB at 20,000".format(" ".join(words), *sizes))


if __name__ == "__main__":
    main()
