"""ASCII scenes for the rules' tests. Expected numbers come from the catalog, so tuning breaks no test."""

from functools import partial

from game.content.editions import load_catalog
from game.core.geometry import DIRECTIONS, heading
from game.engine.state.commands import WAIT, Command
from game.engine.turn.advance import advance, pass_time
from game.engine.turn.knowledge import look_around
from game.engine.turn.relics import grant
from game.floors.staging import stage

COMPASS = dict(zip(["n", "e", "s", "w", "ne", "se", "sw", "nw"], DIRECTIONS, strict=True))


class Scene:
    """A staged world whose hero is unarmoured and all but unkillable, unless a test says otherwise."""

    def __init__(self, picture, hero_hp=500, edition=1, hero=None, **legend):
        self.world = stage(load_catalog(edition), picture.split(), legend, hero=hero)
        self.hero, self.floor, self.catalog = self.world.hero, self.world.floor, self.world.catalog
        if self.hero.hp:
            self.hero.hp = self.hero.max_hp = hero_hp
        self.hero.armour, self.hero.perks, self.hero.inventory = "shirt", {}, {}
        self.events, self.decisions = [], []
        look_around(self.world)

    def give(self, command):
        self.events += advance(self.world, command, self.decisions.append)
        return self

    def wait(self, turns=1):
        for _ in range(turns):
            if self.hero.hp:
                self.give(WAIT)
            else:
                self.events += pass_time(self.world, self.decisions.append)
        return self

    def until(self, done, most=60):
        """Wait until `done()`, and return the turns that it took."""
        for turns in range(most):
            if done():
                return turns
            self.wait()
        raise AssertionError(f"not within {most} turns")

    def go(self, ways):
        for way in ways.split():
            self.give(Command("move", COMPASS[way]))
        return self

    def hit(self, monster):
        return self.give(Command("move", heading(self.hero.at, monster.at)))

    def use(self, item, at=None):
        self.hero.inventory[item] = self.hero.inventory.get(item, 0) + 1
        return self.give(Command("use", at, item))

    def tool(self, at):
        return self.give(Command("tool", at))

    def carrying(self, *relics):
        for relic in relics:
            grant(self.world, relic)
        return self

    def all(self, kind):
        return sorted((m for m in self.floor.monsters.values() if m.label == kind), key=lambda m: m.id)

    def one(self, kind):
        (monster,) = self.all(kind)
        return monster

    def sturdy(self):
        for monster in self.floor.monsters.values():
            monster.hp = monster.max_hp = 500
        return self

    @property
    def taken(self):
        return self.hero.max_hp - self.hero.hp

    def damage(self, kind):
        return self.catalog.breeds[kind].damage

    def ground(self, at):
        return self.floor.land.kind(at).id

    def told(self, kind, **fields):
        return [
            e
            for e in self.events
            if e.kind.name == kind and all(getattr(e, k) == v for k, v in fields.items())
        ]

    def track(self, monster):
        return [
            each.to for each in self.decisions if each.monster == monster.id and each.action.name == "step"
        ]

    def moods(self, monster):
        """Return a monster's moods in order, without repeats."""
        moods = [each.mood.name for each in self.decisions if each.monster == monster.id]
        return [mood for index, mood in enumerate(moods) if not index or moods[index - 1] != mood]


Second = partial(Scene, edition=2)
Third = partial(Scene, edition=3)
