"""Write the fixtures of the formats' current version: `python -m tests.storage.write_fixtures`.

They stand for the files that players have. Once a version has been released its folder must never be
written again: a change of format raises the version, and so gets a new folder.
"""

import json
import os
import shutil
import tempfile
from pathlib import Path

from game.content.editions import NEWEST, load_catalog
from game.core import terrain
from game.engine.turn import run
from game.storage import recording, saves, scores, settings
from tests.first_edition import CATALOG, new_run
from tests.storage.trials import begin, busy_world, name_of, play

FIXTURES = Path(__file__).parent / "fixtures"
CONFIG = """\
version = 1
palette = "lamplight"
glyphs = "ascii"
colors = "256"
animation = false
hints = true
cursor = true

[keys]
explore = "e"
wait = "space"
north-west = "q"
"""


def names():
    """All that a stored file can name."""
    catalog = CATALOG
    kinds = {kind: sorted(getattr(catalog, kind)) for kind in ("breeds", "items", "heroes")}
    kinds["boons"] = sorted(catalog.relics)
    return kinds | {"terrain": list(terrain.NAMES), "floors": len(catalog.floors)}


def write(home):
    os.environ["HOLLOWSTEP_HOME"] = str(home)
    # The shortest run that takes a stair and then ends, so that the replay is small but has everything.
    screens = [play(begin(new_run(seed)), 400) for seed in range(1, 25)]
    ended = [each for each in screens if each.session.world.outcome and each.session.world.floor.depth > 1]
    brawl = busy_world()
    brawl.offer = ()
    kept = {
        "finished": min(ended, key=lambda each: each.session.world.turn),
        "going": play(begin(new_run(90210, "thief")), 40),
        "busy": begin(busy_world()),
        "brawl": play(begin(brawl), 4),
    }
    # A modded run of each edition, the newest included.
    (mod := home / "mods" / "bright").mkdir(parents=True)
    (mod / "tuning.toml").write_text("version = 2\nlamp = 9\n")
    for edition in range(1, NEWEST + 1):
        kept[f"edition-{edition}"] = play(begin(run.new_run(load_catalog(edition, [mod]), 90210)), 10)
    for screen in (*screens, *kept.values()):
        screen.close()
    settings.remember_hints(False, settings.Settings())
    return {label: name_of(screen) for label, screen in kept.items()}, kept


def main():
    folder = FIXTURES / f"v{max(saves.VERSION, recording.VERSION, scores.VERSION, settings.VERSION)}"
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        runs, screens = write(home)
        for label, name in runs.items():
            for path in home.glob(f"*/{name}.*"):
                if path.suffix in (".save", ".replay", ".txt"):
                    (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
                    shutil.copy(path, folder / path.parent.name / f"{label}{path.suffix}")
        shutil.copy(home / "choices.json", folder)
        shutil.copytree(home / "mods", folder / "mods")
        line = next(
            line for line in scores.scores_file().read_text().splitlines() if runs["finished"] in line
        )
    (folder / "scores.jsonl").write_text(line.replace(runs["finished"], "finished") + "\n")
    (folder / "config.toml").write_text(CONFIG)
    worlds = {label: screen.session.world for label, screen in screens.items()}
    ends = {label: [w.seed, w.floor.depth, w.turn, w.hero.hp, w.outcome] for label, w in worlds.items()}
    (folder / "expected.json").write_text(json.dumps({"ends": ends, "names": names()}) + "\n")
    print(f"wrote {folder}")


if __name__ == "__main__":
    main()
