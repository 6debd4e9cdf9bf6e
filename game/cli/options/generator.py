"""The argument and the options by which the lab's commands name a generator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.encoding import encoding_option
from game.cli.options.names import complete_generators
from game.cli.options.recipe import recipe_options
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.content.editions import Content


def generator_argument(required: bool = True) -> Callable[[Callable[..., None]], Callable[..., None]]:
    metavar = "G" if required else "[G]"
    return click.argument("generator", metavar=metavar, required=required, shell_complete=complete_generators)


def lab_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the generator's flags, the content's and `--encoding`, as one argument, `recipe`."""

    @recipe_options
    @content_options
    @encoding_option
    @wraps(command)
    def with_recipe(
        recipe: Recipe, edition: int | None, mods: tuple[str, ...], encoding: str | None, **rest: Any
    ) -> None:
        # The other generators are the same in every edition, and refuse a mod.
        recipe = replace(recipe, encoding=encoding, mods=mods)
        if recipe.generator == "floor":
            recipe = with_content(recipe, content_of(edition, mods))
        command(recipe=recipe, **rest)

    return with_recipe


def with_content(recipe: Recipe, content: Content) -> Recipe:
    if recipe.generator != "floor":
        return recipe
    return replace(recipe, edition=content.edition, mods=tuple(map(str, content.mods)))
