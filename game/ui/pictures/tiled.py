"""A map in the JSON format of the Tiled editor: a layer of tiles, and one of objects."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Final

import numpy as np
from PIL import Image

from game.core.geometry import Pos
from game.ui.pictures.colors import Palette, terrain_color
from game.ui.pictures.picture import Picture
from game.ui.png import Pixels, png_bytes
from game.ui.style import load_palette, palette_names

TILE: Final = 16  # Pixels.


def tiled_map(picture: Picture, image: str) -> dict[str, object]:
    """`image` is the path, from the map's own folder, of what `tileset_image` gives."""
    height, width = picture.tiles.shape
    places = [("start", "end", picture.start), ("goal", "end", picture.goal)]
    places += [(thing.name, thing.group, thing.at) for thing in picture.things]
    objects = [_object(name, group, at) | {"point": True} for name, group, at in places]
    if picture.route:
        x0, y0 = picture.route[0]
        line = [{"x": (x - x0) * TILE, "y": (y - y0) * TILE} for x, y in picture.route]
        objects.append(_object("route", "route", (x0, y0)) | {"polyline": line})
    layer = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    ground = {
        "type": "tilelayer",
        "width": width,
        "height": height,
        "data": (picture.tiles.ravel() + 1).tolist(),
    }
    numbered = [{"id": number, **each} for number, each in enumerate(objects, 1)]
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": width,
        "height": height,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": 3,
        "nextobjectid": len(objects) + 1,
        "properties": [{"name": "title", "type": "string", "value": picture.title}],
        "tilesets": [_tileset(picture, image)],
        "layers": [
            {"id": 1, "name": "terrain", **layer, **ground},
            {
                "id": 2,
                "name": "things",
                **layer,
                "type": "objectgroup",
                "draworder": "topdown",
                "objects": numbered,
            },
        ],
    }


def tileset_image(picture: Picture, palette: Palette) -> bytes:
    """Return a PNG with a square of colour for each kind of terrain."""
    return png_bytes(_squares(len(picture.terrain), palette))


def tileset_path(map_path: str) -> Path:
    """Return a name beside the map that is free, or that holds a tileset just as we drew it."""
    stem = os.path.splitext(map_path)[0]
    paths = (Path(f"{stem}.tileset{f'-{number}' * (number > 1)}.png") for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) or _is_ours(path))


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with suppress(OSError, Image.DecompressionBombError), Image.open(path, formats=["PNG"]) as image:
        drawn = (_squares(image.width // TILE, load_palette(name)) for name in palette_names())
        return image.height == TILE <= image.width and any(
            np.array_equal(np.asarray(image), each) for each in drawn
        )
    return False


def _squares(kinds: int, palette: Palette) -> Pixels:
    colors = np.array([[terrain_color(kind, palette) for kind in range(kinds)]], dtype=np.uint8)
    return colors.repeat(TILE, axis=0).repeat(TILE, axis=1)


def _tileset(picture: Picture, image: str) -> dict[str, object]:
    kinds = len(picture.terrain)
    return {
        "firstgid": 1,
        "name": "hollowstep",
        "image": image,
        "imagewidth": kinds * TILE,
        "imageheight": TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": kinds,
        "columns": kinds,
        "margin": 0,
        "spacing": 0,
        "tiles": [{"id": kind, "type": name} for kind, name in enumerate(picture.terrain)],
    }


def _object(name: str, kind: str, at: Pos) -> dict[str, object]:
    x, y = (tile * TILE + TILE // 2 for tile in at)
    return {
        "name": name,
        "type": kind,
        "x": x,
        "y": y,
        "width": 0,
        "height": 0,
        "rotation": 0,
        "visible": True,
    }
