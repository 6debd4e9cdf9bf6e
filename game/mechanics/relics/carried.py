"""Rules that the hero carries: the traits of relics and of the higher tiers."""

from typing import ClassVar, Literal

from game.core.geometry import Pos, reach
from game.engine.state.catalog import Item, Relic, Terrain
from game.engine.state.events import YOU
from game.engine.state.mechanic import Aim, Cost, Count, Effect, Positive, Radius, Tolls, Trait
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import Actor, Floor, World
from game.engine.turn.harm import heal, hurt
from game.engine.turn.placing import new_pack, spawn
from game.mechanics.ground.fire import set_off
from game.mechanics.items.effects import caught

LEARNING_TURNS = 3

FOLLOWED = EventKind("followed", "{A_who} has come down after you.", "bad")
ROUSED = EventKind("roused", "Your {thing} acts.", "violet")


def _marks(floor: Floor) -> object:
    """Return what an effect can change without any event being told."""
    return floor.land, [*floor.tokens], [monster.delay for monster in floor.monsters.values()]


class _Carried(Trait, frozen=True, kw_only=True):
    on_monsters = False


class Reflex(_Carried, frozen=True, kw_only=True):
    """Sets off the effect of an `item` for free, `when` something happens and where it does.

    `when` is the use of the "tool", a monster's "crossing" what the tool left, a "ground_kill" (by the
    ground or another monster), a "hazard_kill" (by the ground alone), a "murder" (by another monster, at the
    killer's place), the "loss" of a follower (there too), an "own_kill", or being "struck" (at the attacker).
    """

    refers: ClassVar[dict[str, str]] = {"item": "item with an effect"}
    when: Literal["tool", "crossing", "ground_kill", "hazard_kill", "murder", "loss", "own_kill", "struck"]
    item: str
    of: str = ""  # If given, the only tool, or family of abilities, that it answers.
    in_sight: bool = False  # It acts only at a place that the hero sees.

    def _fire(self, world: World, happened: str, places: list[Pos]) -> None:
        item = world.catalog.items[self.item]
        if happened != self.when or not (effect := item.effect):
            return
        floor, told = world.floor, len(world.events)
        before = _marks(floor)
        for at in [at for at in places if world.sees(at) or not self.in_sight]:
            on_ground = effect.aim() is not Aim.KNOWN_GROUND or not floor.land.kind(at).solid
            if on_ground and not effect.refusal(world, at):
                effect.apply(world, item, at, effect.area(world, at))
        if len(world.events) == told and _marks(floor) == before:
            return
        hero, catalog = world.hero, world.catalog
        carried: list[Relic | Item] = [
            catalog.items[hero.armour],
            *(catalog.relics[name] for name in hero.relics),
        ]
        if relic := next((each.id for each in carried if self in each.traits), None):
            # The relic is named ahead of what it did, so that the player learns what their build is doing.
            world.tell(ROUSED, places[0], what=relic)
            world.events.insert(told, world.events.pop())

    def after_tool(self, world: World, hero: Actor, tool: Item, at: Pos, tiles: list[Pos]) -> None:
        effect = world.catalog.items[self.item].effect
        if self._answers(tool):
            self._fire(world, "tool", [at] if effect and effect.radius else tiles)

    def _answers(self, item: Item) -> bool:
        return item.use == "tool" and self.of in ("", item.id, item.family)

    def on_any_move(self, world: World, hero: Actor, mover: Actor) -> None:
        token = world.floor.tokens.get(mover.at)
        if token and self._answers(world.catalog.items[token.item]) and mover.is_enemy_of(hero):
            self._fire(world, "crossing", [mover.at])

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        if victim.breed.side == hero.breed.side:
            if by and by.hp > 0 and by.is_enemy_of(hero) and victim is not hero:
                self._fire(world, "loss", [by.at])
            return
        self._fire(world, "own_kill" if by is hero else "ground_kill", [victim.at])
        if by is None:
            self._fire(world, "hazard_kill", [victim.at])
        elif by.hp > 0 and by.is_enemy_of(hero):
            self._fire(world, "murder", [by.at])

    def on_struck(self, world: World, actor: Actor, attacker: Actor) -> None:
        self._fire(world, "struck", [attacker.at] if attacker.hp > 0 else [])


class Hold(Effect, frozen=True, kw_only=True):
    """Holds the monsters within `radius` for `turns`."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for monster in caught(world, tiles):
            monster.delay = max(monster.delay, self.lasts(world))


class Trip(Effect, frozen=True, kw_only=True):
    """Sets off the hazards within `radius`."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        set_off(world, tiles)


