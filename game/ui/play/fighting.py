"""The fight key: the plain move in a fight, given only where it needs no thought."""

from game.core.geometry import DIRECTIONS, moved, reach
from game.rules.events import WAIT, Command
from game.rules.forecast import HUNTING
from game.rules.moving import ignores
from game.rules.travel import close_with, threats
from game.rules.weapons import reaches
from game.ui.play.session import Session


def plain_move(session: Session) -> Command | None:
    """Return a blow, a wait for one about to step up, or a step toward it. Or say why not."""
    world, here = session.world, session.world.hero.at
    in_sight = [monster for monster in session.known if world.sees(monster.at)]
    beside = [monster for monster in in_sight if reach(monster.at, here) == 1]
    foes = beside + threats(world, session.known) or in_sight or session.known
    command = close_with(world, foes)
    if command is None:
        session.say("You know no way to them." if foes else "There is nothing in sight to fight.", "dim")
        return None
    if command.at and not reaches(world, command.at):
        if moved(here, command.at) in world.floor.lures or _one_steps_up(session):
            command = WAIT
        elif snare := snare_ahead(session, command):
            session.say(snare, "bad")
            return None
    if session.foresee(command).damage:
        if world.hero.hp * 3 <= world.hero.max_hp:
            session.say("You are too hurt to fight by rote. Choose each move, or open the pack.", "bad")
            return None
        if any(here in monster.threat for monster in session.known):
            session.say("A heavy blow is about to land on you. Step aside, or strike by hand.", "bad")
            return None
    if command is WAIT:
        session.say("You let them come.", "dim")
    return command


def snare_ahead(session: Session, step: Command) -> str:
    """Return a warning, if the step would leave the hero held while something strikes."""
    world = session.world
    ground = world.floor.land.kind(moved(world.hero.at, step.at or (0, 0)))
    held = ground.delay and not ignores(world, world.hero, ground)
    if held and session.known and (damage := session.foresee(step).damage):
        return f"You stop short of the {ground.name}: held there, you would take {damage}."
    return ""


def _one_steps_up(session: Session) -> bool:
    idle = session.foresee()
    met = (monster for way in DIRECTIONS for monster in reaches(idle.after, way))
    return not idle.damage and any(monster.mood in HUNTING for monster in met)
