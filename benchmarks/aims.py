"""Does the aim still matter once a build is complete? `python -m benchmarks.aims [--seeds 8]`.

Each pack of the deep floors is met alone, from 10 steps away, by a hero with every relic of one family.
The table gives the share of the pack that dies before it strikes: with no aim, with an aim picked
at random from its routes, and with the best aim there is.
"""

import argparse
from functools import partial
from statistics import mean

from game.content.editions import load_catalog
from game.engine.foresight.routes import HORIZON, Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.state.land import positions
from game.engine.state.vocabulary import IDLE
from game.engine.state.world import World
from game.engine.turn.items import all_aims
from game.engine.turn.knowledge import look_around
from game.engine.turn.noticing import alert
from game.engine.turn.relics import grant, suitable
from game.engine.turn.run import new_run
from game.engine.turn.stairs import arrive
from game.engine.turn.verbs import command_for, tools
from game.lab.parallel.batches import map_seeds
from game.mechanics.monsters.followers import places_beside_hero

DEPTHS = (7, 8, 10, 11)
WARNING = 10  # Steps.
LEAST_PACK = 3


def meetings(hero: str, family: str, seed: int):
    catalog = load_catalog()
    for depth in DEPTHS:
        world = new_run(catalog, seed, hero)
        for relic in [boon.id for boon in suitable(world) if boon.family == family]:
            grant(world, relic)
        arrive(world, catalog.build_floor(catalog, seed, depth, 0))
        for pack in sorted({monster.pack for monster in world.floor.monsters.values()}):
            if meeting := meet(world.fork(), pack):
                yield meeting


def meet(world: World, pack: int) -> World | None:
    floor = world.floor
    members = [m for m in floor.monsters.values() if m.pack == pack and m.breed.side not in ("hero", "herd")]
    if len(members) < LEAST_PACK:
        return None
    steps, home = floor.land.steps_from(members[0].at), floor.land.steps_from(floor.start)
    stands = [at for at in positions(steps.values == WARNING) if floor.land.kind(at).cost == 1]
    if not stands:
        return None
    followers = [m for m in floor.monsters.values() if m.breed.id == "ferret"]
    floor.monsters = {m.at: m for m in members}
    floor.known, world.hero.at = floor.land, min(stands, key=home.at)
    for follower, at in zip(followers, places_beside_hero(world), strict=False):
        follower.at, floor.monsters[at] = at, follower
    for member in members:
        member.mood = IDLE
    alert(floor.packs[pack], members[0], world.hero.at, "heard")
    look_around(world)
    return world


def killed(world: World, command: Command) -> float:
    outlook = Outlook(world, command)
    routes = [route for route in outlook.routes.values() if route.actor.breed.side != "hero"]
    contact = min((route.turn for route in routes if route.fate == "attacks"), default=HORIZON)
    return mean(route.fate == "dies" and route.turn <= contact for route in routes)


def shares(hero: str, family: str, seed: int) -> list[tuple[float, float, float]]:
    rows = []
    for world in meetings(hero, family, seed):
        tool = tools(world)[0].item
        crossed = {at for route in Outlook(world).routes.values() for at in route.tiles}
        kills = {at: killed(world, command_for(tool, at)) for at in all_aims(world, tool)}
        if careless := [share for at, share in kills.items() if at in crossed]:
            rows.append((killed(world, WAIT), mean(careless), max(kills.values())))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8)
    catalog = load_catalog()
    parser.add_argument("--heroes", default=",".join(catalog.heroes))
    asked = parser.parse_args()
    seeds, heroes = range(1, asked.seeds + 1), asked.heroes.split(",")
    print("| build | " + " | ".join(heroes) + " |\n" + "| --- " * (len(heroes) + 1) + "|")
    for family in ("", *dict.fromkeys(boon.family for boon in catalog.relics.values())):
        cells = []
        for hero in heroes:
            rows = [row for found in map_seeds(partial(shares, hero, family), seeds, None) for row in found]
            cells.append(", ".join(f"{100 * mean(column):.0f}" for column in zip(*rows, strict=True)))
        print(f"| {family or 'none'} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
