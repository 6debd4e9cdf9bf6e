"""The bots' choice of command."""

from dataclasses import dataclass, field

from game.bots import sparring
from game.bots.choices import likely_aims, try_out, usable
from game.bots.heist import Heist
from game.bots.playout import easy_kills, plain_move
from game.bots.tactics import GOOD_ENOUGH, best_tactic, deadliest, involved, slip_past
from game.bots.travel import (
    close_with,
    escort_goals,
    explore_goals,
    may_leave,
    should_linger,
    stairs_known,
    strike_weakest,
    task_goals,
    threats,
    toward,
    travel_board,
)
from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.core.rng import stream
from game.engine.foresight.forecast import forecast, rehearsal
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.costs import HANDS
from game.engine.state.land import Goals
from game.engine.state.vocabulary import ASLEEP, REST, STRIKE
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.belongings import GEAR, has_prize, supply
from game.engine.turn.harm import is_mortal
from game.engine.turn.items import can_aim
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.noticing import minds_the_hero, would_see
from game.engine.turn.objectives import alarms
from game.engine.turn.stairs import listing_of
from game.engine.turn.verbs import command_for, is_allowed, price_of, tools, verb_of

PATIENCE = 24  # Turns of a stand-off before a bot walks on.
BOREDOM = 60  # Turns without a discovery before it makes for the stairs.
LEAVING_OIL = 60
RESTING_OIL = 120
HEALTH_IN_STEPS = 5
LURK = 6  # Turns.
LOOT_STEPS = 14
SCOUTING = 150  # Turns that it spends looking for the stairs before it trips an alarm.
GIVE_UP = 700  # Turns on a floor, after which it leaves the prize,
LAST_STAND = 1000  # and after which it throws caution away.
RETHINK = 5  # Turns that it follows a costly plan before it looks again.


