"""The bots' choice of command, and a whole run played by one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.rules.belongings import has_lodestone
from game.rules.bot import errands, tactics
from game.rules.events import WAIT, Command, Refused
from game.rules.forecast import forecast
from game.rules.sight import known_monsters
from game.rules.travel import threats
from game.rules.turn import advance
from game.rules.world import Monster, World

STYLES = ("careful", "reckless")
STUCK_AFTER = 3000  # Commands on one floor.
PATIENCE = 12  # Turns of a stand-off before the careful bot walks on, or walks in.
LEAVING_OIL = 120
RESTING_OIL = 150


@dataclass
class Bot:
    """`boards` and `dives` are for measuring the game: without its board items, and past all its loot."""

    style: str = "careful"
    boards: bool = True
    dives: bool = False
    quarry: Pos | None = None  # Where a monster that has to die was last seen.
    calm: int = 0  # Turns with a monster in sight and no blow struck.
    health: int = 0
    depth: int = 0
    visits: dict[Pos, int] = field(default_factory=dict)

    def command(self, world: World) -> Command:
        if world.offer:
            return errands.choose_boon(world)
        known = known_monsters(world)
        self._take_stock(world, known)
        if self.style == "reckless":
            foes = threats(world, known) if self.calm < PATIENCE else []
            return errands.close_with(world, foes) or self._errand(world, known)
        return self._careful(world, known)

    def _take_stock(self, world: World, known: list[Monster]) -> None:
        if self.depth != world.floor.depth:
            self.depth, self.quarry, self.visits = world.floor.depth, None, {}
        self.visits[world.hero.at] = world.turn
        self.calm = (
            0 if world.hero.last == "strike" or world.hero.hp < self.health or not known else self.calm + 1
        )
        self.health = world.hero.hp
        for monster in known:
            if monster.breed.becomes.startswith("keeper") or monster.breed.drops == "lodestone":
                self.quarry = monster.at
        if self.quarry == world.hero.at:
            self.quarry = None

    def _careful(self, world: World, known: list[Monster]) -> Command:
        hero = world.hero
        enemies = threats(world, known)
        enemies += [m for m in known if m not in enemies and reach(m.at, hero.at) <= 2 and _worth_killing(m)]
        if (
            errands.may_leave(world)
            and hero.at == world.floor.stairs
            and (self.dives or has_lodestone(world))
        ):
            return Command("descend")
        if enemies:
            return self._fight(world, enemies, known)
        if "chart" in hero.pack:
            return Command("use", what="chart")
        resting = hero.hp < hero.max_hp - 1 and (hero.last == "rest" or hero.hp * 4 < hero.max_hp * 3)
        safe = not world.floor.known.kind(hero.at).damage and not has_lodestone(world)
        if resting and safe and hero.oil > (RESTING_OIL if hero.hp * 2 > hero.max_hp else RESTING_OIL // 3):
            return Command("rest")
        return self._errand(world, known)

    def _fight(self, world: World, enemies: list[Monster], known: list[Monster]) -> Command:
        hero = world.hero
        idle, cost = forecast(world, WAIT, known), tactics.fight_cost(world, enemies)
        if (
            "flask" in hero.pack
            and hero.hp * 2 <= hero.max_hp
            and hero.hp <= max(idle.damage * 2, cost * 0.7)
        ):
            return Command("use", what="flask")
        spare = sum(hero.pack.values())
        if reach(enemies[0].at, hero.at) <= 5 and (cost > hero.hp * 0.2 or "javelin" in hero.pack):
            price = max(2.0, hero.hp * (0.22 if spare < 6 else 0.12))
            if use := tactics.best_item(world, enemies, known, price, self.boards):
                return use
        coming = any(plan.action == "step" and reach(plan.to, hero.at) < reach(plan.start, hero.at)
                     for enemy in enemies for plan in idle.plans.get(enemy.id, []))  # fmt: skip
        if self.calm > 3 * PATIENCE:
            return self._errand(world, known)
        if self.calm > PATIENCE or has_lodestone(world):
            errand: Command | None = self._errand(world, known)
        elif coming and not any("shoots" in enemy.breed.knacks for enemy in enemies):
            errand = WAIT
        else:
            errand = errands.close_with(world, enemies)
        return tactics.best_blow(world, enemies, known, errand)

    def _errand(self, world: World, known: list[Monster]) -> Command:
        bodies = tuple(monster.at for monster in known)
        hurried = (
            self.dives or has_lodestone(world) or (self.style == "careful" and world.hero.oil < LEAVING_OIL)
        )
        steps: list[Callable[[], Command | None]] = [
            lambda: errands.leave(world, bodies) if hurried else None,
            lambda: errands.explore(world, bodies),
            lambda: errands.leave(world, bodies),
            lambda: errands.toward(world, ((self.quarry, 0),)) if self.quarry else None,
        ]
        return next(filter(None, (step() for step in steps)), None) or self._roam(world)

    def _roam(self, world: World) -> Command:
        """With nowhere left to go, take the step least lately taken, which in time covers the floor."""
        here, ground = world.hero.at, world.floor.known.ground("hands")
        ways = [way for way in DIRECTIONS if ground.allows(here, moved(here, way))]
        return (
            Command("move", min(ways, key=lambda way: self.visits.get(moved(here, way), -1)))
            if ways
            else WAIT
        )


def _worth_killing(monster: Monster) -> bool:
    knacks = monster.breed.knacks
    return monster.mood == "asleep" or bool(monster.carrying) or "ripens" in knacks or "flees" in knacks


@dataclass
class Result:
    seed: int
    hero: str
    outcome: str
    depth: int
    turns: int
    cause: str
    used: dict[str, int]
    floor_turns: list[int]


def play_out(world: World, bot: Bot, give: Callable[[World, Command], object] = advance) -> Result:
    """Let a bot play until the run ends, or until it has plainly stopped getting anywhere."""
    used: Counter[str] = Counter()
    arrivals, commands = [world.turn], 0
    while not world.outcome and commands < STUCK_AFTER:
        command = bot.command(world)
        try:
            give(world, command)
        except Refused:
            give(world, WAIT)
            continue
        finally:
            commands += 1
        if command.verb == "use":
            used[command.what] += 1
        elif command.verb == "choose":
            arrivals.append(world.turn)
            commands = 0
    spans = [end - start for start, end in zip(arrivals, [*arrivals[1:], world.turn], strict=True)]
    outcome = world.outcome or "stuck"
    return Result(
        world.seed, world.hero.calling, outcome, world.floor.depth, world.turn, world.cause, dict(used), spans
    )
