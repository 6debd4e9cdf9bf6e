"""From the flags that `play` and `watch` share to the world that they ask for."""

from dataclasses import replace

from game.boards.route import shortest_route
from game.cli.options.encoding import MapPath
from game.core.errors import InputError, printable
from game.engine.state.catalog import Catalog
from game.engine.state.world import World
from game.engine.turn.run import new_run
from game.floors.generator import floor_from_layout, floor_generator
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mapgen.layout import Layout
from game.mapgen.metrics import walking_ground


def starting_world(
    catalog: Catalog,
    seed: int,
    hero: str | None,
    recipe: Recipe | None,
    map_file: MapPath | None,
    tier: int = 0,
) -> World:
    recipe = recipe or Recipe("floor")
    depth = 1 if recipe.depth is None else recipe.depth
    recipe = replace(recipe, depth=None)
    if map_file is not None:
        if recipe != Recipe("floor"):
            raise InputError("--map is the whole map; leave out the generator and its flags")
        layout = playable_map(map_file)
    elif recipe == Recipe("floor"):
        return new_run(catalog, seed, hero, depth, tier=tier)
    elif recipe.generator == "floor":
        layout = floor_generator(catalog, depth, recipe.size, dict(recipe.settings)).build(seed)
    else:
        layout = prepare(recipe).build(seed)
    return new_run(catalog, seed, hero, floor=floor_from_layout(catalog, layout, seed, depth), tier=tier)


def playable_map(file: MapPath) -> Layout:
    from game.mapgen.mapfile.doubt import Doubt
    from game.mapgen.mapfile.ends import map_layout

    try:
        layout = map_layout(file.path, wall=file.wall, encoding=file.encoding, layers=file.layers)
    except Doubt as doubt:
        raise InputError(doubt.by_hand) from None
    if shortest_route(walking_ground(layout.tiles), layout.start, layout.goal) is None:
        ends = "from the start at {},{} to the goal at {},{}".format(*layout.start, *layout.goal)
        raise InputError(f"{printable(file.path)}: no way leads {ends}; open one, or move the goal")
    return layout
