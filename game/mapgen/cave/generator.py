"""The cave generator as the game, the lab and the command line meet it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from game.core.errors import InputError, unknown
from game.core.geometry import MAX_SIDE
from game.mapgen.cave.assemble import begin_cave, complete
from game.mapgen.cave.basics.floor import MAX_COUNT, MAX_ROOMS, Floor, Plan
from game.mapgen.cave.building.site import Watcher
from game.mapgen.cave.cave import Cave
from game.mapgen.cave.layout import CaveLayout, layout_of
from game.mapgen.cave.tiling.tiles import open_extent
from game.mapgen.layout import Report, Unfinished
from game.mapgen.settings import Settings

MODES: Final = ("story", "challenge")
PARAMETERS: Final = ("rooms", "corridor_chance", "cap_chance", "max_creatures", "max_treasures", "max_gates")


class CaveGenerator:
    """Each method raises `Unfinished`, an InputError, for a seed that gives no whole cave."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.floor = Floor(plan)

    def cave(self, seed: int, turns: int = 0, watcher: Watcher | None = None) -> Cave:
        """Return the populated cave without tiles, which is many times quicker than `build`."""
        return complete(self._begun(seed, turns, watcher))

    def _begun(self, seed: int, turns: int = 0, watcher: Watcher | None = None) -> Cave:
        try:
            return begin_cave(self.floor, seed, turns, watcher)
        except Unfinished as error:
            raise Unfinished.of(self.plan.name, seed, str(error)) from None

    def build(self, seed: int, report: Report | None = None, turns: int = 0) -> CaveLayout:
        if report is None:
            return self.layout(self.cave(seed, turns))
        from game.mapgen.cave.narrator import Narrator

        narrator = Narrator(self.floor, report)
        layout = self.layout(self.cave(seed, turns, narrator))
        narrator.populated(layout)
        return layout

    def extent(self, seed: int) -> tuple[int, int]:
        """Return the width and height of a seed's open ground with a wall all round, without drawing it."""
        width, height = open_extent(self._begun(seed))
        return width + 2, height + 2

    def layout(self, cave: Cave) -> CaveLayout:
        """Return the tiles of a cave that `cave` gave."""
        if cave.span * self.plan.tiles_per_cell > MAX_SIDE:
            raise Unfinished.of(
                self.plan.name, cave.seed, f"it is more than the limit of {MAX_SIDE} tiles across"
            )
        return layout_of(cave)

    def facings(self, seed: int, reports: Sequence[Report | None] = (None,) * 4) -> list[CaveLayout]:
        """Return the same rooms after 0, 1, 2 and 3 quarter turns clockwise. The first is the real cave."""
        return [self.build(seed, reports[turns], turns) for turns in range(4)]


def cave_generator(
    kit: str | None = None,
    data: str | None = None,
    floor: str | None = None,
    mode: str | None = None,
    size: tuple[int, int] | None = None,
    settings: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> CaveGenerator:
    """Check the arguments and read the kit, or the floor of Pikmin 2 in the folder `data`."""
    if size is not None:
        raise InputError("a cave is as large as its pieces make it; in place of --size use --set rooms=N")
    if mode is not None and mode.lower() not in MODES:
        raise unknown("mode", mode, MODES)
    given = Settings("cave", settings, PARAMETERS)
    changes: dict[str, Any] = {
        "rooms": given.whole("rooms", 1, MAX_ROOMS),
        "corridor_chance": given.share("corridor_chance"),
        "cap_chance": given.share("cap_chance"),
        "max_creatures": given.whole("max_creatures", 0, MAX_COUNT),
        "max_treasures": given.whole("max_treasures", 0, MAX_COUNT),
        "max_gates": given.whole("max_gates", 0, MAX_COUNT),
        "challenge": None if mode is None else mode.lower() == "challenge",
    }
    wanted = {name: value for name, value in changes.items() if value is not None}
    return CaveGenerator(replace(_plan(kit, data, floor, encoding), **wanted))


def _plan(kit: str | None, data: str | None, floor: str | None, encoding: str | None) -> Plan:
    if data is None and floor is None:
        from game.mapgen.cave.kits.kit import DEFAULT_KIT, load_kit

        return load_kit(DEFAULT_KIT if kit is None else kit, encoding)
    if kit is not None:
        raise InputError("give either --kit, or --data with --floor, but not both")
    if data is None:
        raise InputError("--floor needs --data, the folder that holds your copy of Pikmin 2's caveinfo/")
    if floor is None:
        raise InputError("--data needs --floor, with a name like SH6, ch12-1 or forest_4.txt:6")
    from game.mapgen.cave.pikmin.caveinfo import load_floor
    from game.mapgen.cave.pikmin.folder import DataFolder

    return load_floor(DataFolder(data, encoding), floor)
