"""Pictures of watch mode: stills, and an animation of a board flooding and monsters following it."""

from pathlib import Path

from game.bots.pilot import Pilot
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.lab.recipe import Recipe
from game.storage.scenes import find_scene
from game.ui.export.files import export
from game.ui.export.image import gif_of
from game.ui.style import Style, load_palette
from game.ui.watch.generators.building import building_screen
from game.ui.watch.lessons.lesson import open_scene
from game.ui.watch.monsters.studio import floor_screen, scene_screen

RING_SECONDS = 0.09
STILLS = {"watch": ("chase", 4), "watch-sum": ("miser", 13), "watch-astar": ("astar", 3)}
STILLS["watch-search"] = "search", 45


def draw(folder: Path) -> None:
    style = Style(load_palette())
    for name, (scene, turns) in STILLS.items():
        export(open_scene(style, find_scene(scene)), str(folder / f"{name}.png"), turns, style)
    export(building_screen(style, Recipe("maze"), 7, True), str(folder / "watch-build.png"), None, style)
    world = new_run(load_catalog(), 7, depth=2)
    world.hero.hp = 0
    export(
        floor_screen(style, world, Pilot(), "A floor left alone"), str(folder / "watch-alone.png"), 40, style
    )

    screen = scene_screen(style, find_scene("doorway"))
    filming, rings = screen.filming(), []
    for level in screen.options.levels(screen.source.frame()):
        filming.options.flooded = level
        rings.append(filming.slide())
        rings[-1].seconds = RING_SECONDS
    (folder / "watch.gif").write_bytes(gif_of(screen.title, [*rings, *screen.slides(None, False)], style))
