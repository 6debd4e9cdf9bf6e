"""One small maze, as each editor and library stores it."""

import gzip
import json
import struct
import zlib
from base64 import b64encode
from io import BytesIO
from random import Random

import numpy as np
import pytest
from PIL import Image

import game
from game.core.errors import InputError
from game.core.terrain import WALL
from tests.mapgen.mapfile.answers import answer

# It is not square, so that rows and columns cannot change places unseen.
WALLS = np.array([[c == "#" for c in row] for row in ("######", "# # ##", "# # ##", "#   ##", "######")])
ENDS = {"start": (1, 1), "goal": (3, 1)}
TILES, GROUND = (WALLS * 12).ravel().tolist(), [11] * WALLS.size


def tmx(*layers, shape="orthogonal"):
    return f'<?xml version="1.0"?>\n<map orientation="{shape}" tileheight="16">{"".join(layers)}</map>'


def layer(name, tiles, packing="csv"):
    squeeze = {"zlib": zlib.compress, "gzip": gzip.compress, "": bytes}.get(packing)
    if squeeze:
        packed = b64encode(squeeze(np.array(tiles, "<u4").tobytes())).decode()
        data = f'<data encoding="base64" compression="{packing}">\n {packed}\n</data>'
    elif packing == "csv":
        data = f'<data encoding="csv">\n{",".join(map(str, tiles))}\n</data>'
    else:
        data = (
            "<data>" + "".join(f'<tile gid="{each}"/>' if each else "<tile/>" for each in tiles) + "</data>"
        )
    return f'<layer name="{name}" width="6" height="5">{data}</layer>'


def tmj(*layers, **fields):
    return json.dumps({"type": "map", "tileheight": 16, "layers": layers, **fields})


def json_layer(name, tiles, **fields):
    return {"name": name, "width": 6, "height": 5, "data": tiles, **fields}


def ldtk(**grids):
    layers = [{"__identifier": n, "__cWid": 6, "__cHei": 5, "intGridCsv": grid} for n, grid in grids.items()]
    return json.dumps({"jsonVersion": "1.5.3", "levels": [{"identifier": "L0", "layerInstances": layers}]})


def npy(array):
    np.save(file := BytesIO(), array)
    return file.getvalue()


def rexpaint(*layers):
    """A cell whose glyph is 0 is left transparent."""
    data = struct.pack("<2i", -1, len(layers))
    for glyphs in layers:
        data += struct.pack("<2i", 6, 5)
        for glyph in glyphs.T.ravel().tolist():
            data += struct.pack("<I6B", glyph, 9, 9, 9, *((0, 0, 0) if glyph else (255, 0, 255)))
    return gzip.compress(data)


def png_of_16_bits():
    Image.fromarray(np.where(WALLS, 3000, 60000).astype(np.uint16)).save(file := BytesIO(), "PNG")
    return file.getvalue()


