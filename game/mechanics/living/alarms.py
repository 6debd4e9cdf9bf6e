"""What lifting a floor's prize sets off. It is on the map from the start, so the getaway can be planned."""

from typing import ClassVar

from game.core.geometry import Pos, reach
from game.engine.state.catalog import Terrain
from game.engine.state.costs import AIR
from game.engine.state.events import YOU
from game.engine.state.land import positions
from game.engine.state.mechanic import Count, Machine, Positive, Status
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.knowledge import learn
from game.engine.turn.noticing import alert, by_id
from game.engine.turn.placing import cover
from game.engine.turn.summoning import reinforcement, summon
from game.mechanics.ground.traps import become
from game.mechanics.living.workers import is_guard

TRIPPED = EventKind("tripped", "That trips the {thing}.", "bad", halts=True)
RELEASED = EventKind("released", "{A_who} comes out of the {thing}.", "bad", halts=True)
WENT_OFF = EventKind("went_off", "The {thing} goes off!", "bad", halts=True)
UNBOLTED = EventKind("unbolted", "The stairs are open again.", "good", halts=True)


class Barred(Status, frozen=True):
    """What `alarm` gives a floor. It does nothing to a monster."""

    words: ClassVar[str] = "stairs barred"
    onset: ClassVar[str] = "is none the worse"
    bars: ClassVar[bool] = True
    ends: ClassVar[EventKind | None] = UNBOLTED


class Alarm(Machine, frozen=True, kw_only=True):
    """Goes off `after` the prize is taken, one tile `every` so many turns, or as soon as it is broken.

    It lets out a `monster` on an `errand`, and one more at each of the `most` nearest tokens that it
    `raises`. It `rouses` every guard, and `bars` the stairs for so many turns.
    """

    refers: ClassVar[dict[str, str]] = {
        "monster": "group, monster or table",
        "errand": "errand",
        "raises": "item",
    }
    ticks = True
    awaits_prize = True
    after: Positive = 2
    every: Count = 0
    monster: str = ""
    errand: str = ""
    raises: str = ""
    most: Count = 0
    rouses: bool = False
    bars: Count = 0

    def on_prize(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        floor, here = world.floor, world.hero.at
        for place, at in enumerate(sorted(tiles, key=lambda each: reach(each, here))):
            floor.counters[f"alarm {at}"] = world.turn + self.after + self.every * place
        if self.bars:
            floor.status[Barred.type_name()] = self.bars
        world.tell(TRIPPED, here, YOU, YOU, ground.id)

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        for at in tiles:
            if self.count(world, at) == 1:
                self.set_off(world, at, ground)

    def on_broken(self, world: World, actor: Actor, at: Pos, ground: Terrain) -> None:
        self.set_off(world, at, ground)

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        floor = world.floor
        floor.counters.pop(f"alarm {at}", None)
        become(world, at, ground.leaves)
        for guard in by_id(world) if self.rouses and world.hero.hp > 0 else ():
            if is_guard(world, guard):
                alert(floor.packs[guard.pack], guard, world.hero.at, "heard")
        graves = [spot for spot, token in floor.tokens.items() if token.item == self.raises]
        graves = sorted(graves, key=lambda spot: (reach(spot, at), spot))[: self.most]
        for spot in graves:
            del floor.tokens[spot]
        come = [each for spot in (at, *graves) for each in self._let_out(world, spot)]
        world.tell(RELEASED if come else WENT_OFF, at, come[0].label if come else "", YOU, ground.id)

    def _let_out(self, world: World, at: Pos) -> list[Actor]:
        come = summon(world, reinforcement(world, self.monster), [at]) if self.monster else []
        for each in come:
            each.errand = self.errand
        return come

    def count(self, world: World, at: Pos) -> int:
        due = world.floor.counters.get(f"alarm {at}")
        return 0 if due is None else due - world.turn

    def count_words(self, count: int) -> str:
        return f"It goes off in {count}." if count else "Lifting the prize trips it, and so does breaking it."


class Surge(Machine, frozen=True, kw_only=True):
    """Spreads `terrain` a step each `pace` turns, as far as `steps`. That `lasts` so long on each tile.

    It passes over ground that is `fixed`. When it is done, it is what its terrain `leaves`.
    """

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    ticks = True
    terrain: str
    steps: Positive
    pace: Positive = 1
    lasts: Positive

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        floor = world.floor
        for at in tiles:
            floor.wear[at] = floor.wear.get(at, 0) + 1
            far, early = divmod(floor.wear[at], self.pace)
            if far > self.steps:
                become(world, at, ground.leaves)
            elif not early:
                front = positions(floor.land.board(AIR, ((at, 0),), far).values == far)
                cover(floor, front, self.terrain, self.lasts)
                learn(world, front)

    def count(self, world: World, at: Pos) -> int:
        return (self.steps + 1) * self.pace - world.floor.wear.get(at, 0)

    def count_words(self, count: int) -> str:
        return f"It runs dry in {count}."
