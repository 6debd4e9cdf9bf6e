"""The options that go wherever a generator is named. `play` imports this, so it stays light."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from game.cli.options.encoding import map_reading_options
from game.cli.options.names import complete_generators, complete_kits, complete_modes
from game.core.errors import InputError, quoted
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Recipe, kind_of, parse_size

_OPTIONS = {
    "size": click.option("--size", metavar="WxH", help="Width and height in tiles."),
    "settings": click.option(
        "--set", "settings", metavar="NAME=VALUE", multiple=True, help="A generator's parameter. Repeatable."
    ),
    "kit": click.option(
        "--kit",
        metavar="NAME|FILE",
        shell_complete=complete_kits,
        help="Cave: the kit of pieces to build from.",
    ),
    "data": click.option(
        "--data",
        metavar="DIR",
        type=click.Path(readable=False),
        help="Cave: a folder of Pikmin 2 parameter files.",
    ),
    "floor": click.option("--floor", metavar="NAME", help="Cave: a floor in --data, like SH6 or ch12-1."),
    "mode": click.option(
        "--mode",
        metavar="story|challenge",
        shell_complete=complete_modes,
        help="Cave: whose rules place things.",
    ),
    "depth": click.option("--depth", type=int, metavar="N", help="Floor: the game's floor at this depth."),
    "order": click.option(
        "--order", metavar="yx|xy", help="Your own generator: how its tiles are indexed. By default yx."
    ),
    "diagonal": click.option(
        "--diagonal", is_flag=True, help="Your own generator: tiles that touch at a corner are connected."
    ),
    "timeout": click.option(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="Your own generator: its time for a map. By default 5.",
    ),
}


def floor_options(doing: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return --generator and --map, for a command that puts monsters on a map. `doing` begins their help."""
    generator = click.option(
        "--generator",
        metavar="G",
        shell_complete=complete_generators,
        help=f"{doing} on the map that `gen G` makes of the seed.",
    )
    map_file = click.option(
        "--map", "map_file", metavar="FILE", type=click.Path(readable=False), help=f"{doing} on a map file."
    )
    return lambda command: generator(map_file(map_reading_options(command)))


def recipe_options(function: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, and pass it one `recipe` in their place.

    The command declares `generator` itself, as an argument or an option. Where that is left out the
    recipe is None; or, if any of these options is given, the cave's for its own and else the floor's.
    """

    @wraps(function)
    def with_recipe(generator: str | None, **given: Any) -> None:
        flags = {name: given.pop(name) for name in _OPTIONS}
        wanted = generator is not None or any(v is not False and v not in (None, ()) for v in flags.values())
        implied = "cave" if any(flags[name] is not None for name in CAVE_FLAGS) else "floor"
        if "map_file" in given and generator and generator.lower() == "floor":
            generator = None  # In `play` and `watch`, `--generator floor` only names the default.
        if generator or implied == "cave":
            flags |= {name: click.get_current_context().params.get(name) for name in ("encoding", "wall")}
        function(recipe=make_recipe(generator or implied, **flags) if wanted else None, **given)

    command: Callable[..., None] = with_recipe
    for option in reversed(_OPTIONS.values()):
        command = option(command)
    return command


def or_default(recipe: Recipe | None, generator: str) -> Recipe:
    """For a command whose default is not the floor: --size and --set alone do not choose a generator."""
    if recipe is None:
        return Recipe(generator)
    named = click.get_current_context().params["generator"] is not None
    if named or recipe.generator != "floor" or recipe.depth is not None:
        return recipe
    return replace(recipe, generator=generator)


def make_recipe(
    generator: str, size: str | None = None, settings: tuple[str, ...] = (), **others: Any
) -> Recipe:
    generator = generator.lower() if generator.lower() in GENERATORS else generator
    kind_of(generator)
    pairs = tuple(parse_setting(setting) for setting in settings)
    recipe = Recipe(generator, None if size is None else parse_size(size), pairs, **others)
    if generator != "-":
        return recipe
    from game.lab.generators.own.maps import spooled

    return spooled(recipe)


def parse_setting(text: str, flag: str = "--set") -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise InputError(f"{flag} takes NAME=VALUE, not {quoted(text)}")
    return name.strip(), value.strip()
