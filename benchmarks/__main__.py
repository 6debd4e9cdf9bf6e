"""Every speed figure, beside its peer's: `python -m benchmarks [--data DIR]`. Run it on a quiet machine.

DIR is a folder of Pikmin 2's files, and --caveripper names that peer's driver. The balance and durability
trials take far longer, and have commands of their own.
"""

import argparse
import subprocess
import sys

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", metavar="DIR")
parser.add_argument("--caveripper", metavar="PROGRAM")
caves = [f"--{flag}={value}" for flag, value in vars(parser.parse_args()).items() if value]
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
