"""The compiled core: which modules mypyc compiles, and how a build comes to be used in their place.

Builds never lie beside the sources, where Python would prefer them even after an edit. Each has a
folder of its own, with a list of the sources it was made from, and is used only while all of those
are unchanged. The build scripts read this file before anything is installed: keep to the standard
library here.
"""

import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, source_hash, spec_from_file_location
from pathlib import Path

# To add one, put it here and run `python3 run.py build`.
COMPILED = (
    "game.core.rng",
    "game.mapgen.groups",
    "game.mapgen.metrics",
    "game.mapgen.maze.order",
    "game.mapgen.maze.walls",
    "game.mapgen.maze.loops",
    "game.mapgen.rooms.block",
    "game.mapgen.rooms.capacity",
    "game.mapgen.rooms.divide",
    "game.mapgen.rooms.furnish",
    "game.mapgen.rooms.join",
    "game.mapgen.cave.basics.arithmetic",
    "game.mapgen.cave.basics.stream",
    "game.mapgen.cave.basics.pieces",
    "game.mapgen.cave.basics.floor",
    "game.mapgen.cave.building.queues",
    "game.mapgen.cave.building.grid",
    "game.mapgen.cave.building.site",
    "game.mapgen.cave.building.grow",
    "game.mapgen.cave.building.hallways",
    "game.mapgen.cave.building.finish",
    "game.mapgen.cave.cave",
    "game.mapgen.cave.populating.vacancies",
    "game.mapgen.cave.populating.scores",
    "game.mapgen.cave.populating.goals",
    "game.mapgen.cave.populating.creatures",
    "game.mapgen.cave.populating.gates",
    "game.mapgen.cave.assemble",
    "game.mapgen.cave.tiling.tiles",
    "game.mapgen.cave.tiling.seats",
    "game.mapgen.cave.carrying.waypoints",
    "game.mapgen.cave.carrying.carry",
    "game.lab.measures.census",
    "game.lab.measures.chokes",
)
_STATE = ("boards", "events", "fov", "land", "route", "sheets", "vocabulary", "world")
_TURN = (
    *(
        "advance",
        "belongings",
        "decide",
        "errands",
        "harm",
        "items",
        "knowledge",
        "moving",
        "noticing",
        "objectives",
    ),
    *("placing", "relics", "round", "run", "stairs", "summoning", "upkeep", "walking", "weapons"),
)
_FLOORS = ("area", "draft", "dress", "forks", "frame", "loops", "nooks", "populate", "survey")
# The rules call on geometry and the boards more than on anything else, so those are in their group.
ENGINE = (
    *("game.core.geometry", "game.core.step"),
    *(f"game.boards.{name}" for name in ("detour", "flood", "ground", "octile", "route", "step")),
    *(f"game.engine.state.{name}" for name in _STATE),
    *(f"game.engine.turn.{name}" for name in _TURN),
    *("game.engine.foresight.forecast", "game.engine.foresight.routes", "game.bots.playout"),
    *(f"game.floors.{name}" for name in _FLOORS),
)
SCREEN = (
    "game.ui.canvas",
    *(f"game.ui.map.{name}" for name in ("actors", "ground", "picture", "routes")),
    *(f"game.frontends.terminal.{name}" for name in ("cells", "colors", "painter", "scroll")),
)
# The modules of a group share one library, so that calls between them are plain C calls. Each group is
# built by itself, so that editing a rule does not rebuild the caves. mypyc never frees a `vec` that is
# passed in from outside its group, so the groups hand each other bytes and arrays.
GROUPS = {"engine": ENGINE, "core": COMPILED, "screen": SCREEN}  # The slowest to build is begun first.
SWITCH = "HOLLOWSTEP_INTERPRETED"

ROOT = Path(__file__).parents[2]
CHECKOUT_BUILDS = ROOT / "build" / "core"
WHEEL_BUILDS = Path("game", "_compiled")


def is_compiled() -> bool:
    """Is the compiled core running, rather than its sources?"""
    return sum(isinstance(finder, _Finder) for finder in sys.meta_path) == len(GROUPS)


def is_switched_off() -> bool:
    return os.environ.get(SWITCH, "") not in ("", "0")


def how_to_compile() -> str:
    """Return what an interpreted program's user can do about it, as the end of a sentence."""
    if is_switched_off():
        return f"unset {SWITCH} for the compiled core"
    if (ROOT / "run.py").is_file():
        return "`python3 run.py build` compiles the core, given a C compiler"
    return "install again where there is a C compiler for the compiled core"


def use_compiled() -> None:
    """Have imports find the build that matches the sources, if there is one."""
    for group in () if is_switched_off() else GROUPS:
        if folder := current_build(group):
            sys.meta_path.insert(0, _Finder(folder, {*GROUPS[group], f"{library(group)}__mypyc"}))


def library(group: str) -> str:
    return f"hollowstep_{group}"


def current_build(group: str) -> Path | None:
    for builds in (ROOT / WHEEL_BUILDS, CHECKOUT_BUILDS):
        if builds.is_dir():
            for folder in builds.glob(f"{runtime()}-{group}-*"):
                if matches(folder / "sources"):
                    return folder
    return None


@cache
def runtime() -> str:
    """Name what a build is tied to: this Python, and the minor version of mypyc's run-time library."""
    spec = find_spec("librt")
    homes = [Path(place).parent for place in (spec and spec.submodule_search_locations) or []]
    versions = [found.name.split(".")[:2] for home in homes for found in home.glob("librt-*.dist-info")]
    return "-".join([EXTENSION_SUFFIXES[0].split(".")[1], *(".".join(found) for found in versions[:1])])


def fingerprint(name: str, source: bytes) -> str:
    """Return a source's line in a build's list."""
    return f"{source_hash(source).hex()} {name}"


def matches(listing: Path) -> bool:
    try:
        lines = listing.read_text(encoding="utf-8").splitlines()
        names = [line.partition(" ")[2] for line in lines]
        return bool(lines) and lines == [fingerprint(name, (ROOT / name).read_bytes()) for name in names]
    except (OSError, ValueError):
        return False


class _Finder:
    def __init__(self, folder: Path, modules: set[str]) -> None:
        self._folder, self._modules = folder, modules

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._modules:
            return None
        return spec_from_file_location(name, self._folder / (name.replace(".", "/") + EXTENSION_SUFFIXES[0]))
