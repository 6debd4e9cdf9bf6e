"""`hollowstep browse`: look through seeds."""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.display import Display, display_options, settings_in_force, show
from game.cli.options.encoding import encoding_option, wall_option
from game.cli.options.generator import GENERATOR_HELP, generator_argument, with_content
from game.cli.options.recipe import or_default, recipe_options
from game.cli.options.seeds import hex_option, seed_of
from game.core.errors import InputError
from game.core.seeds import fresh_seed
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.content.editions import Content
    from game.ui.browse.shelf import Shelf
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = f"""{GENERATOR_HELP}

\b
Examples:
  hollowstep browse cave --kit embers
  hollowstep browse maze --query 'route > 100'
"""


@click.command("browse", epilog=EXAMPLES)
@generator_argument(required=False)
@click.option("--seed", metavar="S", help="Where to begin. Left out, one is picked.")
@click.option("--query", metavar="QUERY", default="", help="Without --seed, begin at its first match.")
@hex_option
@recipe_options
@content_options
@wall_option
@encoding_option
@display_options
def command(
    recipe: Recipe | None,
    seed: str | None,
    query: str,
    hex: bool,
    edition: int | None,
    mods: tuple[str, ...],
    wall: str | None,
    encoding: str | None,
    display: Display,
) -> None:
    """Look through the maps of many seeds."""
    from game.ui.browse.shelf import Shelf

    content, recipe = (
        content_of(edition, mods),
        replace(or_default(recipe, "cave"), wall=wall, encoding=encoding),
    )
    if edition is not None or mods:
        content.catalog()  # A mistake is told now, and not at the key that plays a map.
    first = seed_of(seed, hex) if seed is not None else 0 if query else fresh_seed()
    shelf = Shelf(with_content(recipe, content), first, query, hex)
    if seed is not None:
        shelf.go_to(first)
    if recipe.generator == "-":
        _keys_from_the_terminal()
    show(display, lambda style: browse_screen(style, content, shelf, seek=seed is None))


def browse_screen(style: Style, content: Content, shelf: Shelf | None = None, seek: bool = False) -> Screen:
    from game.content.editions import load_catalog
    from game.ui.browse.screen import Browse
    from game.ui.browse.shelf import Shelf

    def play(recipe: Recipe, seed: int) -> Screen:
        from game.cli.options.worlds import starting_world
        from game.ui.play.autosave import new_game

        catalog = load_catalog(recipe.edition or content.edition, content.mods)  # `e` may have changed it.
        encoding = None if recipe.generator == "floor" else recipe.encoding
        world = starting_world(
            catalog, seed, None, replace(recipe, edition=None, mods=(), encoding=encoding), None
        )
        return new_game(world, style, settings_in_force())

    floor = with_content(Recipe("floor"), content)
    return Browse(style, shelf or Shelf(Recipe("cave"), fresh_seed()), play, floor, seek)


def _keys_from_the_terminal() -> None:
    """The maps came down standard input, which is where keys are read."""
    try:
        os.dup2(os.open("CONIN$" if sys.platform == "win32" else "/dev/tty", os.O_RDWR), 0)
    except OSError:
        raise InputError("browse needs a terminal; write the maps to FILE.jsonl, and browse that") from None
