"""`hollowstep browse`: look through seeds."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from game.cli.display import Display, display_options, settings_in_force, show
from game.cli.recipe import generator_argument, or_default, recipe_options
from game.core.seeds import fresh_seed, parse_seed
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.ui.browse.shelf import Shelf
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = """\b
Examples:
  hollowstep browse cave --kit embers
  hollowstep browse maze --query 'route > 100'
"""


@click.command("browse", epilog=EXAMPLES)
@generator_argument(required=False)
@click.option("--seed", metavar="S", help="Where to begin. Left out, one is picked.")
@click.option("--query", metavar="QUERY", default="", help="Without --seed, begin at its first match.")
@recipe_options
@display_options
def command(recipe: Recipe | None, seed: str | None, query: str, display: Display) -> None:
    """Look through the maps of many seeds. G is rooms, maze, cave or floor."""
    from game.ui.browse.shelf import Shelf

    first = parse_seed(seed) if seed is not None else 0 if query else fresh_seed()
    shelf = Shelf(or_default(recipe, "cave"), first, query)
    show(display, lambda style: browse_screen(style, shelf, seek=seed is None))


def browse_screen(style: Style, shelf: Shelf | None = None, seek: bool = False) -> Screen:
    from game.ui.browse.screen import Browse
    from game.ui.browse.shelf import Shelf

    def play(recipe: Recipe, seed: int) -> Screen:
        from game.cli.worlds import starting_world
        from game.content.editions import load_catalog
        from game.ui.play.autosave import new_game

        return new_game(starting_world(load_catalog(), seed, None, recipe, None), style, settings_in_force())

    return Browse(style, shelf or Shelf(Recipe("cave"), fresh_seed()), play, seek)
