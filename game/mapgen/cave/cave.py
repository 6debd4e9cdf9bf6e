"""A finished cave: its pieces in cells and its occupants in units. It knows nothing of tiles."""

from typing import Final, final

from librt.vecs import pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.arithmetic import f32
from game.mapgen.cave.basics.pieces import CELL, SEAM, START, Spot
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Mouth, Placed, Site

# What the centre of an alcove or a corridor can hold.
HOLDS_EXIT: Final = 1
HOLDS_FLOWER: Final = 2
HOLDS_PRIZE: Final = 4  # Something worth a gate.

# How far a cave has got. A search takes it only as far as its query needs.
LAID_OUT: Final = 0  # It has its pieces and its start.
WITH_EXITS: Final = 1
WITH_CREATURES: Final = 2  # But for the plants and the dwellers of alcoves.
POPULATED: Final = 3


@final
@mypyc_attr(acyclic=True)
class Occupant:
    """Something in a cave. `group` is that of its spot; on a seam, `mouth` is one of the two numbers."""

    def __init__(self, name: str, group: i64, piece: Placed, x: float, y: float, z: float) -> None:
        self.name: Final = name
        self.group: Final = group
        self.piece: Final = piece
        self.mouth: i64 = NONE
        self.x = x
        self.y = y
        self.z = z


@final
@mypyc_attr(acyclic=True)
class Pack:
    """`size` creatures from `first` on, on one spot until the draws after `state` spread them."""

    def __init__(self, first: i64, size: i64, radius: float, state: i64) -> None:
        self.first: Final = first
        self.size: Final = size
        self.radius: Final = radius
        self.state: Final = state


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Cave:
    def __init__(self, site: Site, seed: i64, slots: vec[i64]) -> None:
        """Take over a site that has no open connector, and choose the start."""
        self.floor: Final = site.floor
        self.stream: Final = site.stream
        self.seed: Final = seed
        self.slots: Final = slots  # How many creatures each group may have.
        self.stage: i64 = LAID_OUT
        self.rng_after_layout: Final = site.stream.state
        self.span: Final = site.span()
        self.pieces: Final = site.pieces
        self.mouths: Final = _settled(site)
        starts = site.pieces[0].shape.spots[START]
        self.start: Final = on_spot("start", site.pieces[0], starts[site.stream.below(len(starts))])
        self.hole: Occupant | None = None
        self.geyser: Occupant | None = None
        self.creatures = vec[Occupant]()  # With the plants and the dwellers of alcoves.
        self.huddled = vec[Pack]()
        self.treasures = vec[Occupant]()
        self.gates = vec[Occupant]()

    @property
    def rng_after(self) -> int:
        return self.stream.state

    def across(self, mouth: Mouth) -> Mouth:
        return self.mouths[mouth.meets]

    def neighbours(self, piece: Placed) -> list[Placed]:
        """Return the piece beyond each of a piece's connectors."""
        return [self.across(self.mouths[piece.first + n]).piece for n in range(piece.shape.degree)]

    def fill_seam(self, name: str, mouth: Mouth) -> Occupant:
        mouth.filled = self.across(mouth).filled = True
        x, z = float(mouth.x) * CELL, float(mouth.z) * CELL
        if mouth.side & 1:
            z += CELL / 2.0
        else:
            x += CELL / 2.0
        occupant = Occupant(name, SEAM, mouth.piece, x, 0.0, z)
        occupant.mouth = mouth.number
        return occupant


def _settled(site: Site) -> vec[Mouth]:
    """Shift the pieces so that the least x and z are 0, and number the mouths that are left."""
    west, north = site.pieces[0].x, site.pieces[0].z
    for piece in site.pieces:
        west, north = min(west, piece.x), min(north, piece.z)
    for index in range(len(site.pieces)):
        piece = site.pieces[index]
        piece.index, piece.x, piece.z = index, piece.x - west, piece.z - north
        piece.centre_x = float(2 * piece.x + piece.shape.width) * (CELL / 2.0)
        piece.centre_z = float(2 * piece.z + piece.shape.height) * (CELL / 2.0)
    mouths = site.mouths
    count: i64 = 0
    for mouth in mouths:
        mouth.number, mouth.x, mouth.z = count, mouth.x - west, mouth.z - north
        count += i64(mouth.piece.index != NONE)
    if count < len(mouths):
        for piece in site.pieces:
            piece.first = mouths[piece.first].number
        for mouth in mouths:
            mouth.meets = mouths[mouth.meets].number
        for mouth in mouths:  # One that was removed has the number of the next, which then takes its place.
            mouths[mouth.number] = mouth
        while len(mouths) > count:
            mouths = pop(mouths)[0]
    return mouths


def on_spot(name: str, piece: Placed, spot: Spot) -> Occupant:
    return Occupant(name, spot.group, piece, spot_x(piece, spot), spot.y, spot_z(piece, spot))


def spot_x(piece: Placed, spot: Spot) -> float:
    return f32(piece.centre_x + spot.x)


def spot_z(piece: Placed, spot: Spot) -> float:
    return f32(piece.centre_z + spot.z)
