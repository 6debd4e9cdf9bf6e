"""The hero's blows. Damage is fixed, so that every fight can be worked out in advance."""

from game.core.geometry import Pos, moved
from game.engine.state.vocabulary import ASLEEP, SURPRISED
from game.engine.state.world import Actor, World
from game.engine.turn.harm import after_blow, blow_damage, hurt, off_guard, softened


def plain_damage(world: World) -> int:
    power: int = world.catalog.items[world.hero.weapon].power
    return power + world.hero.bonus().power


def hero_damage(world: World, victim: Actor, times: int = 1) -> int:
    """Return what the hero's next blow would deal."""
    if off_guard(world, victim):
        times += 1 + world.hero.bonus().surprise
    return blow_damage(world, world.hero, victim, times * plain_damage(world))


def blows_to_kill(world: World, victim: Actor) -> int:
    """Return how many of the hero's blows would kill a monster, or 0 if they do it no harm."""
    hero = world.hero
    first = softened(world, victim, hero_damage(world, victim), hero)
    later = softened(world, victim, blow_damage(world, hero, victim, plain_damage(world)), hero)
    if not first or not later:
        return 0
    early = min(-(-victim.hp // first), 1 if victim.mood is ASLEEP else max(1, victim.delay))
    left = max(0, victim.hp - early * first)
    return early - (-left // later)


def beside(world: World, at: Pos, direction: Pos) -> Actor | None:
    """Return the monster that a blow from `at` would meet."""
    monster = world.floor.monsters.get(moved(at, direction))
    return monster if monster is not None and world.floor.land.in_reach(at, monster.at) else None


def reaches(world: World, direction: Pos) -> list[Actor]:
    """Return whom a blow in this direction would strike."""
    hero = world.hero
    near = beside(world, hero.at, direction)
    victims = [] if near is None else [near]
    for trait in hero.hooks().widen:
        victims = trait.widen(world, hero, direction, victims)
    return [victim for victim in victims if not makes_way(world, victim)] if victims else victims


def makes_way(world: World, monster: Actor) -> bool:
    """The hero changes places with a follower, and with whatever no blow can hurt. So no corner is a trap."""
    return not monster.is_enemy_of(world.hero) or not softened(world, monster, 1, world.hero)


def attack(world: World, direction: Pos) -> bool:
    """Strike in a direction if the weapon reaches anyone there. Return whether it did."""
    victims = reaches(world, direction)
    if not victims:
        return False
    for victim in victims:
        land_blow(world, victim)
    for trait in world.hero.traits():
        trait.after_attack(world, world.hero, direction, victims)
    return True


def passing_blows(world: World, direction: Pos) -> list[tuple[Actor, int]]:
    """Return whom a step in this direction would strike on the way, and how many times over."""
    hero = world.hero
    return [
        blow for trait in hero.hooks().passing_blows for blow in trait.passing_blows(world, hero, direction)
    ]


def land_blow(world: World, victim: Actor, times: int = 1) -> None:
    hero, unaware = world.hero, off_guard(world, victim)
    if victim.hp <= 0:
        return
    if unaware:
        world.tell(SURPRISED, victim.at, hero.label, victim.label)
    hurt(world, victim, hero_damage(world, victim, times), hero.weapon, hero)
    if victim.hp > 0 or not unaware:  # One who dies unawares dies quietly.
        world.noises.append((hero.at, world.catalog.tuning.fight_noise))
    after_blow(world, hero, victim)