class Shards(Effect, frozen=True, kw_only=True):
    """Deals `power` to all within `radius`. It counts as the ground, so wards and armour are no help."""

    power: Positive = 1

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for victim in [world.actor_at(near) for near in tiles]:
            if victim:
                hurt(world, victim, self.power, item.id)


class Wake(_Carried, frozen=True, kw_only=True):
    """Boards charge `cost` for each of the last `tiles` that the hero has stepped off."""

    tiles: Positive
    cost: Cost

    def tolls(self, world: World, hero: Actor) -> Tolls:
        steps = dict.fromkeys(at for at in reversed(world.hero.trail) if at and at != hero.at)
        return tuple((at, self.cost) for at in list(steps)[: self.tiles])


class Veil(_Carried, frozen=True, kw_only=True):
    """Boards take the hazards within `radius` of the hero for floor, or every hazard of one `terrain`."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    radius: Radius = 0
    terrain: str = ""

    def tolls(self, world: World, hero: Actor) -> Tolls:
        land = world.floor.land
        tiles = (
            land.find(world.catalog.tiles[self.terrain])
            if self.terrain
            else land.around(hero.at, self.radius)
        )
        return tuple((at, 1 - land.kind(at).cost) for at in tiles if land.kind(at).dangerous)


class Lesson(_Carried, frozen=True, kw_only=True):
    """Boards charge `cost` more for a tile where the ground has killed, until it kills somewhere else."""

    cost: Cost

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        if by is None:
            counters = world.floor.counters
            if (counters.get("lesson x"), counters.get("lesson y")) != victim.at:
                counters["lesson turn"] = world.turn
            counters["lesson x"], counters["lesson y"] = victim.at

    def tolls(self, world: World, hero: Actor) -> Tolls:
        """They need a few turns to learn it, so a queue that is already on its way goes on."""
        counters = world.floor.counters
        learnt = world.turn - counters.get("lesson turn", world.turn) > LEARNING_TURNS
        at = counters.get("lesson x", 0), counters.get("lesson y", 0)
        return ((at, self.cost),) if learnt and world.floor.land.inside(at) else ()


class Hone(_Carried, frozen=True, kw_only=True):
    """The ground deals `amount` more, to the hero too, and holds whoever it wounds for `holds` turns."""

    amount: Count = 0
    holds: Count = 0

    def sharpen(self, world: World, victim: Actor, damage: int, by: Actor | None) -> int:
        if by is None and victim is not world.hero:
            victim.delay = max(victim.delay, self.holds)
        return damage + self.amount * (by is None)


class Feud(_Carried, frozen=True, kw_only=True):
    """The hero's enemies deal `amount` more to each other."""

    amount: Positive

    def sharpen(self, world: World, victim: Actor, damage: int, by: Actor | None) -> int:
        between = by is not None and world.hero.breed.side not in (by.breed.side, victim.breed.side)
        return damage + self.amount * between


class Unwary(_Carried, frozen=True, kw_only=True):
    """The ground deals `amount` more to a monster that is not hunting, such as one lured or bolting."""

    amount: Positive

    def sharpen(self, world: World, victim: Actor, damage: int, by: Actor | None) -> int:
        return damage + self.amount * (by is None and victim is not world.hero and not victim.mood.hunts)


class Lightfoot(_Carried, frozen=True, kw_only=True):
    """Hazards that go off when trodden on do not notice the hero."""

    def ignores(self, ground: Terrain) -> bool:
        underfoot = ground.machine is not None and not ground.machine.ticks
        return ground.hazard and underfoot and not ground.deliberate


class Siphon(_Carried, frozen=True, kw_only=True):
    """The hero heals `amount` when the ground or a monster kills within `radius` tiles."""

    amount: Positive = 1
    radius: Radius = 3

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        if by is not hero and victim.is_enemy_of(hero) and reach(victim.at, hero.at) <= self.radius:
            heal(hero, self.amount)


class Dogged(_Carried, frozen=True, kw_only=True):
    """A `monster` comes down the hero's way in, after `turns` on a floor."""

    refers: ClassVar[dict[str, str]] = {"monster": "monster"}
    monster: str
    turns: Positive

    def after_action(self, world: World, actor: Actor) -> None:
        floor = world.floor
        if world.turns_here() >= self.turns and "dogged" not in floor.counters and floor.start not in world:
            floor.counters["dogged"] = 1
            spawn(floor, world.catalog.breeds[self.monster], floor.start, new_pack(floor, floor.start))
            world.tell(FOLLOWED, floor.start, self.monster, YOU)
