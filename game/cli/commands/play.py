"""`hollowstep play`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.display import Display, display_options, settings_in_force, show
from game.cli.options.encoding import MapPath
from game.cli.options.recipe import floor_options, recipe_options
from game.cli.options.seeds import hex_seed_option
from game.core.errors import InputError
from game.core.seeds import fresh_seed, parse_seed
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.content.editions import Content
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = """\b
Examples:
  hollowstep play --seed 90210 --hero thief
  hollowstep play --continue
  hollowstep play --generator cave --kit embers --depth 7
"""


@click.command(epilog=EXAMPLES)
@click.option("--seed", metavar="S", help="A number, 0x hex, or any word. Left out, one is picked.")
@click.option(
    "--continue",
    "carry_on",
    is_flag=True,
    help="Carry on the latest run; with --seed, the latest of that seed.",
)
@click.option("--hero", metavar="NAME", help="warden, thief, tinker or piper.")
@click.option(
    "--tier",
    type=click.IntRange(0),
    metavar="N",
    help="Difficulty, from 0. One not yet opened by a win is practice.",
)
@hex_seed_option
@floor_options("Practise")
@recipe_options
@content_options
@display_options
def command(
    seed: str | None,
    carry_on: bool,
    hero: str | None,
    tier: int | None,
    map_file: MapPath | None,
    recipe: Recipe | None,
    edition: int | None,
    mods: tuple[str, ...],
    display: Display,
) -> None:
    """Start a run. With --depth, --generator or --map it is unscored practice."""
    content = content_of(edition, mods)
    if carry_on:
        if hero is not None or tier is not None or map_file is not None or recipe:
            raise InputError(
                "--continue carries on a run as it was; leave out --hero, --tier, --depth and the map's flags"
            )
        _carry_on(None if seed is None else parse_seed(seed), content, display)
        return
    from game.cli.options.worlds import starting_world

    world = starting_world(
        content.catalog(),
        fresh_seed() if seed is None else parse_seed(seed),
        hero,
        recipe,
        map_file,
        tier or 0,
    )
    if tier:
        from game.storage.scores import highest_open_tier

        world.practice |= tier > highest_open_tier(world.catalog)

    def screen(style: Style) -> Screen:
        from game.ui.play.autosave import new_game

        return new_game(world, style, settings_in_force())

    show(display, screen)


def _carry_on(seed: int | None, content: Content, display: Display) -> None:
    from game.storage.runs import is_open
    from game.storage.saves import latest_run
    from game.ui.play.autosave import continued_game

    run = latest_run(seed)
    if is_open(run):
        raise InputError(f"that run is open in another game; leave that one first{_a_free_run()}")
    show(display, lambda style: continued_game(run, style, settings_in_force(), content))


def _a_free_run() -> str:
    """Return the end of a sentence that names the latest run which no game has open, if there is one."""
    from game.storage.runs import is_open
    from game.storage.saves import latest_run, runs_in_progress
    from game.ui.runs import summary

    for each in runs_in_progress():
        if each.heading and not is_open(each.run):
            seed = each.heading.seed
            by_seed = latest_run(seed) == each.run
            how = f"with --continue --seed {seed}" if by_seed else "from Continue on the title screen"
            return f", or carry on another ({summary(each)}) {how}"
    return ""
