"""From a recipe to its generator. Each is imported only when it is asked for."""

from game.core.errors import InputError, unknown
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Recipe
from game.mapgen.layout import Generator

_OWNERS = dict.fromkeys(CAVE_FLAGS, "cave") | {"depth": "floor"}


def prepare(recipe: Recipe) -> Generator:
    """Check a recipe, and return a generator that is ready for any number of seeds."""
    name, size, settings = recipe.generator, recipe.size, dict(recipe.settings)
    if name not in GENERATORS:
        raise unknown("generator", name, GENERATORS)
    for flag, owner in _OWNERS.items():
        if owner != name and getattr(recipe, flag) is not None:
            cure = "use --depth" if flag == name == "floor" else "leave it out"
            raise InputError(f"--{flag} belongs to the {owner} generator, not to {name}; {cure}")

    if name == "rooms":
        from game.mapgen.rooms.generator import rooms_generator

        return rooms_generator(size, settings)
    if name == "maze":
        from game.mapgen.maze.generator import maze_generator

        return maze_generator(size, settings)
    if name == "cave":
        from game.mapgen.cave.generator import cave_generator

        return cave_generator(
            kit=recipe.kit,
            data=recipe.data,
            floor=recipe.floor,
            mode=recipe.mode,
            size=size,
            settings=settings,
        )
    from game.content.editions import load_catalog
    from game.floors.generator import floor_generator

    return floor_generator(
        load_catalog(), 1 if recipe.depth is None else recipe.depth, size=size, settings=settings
    )
