"""The bots' choice of command."""

from dataclasses import dataclass, field

from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.rules.belongings import has_lodestone
from game.rules.bot import errands, tactics
from game.rules.events import WAIT, Command
from game.rules.forecast import forecast
from game.rules.sight import known_monsters
from game.rules.travel import close_with, may_leave, threats
from game.rules.world import Monster, World

PATIENCE = 10  # Turns of a stand-off before a bot walks on.
BOREDOM = 150  # Turns without a discovery before it makes for the stairs.
LEAVING_OIL = 100
RESTING_OIL = 120


@dataclass
class Bot:
    """`boards` and `dives` are for measuring the game: without its board items, and past all its loot."""

    style: str = "careful"
    boards: bool = True
    dives: bool = False

    _depth: int = 0
    _standoff: int = 0  # Turns since the last blow, or since it last had enemies at all.
    _quiet: int = 0
    _known: object = None
    _discovered: int = 0
    _visits: dict[Pos, int] = field(default_factory=dict)

    def command(self, world: World) -> Command:
        if world.offer:
            return errands.choose_boon(world)
        known = known_monsters(world)
        enemies = threats(world, known)
        self._take_stock(world, enemies)
        if self._standoff > PATIENCE:
            enemies = [enemy for enemy in enemies if reach(enemy.at, world.hero.at) <= 1]
        if self.style == "reckless":
            return close_with(world, enemies) or self._errand(world)
        return self._careful(world, known, enemies)

    def _take_stock(self, world: World, enemies: list[Monster]) -> None:
        hero, floor = world.hero, world.floor
        if self._depth != floor.depth:
            self._depth, self._visits = floor.depth, {}
        if self._known is not floor.known and hero.at not in self._visits:
            self._discovered = world.turn
        self._known, self._visits[hero.at] = floor.known, world.turn
        self._quiet = 0 if enemies else self._quiet + 1
        self._standoff = (
            0 if hero.last == "strike" or self._quiet > PATIENCE else self._standoff + bool(enemies)
        )

    def _careful(self, world: World, known: list[Monster], enemies: list[Monster]) -> Command:
        hero = world.hero
        if hero.at == world.floor.stairs and may_leave(world) and self._hurried(world):
            return Command("descend")
        if self._standoff <= PATIENCE and not (self._hurried(world) and may_leave(world)):
            enemies += [m for m in known if m not in enemies and _easy_prey(world, m)]
        if enemies:
            return self._fight(world, enemies, known)
        if "chart" in hero.pack:
            return Command("use", what="chart")
        weary = hero.hp < hero.max_hp - 1 and (hero.last == "rest" or hero.hp * 4 < hero.max_hp * 3)
        safe = not world.floor.known.kind(hero.at).damage and not has_lodestone(world) and self._quiet > 2
        if weary and safe and hero.oil > (RESTING_OIL if hero.hp * 2 > hero.max_hp else RESTING_OIL // 3):
            return Command("rest")
        errand = self._errand(world)
        return tactics.safely(world, errand, known) if known else errand

    def _fight(self, world: World, enemies: list[Monster], known: list[Monster]) -> Command:
        hero = world.hero
        idle, cost = forecast(world, WAIT, known), tactics.fight_cost(world, enemies)
        if (
            "flask" in hero.pack
            and hero.hp * 2 <= hero.max_hp
            and hero.hp <= max(idle.damage * 2, cost * 0.7)
        ):
            return Command("use", what="flask")
        errand = self._errand(world) if self._hurried(world) and may_leave(world) else None
        plan = tactics.plan(world, enemies, known, idle, errand)
        if reach(enemies[0].at, hero.at) <= 5 and (cost > hero.hp * 0.15 or "javelin" in hero.pack):
            price = max(2.0, hero.hp * (0.2 if sum(hero.pack.values()) < 6 else 0.1))
            return tactics.better_item(world, enemies, known, plan, price, self.boards) or plan
        return plan

    def _hurried(self, world: World) -> bool:
        low = self.style == "careful" and world.hero.oil < LEAVING_OIL
        return self.dives or low or has_lodestone(world) or world.turn - self._discovered > BOREDOM

    def _errand(self, world: World) -> Command:
        return (
            (errands.leave(world) if self._hurried(world) else None)
            or errands.explore(world)
            or errands.leave(world)
            or self._roam(world)
        )

    def _roam(self, world: World) -> Command:
        """With nowhere left to go, take the step least lately taken, which in time covers the floor."""
        here, ground = world.hero.at, world.floor.known.ground("hands")
        ways = [way for way in DIRECTIONS if ground.allows(here, moved(here, way))]
        return (
            Command("move", min(ways, key=lambda way: self._visits.get(moved(here, way), -1)))
            if ways
            else WAIT
        )


def _easy_prey(world: World, monster: Monster) -> bool:
    steps = world.floor.known.board("hands", ((world.hero.at, 0),), 4).at(monster.at)
    nuisance = monster.mood == "asleep" or {"ripens", "spawns"} & set(monster.breed.knacks)
    return steps <= (4 if nuisance else 1)