@dataclass
class Bot:
    """The flags are for measuring the game: it edits no board, or makes straight for the stairs."""

    style: str = "careful"
    edits: bool = True
    dives: bool = False

    _depth: int = 0
    _standoff: int = 0  # Turns since any enemy was hurt, or since it last had enemies at all.
    _enemy_health: int = 0
    _known: object = None
    _discovered: int = 0
    _visits: dict[Pos, int] = field(default_factory=dict)
    _plan: list[Command] = field(default_factory=list)
    _planned: object = None  # How things stood when it made the plan.
    _goals: Goals = ()  # Of its errand.
    _slipping: list[Command] = field(default_factory=list)
    _heist: Heist = field(default_factory=Heist)
    _burns: bool = False  # Time itself costs oil.
    _lurked: int = 0  # Turns that it has waited for someone to look away.
    _rethink: int = 0  # The turn on which to plan again.

    def command(self, world: World) -> Command:
        if world.offer:
            return Command("choose", what=self._choose(world))
        known = known_monsters(world)
        led = self._heist.led(world)
        enemies = [enemy for enemy in threats(world, known) if enemy not in led]
        pests = [
            m for m in known if not is_mortal(world, m) and (m in enemies or reach(m.at, world.hero.at) < 5)
        ]
        if (pests or self._slipping) and all(enemy in pests for enemy in enemies):
            self._take_stock(world, [])
            return self._evade(world, known, pests)
        self._slipping = []
        self._take_stock(world, enemies)
        # What haunts the dark keeps coming, so stopping to trap each one would never end.
        endless = [breed for rule in world.rules.all for breed in rule.endless()]
        haunted = all(enemy.breed.id in endless for enemy in enemies)
        if self._standoff > PATIENCE or (haunted and world.hero.hero_class.tool):
            enemies = [enemy for enemy in enemies if reach(enemy.at, world.hero.at) <= 1]
        # Where time is free, a hero who cannot win could otherwise run or hide for ever.
        if self.style == "reckless" or (not self._burns and world.turns_here() > LAST_STAND):
            return close_with(world, enemies) or self._errand(world, known)
        if world.hero.at == world.floor.stairs and may_leave(world) and self._hurried(world):
            return Command("descend")
        if enemies:
            self._heist.plan = []
            fight = {"rote": self._by_rote, "greedy": self._greedily}.get(self.style, self._fight)
            return self._refill(world, enemies) or fight(world, known, enemies)
        self._planned = None
        stalks = self.style == "careful" and not led and easy_kills(world)
        if stalks and (stab := plain_move(rehearsal(world, known))) is not WAIT:
            return self._safely(world, known, stab)
        upkeep = None if led else self._refill(world, []) or self._recover(world, known)
        return upkeep or self._safely(world, known, self._unseen(world, known, self._errand(world, known)))

    def _refill(self, world: World, enemies: list[Actor]) -> Command | None:
        """Buy a charge for an empty ability, the most honed first, if there is time and oil to spare."""
        action, hero = world.catalog.actions.get("fill"), world.hero
        if not action or any(reach(enemy.at, hero.at) < 4 for enemy in enemies):
            return None
        kit = {held.item.id: held for held in tools(world)}
        _, oil, most = supply(world)
        spare = oil - (hero.max_hp * 3 // 4 - hero.hp) * price_of(world, "rest") * (not enemies)
        fills = sorted(
            verb_of(action).commands(world, action), key=lambda c: (kit[c.what].uses, -kit[c.what].level)
        )
        if enemies:
            return fills[0] if fills and not any(held.uses for held in kit.values()) else None
        rich = self.style == "greedy" or spare > most // 2
        return fills[0] if fills and (rich or (not kit[fills[0].what].uses and spare > most // 8)) else None

    def _unseen(self, world: World, known: list[Actor], command: Command) -> Command:
        """Wait a little, if a step would be seen and standing still would not."""
        if world.rules.sees_behind or command.verb != "move" or self.style == "rote" or self._heist.plan:
            return command
        here, packs = world.hero.at, world.floor.packs
        ahead = moved(here, command.at or (0, 0))
        eyes = [m for m in known if minds_the_hero(m) and not packs[m.pack].target and m.mood is not ASLEEP]
        seen = [any(would_see(world, m, at) for m in eyes) for at in (here, ahead)]
        self._lurked = self._lurked + 1 if seen == [False, True] else 0
        return WAIT if 0 < self._lurked <= LURK else command

    def _greedily(self, world: World, known: list[Actor], enemies: list[Actor]) -> Command:
        if world.turn >= self._rethink and (command := deadliest(world, known)):
            self._rethink = world.turn + RETHINK
            return self._safely(world, known, command)
        command = plain_move(rehearsal(world, known))
        if command is WAIT and self._standoff > PATIENCE // 2 and not self._any_coming(world, known, enemies):
            command = close_with(world, enemies) or WAIT
        return self._safely(world, known, command)

    def _choose(self, world: World) -> str:
        """Sparring cannot rate a relic that works on boards, so it picks at random among equals."""
        listings = {offer: listing_of(world, offer) for offer in world.offer}
        offers = [offer for offer, listing in listings.items() if not listing.refusal]
        stream(world.seed, "bot", world.floor.depth).shuffle(offers)
        relics = world.catalog.relics
        if world.hero.slots and not all(o.thing in world.catalog.plans or not o.thing for o in offers):
            return max(offers, key=lambda offer: _strength(world, offer.name)).name
        if any(listing.price for listing in listings.values()) or any(o.thing not in relics for o in offers):
            return max(offers, key=lambda offer: (listings[offer].price, bool(offer.thing))).name
        if tools(world) or self.style != "careful":
            return offers[0].name
        return max(offers, key=lambda offer: sparring.worth(world, relic=offer.thing)).name

    def _take_stock(self, world: World, enemies: list[Actor]) -> None:
        hero, floor = world.hero, world.floor
        if self._depth != floor.depth:
            self._slipping, self._heist = [], Heist()
            self._burns = supply(forecast(world, WAIT, []).after)[1] < supply(world)[1]
            self._depth, self._visits, self._discovered = floor.depth, {}, world.turn
        if self._known != floor.known.flat and hero.at not in self._visits:
            self._discovered = world.turn
        self._known, self._visits[hero.at] = floor.known.flat, world.turn
        health = sum(enemy.hp for enemy in enemies)
        stirred = hero.last is STRIKE or health < self._enemy_health or self._standoff > 2 * PATIENCE
        self._standoff, self._enemy_health = 0 if stirred else self._standoff + bool(enemies), health

    def _fight(self, world: World, known: list[Actor], enemies: list[Actor]) -> Command:
        errand = self._errand(world, known) if has_prize(world) and may_leave(world) else None
        if errand and not forecast(world, errand, known).damage:
            return errand
        situation = frozenset(enemy.id for enemy in enemies), any(held.wait for held in tools(world))
        newcomers = not isinstance(self._planned, tuple) or not situation[0] <= self._planned[0]
        recharged = isinstance(self._planned, tuple) and self._planned[1] and not situation[1]
        if not self._plan and (gamble := try_out(world, enemies)):
            return self._safely(world, known, gamble)
        if newcomers or (not self._plan and (recharged or world.turn >= self._rethink)):
            tactic = best_tactic(world, known, self.edits)
            self._plan = list(tactic.commands)
            near = reach(enemies[0].at, world.hero.at) <= 2 and tactic.cost > world.hero.hp / 2
            pause = 1 if near else RETHINK * (3 if tactic.cost <= GOOD_ENOUGH else 1)
            pause = min(pause, 3) if world.hero.slots and tactic.cost > GOOD_ENOUGH else pause
            self._rethink = world.turn + len(self._plan) + pause
        self._planned = situation
        command = self._plan.pop(0) if self._plan else plain_move(rehearsal(world, known))
        if command is WAIT and self._standoff > PATIENCE // 2 and not self._any_coming(world, known, enemies):
            command = close_with(world, enemies) or WAIT
        return self._safely(world, known, command)

    def _evade(self, world: World, known: list[Actor], pests: list[Actor]) -> Command:
        """Go on with the errand while that keeps clear of what cannot be killed, and otherwise back away."""
        errand = self._errand(world, known)
        near = min((world.floor.land.steps_from(world.hero.at).at(pest.at) for pest in pests), default=99)
        if (
            errand.verb not in ("move", "wait")
            or self.style != "careful"
            or (near > 3 and not self._slipping)
        ):
            return (near > 4 and self._recover(world, known)) or self._safely(world, known, errand)
        if not self._goals:
            return self._safely(world, known, plain_move(rehearsal(world, known)))
        caution = max(
            0, HEALTH_IN_STEPS - (world.turn - self._discovered) // 12
        )  # In the end it pays to pass.
        self._slipping = self._slipping or slip_past(world, pests, self._goals, caution) or [errand]
        return self._safely(world, known, self._slipping.pop(0))

    def _any_coming(self, world: World, known: list[Actor], enemies: list[Actor]) -> bool:
        routes = Outlook(world, WAIT, known).routes
        return any(routes[enemy.id].fate for enemy in enemies)

    def _by_rote(self, world: World, known: list[Actor], enemies: list[Actor]) -> Command:
        """Do what takes no thought: drink when low, use the tool, throw when outnumbered, hit."""
        hero = world.hero
        if hero.hp * 3 <= hero.max_hp and (cure := self._cure(world, known)):
            return cure
        blow = strike_weakest(world, enemies)
        hard_pressed = len(enemies) > 2 and reach(enemies[0].at, hero.at) <= 4 and world.turn >= self._rethink
        for item in usable(world) if not blow else ():
            if item.use == "tool" or (hard_pressed and item.use == "throw"):
                for at in likely_aims(world, item, known, Outlook(world, WAIT, known))[:1]:
                    self._rethink = self._rethink if item.use == "tool" else world.turn + 2 * RETHINK
                    return command_for(item, at)
        if blow or self._any_coming(world, known, enemies):
            return blow or plain_move(rehearsal(world, known))
        return close_with(world, enemies) or WAIT

    def _cure(self, world: World, known: list[Actor]) -> Command | None:
        for item in usable(world):
            if item.use == "apply" and can_aim(world, item, None):
                seen = forecast(world, command_for(item, None), known)
                if seen.after.hero.hp + seen.damage > world.hero.hp:
                    return command_for(item, None)
        return None

    def _recover(self, world: World, known: list[Actor]) -> Command | None:
        hero = world.hero
        weary = hero.hp < hero.max_hp - 1 and (hero.last is REST or hero.hp * 5 < hero.max_hp * 4)
        if not weary or has_prize(world) or world.floor.known.kind(hero.at).dangerous:
            return None
        reserve = RESTING_OIL if self._burns else price_of(world, "fill")
        spare = supply(world)[1] > (reserve if hero.hp * 2 > hero.max_hp else reserve // 2)
        if spare and is_allowed(world, "rest"):
            return None if known and forecast(world, WAIT, known).damage else Command("rest")
        return self._cure(world, known) if hero.hp * 2 < hero.max_hp else None

    def _safely(self, world: World, known: list[Actor], command: Command) -> Command:
        """Return `command`, unless it is refused, or meets death or a marked blow that a step escapes."""
        here = world.hero.at
        marked = any(monster.threat for monster in known) or world.floor.land.kind(here).dangerous
        # A plan can outlast the monster that it was made for, and then lead into a wall.
        ways = world.floor.land.ground(HANDS)
        barred = command.verb == "move" and not ways.allows(here, moved(here, command.at or (0, 0)))
        known = involved(world, known)
        if not (known or marked or barred or command.verb in ("use", "tool")) or command.verb == "descend":
            return command

        def harm(choice: Command) -> int:
            try:
                seen = forecast(world, choice, known)
            except Refused:
                return 2000
            return 1000 if seen.fatal else (world.hero.hp - seen.after.hero.hp) * bool(marked)

        if harm(command) <= 0:
            return command
        self._plan, self._rethink = [], 0
        self._slipping = [] if barred else self._slipping
        cure = self._cure(world, known) if harm(command) == 1000 else None
        return min(
            [command, WAIT, *(Command("move", way) for way in DIRECTIONS), *filter(None, [cure])], key=harm
        )

    def _hurried(self, world: World) -> bool:
        low = self.style != "reckless" and self._burns and supply(world)[1] < LEAVING_OIL
        return self.dives or low or has_prize(world) or world.turn - self._discovered > BOREDOM

    def _errand(self, world: World, known: list[Actor]) -> Command:
        """Return the next command of its errand, and note where that leads."""
        floor, here = world.floor, world.hero.at
        gear = tuple((at, 0) for at, name in sorted(floor.noted.items()) if sparring.is_upgrade(world, name))
        if (here, 0) in gear:
            return Command("take")
        stairs: Goals = ((floor.stairs, 0),) if may_leave(world) else ()
        hurried = self._hurried(world)
        if should_linger(world) and not hurried:
            self._goals = escort_goals(world)
            return (toward(world, self._goals) if self._goals else None) or WAIT
        if not self.dives and (command := self._rob(world, known)):
            self._goals, self._discovered = (), max(self._discovered, world.turn - BOREDOM // 2)
            return command
        for goals in (stairs * hurried, explore_goals(world) + gear, task_goals(world), stairs):
            self._goals = goals
            if self._goals == stairs == ((here, 0),):
                return Command("descend")
            if self._goals and (
                command := toward(world, self._goals, known if self._goals == stairs else ())
            ):
                return command
        self._goals = ()
        return self._roam(world)

    def _rob(self, world: World, known: list[Actor]) -> Command | None:
        """Go for a prize that is behind a lock, after whatever lies close by."""
        if not world.plan.lock or not task_goals(world) or world.turns_here() > GIVE_UP:
            return None
        if alarms(world) and not stairs_known(world) and world.turns_here() < SCOUTING:
            return None
        here = world.hero.at
        loot = [
            at
            for at, name in world.floor.noted.items()
            if world.catalog.items[name].use not in GEAR and at != here
        ]
        board = travel_board(world, tuple((at, 0) for at in sorted(loot)))
        if board.at(here) <= LOOT_STEPS and not (self._heist.plan or self._heist.led(world)):
            return toward(world, tuple((at, 0) for at in sorted(loot)), known)
        patient = self.style in ("careful", "greedy")
        return toward(world, task_goals(world), known) or self._heist.command(
            world, known, self.edits, patient
        )

    def _roam(self, world: World) -> Command:
        """With nowhere left to go, take the step least lately taken, which in time covers the floor."""
        here, ground = world.hero.at, world.floor.known.ground(HANDS)
        ways = [way for way in DIRECTIONS if ground.allows(here, moved(here, way))]
        if not ways:
            return WAIT
        return Command("move", min(ways, key=lambda way: self._visits.get(moved(here, way), -1)))


def _strength(world: World, offer: str) -> float:
    """Rate the hero after a choice. Honing one ability twice counts for more than two once."""
    advance(twin := world.fork(), Command("choose", what=offer))
    hero, luck = twin.hero, stream(world.seed, f"bot {offer}", world.floor.depth).below(100) / 100
    levels = sorted(slot.level for slot in hero.slots)[-3:]
    return sum(2 + level * (level + 3) / 4 for level in levels) + len(hero.relics) + hero.max_hp / 4 + luck
