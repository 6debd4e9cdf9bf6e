"""The balance table: how the bots fare, where and to what they die, and what they use.

python -m benchmarks.balance [--seeds 200] [--jobs N] [--only careful,reckless]
"""

import argparse
import statistics
from collections import Counter
from functools import partial

from game.bots.player import Bot
from game.bots.trial import Result, play_out
from game.lab.pool import map_seeds
from tests.first_edition import CATALOG, new_run

BOTS = {
    "careful": partial(Bot, "careful"),
    "reckless": partial(Bot, "reckless"),
    "boardless": partial(Bot, "careful", boards=False),
    "diving": partial(Bot, "careful", dives=True),
}


def play(bot: str, hero: str, seed: int) -> Result:
    return play_out(new_run(seed, hero), BOTS[bot]())


def shares(counts: Counter, total: int, most: int | None = None) -> str:
    return ", ".join(f"{name} {count / total:.0%}" for name, count in counts.most_common(most))


def report(runs: list[Result]) -> None:
    catalog = CATALOG
    deaths = [run for run in runs if run.outcome == "died"]
    depths = range(1, len(catalog.floors) + 1)
    print("| depth | " + " | ".join(map(str, depths)) + " |\n" + "| --- " * (len(depths) + 1) + "|")
    by_depth = Counter(run.depth for run in deaths)
    print("| deaths | " + " | ".join(f"{by_depth[d] / max(1, len(deaths)):.0%}" for d in depths) + " |")
    spans = [
        [run.floor_turns[d - 1] for run in runs if run.depth > d or run.outcome == "won"] for d in depths
    ]
    print("| turns | " + " | ".join(f"{statistics.median(span or [0]):.0f}" for span in spans) + " |\n")
    print(
        "Causes of death:", shares(Counter(run.cause for run in deaths), max(1, len(deaths)), 10), end=".\n\n"
    )
    used = sum((Counter(run.used) for run in runs), Counter())
    usable = [item.id for item in catalog.items.values() if item.effect]
    print(
        "Uses a run:",
        ", ".join(f"{name} {used[name] / len(runs):.1f}" for name in sorted(usable, key=lambda n: -used[n])),
        end=".\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="how many, from 1")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", default=",".join(BOTS), help="which bots")
    parser.add_argument("--heroes", default=",".join(CATALOG.heroes))
    asked = parser.parse_args()
    careful: list[Result] = []
    print("| bot | hero | won | stuck | median depth |\n| --- | --- | --- | --- | --- |")
    for bot in asked.only.split(","):
        heroes = asked.heroes.split(",")
        for hero in heroes if bot in ("careful", "reckless") else heroes[:1]:
            runs = list(map_seeds(partial(play, bot, hero), range(1, asked.seeds + 1), asked.jobs))
            won = sum(run.outcome == "won" for run in runs) / len(runs)
            stuck = [run.seed for run in runs if run.outcome == "stuck"]
            depth = statistics.median(run.depth for run in runs)
            print(f"| {bot} | {hero} | {won:.1%} | {stuck or 0} | {depth:.0f} |", flush=True)
            careful += runs if bot == "careful" else []
    if careful:
        print("\nThe careful bot, all heroes together:\n")
        report(careful)


if __name__ == "__main__":
    main()
