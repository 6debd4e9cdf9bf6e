"""`hollowstep watch`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.display import display_options
from game.cli.options.encoding import MapPath
from game.cli.options.export import Destination, export_options
from game.cli.options.generator import with_content
from game.cli.options.names import complete_scenes
from game.cli.options.recipe import floor_options, or_default, recipe_options
from game.cli.options.seeds import hex_seed_option
from game.core.errors import InputError
from game.core.seeds import fresh_seed, parse_seed
from game.lab.recipe import Recipe

if TYPE_CHECKING:
    from game.bots.pilot import Pilot
    from game.content.editions import Content
    from game.engine.state.world import World
    from game.storage.scenes import Contrast

EXAMPLES = """\b
Examples:
  hollowstep watch --alone --depth 4
  hollowstep watch doorway
  hollowstep watch --generator cave --seed 7
  hollowstep watch --generator maze --build
  hollowstep watch --map my-maze.txt --lesson search
  hollowstep watch flight -o flight.gif
  hollowstep watch chase --trace 20
"""


@click.command(epilog=EXAMPLES)
@click.argument("scene", required=False, shell_complete=complete_scenes)
@click.option("--seed", metavar="S", help="A number, 0x hex, or any word. Left out, one is picked.")
@hex_seed_option
@floor_options("Watch a whole floor")
@click.option("--alone", is_flag=True, help="Watch a floor with no adventurer on it.")
@click.option("--build", is_flag=True, help="Watch the generator make the map, step by step.")
@click.option(
    "--compare", is_flag=True, help="With --build: a maze's three orders, or a cave's four facings."
)
@click.option(
    "--lesson",
    type=click.Choice(["search", "astar", "greedy"]),
    help="On --map or a generator's map: A* beside the flood, A* for a crowd, or two ways to flee.",
)
@click.option("--list", "listing", is_flag=True, help="List the bundled scenes.")
@click.option(
    "--trace", type=click.IntRange(min=0), metavar="TURNS", help="Print the decisions as JSON lines instead."
)
@recipe_options
@content_options
@display_options
@export_options
def command(
    scene: str | None,
    seed: str | None,
    map_file: MapPath | None,
    alone: bool,
    build: bool,
    compare: bool,
    lesson: Contrast | None,
    listing: bool,
    trace: int | None,
    recipe: Recipe | None,
    edition: int | None,
    mods: tuple[str, ...],
    destination: Destination,
) -> None:
    """See why each monster takes its step. SCENE is a name or a file; with none, a menu."""
    if scene is not None and (recipe or map_file is not None or build):
        raise InputError("a scene has its own map; leave out --map, --build, and the generator and its flags")
    if build and (map_file is not None or trace is not None):
        raise InputError("--build shows a generator at work; leave out --map and --trace")
    if alone and (scene is not None or build or lesson):
        raise InputError("--alone is for a whole floor; leave out the scene, --build and --lesson")
    if compare and not build:
        raise InputError("--compare sets generators side by side; add --build")
    if lesson and (build or trace is not None or (map_file is None) == (recipe is None)):
        raise InputError("--lesson needs --map or --generator, and neither --build nor --trace")
    if destination.path is not None and (listing or trace is not None):
        raise InputError("--list and --trace print text; leave out -o, and redirect them")
    number = None if seed is None else parse_seed(seed)
    content = content_of(edition, mods)
    if listing:
        _list_scenes()
    elif scene is not None:
        _watch_scene(content, scene, number, trace, destination)
    elif lesson:
        _watch_lesson(content, lesson, number, recipe, map_file, destination)
    elif build:
        from game.ui.watch.generators.building import building_screen

        chosen = fresh_seed() if number is None else number
        built = with_content(or_default(recipe, "rooms"), content)
        destination.show(lambda style: building_screen(style, built, chosen, compare))
    elif alone or recipe or (map_file, number, trace) != (None, None, None):
        _watch_floor(content, number, recipe, map_file, alone, trace, destination)
    elif destination.path is not None:
        raise InputError(
            "-o needs something to show: a scene, --alone, --seed, --generator, --map or --build"
        )
    else:
        from game.ui.watch.gallery import Gallery

        destination.show(lambda style: Gallery(style, content))


def _list_scenes() -> None:
    from game.storage.scenes import bundled_scenes, read_scene

    for name, path in bundled_scenes().items():
        scene = read_scene(path)
        title = scene.title if scene.title.endswith("?") else f"{scene.title}."
        print(f"{name:<10}{title} {' '.join(scene.caption.split())}")


def _watch_scene(
    content: Content, name: str, seed: int | None, turns: int | None, destination: Destination
) -> None:
    from msgspec.structs import replace

    from game.storage.scenes import find_scene

    scene = find_scene(name, content.mods, click.get_current_context().params["encoding"])
    scene = scene if seed is None else replace(scene, seed=seed)
    if turns is not None:
        _print_trace(*scene.stage(), turns)
        return
    from game.ui.watch.lessons.lesson import open_scene

    destination.show(lambda style: open_scene(style, scene))


def _watch_lesson(
    content: Content,
    lesson: Contrast,
    seed: int | None,
    recipe: Recipe | None,
    map_file: MapPath | None,
    destination: Destination,
) -> None:
    from game.cli.options.worlds import playable_map
    from game.lab.generators import prepare
    from game.ui.watch.lessons.lesson import Lesson
    from game.ui.watch.lessons.own_maps import lesson_on

    if map_file is not None:
        scene = lesson_on(playable_map(map_file), lesson, Path(map_file).name)
    else:
        generator = prepare(with_content(or_default(recipe, "rooms"), content))
        layout = generator.build(fresh_seed() if seed is None else seed)
        scene = lesson_on(layout, lesson, f"{layout.generator}, seed {layout.seed}")
    destination.show(lambda style: Lesson(style, scene))


def _watch_floor(
    content: Content,
    seed: int | None,
    recipe: Recipe | None,
    map_file: MapPath | None,
    alone: bool,
    turns: int | None,
    destination: Destination,
) -> None:
    from game.bots.pilot import Pilot
    from game.cli.options.worlds import starting_world

    world = starting_world(content.catalog(), fresh_seed() if seed is None else seed, None, recipe, map_file)
    generator = recipe.generator if recipe else "floor"
    pilot = Pilot(descends=map_file is None and generator == "floor")
    if alone:
        world.hero.hp = 0
    if turns is not None:
        if seed is None:
            print(f"seed {world.seed}", file=sys.stderr)
        _print_trace(world, pilot, turns)
        return
    from game.ui.watch.monsters.studio import floor_screen

    title = ("A floor left alone" if alone else "A whole floor") + f": {generator}" * (not pilot.descends)
    title = Path(map_file).name if map_file else title
    destination.show(lambda style: floor_screen(style, world, pilot, title))


def _print_trace(world: World, pilot: Pilot, turns: int) -> None:
    from game.ui.watch.monsters.trace import trace

    for line in trace(world, pilot, turns):
        print(line)
