"""Caves per CPU second, on one core: `python -m benchmarks.caves [--data DIR]`."""

import argparse
import statistics
import time
from collections.abc import Callable

from game.core.compiled import is_compiled
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.kits.kit import kit_names

FLOORS = ("SCx7", "FC6", "SH6", "DD5", "HoB1")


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
    parser.add_argument("--data", help="a folder of Pikmin 2's files")
    arguments = parser.parse_args()
    print("compiled" if is_compiled() else "interpreted")
    print(f"{'kit':<22}{'no tiles':>10}{'tiles':>10}")
    for kit, rooms in [*((name, "none") for name in kit_names()), ("grotto", "60")]:
        generator = cave_generator(kit, settings={"rooms": rooms})
        label = f"{kit}, {generator.plan.rooms} rooms"
        print(f"{label:<22}{rate(generator.cave):>10,.0f}{rate(generator.build):>10,.0f}")
    if arguments.data:
        for floor in FLOORS:
            print(f"{floor:<22}{rate(cave_generator(data=arguments.data, floor=floor).cave):>10,.0f}")


if __name__ == "__main__":
    main()
