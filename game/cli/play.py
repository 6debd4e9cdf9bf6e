"""`hollowstep play`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from game.cli.display import Display, display_options, show
from game.cli.recipe import recipe_options
from game.core.seeds import fresh_seed, parse_seed
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = """\b
Examples:
  hollowstep play --seed 90210 --hero thief
  hollowstep play --generator cave --kit embers --depth 7
"""


@click.command(epilog=EXAMPLES)
@click.option("--seed", metavar="S", help="A number, 0x hex, or any word. Left out, one is picked.")
@click.option("--hero", metavar="NAME", help="warden, thief or tinker.")
@click.option("--generator", metavar="G", help="Practise on the map that `gen G` makes of the seed.")
@click.option("--map", "map_file", metavar="FILE", help="Practise on a map file.")
@recipe_options
@display_options
def command(
    seed: str | None, hero: str | None, map_file: str | None, recipe: Recipe | None, display: Display
) -> None:
    """Start a run. With --depth, --generator or --map it is unscored practice."""
    from game.cli.worlds import starting_world

    world = starting_world(fresh_seed() if seed is None else parse_seed(seed), hero, recipe, map_file)

    def screen(style: Style) -> Screen:
        from game.ui.play.options import Options
        from game.ui.play.screen import PlayScreen
        from game.ui.play.session import Session

        return PlayScreen(Session(world, style, Options()))

    show(display, screen)
