"""Relics: which are offered, and the mastery that several of one family bring."""

from typing import Final

from game.core.rng import stream
from game.engine.state.catalog import Relic
from game.engine.state.events import YOU
from game.engine.state.vocabulary import BLESSED
from game.engine.state.world import World
from game.engine.turn.belongings import gain_perks

RELICS_OFFERED: Final = 3


def deal_relics(world: World, depth: int) -> tuple[str, ...]:
    """Deal from a shuffled deck, so that a relic passed over stays away until the others have come up."""
    relics, hero = suitable(world), world.hero
    shuffles, hands = divmod(depth - 1, max(1, len(relics) // RELICS_OFFERED))
    stream(world.seed, "boons", shuffles).shuffle(relics)
    relics = relics[hands * RELICS_OFFERED :] + relics[: hands * RELICS_OFFERED]
    deck = [relic for relic in relics if hero.relics.count(relic.id) < relic.most]
    hand = list(dict.fromkeys([relic.id for relic in [*_favoured(world, deck), *deck]]))
    return tuple(hand[:RELICS_OFFERED])


def _favoured(world: World, deck: list[Relic]) -> list[Relic]:
    """A run opens with a choice between families, and is then offered one more of its own each time."""
    if not world.hero.relics:
        return list({relic.family: relic for relic in deck if relic.opens}.values())
    family = leading_family(world)
    kin = sorted([relic for relic in deck if family and relic.family == family], key=lambda relic: relic.id)
    stream(world.seed, "kin").shuffle(kin)
    # Taking another relic moves this on, so one that is passed over is not offered again at once.
    return [kin[len(world.hero.relics) % len(kin)]] if kin else []


def leading_family(world: World) -> str:
    """Return the unmastered family that the hero has most of. Of equals, it is the one added to last."""
    relics = [world.catalog.relics[name] for name in reversed(world.hero.relics)]
    held, mastered = [relic.family for relic in relics], [relic.family for relic in relics if relic.mastery]
    return max([family for family in held if family and family not in mastered], key=held.count, default="")


def mastery_of(world: World, family: str) -> Relic | None:
    """Return what a family's relics lead to, if this hero has yet to earn it and can be offered enough."""
    offered = sum([relic.family == family for relic in suitable(world)])
    for relic in world.catalog.relics.values():
        if relic.family == family and 0 < relic.mastery <= offered and relic.id not in world.hero.relics:
            return relic
    return None


def relics_of(world: World, family: str) -> int:
    return sum([world.catalog.relics[name].family == family for name in world.hero.relics])


def suitable(world: World) -> list[Relic]:
    hero: str = world.hero.breed.id
    dealt = [relic for relic in world.catalog.relics.values() if not relic.mastery]
    if world.hero.slots:  # A relic of a family bends that family's abilities, and is no use without one.
        families = ["", *[world.catalog.items[slot.item].family for slot in world.hero.slots]]
        dealt = [relic for relic in dealt if relic.family in families]
    return [relic for relic in dealt if not relic.heroes or hero in relic.heroes]


def grant(world: World, relic: str) -> None:
    world.hero.relics = (*world.hero.relics, relic)
    gain_perks(world.hero, world.catalog.relics[relic].perks)
    world.tell(BLESSED, world.hero.at, YOU, what=relic)
    family: str = world.catalog.relics[relic].family
    mastery = mastery_of(world, family)
    if mastery is not None and relics_of(world, family) >= mastery.mastery:
        grant(world, mastery.id)