TWELVE = {"wall": "12"}
FILES = {
    **{
        f"tmx {packing}": (tmx(layer("walls", TILES, packing)), TWELVE)
        for packing in ("csv", "zlib", "gzip", "", "tags")
    },
    "tmx, two layers": (tmx(layer("ground", GROUND), layer("walls", TILES)), TWELVE),
    "tmx, walls under the ground": (tmx(layer("walls", TILES), layer("ground", GROUND)), TWELVE),
    "tmx, a long tileset": (tmx(f"<tileset>{'<tile/>' * 3000}</tileset>", layer("walls", TILES)), TWELVE),
    "tmx, one layer chosen": (
        tmx(layer("roof", [12] * 30), f'<group name="solid">{layer("walls", TILES)}</group>'),
        TWELVE | {"layers": ("solid",)},
    ),
    "tmj, a group": (tmj(json_layer("ground", GROUND), {"layers": [json_layer("walls", TILES)]}), TWELVE),
    "tmj, flipped": (tmj(json_layer("walls", [each | 1 << 31 for each in TILES])), TWELVE),
    "ldtk": (ldtk(Solid=WALLS.ravel().astype(int).tolist(), Entities=[]), {}),
    "ldtk, one layer chosen": (ldtk(Paint=GROUND, Solid=TILES), TWELVE | {"layers": ("Solid",)}),
    "npy of truths": (npy(WALLS), {}),
    "npy of floats, by columns": (npy(np.asfortranarray(WALLS * 12.0)), TWELVE),
    "npy of characters": (npy(np.where(WALLS, "#", ".")), {}),
    "rexpaint": (rexpaint(np.full(WALLS.shape, ord(".")), WALLS * 219), {}),
    "png of 16 bits": (png_of_16_bits(), {}),
    "a range of walls": (
        "\n".join(",".join(str(20 + x % 3 if wall else 7) for x, wall in enumerate(row)) for row in WALLS),
        {"wall": "20-22"},
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_it_is_the_maze(name):
    data, hints = FILES[name]
    found = answer(data, **ENDS, **hints)
    assert np.array_equal(found.read.tiles == WALL, WALLS) and found.route.length == 6


REFUSED = {
    "hexagonal": (tmx(layer("walls", TILES), shape="hexagonal"), TWELVE),
    "staggered": (tmj(json_layer("walls", TILES), orientation="staggered"), TWELVE),
    "infinite": (tmj(infinite=True), TWELVE),
    "zstd": (tmj(json_layer("walls", "AAAA", compression="zstd")), TWELVE),
    "does not have 30 tiles": (tmx(layer("walls", TILES * 9, "zlib")), TWELVE),
    "offsets differ": (tmj(json_layer("a", TILES), json_layer("b", TILES, offsetx=16)), TWELVE),
    "'ground', 'walls'; name the numbers": (tmx(layer("ground", GROUND), layer("walls", TILES)), {}),
    "did you mean 'walls'": (tmx(layer("walls", TILES)), {"layers": ("wall",)}),
    "choose one with --layer": (ldtk(Paint=GROUND, Solid=TILES), TWELVE),
    "has no layers": ("#####\n#S.G#\n#####", {"layers": ("walls",)}),
    "only a Tiled map": ("<svg>\n#####\n#S.G#\n#####\n</svg>", {}),
    "entities": ('<!DOCTYPE map [<!ENTITY a "12">]><map/>', {}),
    "nests too deep": (tmx("<group>" * 5000, "</group>" * 5000), {}),
    "a list of rows, an object": ('{"rooms": [{"x": 1, "y": 1}]}', {}),
    "pickled": (npy(np.array([[{}]])), {}),
    "3 dimensions": (npy(np.zeros((2, 2, 2))), {}),
    "whole number": (npy(WALLS / 2), {}),
    "no REXPaint picture": (gzip.compress(b"#####\n#S.G#\n#####\n"), {}),
    "the cell 'SU'": ("F\tF\tF\nF\tSU\tF\nF\tF\tF\n", {}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    data, hints = REFUSED[cause]
    with pytest.raises(InputError, match=cause):
        answer(data, **ENDS, **hints)


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused_in_a_line(name):
    data, hints = FILES[name]
    dice, refused = Random(name), 0
    for _ in range(40):
        damaged = bytearray(data.encode() if isinstance(data, str) else data)
        at = dice.randrange(len(damaged))
        damaged[at : at + dice.randrange(4)] = dice.choice([b"", b"9", b"-", b'"', b"\xff"])
        try:
            answer(bytes(damaged), **ENDS, **hints)
        except InputError as error:
            refused += 1
            assert str(error).isprintable() and len(str(error)) < 400
    assert refused


@pytest.mark.parametrize("ending", ["txt", "json", "tmj", "png"])
@pytest.mark.parametrize("generator", ["rooms", "maze", "cave", "floor"])
def test_solve_reads_what_gen_writes(run, generator, ending):
    assert run(f"gen {generator} --seed 3 --route -o level.{ending}")[0] == 0
    status, out, said = run(f"solve level.{ending} --format json")
    layout = game.generate(generator, 3)
    assert status == 0, said
    assert json.loads(out)["length"] == game.shortest_route(layout).length
