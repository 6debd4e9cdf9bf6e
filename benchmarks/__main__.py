"""Every speed figure, beside its peer's: `python -m benchmarks [--data DIR]`. Run it on a quiet machine.

DIR is a folder of Pikmin 2's files, for the comparison with Caveripper. The balance and durability
trials take far longer, and have commands of their own.
"""

import argparse
import subprocess
import sys

from benchmarks.generators import PEERS_YARDSTICK, yardstick

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", metavar="DIR")
data = parser.parse_args().data
speed = yardstick()
print(f"yardstick {speed:.0f}: peers that are not run here are scaled by {speed / PEERS_YARDSTICK:.2f}")
caves = ["--data", data, "--scale", f"{speed / PEERS_YARDSTICK:.3f}"] if data else []
for name, *arguments in (
    ["search", *caves],
    ["flood"],
    ["generators"],
    ["lab"],
    ["monsters"],
    ["terminal"],
    ["browser"],
):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
