"""Pictures of mazes, turned into rows of map text."""

import io
import re
import warnings
import zlib
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE
from game.core.terrain import Mask
from game.mapgen.mapfile.doubt import Doubt
from game.mapgen.mapfile.frame import bounds, is_closed, is_framed
from game.mapgen.mapfile.grid import check_extent

MAX_PIXELS: Final = MAX_SIDE * MAX_SIDE
PNG_CHUNK: Final = b"hoMP"  # The last capital tells an editor to drop it when the pixels change.

_FORMATS: Final = ("PNG", "GIF", "JPEG", "BMP", "WEBP", "TIFF", "PPM")
_SIGNATURE: Final = re.compile(
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s+[#0-9][^#]",
    re.DOTALL,
)
_VIVID: Final = 100  # How far apart a pixel's channels are, out of 255, for it to count as coloured.


@dataclass(frozen=True)
class PictureMap:
    rows: list[str]
    thin: bool  # Each cell, wall and corner has become one tile.
    scale: str  # In words.
    sure: bool  # That the other shade is not the wall.


def is_picture(data: bytes) -> bool:
    return _SIGNATURE.match(data) is not None


def own_json(data: bytes) -> str:
    """Return the map that `gen` stored in its PNG, in the first chunk after the header, or nothing."""
    stored = data[41:] if data[37:41] == PNG_CHUNK else b""
    return zlib.decompressobj().decompress(stored, 2 * MAX_PIXELS).decode()


def read_picture(name: str, data: bytes, wall: str) -> PictureMap:
    """`wall` is "dark" or "light". A green mark is the start, and a red one the goal."""
    if wall not in ("dark", "light"):
        raise Doubt(f"{name} is a picture, with no character {quoted(wall)}", "--wall is then dark or light")
    pixels = _pixels(name, data)
    marks, marked = _marks(name, pixels)
    dark = _dark(name, pixels, marked)
    walls = (dark if wall == "dark" else ~dark) & ~marked

    # A margin is no part of a framed maze, or the route would go round by it.
    left = top = 0
    down, across = box = bounds(walls)
    framed = is_framed(walls[box])
    # What looks like a frame may be the background, if the other shade makes a frame within it.
    sure = is_closed(walls[box]) and not is_closed(~walls[box][bounds(~walls[box])])
    slack = min(walls[box].shape) // 4  # A mark may stand just outside its gap.
    if framed and all(
        across.start - slack <= x < across.stop + slack and down.start - slack <= y < down.stop + slack
        for x, y in marks.values()
    ):
        walls, left, top = walls[box], across.start, down.start

    columns, rows, thin, scale = _tile_edges(walls)
    check_extent(name, len(columns), len(rows))
    letters = np.where(walls[np.ix_(rows, columns)], ord("#"), ord(" ")).astype(np.uint8)
    for letter, (x, y) in marks.items():
        column, row = (
            max(0, int(np.searchsorted(edges, at, "right")) - 1)
            for edges, at in ((columns, x - left), (rows, y - top))
        )
        if letters[row, column] != ord(" "):
            raise InputError(f"{name}: the mark at pixel {x},{y} is on a wall or on the other mark; move it")
        letters[row, column] = ord(letter)
    return PictureMap([row.tobytes().decode() for row in letters], thin, scale, sure)


def _pixels(name: str, data: bytes) -> NDArray[np.uint8]:
    """Return red, green and blue, each indexed [y, x], with white behind what is transparent."""
    from PIL import Image, ImageOps

    too_large = InputError(f"{name}: the picture has more than the limit of {MAX_PIXELS:,} pixels")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode[0] in "IF":  # Pillow would clip 16 bits to 8, and not scale them.
                levels = np.asarray(upright)
                upright = Image.fromarray((levels * (255 / max(1, levels.max()))).astype(np.uint8))
            upright = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except Exception:  # Pillow's decoders raise many kinds for a damaged file.
        raise InputError(f"{name} is a damaged picture; save it again as PNG") from None
    backed = Image.new("RGB", upright.size, "white")
    backed.paste(upright, mask=upright)
    return np.stack([np.asarray(band) for band in backed.split()])


def _marks(name: str, pixels: NDArray[np.uint8]) -> tuple[dict[str, tuple[int, int]], Mask]:
    """Return the middle of the green and of the red mark, and the pixels that they cover."""
    vivid: Mask = pixels.max(axis=0) - pixels.min(axis=0) >= _VIVID
    if (
        not vivid.any() or np.count_nonzero(vivid) * 6 > vivid.size
    ):  # So much colour is the walls or the floor.
        return {}, np.zeros_like(vivid)
    red, green, blue = pixels
    colors = {
        "S": vivid & (green // 3 > np.maximum(red, blue) // 2),
        "G": vivid & (red // 3 > np.maximum(green, blue) // 2),
    }
    _refuse_any(name, vivid & ~colors["S"] & ~colors["G"], "is neither wall, floor, green nor red")
    marks = {}
    for letter, mask in colors.items():
        ys, xs = np.nonzero(mask)
        if len(xs):
            if any(len(np.unique(along)) <= np.ptp(along) for along in (xs, ys)) or len(xs) * 5 < (
                np.ptp(xs) + 1
            ) * (np.ptp(ys) + 1):
                _refuse_any(name, mask, f"is {'green' if letter == 'S' else 'red'}, but not part of one spot")
            marks[letter] = int(xs.mean()), int(ys.mean())
    return marks, vivid


def _dark(name: str, pixels: NDArray[np.uint8], marked: Mask) -> Mask:
    """Part the pixels halfway between the darkest and the lightest."""
    shade = pixels.sum(axis=0, dtype=np.uint16)
    low, high = int(shade[~marked].min()), int(shade[~marked].max())
    third = (high - low) // 3
    if third < 30:
        raise InputError(f"{name}: the picture has too little contrast to tell walls from floor")
    # A smoothed edge is grey too, but only in a line.
    grey = (low + third < shade) & (shade < high - third) & ~marked
    if len(np.unique(shade)) > 8:
        grey = grey[2:, 2:] & grey[:-2, 2:] & grey[2:, :-2] & grey[:-2, :-2] & grey[1:-1, 1:-1]
    _refuse_any(name, grey, "is halfway between dark and light")
    dark: Mask = shade <= (low + high) // 2
    return dark


def _refuse_any(name: str, pixels: Mask, fault: str) -> None:
    if pixels.any():
        y, x = divmod(int(pixels.argmax()), pixels.shape[1])
        raise InputError(
            f"{name}: pixel {x},{y} {fault}; draw the maze in black and white, "
            "with at most a green spot for the start and a red one for the goal"
        )


def _tile_edges(walls: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], bool, str]:
    """Return the first pixel of each column and each row of tiles, whether walls are thin, and the scale."""
    changes = [
        np.flatnonzero(np.r_[True, (lines[1:] != lines[:-1]).any(axis=1), True]) for lines in (walls.T, walls)
    ]
    # Thin walls: every change is at one edge or the other of a line, and lines are evenly spaced.
    line = int(changes[0][1])
    if pitch := _pitch(changes, line):
        columns, rows = (np.sort(np.r_[0 : edges[-1] : pitch, line : edges[-1] : pitch]) for edges in changes)
        return columns, rows, True, f"a cell every {pitch} pixels"
    side = int(np.gcd.reduce(np.concatenate(changes)))
    columns, rows = (np.arange(0, edges[-1], side) for edges in changes)
    return columns, rows, False, "a tile for each pixel" if side == 1 else f"a tile for {side}x{side} pixels"


def _pitch(changes: list[NDArray[np.intp]], line: int) -> int:
    """Return the distance between walls that are `line` pixels thick and thinner than the cells, or 0."""
    if min(map(len, changes)) < 6:
        return 0
    pitch = min(int(edges[2]) for edges in changes)
    fits = all(np.isin(edges % pitch, (0, line)).all() and edges[-1] % pitch == line for edges in changes)
    return pitch if fits and pitch > 2 * line else 0
