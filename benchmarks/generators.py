"""The rooms and maze generators beside their peers. Run `python -m benchmarks.generators`.

mazelib is timed in the same run where it is installed, and Brogue CE if --brogue names its program.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import game
from benchmarks.cpu_time import seconds_each
from game.core.compiled import is_compiled

FLOORS = 360
BROGUE_SEEDS, DEPTHS = 10, 12


def maker(generator: str, width: int, height: int) -> Callable[[int], game.Layout]:
    return lambda seed: game.generate(generator, seed, size=(width, height))


def maze_row(side: int) -> str:
    if find_spec("mazelib") is None:
        return f"{1 / seconds_each(maker('maze', side, side))[0]:>9.0f}   `pip install mazelib` to compare"
    from mazelib.generate.Sidewinder import Sidewinder

    sidewinder = Sidewinder(side // 2, side // 2)
    ours, theirs = seconds_each(maker("maze", side, side), lambda _: sidewinder.generate())
    return f"{1 / ours:>9.0f}{1 / theirs:>9.0f}{theirs / ours:>7.1f}   mazelib's Sidewinder"


def floors_row(brogue: str | None) -> str:
    def floors(_: int) -> None:
        """Floors differ widely in cost, so each round makes the same ones."""
        for seed in range(FLOORS):
            game.generate("floor", seed, depth=seed % DEPTHS + 1)

    ours = FLOORS / seconds_each(floors)[0]
    if not brogue:
        return f"{ours:>9.0f}   --brogue PROGRAM to compare"
    before = os.times()
    catalog = [brogue, "--print-seed-catalog", "1", str(BROGUE_SEEDS), str(DEPTHS)]
    subprocess.run(catalog, check=True, capture_output=True)
    theirs = BROGUE_SEEDS * DEPTHS / (os.times().children_user - before.children_user)
    return f"{ours:>9.0f}{theirs:>9.0f}{ours / theirs:>7.1f}   Brogue CE's seed catalog"


def growth(generator: str) -> str:
    """Make a map and flood the whole of it, as the longest route would, at two sizes."""

    def solver(side: int) -> Callable[[int], object]:
        make = maker(generator, side, side)

        def solve(seed: int) -> object:
            layout = make(seed)
            return game.flood(layout, [layout.start], moves=4)

        return solve

    small, large = seconds_each(solver(633), solver(2001))
    return f"633x633 in {small * 1e3:.0f} ms, 2001x2001 in {large * 1e3:.0f} ms: {large / small:.1f} times"


def peak_megabytes() -> float:
    """Return the most memory that `gen` or `solve` takes over a maze of 2001x2001."""
    import resource

    with tempfile.TemporaryDirectory() as folder:
        maze, solved = (str(Path(folder, name)) for name in ("maze.txt", "solved.txt"))
        for arguments in (
            ["gen", "maze", "--seed", "1", "--size", "2001x2001", "--route", "-o", maze],
            ["solve", maze, "-o", solved],
        ):
            subprocess.run([sys.executable, "-m", "game", *arguments], check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brogue", metavar="PROGRAM")
    brogue = parser.parse_args().brogue
    # First, since a child's peak starts from what this process holds.
    peak = None if sys.platform == "win32" else peak_megabytes()
    print(f"game.generate, {'compiled' if is_compiled() else 'interpreted'}, maps per CPU second")
    print(f"{'':<14}{'ours':>9}{'peer':>9}{'ratio':>7}")
    for side in (25, 201):
        print(f"{f'maze {side}x{side}':<14}{maze_row(side)}")
    print(f"{'rooms 80x45':<14}{1 / seconds_each(maker('rooms', 80, 45))[0]:>9.0f}")
    print(f"{'game floors':<14}{floors_row(brogue)}")
    print("\nmade and flooded, at ten times the tiles")
    for generator in ("maze", "rooms"):
        print(f"{generator:<14}{growth(generator)}")
    if peak is not None:
        print(f"\ngen and solve, maze 2001x2001: {peak:.0f} MB at most")


if __name__ == "__main__":
    main()
