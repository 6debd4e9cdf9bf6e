"""Wounds and deaths, whoever deals them."""

from game.core import terrain as tile
from game.core.geometry import Pos
from game.rules.events import YOU
from game.rules.placing import cover, drop, spawn
from game.rules.world import Body, Monster, World

SPORE_TURNS = 8
PROVOKED_TURNS = 4

# In any other mood a monster's mind is not on the hero.
_WARY = frozenset({"hunting", "flanking", "aiming", "ambushing", "fleeing", "wary", "tending"})


def off_guard(world: World, monster: Monster) -> bool:
    """The hero's blows count double on the held, as does a first one on the unwary or from tall grass."""
    unready = monster.mood not in _WARY or world.floor.land.tile(world.hero.at) == tile.GRASS
    return monster.delay > 0 or (unready and "provoked" not in monster.status)


def after_armour(world: World, victim: Body, damage: int) -> int:
    """Armour and a braced stance soften a blow, but never to nothing."""
    if isinstance(victim, Monster):
        return max(1, damage - victim.breed.armour)
    return max(1, damage - world.perk("armour") - (world.perk("brace") if world.hero.braced else 0))


def hurt(world: World, victim: Body, damage: int, cause: str, by: Body | None = None) -> None:
    """Take health from a body. `cause` is the breed, terrain or item to blame."""
    if victim.hp <= 0:
        return
    victim.hp = max(0, victim.hp - damage)
    world.tell("hurt", victim.at, by.label if by else "", victim.label, cause, damage)
    if not isinstance(victim, Monster):
        if victim.hp == 0:
            world.outcome, world.cause = "died", cause
            world.tell("died", victim.at, whom=YOU, what=cause)
    elif victim.hp == 0:
        _fall(world, victim, by)
    else:
        _react(world, victim, by)


def heal(world: World, body: Body, amount: int) -> int:
    gained = min(amount, body.max_hp - body.hp)
    body.hp += gained
    return gained


def free_beside(world: World, monster: Monster) -> Pos | None:
    ground = world.floor.land.ground(monster.breed.gait)
    free = (at for at in ground.neighbours(monster.at) if at not in world)
    return next((at for at in free if not world.floor.land.kind(at).solid), None)


def _react(world: World, monster: Monster, by: Body | None) -> None:
    if monster.mood == "asleep":
        monster.mood, monster.delay = "waking", 0
    if isinstance(by, Monster):
        monster.grudge = by.id
    elif by:
        monster.status["provoked"] = PROVOKED_TURNS
    least = monster.breed.knacks.get("splits")
    if by and least and monster.hp >= least and (spot := free_beside(world, monster)):
        half = spawn(world.floor, monster.breed, spot, monster.pack, "waking")
        half.hp = monster.hp // 2
        monster.hp -= half.hp
        half.status["provoked"] = PROVOKED_TURNS
        world.tell("split", spot, monster.label)


def _fall(world: World, monster: Monster, by: Body | None) -> None:
    floor, breed = world.floor, monster.breed
    del floor.monsters[monster.at]
    if breed.becomes:
        heir = spawn(floor, world.catalog.breeds[breed.becomes], monster.at, monster.pack, "waking")
        heir.carrying = monster.carrying
        heir.status["provoked"] = PROVOKED_TURNS
        world.tell("became", monster.at, breed.id, heir.label)
        return
    world.tell("killed", monster.at, by.label if by else "", breed.id)
    for item in (*monster.carrying, *([breed.drops] if breed.drops else [])):
        world.tell("dropped", drop(floor, item, monster.at), breed.id, what=item)
    if by is world.hero:
        world.hero.kills += 1
        heal(world, world.hero, world.perk("leech"))
    if "spills" in breed.knacks:
        cover(floor, floor.land.around(monster.at, 1), tile.WATER, breed.knacks["spills"])
    if "bursts" in breed.knacks:
        cloud = floor.land.around(monster.at, breed.knacks["bursts"])
        world.tell("burst", monster.at, breed.id, tiles=tuple(cloud))
        for at in cloud:
            if at in floor.monsters:
                floor.monsters[at].status["confused"] = SPORE_TURNS
