"""What can be drawn over a cave: carry paths, waypoints, spots, scores, and the names of its treasures."""

from collections.abc import Iterable
from typing import Final

from game.core.errors import InputError, printable
from game.mapgen.cave.basics.pieces import (
    CELL,
    EASY,
    EXIT,
    GROUP_NAMES,
    HARD,
    PLANT,
    SPECIAL,
    START,
    TREASURE,
)
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import UNREACHED
from game.mapgen.cave.cave import spot_x, spot_z
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.layout import Layout
from game.ui.pictures.picture import Overlay, Point

_SPOT_COLORS: Final = {
    EASY: "orange", HARD: "red", SPECIAL: "violet", TREASURE: "yellow", PLANT: "green", EXIT: "white",
    START: "blue",
}  # fmt: skip


def available(layout: Layout) -> list[str]:
    """Return the overlays that can be asked for. Where there is `carry`, it is the default."""
    if not isinstance(layout, CaveLayout):
        return []
    routed = not layout.cave.floor.plan.without_routes()
    return [*(["carry", "waypoints"] if routed else []), "spots", "scores"]


def overlays_of(layout: Layout, wanted: Iterable[str] | None = None) -> list[Overlay]:
    """Return the wanted overlays, and over them the names of a cave's treasures."""
    offered = available(layout)
    names = dict.fromkeys({"carry"} & set(offered) if wanted is None else wanted)
    for name in names:
        if name not in offered:
            needs = "a floor of Pikmin 2 with its route.txt files" if offered else "the cave generator"
            raise InputError(f"the overlay `{name}` needs {needs}")
    if not isinstance(layout, CaveLayout):
        return []
    makers = {"carry": _carry, "waypoints": _waypoints, "spots": _spots, "scores": _scores}
    return [*(overlay for name in names for overlay in makers[name](layout)), _names(layout)]


def _point(layout: CaveLayout, x: float, z: float) -> Point:
    tiles = layout.cave.floor.plan.tiles_per_cell / CELL
    return x * tiles, z * tiles


def _names(layout: CaveLayout) -> Overlay:
    labels = []
    for cargo in layout.cargo:
        words = printable(cargo.name)
        if cargo.path:
            words += (
                f" {cargo.path.distance():.0f}{' gated' if cargo.path.is_gated(layout.cave.gates) else ''}"
            )
        labels.append((_point(layout, cargo.occupant.x, cargo.occupant.z), words))
    return Overlay("names", "", "white", captions=labels)


def _carry(layout: CaveLayout) -> list[Overlay]:
    paths = [cargo.path.points for cargo in layout.cargo if cargo.path]
    lines = [[_point(layout, x, z) for x, _, z in path] for path in paths]
    return [Overlay("carry", "carry path", "cyan", lines=lines)]


def _waypoints(layout: CaveLayout) -> list[Overlay]:
    points, lines = [], []
    if network := layout.network:
        points = [_point(layout, x, z) for x, z in zip(network.xs, network.zs, strict=True)]
        lines = [[at, points[to]] for stop, at in enumerate(points) if (to := network.after(stop)) != NONE]
    return [Overlay("waypoints", "waypoint", "pink", lines=lines, rings=points)]


def _spots(layout: CaveLayout) -> list[Overlay]:
    overlays = []
    for group, color in _SPOT_COLORS.items():
        spots = [(piece, spot) for piece in layout.cave.pieces for spot in piece.shape.spots[group]]
        if rings := [_point(layout, spot_x(*each), spot_z(*each)) for each in spots]:
            overlays.append(Overlay("spots", f"{GROUP_NAMES[group]} spot", color, rings=rings))
    return overlays


def _scores(layout: CaveLayout) -> list[Overlay]:
    pieces = [piece for piece in layout.cave.pieces if piece.score != UNREACHED]
    # North of the centre, where an alcove has its occupant.
    numbers = [(_point(layout, each.centre_x, each.centre_z - CELL / 4), str(each.score)) for each in pieces]
    return [Overlay("scores", "score of a piece", "green", numbers=numbers)]
