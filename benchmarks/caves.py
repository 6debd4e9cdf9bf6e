"""Caves per CPU second, on one core: `python -m benchmarks.caves [--data DIR]`."""

import argparse
import statistics
import time
from collections.abc import Callable

from game.core.compiled import is_compiled
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.kits.kit import kit_names

# Caveripper bed46d3, layout and population in story mode, on one core of an AMD EPYC.
CAVERIPPER = {"SCx7": 3730, "FC6": 25200, "SH6": 12900, "DD5": 2300, "HoB1": 13300}


def rate(make: Callable[[int], object], seconds: float = 0.3) -> float:
    """Return the median of three runs over the seeds 0, 7919, 15838 and so on."""
    rates = []
    for _ in range(3):
        began, count = time.process_time(), 0
        while (spent := time.process_time() - began) < seconds:
            for index in range(count, count + 100):
                make(index * 7919 & 0xFFFFFFFF)
            count += 100
        rates.append(count / spent)
    return statistics.median(rates)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="a folder of Pikmin 2's files, to compare with Caveripper")
    parser.add_argument("--scale", type=float, default=1.0, help="this machine's speed over Caveripper's one")
    arguments = parser.parse_args()
    print("compiled" if is_compiled() else "interpreted")
    print(f"{'kit':<22}{'no tiles':>10}{'tiles':>10}")
    for kit, rooms in [*((name, "none") for name in kit_names()), ("grotto", "60")]:
        generator = cave_generator(kit, settings={"rooms": rooms})
        label = f"{kit}, {generator.plan.rooms} rooms"
        print(f"{label:<22}{rate(generator.cave):>10,.0f}{rate(generator.build):>10,.0f}")
    if arguments.data:
        print(f"\n{'floor':<22}{'no tiles':>10}{'Caveripper':>12}{'ratio':>8}  (a scaled estimate)")
        ratios = []
        for floor, recorded in CAVERIPPER.items():
            ours, theirs = (
                rate(cave_generator(data=arguments.data, floor=floor).cave),
                recorded * arguments.scale,
            )
            ratios.append(ours / theirs)
            print(f"{floor:<22}{ours:>10,.0f}{theirs:>12,.0f}{ours / theirs:>8.2f}")
        print(f"{'geometric mean':<44}{statistics.geometric_mean(ratios):>8.2f}")


if __name__ == "__main__":
    main()
