"""How long one press of the fight key lets them come: until anything that might change the player's mind."""

from game.bots import keys
from game.bots.travel import pressing, threats
from game.engine.state.events import YOU
from game.engine.turn.belongings import supply
from game.engine.turn.verbs import tools
from game.ui.play.session import Session

LONGEST = 40  # Turns.
LAST_CHANCE = 3  # Turns before a blow, at which there is still time for another edit.


class Vigil:
    def __init__(self, session: Session) -> None:
        self.session, world = session, session.world
        self._coming = {monster.id for monster in threats(world, session.known)}
        self._coming |= {
            number for number, route in session.outlook().routes.items() if route.fate or route.busy
        }
        self._charging = any(held.wait for held in tools(world))
        self._least = supply(world)[1] * 4 // 5
        self._last_turn = world.turn + LONGEST
        self._far = self._first_blow() > LAST_CHANCE + 1

    def _first_blow(self) -> int:
        routes = self.session.outlook().routes.values()
        return min((route.turn for route in routes if route.fate == "attacks"), default=LONGEST)

    def goes_on(self) -> bool:
        session, world = self.session, self.session.world
        if world.outcome or world.offer or world.turn >= self._last_turn or self._has_news():
            return False
        outlook = session.outlook()
        routes = outlook.routes
        unsettled = any(route.fate for route in routes.values()) or pressing(world, session.known)
        under_way = any(routes[monster.id].tiles for monster in threats(world, session.known))
        if (
            not (unsettled or under_way)
            or any(outlook.damage[:1])
            or not keys.is_waiting(world, session.known)
        ):
            return False
        if why := self._reason_to_stop():
            session.say(why, "orange")
        return not why

    def _has_news(self) -> bool:
        session, world = self.session, self.session.world
        if any(event.whom == YOU or (event.kind.halts and event.seen) for event in session.events):
            return True
        now = {monster.id for monster in threats(world, session.known)}
        return not now <= self._coming or keys.hurts_a_ward(world, session.events)

    def _reason_to_stop(self) -> str:
        world, blow = self.session.world, self._first_blow()
        name, left, _ = supply(world)
        if self._charging and not any(held.wait for held in tools(world)) and blow < LONGEST:
            return "Your tool is ready again, and they are still coming."
        if self._far and blow <= LAST_CHANCE and any(slot.charges for slot in world.hero.slots):
            return "They are nearly on you. There is time for one more move."
        return f"You stop waiting: only {left} {name} is left." * (left < self._least)
