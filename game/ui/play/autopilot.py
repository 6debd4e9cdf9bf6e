"""Exploring, travelling, running, resting and lurking. Each goes on until it is done or has a reason to stop.

A journey goes in stretches, with a frame and a look at the keyboard between them. A stretch is measured in
work and not in time, so on an ordinary floor one is enough, and the same keys always give the same game.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from game.boards.ground import Ground
from game.bots import keys
from game.bots.travel import explore_goals, may_leave, pressing, should_linger, stairs_known
from game.core.geometry import Pos, heading, moved, reach
from game.core.wording import capital, listed, with_article
from game.engine.state.catalog import Terrain
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import YOU
from game.engine.state.world import World
from game.engine.turn.belongings import GEAR, has_prize, supply
from game.engine.turn.errands import keys as locks
from game.engine.turn.noticing import minds_the_hero
from game.engine.turn.objectives import alarms, task_left
from game.engine.turn.verbs import price_of
from game.ui.play.session import Session
from game.ui.play.wayfarer import Wayfarer

MOST_STEPS = 300  # A corridor may be a ring.
STRETCH_TILES = 1_500_000  # A step may flood the whole floor, so a stretch is this many tiles' worth.
NEAR_STEPS = 9  # Guards are worth stopping for within these, even unseen.
HEAD_START = 6  # Steps. Those who drift through rock take two for each tile of it.
LONGEST_WAIT = 40  # Turns on the stairs, for a companion to catch up.
LONGEST_LURK = 25  # Turns.
CLOSE = 3  # Tiles within which a passer-by ends a wait.
LAST_SUPPLY = 15  # A floor may begin with less than the first warning is given at.
RESERVE = 4  # Resting by itself stops at this fraction of a full supply; a press at a time goes on.
ONE_PRESS = 5  # The fraction of a full supply after which a rest stops to be asked again.

Journey = Iterator[bool]  # It yields True after each step that it means to go on from.


def _sides(ground: Ground, at: Pos, direction: Pos) -> set[Pos]:
    """Return which of left and right are open. A diagonal run crosses open ground, and has no sides."""
    x, y = direction
    sides = () if x and y else ((y, x), (-y, -x))
    return {way for way in sides if moved(at, way) in ground.neighbours(at)}


def _closed(world: World) -> list[Terrain]:
    """Return the known ground that exploring leaves for the player to enter."""
    known = world.floor.known
    return [
        ground for tile, ground in enumerate(world.catalog.terrain) if ground.deliberate and known.find(tile)
    ]


class Autopilot:
    def __init__(self, session: Session, give: Callable[[Command], None]) -> None:
        self.session = session
        self._give = give  # It asks the player first, if the command may be a mistake.
        self.trail: list[Pos] = []
        self._met = session.met
        self._explorer = Wayfarer(session, stealthy=True)
        self._journey: Journey | None = None
        self.news()

    @property
    def under_way(self) -> bool:
        return self._journey is not None

    def explore(self) -> None:
        if should_linger(self.session.world) and not pressing(self.session.world, self.session.known):
            self.session.say("You keep close to your companion.", "dim")
        self._begin(self._steps(self._explore_step))

    def travel(self, goal: Pos) -> None:
        self._begin(self._steps_to(goal))

    def descend(self) -> None:
        self._begin(self._descent())

    def run(self, direction: Pos) -> None:
        world = self.session.world

        def step() -> Command | None:
            nonlocal direction
            here, ground = world.hero.at, world.floor.known.ground("hands")
            ways = [at for at in ground.neighbours(here) if at not in self.trail[-1:]]
            if self.trail and len(ways) == 1:  # Round the bends of a corridor.
                direction = heading(here, ways[0])
            elif self.trail and _sides(ground, here, direction) - _sides(ground, self.trail[-1], direction):
                return None
            if moved(here, direction) not in ways:
                return None
            keys.check_step(world, self.session.known, Command("move", direction))
            return Command("move", direction)

        self._begin(self._steps(step))

    def rest(self) -> None:
        self._begin(self._resting())

    def lie_in_wait(self) -> None:
        self.session.say("You lie in wait.", "dim")
        self._begin(self._lurking())

    def _lurking(self) -> Journey:
        """Wait until someone comes close or is about to notice, or a lock opens."""
        session, world = self.session, self.session.world

        def scene() -> tuple[set[int], int]:
            close = {m.id for m in session.known if reach(m.at, world.hero.at) <= CLOSE}
            return close, len(locks(world))

        (company, shut), last = scene(), world.turn + LONGEST_LURK

        def step() -> Command | None:
            close, still_shut = scene()
            routes = session.outlook().routes.values() if self.trail else ()
            if seer := next(
                (r.actor for r in routes if 0 < r.notices <= 2 and minds_the_hero(r.actor)), None
            ):
                session.say(f"The {seer.breed.name} is about to notice you.", "orange")
            changed = seer or not close <= company or still_shut < shut or world.turn >= last
            return None if changed or (self.trail and session.foresee().damage) else WAIT

        if session.foresee().damage:
            raise keys.Unwise("Not here: you would be hurt.")
        yield from self._steps(step)

    def go_on(self) -> None:
        """Take the next stretch. `Refused` ends the journey."""
        journey, self._journey = self._journey, None
        steps = max(1, STRETCH_TILES // len(self.session.world.floor.land.flat))
        if journey and sum(islice(journey, steps)) == steps:
            self._journey = journey

    def stop(self) -> None:
        self._journey = None
        self.session.say("You stop, because a key was pressed.", "dim")

    def _begin(self, journey: Journey) -> None:
        self._journey, self.trail = journey, []
        self.go_on()

    def _steps_to(self, goal: Pos) -> Journey:
        """With danger in sight this takes one step, since the player may well be running from it."""
        world, wayfarer = self.session.world, Wayfarer(self.session, stealthy=False)

        def step() -> Command | None:
            if world.hero.at == goal:
                return None
            if pressing(world, self.session.known):
                return keys.escape(world, self.session.known, goal)
            return wayfarer.step(lambda: ((goal, 0),), lambda: keys.travel(world, self.session.known, goal))

        return self._steps(step)

    def _descent(self) -> Journey:
        world = self.session.world
        with suppress(keys.InTheWay):  # The journey may have a way round.
            keys.stairs(world, self.session.known)
        yield from self._steps_to(world.floor.stairs)
        if world.hero.at != world.floor.stairs or world.outcome:
            return
        if should_linger(world) and not pressing(world, self.session.known):
            last = world.turn + LONGEST_WAIT
            yield from self._steps(lambda: WAIT if should_linger(world) and world.turn < last else None)
            if should_linger(world) and world.turn < last:
                return  # Something has happened meanwhile.
        self._give(Command("descend"))

    def _resting(self) -> Journey:
        session, hero = self.session, self.session.world.hero
        hp, (name, before, most) = hero.hp, supply(session.world)
        session.do(keys.rest(session.world, session.known))

        def is_spare() -> bool:
            return supply(session.world)[1] > most // RESERVE

        def goes_on() -> bool:
            """Where the same supply buys charges too, one press should not spend it all."""
            enough = hero.slots and before - supply(session.world)[1] >= most // ONE_PRESS
            return hero.hp < hero.max_hp and is_spare() and not enough

        if not self._interrupted():
            yield from self._steps(lambda: Command("rest") if goes_on() else None)
        spent, charge = before - supply(session.world)[1], price_of(session.world, "fill")
        other_use = f" Charges cost from {charge}." * bool(charge)
        session.say(f"You rest: {max(0, hero.hp - hp)} health for {spent} {name}.{other_use}")
        if hero.hp < hero.max_hp and not is_spare():
            session.say(
                f"{capital(name)} is low, so each {session.options.key('rest')} now rests one turn.", "dim"
            )

    def news(self) -> str:
        """Return what has come into sight for the first time, and is worth stopping for."""
        world = self.session.world
        floor, kinds = world.floor, world.catalog.items
        sights: dict[int | str, str] = {}
        unseen = False
        for monster in self.session.known:
            near = floor.land.steps_from(world.hero.at).at(monster.at) <= NEAR_STEPS
            if not monster.errand and world.sees(monster.at):
                sights[monster.id] = monster.breed.name
            elif monster.errand and monster.breed.damage and (near or world.sees(monster.at)):
                sights[key := f"pack {monster.pack}"] = monster.breed.name
                unseen |= (floor.depth, key) not in self._met and not world.sees(monster.at)
            elif monster.errand and world.sees(monster.at):  # One hauler is news, and the next is not.
                sights[monster.breed.id] = monster.breed.name
        sights |= {name: kinds[name].name for name in floor.noted.values() if kinds[name].use in GEAR}
        sights |= {ground.id: ground.name for ground in _closed(world)}
        for runner in (m for m in self.session.known if m.mood.flees and m.mood.board == "home"):
            sights[f"{runner.id} home"] = f"{runner.breed.name} run for home"
            # Seeing it as well is no further news.
            self._met.update({(floor.depth, runner.id), (floor.depth, runner.breed.id)})
        names = [with_article(name) for key, name in sights.items() if (floor.depth, key) not in self._met]
        if stairs_known(world) and (floor.depth, "stairs") not in self._met:
            names.append("the stairs")
            sights["stairs"] = ""
        self._met.update((floor.depth, key) for key in sights)
        return f"You {'sense' if unseen and len(names) == 1 else 'see'} {listed(names)}." if names else ""

    def _explore_step(self) -> Command | None:
        world, known = self.session.world, self.session.known
        keys.refuse_in_danger(world, known)
        command = self._explorer.step(lambda: explore_goals(world), lambda: keys.explore(world, known))
        if command is None:
            self.session.say(self._what_is_left(), "dim")
        return command

    def _what_is_left(self) -> str:
        world, hero = self.session.world, self.session.world.hero
        if has_prize(world):
            return f"You have what you came for. {self.session.options.key('stairs')} goes to the way out."
        if task := task_left(world):
            return f"You have been everywhere, but you have yet to {task}."
        if not may_leave(world):
            return "You know of nowhere else to look."
        left = [name for name in world.floor.noted.values() if name not in (hero.weapon, hero.armour)]
        things = [world.catalog.items[name].name for name in left] + [
            ground.name for ground in _closed(world)
        ]
        names = listed([with_article(name) for name in things])
        done = f"Nothing is left but {names}." if names else "Nothing is left to find."
        return f"{done} {self.session.options.key('stairs')} goes to the stairs."

    def _steps(self, next_command: Callable[[], Command | None]) -> Journey:
        chased = bool(pressing(self.session.world, self.session.known))
        for _ in range(MOST_STEPS):
            command = next_command()
            if command is None:
                return
            if command.verb == "move" and (self.trail or not chased) and self._warns_of(command):
                return
            self.trail.append(self.session.world.hero.at)
            self.session.do(command)
            if chased and self._is_well_ahead():
                yield True
                continue
            if chased or self._interrupted():  # One who is running away need not be told why.
                return
            yield True
        self.session.say(f"You stop after {MOST_STEPS} turns. The same key goes on.", "dim")

    def _warns_of(self, step: Command) -> bool:
        """The same key again, straight after a warning, takes the step. A save remembers the warnings."""
        world, known = self.session.world, self.session.known
        depth = world.floor.depth
        if (now := (depth, f"warned on turn {world.turn}")) in self._met:
            return False
        ahead = moved(world.hero.at, step.at or (0, 0))
        if world.floor.items.get(ahead) in world.plan.hoard[:1] and (tripped := alarms(world)):
            self._met.add(now)
            self.session.say(
                f"You stop: the next step takes the prize, and trips the {tripped[0][0].name}.", "orange"
            )
            return True
        warned = {
            monster.pack for monster in known if (depth, f"warned of {monster.breed.id:.40}") in self._met
        }
        if not (doubt := keys.second_thoughts(world, known, step, warned)):
            return False
        monster, why = doubt
        self._met.add(now)
        if monster.is_worker():  # One warning does for all workers of its kind.
            self._met.add((depth, f"warned of {monster.breed.id:.40}"))
        self.session.say(why, "orange")
        return True

    def _is_well_ahead(self) -> bool:
        """In the escape, or with guards astir, only a near pursuer is a reason to go step by step."""
        world = self.session.world
        steps = world.floor.land.steps_from(world.hero.at)
        pursuers = pressing(world, self.session.known)
        near = [m for m in pursuers if min(steps.at(m.at), 2 * reach(m.at, world.hero.at)) <= HEAD_START]
        unhurt = not any(event.whom == YOU for event in self.session.events)
        astir = has_prize(world) or (bool(pursuers) and all(m.errand for m in pursuers))
        return astir and unhurt and not near and not world.outcome

    def _interrupted(self) -> bool:
        session = self.session
        if news := self.news():
            session.say(news)
        alarming = any(event.whom == YOU or (event.kind.halts and event.seen) for event in session.events)
        name, left, _ = supply(session.world)
        if left == LAST_SUPPLY and session.moments and supply(session.moments[-1][0])[1] > left:
            session.say(f"You stop: only {left} {name} is left.", "bad")
            return True
        near = [] if news or alarming else pressing(session.world, session.known)
        if near:
            session.say(f"You stop: {with_article(near[0].breed.name)} is near.", "dim")
        return bool(news or alarming or near or session.world.outcome or session.world.offer)
