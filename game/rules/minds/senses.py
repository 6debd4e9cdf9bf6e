"""Sight, hearing and scent: how a pack comes by its target, and how it loses it."""

from typing import Literal

from game.core.geometry import Pos, reach
from game.rules.belongings import has_lodestone
from game.rules.land import positions
from game.rules.sight import hidden
from game.rules.world import Monster, Pack, World

SEARCH_RING = 6  # How far past a cold trail a pack looks.


def perceive(world: World) -> None:
    """Bring every pack's target up to date. A surer sense overrules a vaguer one, so it comes later."""
    floor = world.floor
    noises, world.noises = world.noises, []
    if floor.frozen:
        return
    for pack in floor.packs:
        if pack.target:
            pack.age += 1
            if pack.age > world.catalog.tuning.patience:
                pack.target, pack.sense = None, ""
    monsters = sorted(floor.monsters.values(), key=lambda monster: monster.id)
    for monster in monsters:
        _search_on(world, monster)
        if "smells" in monster.breed.knacks and monster.mood != "asleep":
            _smell(world, monster)
    ticking = [(at, world.catalog.items[lure.item].power) for at, lure in sorted(floor.lures.items())]
    for at, loudness in noises + ticking:
        if loudness:
            hear(world, monsters, at, loudness)
    if world.hero.hp > 0:
        _find_hero(world, monsters)
    for monster in monsters:
        pack = floor.packs[monster.pack]
        if pack.target and pack.age == 0 and pack.sense in ("seen", "felt"):
            _wake(monster)


def sees_hero(world: World, monster: Monster) -> bool:
    hero, land, (x, y) = world.hero, world.floor.land, monster.at
    distance = max(abs(x - hero.at[0]), abs(y - hero.at[1]))
    if distance > monster.breed.sight or hero.hp <= 0 or world.floor.frozen:
        return False
    if distance > 2 and (
        distance > monster.breed.sight - world.perk("shroud") or hidden(land, hero.at, monster.at)
    ):
        return False
    return bool(land.sightlines(hero.at)[y, x])


def _alert(
    pack: Pack, monster: Monster, target: Pos, sense: Literal["seen", "heard", "smelled", "felt"]
) -> None:
    pack.target, pack.sense, pack.origin, pack.age = target, sense, monster.at, 0


def _wake(monster: Monster) -> None:
    if monster.mood == "asleep" and not monster.delay:
        monster.mood = "waking"


def hear(world: World, monsters: list[Monster], at: Pos, loudness: int) -> None:
    """Sound goes round corners and not through rock, so it is a board like any other."""
    near = [m for m in monsters if reach(m.at, at) <= loudness + m.breed.hearing]
    if not near:
        return
    board = world.floor.land.board("air", ((at, 0),), loudness + max(m.breed.hearing for m in near))
    for monster in near:
        through_rock = world.catalog.gaits[monster.breed.gait].digs
        if through_rock or board.at(monster.at) <= loudness + monster.breed.hearing:
            _alert(world.floor.packs[monster.pack], monster, at, "heard")
            _wake(monster)


def _smell(world: World, monster: Monster) -> None:
    """Take the freshest scent within a step, and aim a little farther along it."""
    trail = world.hero.trail
    for index in range(len(trail) - 1, -1, -1):
        if (found := trail[index]) and reach(found, monster.at) <= 1:
            for ahead in trail[index : index + monster.breed.knacks["smells"] + 1]:
                if ahead is None:
                    if world.floor.packs[monster.pack].sense == "guessed":
                        return  # It is casting about from this very break, and would pace to and fro.
                    break
                found = ahead
            if reach(found, monster.at) > 1:
                pack = world.floor.packs[monster.pack]
                _alert(pack, monster, found, "smelled")
                # From well back along the scent, so that a search at its end goes onward.
                pack.origin = trail[max(0, index - SEARCH_RING)] or monster.at
            return


def _find_hero(world: World, monsters: list[Monster]) -> None:
    alarm, land = has_lodestone(world), world.floor.land
    for monster in monsters:
        pack = world.floor.packs[monster.pack]
        if monster.mood != "asleep" and sees_hero(world, monster):
            if not pack.target and monster.breed.damage and not hidden(land, monster.at, world.hero.at):
                world.tell("noticed", monster.at, monster.label)
            _alert(pack, monster, world.hero.at, "seen")
        elif alarm or "knows" in monster.breed.knacks:
            _alert(pack, monster, world.hero.at, "felt")


def _search_on(world: World, monster: Monster) -> None:
    """At a target where nobody is, guess that the quarry kept going. After one guess, give up."""
    floor = world.floor
    pack = floor.packs[monster.pack]
    if pack.target != monster.at or monster.at in floor.lures:
        return
    ring = floor.land.board(monster.breed.gait, ((monster.at, 0),), SEARCH_RING).values == SEARCH_RING
    if pack.sense == "guessed" or not ring.any():
        pack.target, pack.sense = None, ""
        return
    x, y = pack.origin
    pack.target = max(positions(ring), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
    pack.sense = "guessed"
