"""Which routes the play screen draws, and how brightly."""

from game.boards.detour import Detour
from game.core.geometry import Pos, moved
from game.engine.foresight.routes import Outlook
from game.engine.state.costs import UNKNOWN
from game.engine.state.land import Land
from game.engine.state.route import Route
from game.engine.state.world import World
from game.engine.turn.errands import known_errand
from game.ui.map.picture import Picture
from game.ui.map.routes import draw_bound, draw_dotted, draw_faint, draw_margin, draw_routes, draw_strolls
from game.ui.play.detours import next_best
from game.ui.play.session import Session

CROWD = 5  # Bright routes, beyond which the eye follows none.
FOREMOST = 3  # So many stay bright in any case, or an aim that sends a crowd away would show nothing.


def is_bright(route: Route) -> bool:
    """Does it threaten the hero, or bring those who would?"""
    actor = route.actor
    return route.busy and (not actor.is_worker() or route.alarms)


def _distant(bright: list[Route], looked_at: Pos | None) -> list[Route]:
    """In a crowd, return the routes that come to nothing within the horizon."""
    idle = [route for route in bright if not (route.fate or route.hurts or route.start == looked_at)]
    kept = max(0, FOREMOST - (len(bright) - len(idle)))
    return idle[kept:] if len(bright) > CROWD else []


def draw_ways(picture: Picture, session: Session, seen: Outlook, aiming: bool, looked_at: Pos | None) -> bool:
    """Return whether there was any route to draw."""
    world, known, style = session.world, session.world.floor.known, session.style
    bright = sorted(filter(is_bright, seen.everyone()), key=lambda route: route.actor.breed.pace != "slow")
    runners = [route for route in bright if route.alarms and not route.actor.breed.damage]
    bright = [route for route in bright if route not in runners[1:]]  # They all go to the guards.
    faint = [route for route in seen.everyone() if route.actor.errand and route not in bright]
    pointed = [route for route in faint if route.start == looked_at]
    fight = aiming and any(map(is_bright, session.outlook().routes.values()))
    if aiming:  # Whatever the aim changes matters, but in a fight a worker does only if it is hurt.
        old = session.outlook().routes
        pointed = [
            r
            for r in faint
            if r.actor.id in old
            and r.tiles[: len(old[r.actor.id].tiles)] != old[r.actor.id].tiles
            and (r.hurts or not (fight and r.actor.is_worker()))
        ]
        former = list(filter(is_bright, old.values()))
        distant = _distant(former, None)
        draw_faint(
            picture, known, [at for route in former if route not in distant for at in route.tiles], style
        )
    # Chalk that outweighs any way round leaves nothing to reckon.
    detour = _first_detour(world, session.outlook()) if aiming and bright and not world.hero.slots else None
    draw_faint(picture, known, detour.tiles if detour else (), style)
    # In a fight, those who can do no harm would only bury the routes that matter.
    draw_strolls(picture, known, [r for r in faint if r.actor.breed.damage or not (bright or fight)], style)
    draw_bound(
        picture, known, [*bright, *(r for r in pointed if r.busy or known_errand(world, r.actor))], style
    )
    distant = _distant(bright, looked_at)
    draw_dotted(picture, known, distant, style)
    draw_routes(picture, known, [route for route in (*bright, *pointed) if route not in distant], style)
    if detour:
        taken = {at for route in bright for at in route.tiles} | {*world.floor.monsters, world.hero.at}
        free = (at for at in detour.tiles if all(_is_spare(known, taken, moved(at, (x, 0))) for x in (0, 1)))
        if spot := next(free, None):
            draw_margin(picture, spot, detour.margin, style)
    return bool(bright or faint)


def _first_detour(world: World, outlook: Outlook) -> Detour | None:
    """Return the next-best way of the hunter who arrives first. One for each would bury the routes."""
    coming = [(route.turn, number) for number, route in outlook.routes.items() if route.fate == "attacks"]
    turn, number = min(coming, default=(0, 0))
    plans = outlook.first.plans.get(number, []) if turn > 1 else []
    detour = next_best(world.floor.land, plans[0]) if plans else None
    return detour if detour and all(world.floor.known.tile(at) != UNKNOWN for at in detour.tiles) else None


def _is_spare(known: Land, taken: set[Pos], at: Pos) -> bool:
    return at not in taken and (known.tile(at) == UNKNOWN or not known.kind(at).rule)
