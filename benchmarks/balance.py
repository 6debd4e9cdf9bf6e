"""How the bots fare: python -m benchmarks.balance [--seeds A..B] [--only careful,greedy,rote] [--tier N].

Seed S is played by the hero whose place in the list is S modulo their number.
"""

import argparse
import statistics
from collections import Counter
from functools import partial

from game.bots.player import Bot
from game.bots.trial import Result, play_out
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.lab.parallel.batches import map_seeds

BOTS = {
    "careful": partial(Bot, "careful"),
    "greedy": partial(Bot, "greedy"),
    "rote": partial(Bot, "rote"),
    "no-edits": partial(Bot, "careful", edits=False),
    "diving": partial(Bot, "careful", dives=True),
}
# A guess at a person's pace, in seconds: a turn of travel, one with a threat known, and an edit.
PACE = 0.2, 1.0, 8.0


def hero_of(seed: int) -> str:
    heroes = list(load_catalog().heroes)
    return heroes[seed % len(heroes)]


def play(bot: str, tier: int, seed: int) -> Result:
    return play_out(new_run(load_catalog(), seed, hero_of(seed), tier=tier), BOTS[bot]())


def shares(counts: Counter, most: int | None = None) -> str:
    return ", ".join(f"{name} {count / counts.total():.0%}" for name, count in counts.most_common(most))


def wins(runs: list[Result]) -> str:
    return f"{sum(run.outcome == 'won' for run in runs)} of {len(runs)}"


def build(run: Result) -> str:
    """Return the family of abilities that it used most."""
    items, families = load_catalog().items, Counter()
    for name, count in run.used.items():
        families[items[name].family] += count * bool(items[name].family)
    return families.most_common(1)[0][0] if families else ""


def minutes(run: Result) -> float:
    return (PACE[0] * (run.commands - run.threatened) + PACE[1] * run.threatened + PACE[2] * run.edits) / 60


def report(runs: list[Result]) -> None:
    items, deaths = load_catalog().items, [run for run in runs if run.outcome == "died"]
    first_forms = {item.honed: item.id for item in items.values()}
    used = Counter(first_forms.get(name, name) for run in runs for name in run.used.elements())
    fights, locks = sum(len(run.fights) for run in runs), Counter(each for run in runs for each in run.opened)
    print("- Stuck:", [run.seed for run in runs if run.outcome == "stuck"])
    print("- Deaths by depth:", dict(sorted(Counter(run.depth for run in deaths).items())))
    print("- Killed by:", shares(Counter(run.cause for run in deaths), 6))
    print(f"- Fights a floor: {fights / sum(len(run.floors) for run in runs):.1f}")
    print(f"- Edits a fight: {sum(run.fight_edits for run in runs) / fights:.2f}")
    print("- Edits:", shares(Counter({name: n for name, n in used.items() if items[name].board}), 8))
    print("- Kills:", shares(sum((Counter(run.kills) for run in runs), Counter())))
    for family in sorted(set(map(build, runs))):
        print(f"- Won with {family or 'no ability'}:", wins([run for run in runs if build(run) == family]))
    for name in sorted({name for name, _ in locks}):
        print(f"- {name}: {locks[name, True]} by its key, {locks[name, False]} otherwise")
    if won := [run for run in runs if run.outcome == "won"]:
        turns, length = (statistics.median(each) for each in ([run.turns for run in won], map(minutes, won)))
        print(f"- A won run: a median of {turns:.0f} turns, or {length:.0f} minutes at the pace assumed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="7001..7400")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--only", default="careful,greedy,rote", help=f"which of {', '.join(BOTS)}")
    parser.add_argument("--tier", type=int, default=0)
    parser.add_argument("--hero", help="play only this hero's seeds")
    asked = parser.parse_args()
    first, last = map(int, asked.seeds.split(".."))
    seeds = [seed for seed in range(first, last + 1) if asked.hero in (None, hero_of(seed))]
    for bot in asked.only.split(","):
        runs = list(map_seeds(partial(play, bot, asked.tier), seeds, asked.jobs))
        by_hero = [
            f"{hero} {wins([run for run in runs if run.hero == hero])}" for hero in load_catalog().heroes
        ]
        depth = statistics.mean(run.depth for run in runs)
        print(f"{bot}: won {wins(runs)} ({', '.join(by_hero)}), mean depth {depth:.1f}", flush=True)
        if bot == "careful":
            report(runs)


if __name__ == "__main__":
    main()
