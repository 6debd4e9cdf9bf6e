"""Every kind of file that is read, with a sample, and what is then done with it. For fuzzing.

Each reader may raise InputError, and nothing else.
"""

import gzip
import json
import zlib
from contextlib import suppress

from game.cli.options.display import settings_in_force
from game.core.errors import InputError
from game.core.files import assets
from game.mapgen.cave.generator import cave_generator
from game.mapgen.mapfile.ends import map_layout
from game.storage.replays import read_replay
from game.storage.saves import VERSION
from game.storage.scenes import bundled_scenes, read_scene
from game.storage.scores import read_scores
from game.storage.verify import first_difference
from game.ui.console import Console
from game.ui.inputs import Key
from game.ui.play.autosave import options_of
from game.ui.replay import ReplayScreen
from game.ui.runs import scores_screen
from game.ui.screen import Stack
from game.ui.watch.monsters.frames import record_turn
from tests.first_edition import CONTENT
from tests.storage.trials import STYLE, carry_on
from tests.storage.write_fixtures import FIXTURES


def put(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


def use(screen, keys):
    stack = Stack(screen)
    try:
        for key in keys:
            if stack.screens:
                stack.draw(Console(80, 24))
                stack.handle(Key(key))
    finally:
        stack.close()


def resealed(data):
    """Put the checksum right, as someone who meant the change would, so that it gets past that."""
    first, _, body = data.partition(b"\n")
    with suppress(ValueError, TypeError, RecursionError):
        return json.dumps(json.loads(first) | {"crc32": zlib.crc32(body.strip())}).encode() + b"\n" + body
    return data


def save(home, data):
    for stale in [*home.glob("saves/*"), *home.glob("replays/*")]:
        stale.unlink()
    put(home / "saves" / "run.save", resealed(data))
    use(carry_on("run"), [".", "tab", "x", "tab", "esc", "l", "@", "esc", "i", "esc", "."])


def replay(home, data):
    read = read_replay(put(home / "run.replay", data), CONTENT)
    use(ReplayScreen(STYLE, read), ["m", ".", "m", "t", "o", ".", "tab", ".", "end", ",", "."])
    first_difference(read)


def scores(home, data):
    put(home / "scores.jsonl", data)
    use(scores_screen(STYLE, CONTENT), ["enter", "esc", "w", "esc"])
    if trouble := read_scores()[1]:
        raise InputError(trouble)


def config(home, data):
    put(home / "config.toml", data)
    options_of(settings := settings_in_force())
    if settings.mistake:
        raise InputError(settings.mistake)


def kit(home, data):
    cave_generator(kit=str(put(home / "kit.toml", data))).build(1)


def scene(home, data):
    record_turn(read_scene(put(home / "scene.toml", data)).stage()[0], None)


def map_file(home, data):
    map_layout(put(home / "map.txt", data))


def samples(version=VERSION):
    folder = FIXTURES / f"v{version}"
    first, body = (folder / "saves" / "busy.save").read_bytes().splitlines()
    playing = json.loads(body)
    del playing["snapshot"]["run"]["offer"]
    steps = gzip.decompress((folder / "replays" / "brawl.replay").read_bytes())
    return {
        save: first + b"\n" + json.dumps(playing).encode(),
        replay: steps,
        scores: (folder / "scores.jsonl").read_bytes(),
        config: (folder / "config.toml").read_bytes(),
        kit: (assets() / "kits" / "grotto.toml").read_bytes(),
        scene: next(iter(bundled_scenes().values())).read_bytes(),
        map_file: b"#########\n#S..#...#\n#.#...#G#\n#########\n",
    }
