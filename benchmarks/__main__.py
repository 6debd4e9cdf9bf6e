"""Every speed figure, beside its peer's: `python -m benchmarks [--data DIR]`. Run it on a quiet machine.

DIR is a folder of Pikmin 2's files, and --caveripper and --brogue name those peers. The balance and
durability trials take far longer, and have commands of their own.
"""

import argparse
import subprocess
import sys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", metavar="DIR")
parser.add_argument("--caveripper", metavar="PROGRAM")
parser.add_argument("--brogue", metavar="PROGRAM")
asked = vars(parser.parse_args())


def flags(*names: str) -> list[str]:
    return [f"--{name}={asked[name]}" for name in names if asked[name]]


for name, *arguments in (
    ["search", *flags("data", "caveripper")],
    ["flood"],
    ["generators", *flags("brogue")],
    ["lab"],
    ["engine"],
    ["monsters"],
    ["puzzles"],
    ["terminal"],
    ["browser"],
):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)
