"""The balance tables: how the bots fare, how their fights go, and where and to what they die.

python -m benchmarks.balance [--seeds 200] [--jobs N] [--only careful,rote] [--heroes warden]
"""

import argparse
import math
import statistics
import time
from collections import Counter
from functools import partial

from game.bots.player import Bot
from game.bots.trial import Result, play_out
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.lab.parallel.batches import map_seeds

BOTS = {
    "careful": partial(Bot, "careful"),
    "builder": partial(Bot, "careful", builds=True),
    "no-edits": partial(Bot, "careful", edits=False),
    "standing": partial(Bot, "careful", roams=False),
    "rote": partial(Bot, "rote"),
    "diving": partial(Bot, "careful", dives=True),
    "reckless": partial(Bot, "reckless"),
}


def play(bot: str, hero: str, tier: int, seed: int) -> Result:
    return play_out(new_run(load_catalog(), seed, hero, tier=tier), BOTS[bot]())


def shares(counts: Counter, most: int | None = None) -> str:
    return ", ".join(f"{name} {count / counts.total():.0%}" for name, count in counts.most_common(most))


def summary(bot: str, hero: str, runs: list[Result]) -> str:
    kills = sum((Counter(run.kills) for run in runs), Counter())
    fights = [size for run in runs for size in run.fights]
    won = [run.turns for run in runs if run.outcome == "won"]
    cells = [
        f"{len(won) / len(runs):.1%}",
        [run.seed for run in runs if run.outcome == "stuck"] or 0,
        f"{statistics.median(run.depth for run in runs):.0f}",
        f"{1 - kills['hero'] / max(1, kills.total()):.0%}",
        f"{statistics.median(steps for run in runs for steps in run.warnings):.0f}",
        f"{fights.count(1) / len(fights):.0%}",
        f"{sum(run.threatened for run in runs) / sum(run.commands for run in runs):.0%}",
        f"{statistics.median(won):.0f}, {max(won)}, {sum(turns > 2000 for turns in won)}" if won else "",
    ]
    return "| " + " | ".join(map(str, [bot, hero, *cells])) + " |"


def report(runs: list[Result]) -> None:
    deaths = [run for run in runs if run.outcome == "died"]
    used = sum((run.used for run in runs), Counter())
    by_depth = Counter(run.depth for run in deaths)
    print("- Deaths by depth:", ", ".join(f"{d}: {by_depth[d] / len(deaths):.0%}" for d in sorted(by_depth)))
    print("- Died in:", shares(Counter(run.floors[-1] for run in deaths), 5))
    visits = Counter(name for run in runs for name in run.floors)
    met = Counter(name for run in runs for name in run.achieved)
    print("- Objectives met:", ", ".join(f"{name} {met[name] / count:.0%}" for name, count in visits.items()))
    boons = load_catalog().relics
    relics = [sum(not boons[name].mastery for name in run.relics) for run in runs if run.outcome == "won"]
    print(f"- Relics in a won run: a median of {statistics.median(relics or [0])}")
    print("- Killed by:", shares(Counter(run.cause for run in deaths), 8))
    print("- Kills that were not the hero's:", shares(sum((run.killers for run in runs), Counter()), 12))
    print("- Uses a run:", ", ".join(f"{name} {count / len(runs):.1f}" for name, count in used.most_common()))


def relic_worths(runs: list[Result]) -> None:
    """The bot picks at random, so those who passed a relic over are a fair control for those who took it."""
    rows = []
    for relic in {name for run in runs for name in run.offered}:
        took, passed = (
            [run.outcome == "won" for run in runs if relic in run.offered and (relic in run.relics) == kept]
            for kept in (True, False)
        )
        if len(took) > 1 and len(passed) > 1:
            error = math.sqrt(sum(statistics.variance(wins) / len(wins) for wins in (took, passed)))
            rows.append((statistics.mean(took) - statistics.mean(passed), error, relic, len(took)))
    print("- Points of win rate for taking a relic (standard error, times taken):")
    for gain, error, relic, count in sorted(rows, reverse=True):
        print(f"  - {relic} {gain * 100:+.0f} ({error * 100:.0f}, {count})")


def mastery_worths(runs: list[Result]) -> None:
    print("\nThe builder's wins, of the runs in which each was its first mastery:\n")
    masteries = [name for name, boon in load_catalog().relics.items() if boon.mastery]
    firsts = [(next((name for name in run.relics if name in masteries), ""), run.outcome) for run in runs]
    for name in masteries:
        print(f"- {name} {firsts.count((name, 'won'))} of {sum(first == name for first, _ in firsts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="how many, from 1")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", default="careful,no-edits,rote", help=f"which of {', '.join(BOTS)}")
    parser.add_argument("--heroes", default=",".join(load_catalog().heroes))
    parser.add_argument("--tier", type=int, default=0)
    asked = parser.parse_args()
    played: dict[str, list[Result]] = {bot: [] for bot in BOTS}
    began = time.monotonic()
    print("| bot | hero | won | stuck | median depth | kills not its own | warning | lone fights | ", end="")
    print("threatened | turns to win: median, most, over 2,000 |\n" + "| --- " * 10 + "|")
    for bot in asked.only.split(","):
        for hero in asked.heroes.split(","):
            runs = list(
                map_seeds(partial(play, bot, hero, asked.tier), range(1, asked.seeds + 1), asked.jobs)
            )
            print(summary(bot, hero, runs), flush=True)
            played[bot] += runs
    if played["builder"]:
        mastery_worths(played["builder"])
    if careful := played["careful"]:
        print("\nThe careful bot, all heroes together:\n")
        report(careful)
        relic_worths(careful)
    print(f"\n{time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
