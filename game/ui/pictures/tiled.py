"""A map in the JSON format of the Tiled editor: a layer of tiles, and one of objects."""

from typing import Final

import numpy as np

from game.core.geometry import Pos
from game.ui.pictures.colors import Palette, terrain_color
from game.ui.pictures.picture import Picture
from game.ui.png import png_bytes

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
    colors = np.array(
        [[terrain_color(kind, palette) for kind in range(len(picture.terrain))]], dtype=np.uint8
    )
    return png_bytes(colors.repeat(TILE, axis=0).repeat(TILE, axis=1))


def _tileset(picture: Picture, image: str) -> dict[str, object]:
    count = len(picture.terrain)
    return {
        "firstgid": 1,
        "name": "hollowstep",
        "image": image,
        "imagewidth": count * TILE,
        "imageheight": TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": count,
        "columns": count,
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
