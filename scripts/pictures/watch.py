"""Pictures of watch mode: two stills, and an animation of monsters following a board."""

from pathlib import Path

from PIL import Image
from tcod.console import Console

from game.lab.recipe import Recipe
from game.storage.scenes import find_scene
from game.ui.inputs import Key
from game.ui.png import Pixels, console_pixels, png_bytes
from game.ui.screen import Screen
from game.ui.style import Style, load_palette
from game.ui.watch.building import building_screen
from game.ui.watch.studio import scene_screen

RING_MS, TURN_MS = 90, 220


def _shot(screen: Screen, keys: str = "") -> Pixels:
    for key in keys:
        screen.handle(Key(key))
    console = Console(80, 24)
    screen.draw(console)
    return console_pixels(console)


def draw(folder: Path) -> None:
    style = Style(load_palette())
    (folder / "watch.png").write_bytes(png_bytes(_shot(scene_screen(style, find_scene("chase")), "....")))
    building = building_screen(style, Recipe("maze"), 7, compare=True)
    (folder / "watch-build.png").write_bytes(png_bytes(_shot(building, ">" * 8)))

    scene = find_scene("doorway")
    screen = scene_screen(style, scene)
    frames = [(_shot(screen, "f"), RING_MS)]
    while screen.transport.playing and screen.reel.index < scene.turns:
        screen.tick()
        frames.append((_shot(screen), TURN_MS if screen.lens.flooded is None else RING_MS))
    first, *rest = (Image.fromarray(pixels) for pixels, _ in frames)
    times = [time for _, time in frames]
    first.save(folder / "watch.gif", save_all=True, append_images=rest, duration=times, loop=0)
