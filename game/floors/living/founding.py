"""Setting a works going on a floor that is already made, as a scene or its editor does."""

from game.core.errors import InputError
from game.core.geometry import Pos, reach
from game.core.rng import stream
from game.engine.state.works import Works
from game.engine.state.world import World
from game.engine.turn.placing import reshape
from game.floors.draft import Draft
from game.floors.living.people import Foreman


def found(world: World, works: Works, at: Pos) -> None:
    """Use the sites that the floor has, lay the rest far apart from `at` on, and bring the members."""
    floor, catalog = world.floor, world.catalog
    dice = stream(world.seed, f"found {works.id}", floor.next_id)
    draft = Draft(dice, floor.land.flat, floor.land.width, at, floor.stairs)
    room = [
        spot
        for spot in (draft.plain() | draft.plain().box(at, 0, 0)).surrounded().positions()
        if draft.from_start().at(spot) < len(floor.land.flat)
        and spot not in world
        and spot not in floor.items
    ]
    sites = {name: list(floor.land.find(catalog.tiles[name])) for name in works.sites}
    taken = [spot for each in sites.values() for spot in each]
    for name, count in works.sites.items():
        while len(sites[name]) < count:
            room = [spot for spot in room if all(reach(spot, other) > 2 for other in taken)]
            if not room:
                raise InputError(
                    f"there is no open ground for the {name} of {works.name}; draw one, or make room"
                )
            spot = max(
                room, key=lambda each: min((reach(each, other) for other in taken), default=-reach(each, at))
            )
            reshape(floor, {spot: catalog.tiles[name]})
            draft.lay(spot, catalog.tiles[name])
            sites[name].append(spot)
            taken.append(spot)
    foreman = Foreman(catalog, catalog.acts[world.plan.act], world.seed, draft, floor, sites)
    foreman.keep_clear(world.hero.at)
    foreman.staff(works, None)
