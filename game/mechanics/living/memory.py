"""What a floor remembers of its dead, and what the player finds out about its monsters."""

from typing import ClassVar

from game.core.geometry import Pos
from game.core.rng import stream
from game.engine.state.catalog import Item
from game.engine.state.mechanic import Aim, Cost, Count, Effect
from game.engine.state.rules import Rule
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import Actor, Token, World
from game.engine.turn.knowledge import QUIRK_TURNS, in_view, studying

_QUIRKED = "quirked"  # The floor's counter of the monsters that have been given theirs.

FOUND_OUT = EventKind("found_out", "You have noticed that {who} {rule}.", "cyan", halts=True)


def follow_on(world: World, name: str, at: Pos) -> None:
    """Let an item's effect act on a tile, for nothing."""
    if name and (effect := (item := world.catalog.items[name]).effect):
        effect.apply(world, item, at, effect.area(world, at))


class Mark(Effect, frozen=True, kw_only=True):
    """Leaves a token for `turns`, for which boards charge `cost`. It `then` sets off another item."""

    refers: ClassVar[dict[str, str]] = {"then": "item with an effect"}
    cost: Cost = 0
    then: str = ""

    def aim(self) -> Aim:
        return Aim.GROUND

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.floor.tokens.setdefault(at, Token(item.id, self.turns))

    def on_spent(self, world: World, at: Pos) -> None:
        follow_on(world, self.then, at)

    def goal_of(self) -> str:
        return "" if self.cost else "remains"

    def toll(self) -> int:
        return self.cost

    def token_glyphs(self) -> str:
        return "†;"


class Scars(Rule, frozen=True, kw_only=True):
    """Each death sets off the item that `scar` names, on its tile."""

    refers: ClassVar[dict[str, str]] = {"scar": "item with an effect"}
    lesson = "A death leaves a scar that monsters go round, so the same trick may fail the second time."
    scar: str

    def on_death(self, world: World, victim: Actor, by: Actor | None) -> None:
        follow_on(world, self.scar, victim.at)


class Quirks(Rule, frozen=True, kw_only=True):
    """In each run, `quirked` of the breeds that come in packs have a quirk, which watching gives away."""

    quirked: Count

    def _dealt(self, world: World) -> dict[str, str]:
        catalog, rng = world.catalog, stream(world.seed, "quirks")
        tables = [name for act in catalog.acts.values() for name in (*act.easy, *act.hard)]
        groups = [catalog.groups[name].members for name in tables if name in catalog.groups]
        breeds = sorted({name for members in groups for name in members})
        quirks = [name for name, quirk in catalog.quirks.items() for _ in range(quirk.weight)]
        rng.shuffle(breeds)
        rng.shuffle(quirks)
        return dict(zip(breeds[: self.quirked], dict.fromkeys(quirks), strict=False))

    def on_arrive(self, world: World) -> None:
        floor = world.floor
        if floor.plan and floor.counters.get(_QUIRKED) != floor.next_id:
            floor.counters[_QUIRKED], dealt = floor.next_id, self._dealt(world)
            for monster in floor.monsters.values():
                if quirk := dealt.get(monster.breed.id):
                    monster.quirk, monster.breed = quirk, world.catalog.quirked(monster.breed.id, quirk)

    def end_turn(self, world: World) -> None:
        self.on_arrive(world)
        if world.offstage is not None or world.hero.hp <= 0:
            return
        counters = world.hero.counters
        seen = {studying(m): m for m in world.floor.monsters.values() if m.quirk and in_view(world, m)}
        for name, monster in seen.items():
            if counters.get(name, 0) < QUIRK_TURNS:
                counters[name] = counters.get(name, 0) + 1
                if counters[name] == QUIRK_TURNS:
                    world.tell(FOUND_OUT, monster.at, monster.label, what=monster.quirk)
