"""Maps from the Tiled editor. TMX is turned into the shape that TMJ has, and both are then read alike."""

import zlib
from base64 import b64decode
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import numpy as np

from game.core.errors import InputError, quoted
from game.core.terrain import WALL, text_rows
from game.mapgen.mapfile import stored
from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.grid import check_extent
from game.mapgen.mapfile.stored import Numbers, Stored
from game.mapgen.mapfile.table import TILE_BITS, is_among, named_numbers


def read_xml(name: str, text: str, hints: Hints) -> Stored:
    if "<!ENTITY" in text or text.count("<") > stored.MAX_NODES:
        raise InputError(f"{name}: the XML defines entities, or has over {stored.MAX_NODES:,} tags")
    if "<map" not in text:
        raise InputError(f"{name} is XML or HTML, and of those only a Tiled map (.tmx) is read")
    try:
        return read_tiled(name, _as_json(ElementTree.fromstring(text)), hints)
    except ElementTree.ParseError as error:
        raise InputError(f"{name}: broken XML: {error}") from None


def _as_json(element: ElementTree.Element) -> dict[str, Any]:
    fields: dict[str, Any] = dict(element.attrib)
    if (data := element.find("data")) is not None:
        plain = (
            (data.text or "").split(",") if data.get("encoding") else [each.get("gid", 0) for each in data]
        )
        fields |= {**data.attrib, "data": data.text if data.get("encoding") == "base64" else plain}
    kinds = {"layers": ("layer", "group", "objectgroup"), "tilesets": ("tileset",), "objects": ("object",)}
    return fields | {key: [_as_json(each) for each in element if each.tag in kinds[key]] for key in kinds}


def read_tiled(name: str, fields: dict[str, Any], hints: Hints) -> Stored:
    """A tile is wall if any layer has a wall there. Otherwise it is the topmost that is not empty."""
    if (shape := fields.get("orientation", "orthogonal")) not in ("orthogonal", "isometric"):
        raise InputError(f"{name} is a {quoted(shape)[1:-1]} map, and only a grid of squares is read")
    if fields.get("infinite") in (True, "1"):
        raise InputError(f"{name} is an infinite map; in Tiled, untick Infinite in the map's properties")
    every = list(_layers(fields, "", 0j))
    tiled = [each for each in every if "data" in each[1]]
    picked = stored.chosen_layers(name, [path for path, _, _ in tiled], hints.layers)
    paths, layers, shifts = zip(*(tiled[n] for n in picked), strict=True)
    ours = hints.wall is None and [each.get("name") for each in fields.get("tilesets", ())] == ["hollowstep"]
    if any(abs(shift - shifts[0]) * 2 >= float(fields.get("tileheight", 1)) for shift in shifts):
        raise stored.several_layers(name, paths, "their offsets differ, so choose with --layer")
    if layers[1:] and not (hints.wall or ours):
        raise stored.several_layers(name, paths, "name the numbers that are walls with --wall")
    width = int(layers[0]["width"])
    height = int(layers[0].get("height") or len(layers[0]["data"]) // width)
    check_extent(name, width, height)
    if width * height * len(layers) > stored.MAX_CELLS:
        raise stored.several_layers(name, paths, f"they have over {stored.MAX_CELLS:,} tiles, so use --layer")

    walls = named_numbers(str(WALL + 1) if ours else hints.wall or "")
    seen = np.zeros((height, width), dtype=np.int64)
    for layer in layers:
        numbers = _numbers(name, layer, seen.size).reshape(seen.shape)
        seen = np.where((numbers == 0) | ((seen != 0) & is_among(seen, walls)), seen, numbers)
    # What `gen` wrote says by itself which tiles are walls, and where the ends are.
    places = [each for _, layer, _ in every for each in layer.get("objects", ())]
    starts, goals = (
        [
            (
                int(float(at["x"]) // int(fields["tilewidth"])),
                int(float(at["y"]) // int(fields["tileheight"])),
            )
            for at in places
            if (at.get("name"), at.get("type")) == (end, "end")
        ]
        for end in ("start", "goal")
    )
    rows = text_rows((seen - 1).clip(0, 255).astype(np.uint8)) if ours else []
    return Stored(
        stored.text_grid(name, rows) if ours else stored.number_grid(name, seen), starts, goals, True
    )


def _layers(group: dict[str, Any], path: str, shift: complex) -> Iterator[tuple[str, Any, complex]]:
    """Yield each layer from the bottom up, with its path and its offset in pixels."""
    for layer in group.get("layers", ()):
        moved = shift + complex(float(layer.get("offsetx", 0)), float(layer.get("offsety", 0)))
        yield (own := path + layer.get("name", "")), layer, moved
        yield from _layers(layer, f"{own}/", moved)


def _numbers(name: str, layer: dict[str, Any], count: int) -> Numbers:
    data, compression = layer["data"], layer.get("compression")
    if isinstance(data, str):
        if compression not in (None, "", "zlib", "gzip"):
            raise InputError(f"{name} is compressed with {quoted(compression)}; in Tiled, choose zlib or CSV")
        data = b64decode(data)
        if compression:  # One tile more than is due shows that there are too many.
            data = zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(data, 4 * count + 4)
        data = np.frombuffer(data, "<u4")
    if len(data) != count:
        raise InputError(f"{name}: the layer {quoted(layer.get('name', ''))} does not have {count} tiles")
    numbers = np.array(data, dtype=np.int64)
    return np.where(numbers > 0, numbers & TILE_BITS, numbers)
