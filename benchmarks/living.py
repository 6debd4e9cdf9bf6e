"""Do the floors live? python -m benchmarks.living [--seeds A..B]."""

import argparse
import time
from itertools import pairwise
from statistics import mean

from game.bots.player import Bot
from game.bots.travel import threats
from game.content.editions import load_catalog
from game.engine.state.costs import HANDS, UNKNOWN
from game.engine.state.vocabulary import ASLEEP, WAIT_TURN
from game.engine.state.world import World
from game.engine.turn.advance import advance, pass_time
from game.engine.turn.run import new_run
from game.floors.generator import FloorGenerator
from game.mechanics.living.errands import DELIVERED

CATALOG = load_catalog()
DEPTHS = [depth for depth, plan in enumerate(CATALOG.floors, 1) if plan.lock]
TURNS, STUCK = 300, 30


def alone(world: World) -> dict[str, float]:
    """A guard may well keep its tile. It is stuck if it is blocked, or its pack stalls."""
    floor, first = world.floor, list(world.floor.monsters.values())
    busy = mean(bool(monster.errand) and monster.mood is not ASLEEP for monster in first)
    world.hero.hp, story, since, longest = 0, False, {}, [0, 0, 0]
    for turn in range(TURNS):
        story |= any(event.kind.name in ("killed", "robbed") for event in pass_time(world))
        for monster in (each for each in floor.monsters.values() if each.errand):
            done, blocked = floor.packs[monster.pack].waypoint, monster.last is WAIT_TURN
            for kind, state in enumerate((monster.at, (monster.at, done), blocked or (turn,))):
                if since.get((monster.id, kind), (None,))[0] != state:
                    since[monster.id, kind] = state, turn
                longest[kind] = max(longest[kind], turn - since[monster.id, kind][1])
    alive = mean(monster.hp > 0 for monster in first)
    return {
        "monsters": len(first),
        "awake and on an errand on arrival": busy,
        f"alive after {TURNS} turns": alive,
        "floors with under 75% alive": alive < 0.75,
        f"floors where one kept its tile for {STUCK} turns": longest[0] >= STUCK,
        "floors where its pack also got nowhere": longest[1] >= STUCK,
        f"floors where one was blocked for {STUCK} turns": longest[2] >= STUCK - 1,
        "floors with goods delivered": DELIVERED in floor.counters,
        "floors with a kill or a theft": story,
    }


def known_at_first_fight(world: World) -> float:
    bot, floor = Bot(), world.floor
    while world.floor is floor and not (world.outcome or threats(world)) and world.turn < TURNS:
        advance(world, bot.command(world))
    walkable = floor.land.costs(HANDS) > 0
    return (walkable & (floor.known.tiles != UNKNOWN)).sum() / walkable.sum()


def kinds(seed: int) -> dict[str, set[str]]:
    floors = [FloorGenerator(CATALOG, depth).build(seed).own_fields() for depth in range(1, 13)]
    return {key: {name for floor in floors for name in floor[key]} for key in ("terrain", "works", "locks")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="9001..9040")
    first, last = map(int, parser.parse_args().seeds.split(".."))
    seeds = range(first, last + 1)
    began = time.process_time()
    floors = [FloorGenerator(CATALOG, depth).build(seed).floor for seed in seeds for depth in DEPTHS]
    print(f"floors a second: {len(floors) / (time.process_time() - began):.0f}")
    sizes = sorted(int((floor.land.costs(HANDS) > 0).sum()) for floor in floors if floor.depth > 1)
    print(f"walkable tiles below depth 1: {sizes[0]} to {sizes[-1]}, a median of {sizes[len(sizes) // 2]}")
    rows = [alone(new_run(CATALOG, seed, depth=depth)) for seed in seeds for depth in DEPTHS]
    for name in rows[0]:
        print(f"{name}: {mean(row[name] for row in rows):.3f}")
    known = [known_at_first_fight(new_run(CATALOG, seed, depth=depth)) for seed in seeds for depth in DEPTHS]
    print(f"known at first fight: {mean(known):.2f}; under half on {mean(float(k < 0.5) for k in known):.2f}")
    runs = [kinds(seed) for seed in seeds]
    for key in runs[0]:
        shared = mean(len(one[key] & other[key]) / len(one[key]) for one, other in pairwise(runs))
        print(
            f"{key}: {mean(len(run[key]) for run in runs):.0f} kinds a run, {shared:.2f} shared with the next"
        )


if __name__ == "__main__":
    main()
