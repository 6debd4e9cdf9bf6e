"""Exploring, travelling, running and resting. Each goes on until it is done or has a reason to stop.

A journey is over before the next key is read, so the same keys always give the same game.
"""

from collections.abc import Callable

from game.core.geometry import Pos, heading, moved
from game.rules.belongings import GEAR
from game.rules.events import WAIT, YOU, Command
from game.rules.land import Goals
from game.rules.moving import ignores
from game.rules.travel import explore_goals, may_leave, stairs_known, threats, toward
from game.rules.turn import rest_cost
from game.ui.play.fighting import snare_ahead
from game.ui.play.session import Session
from game.ui.words.events import listed, with_article

MOST_STEPS = 300
RESERVE_OIL = 100  # Resting by itself stops here; a press at a time goes on.


class Autopilot:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.trail: list[Pos] = []
        self._met = session.met
        self.news()

    def explore(self) -> None:
        if not self._refuse_in_danger():
            self._go(self._explore_step)

    def travel(self, goal: Pos) -> None:
        """With danger in sight this takes one step, since the player may well be running from it."""
        self._go(
            lambda: self._toward(
                ((goal, 0),), "" if self.session.world.hero.at == goal else "You know no way there."
            )
        )

    def run(self, direction: Pos) -> None:
        world = self.session.world

        def step() -> Command | None:
            nonlocal direction
            here, ground = world.hero.at, world.floor.known.ground("hands")
            ways = [at for at in ground.neighbours(here) if at not in self.trail[-1:]]
            if self.trail and len(ways) == 1:  # Round the bends of a corridor.
                direction = heading(here, ways[0])
            elif (
                self.trail and len(ways) + 1 > len(ground.neighbours(self.trail[-1])) and len(self.trail) > 1
            ):
                return None
            return Command("move", direction) if moved(here, direction) in ways else None

        self._go(step)

    def rest(self) -> None:
        if self._refuse_in_danger():
            return
        session, hero = self.session, self.session.world.hero
        if session.foresee().damage:
            session.say("Not here: you would be hurt.", "bad")
            return
        hp, oil = hero.hp, hero.oil
        session.act(Command("rest"))
        least = RESERVE_OIL + rest_cost(session.world) * session.world.catalog.tuning.rest_heal
        if not self._interrupted():
            self._go(lambda: Command("rest") if hero.hp < hero.max_hp and hero.oil > least else None)
        session.say(f"You rest: {max(0, hero.hp - hp)} health for {oil - hero.oil} oil.")

    def news(self) -> str:
        """Return what has come into sight for the first time, and is worth stopping for."""
        world = self.session.world
        floor, kinds = world.floor, world.catalog.items
        sights: dict[int | str, str] = {monster.id: monster.breed.name for monster in self.session.known}
        sights |= {name: kinds[name].name for name in floor.noted.values() if kinds[name].use in GEAR}
        names = [with_article(name) for key, name in sights.items() if (floor.depth, key) not in self._met]
        if stairs_known(world) and (floor.depth, "stairs") not in self._met:
            names.append("the stairs")
            sights["stairs"] = ""
        self._met.update((floor.depth, key) for key in sights)
        return f"You see {listed(names)}." if names else ""

    def _explore_step(self) -> Command | None:
        command = self._toward(explore_goals(self.session.world), "")
        if command is None:
            self.session.say(self._what_is_left(), "dim")
        return command

    def _what_is_left(self) -> str:
        world, hero = self.session.world, self.session.world.hero
        if not may_leave(world):
            return "You know of nowhere else to look."
        left = [name for name in world.floor.noted.values() if name not in (hero.weapon, hero.armour)]
        names = listed([with_article(world.catalog.items[name].name) for name in left])
        done = f"Nothing is left but {names}." if names else "Nothing is left to find."
        return f"{done} {self.session.options.key('stairs')} goes to the stairs."

    def _toward(self, goals: Goals, otherwise: str) -> Command | None:
        session, world = self.session, self.session.world
        command = toward(world, goals, session.known)
        if command is None and otherwise:
            session.say(otherwise, "dim")
        if command and command.at and (ahead := moved(world.hero.at, command.at)) in world:
            leaving = ahead not in session.foresee().after
            return WAIT if leaving else command
        return command

    def _go(self, next_command: Callable[[], Command | None]) -> None:
        self.trail = []
        chased = bool(threats(self.session.world, self.session.known))
        for _ in range(MOST_STEPS):
            command = next_command()
            if command is None or self._barred(command):
                return
            self.trail.append(self.session.world.hero.at)
            self.session.act(command)
            if chased or self._interrupted():  # One who is running away need not be told why.
                return

    def _barred(self, command: Command) -> bool:
        session, world = self.session, self.session.world
        if command.at is None:
            return False
        ahead = moved(world.hero.at, command.at)
        ground = world.floor.land.kind(ahead)
        if ahead in world.floor.monsters:
            name = world.floor.monsters[ahead].breed.name
            session.say(f"The {name} is in the way. Walk into it to strike.", "dim")
        elif ground.damage and not ignores(world, world.hero, ground):
            session.say(f"You stop short of the {ground.name}.", "dim")
        elif session.known and session.foresee(command).fatal:
            session.say("You stop: the next step would kill you.", "bad")
        elif snare := snare_ahead(session, command):
            session.say(snare, "bad")
        else:
            return False
        return True

    def _interrupted(self) -> bool:
        session = self.session
        if news := self.news():
            session.say(news)
        alarming = any(
            event.whom == YOU or event.kind in ("lamp_low", "lamp_out", "found") for event in session.events
        )
        near = not (news or alarming) and self._refuse_in_danger("You stop: {} is near.")
        return bool(news or alarming or near or session.world.outcome)

    def _refuse_in_danger(self, saying: str = "Not with {} near.") -> bool:
        near = threats(self.session.world, self.session.known)
        if near:
            self.session.say(saying.format(with_article(near[0].breed.name)), "dim")
        return bool(near)
