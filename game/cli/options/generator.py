"""The argument and the options by which the lab's commands name a generator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.encoding import encoding_option, wall_option
from game.cli.options.names import complete_generators
from game.cli.options.recipe import make_recipe, parse_setting, recipe_options
from game.core.errors import InputError
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.content.editions import Content

GENERATOR_HELP = "G is rooms, maze, cave, floor, or your own: FILE.py:NAME, 'run:COMMAND' or FILE.jsonl."

versus_option = click.option(
    "--versus",
    metavar="NAME=VALUE",
    multiple=True,
    help="Compare with this parameter, or size, kit, floor, mode, depth or edition, changed. Several add up.",
)


def generator_argument(required: bool = True) -> Callable[[Callable[..., None]], Callable[..., None]]:
    metavar = "G" if required else "[G]"
    return click.argument("generator", metavar=metavar, required=required, shell_complete=complete_generators)


def lab_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every flag that bears on its generator, as one argument, `recipe`."""

    @recipe_options
    @content_options
    @wall_option
    @encoding_option
    @wraps(command)
    def with_recipe(
        recipe: Recipe,
        edition: int | None,
        mods: tuple[str, ...],
        encoding: str | None,
        wall: str | None,
        **rest: Any,
    ) -> None:
        # The other generators are the same in every edition, and refuse a mod.
        recipe = replace(recipe, encoding=encoding, wall=wall, mods=mods)
        if recipe.generator == "floor":
            recipe = with_content(recipe, content_of(edition, mods))
        command(recipe=recipe, **rest)

    return with_recipe


def compared(recipe: Recipe, other: str | None, versus: tuple[str, ...]) -> tuple[Recipe, Recipe | None]:
    """Return the two sides of a comparison. They share the flags, as far as each can take them."""
    from game.lab.knobs import with_values

    changes = [parse_setting(each, "--versus") for each in versus]
    if other is None:
        return recipe, with_values(recipe, changes) if changes else None
    if other == recipe.generator == "-":
        raise InputError("only one side can come from standard input; name a file for the other")
    named, given = make_recipe(other), click.get_current_context().params
    second = replace(recipe, generator=named.generator, path=named.path)
    if second.generator == "floor":
        second = with_content(second, content_of(given["edition"], given["mods"]))
    return recipe.fitted(second), with_values(second.fitted(recipe), changes)


def with_content(recipe: Recipe, content: Content) -> Recipe:
    if recipe.generator != "floor":
        return recipe
    return replace(recipe, edition=content.edition, mods=tuple(map(str, content.mods)))
