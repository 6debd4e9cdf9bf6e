"""Maps for the Tiled editor, as a library for its format reads them."""

from pathlib import Path

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import game


@pytest.mark.parametrize("generator", ["rooms", "maze", "cave", "floor"])
def test_a_map_loads(run, generator):
    assert run(f"gen {generator} --seed 3 --route -o level.tmj")[0] == 0
    level, layout = pytiled_parser.parse_map(Path("level.tmj")), game.generate(generator, 3)
    terrain, things = level.layers
    assert np.array_equal(terrain.data, layout.outline + 1)
    *points, route = things.tiled_objects
    places = [
        ("start", layout.start),
        ("goal", layout.goal),
        *((each.name, each.at) for each in layout.landmarks() + layout.things()),
    ]
    assert [(each.name, (each.coordinates.x // 16, each.coordinates.y // 16)) for each in points] == places
    assert len(route.points) == game.shortest_route(layout).length + 1
    tileset = level.tilesets[1]
    assert tileset.tiles[0].class_ == "wall" and tileset.tile_count > layout.tiles.max()
    with Image.open(tileset.image) as image:
        assert image.size == (tileset.image_width, tileset.image_height)


def test_a_file_holds_one_map(run):
    assert "holds one map" in run("gen maze --seeds 1,2 -o level.tmj")[2] and not list(Path().iterdir())


def test_a_tileset_replaces_only_one_that_we_drew(run):
    Image.new("RGB", (16, 16), "pink").save("level.tileset.png")
    drawn = Path("level.tileset.png").read_bytes()
    for generator in ("maze", "floor"):
        assert run(f"gen {generator} --seed 3 -o level.tmj")[0] == 0
    assert Path("level.tileset.png").read_bytes() == drawn
    assert sorted(map(str, Path().iterdir())) == ["level.tileset-2.png", "level.tileset.png", "level.tmj"]
    assert pytiled_parser.parse_map(Path("level.tmj")).tilesets[1].image.name == "level.tileset-2.png"
