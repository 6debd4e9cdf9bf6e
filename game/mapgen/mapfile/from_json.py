"""Maps in JSON: what `gen --format json` writes, a bare list of rows, or a map from Tiled or LDtk."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from game.core.errors import InputError
from game.core.geometry import MAX_SIDE, Pos
from game.mapgen.mapfile import stored
from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.grid import Grid, check_extent, raw_grid
from game.mapgen.mapfile.stored import Stored
from game.mapgen.mapfile.tiled import read_tiled


def read_json(name: str, text: str, hints: Hints) -> Stored | None:
    """Return None for text that is not JSON."""
    opening = re.search(r'^[ \t]*(\{\s*["}])', text[:4096], re.MULTILINE)  # Perhaps under a title or a fence.
    if opening is None and not text.lstrip().startswith("["):
        return None
    # Before parsing, which would take a gigabyte for a file of empty lists.
    if text.count("[") + text.count("{") > (stored.MAX_NODES if opening else MAX_SIDE + 1):
        raise InputError(f"{name}: the JSON holds more lists than a map of {MAX_SIDE}x{MAX_SIDE} does")
    try:
        value, end = json.JSONDecoder().raw_decode(text, opening.start(1) if opening else text.index("["))
    except json.JSONDecodeError as error:
        if opening is None:
            return None
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name}, {place}: broken JSON: {error.msg}") from None
    if opening is None:
        return None if text[end:].strip() else Stored(_grid(name, value))
    if "{" in text[end:]:
        raise InputError(f"{name} holds more than one JSON object; give one map, as `gen --seed` writes it")
    if "jsonVersion" in value or "layerInstances" in value:
        return _read_ldtk(name, value, hints)
    if "layers" in value and "ogmoVersion" not in value:
        return read_tiled(name, value, hints)
    return Stored(_grid(name, value.get("tiles")), _end(name, value, "start"), _end(name, value, "goal"))


def _read_ldtk(name: str, project: dict[str, Any], hints: Hints) -> Stored:
    """Each IntGrid has its own meaning for a number, so layers are never merged."""
    levels = [level for world in project.get("worlds") or [project] for level in world.get("levels", [world])]
    if any(level.get("externalRelPath") and not level["layerInstances"] for level in levels):
        raise InputError(f"{name} keeps its levels in files of their own; give one of those (.ldtkl)")
    grids = [(level, each) for level in levels for each in level["layerInstances"] if each["intGridCsv"]]
    paths = [f"{level['identifier']}/{layer['__identifier']}" for level, layer in grids]
    first, *others = picked = stored.chosen_layers(name, paths, hints.layers)
    if others:
        raise stored.several_layers(name, [paths[n] for n in picked], "choose one with --layer")
    layer = grids[first][1]
    numbers = np.array(layer["intGridCsv"], dtype=np.int64).reshape(layer["__cHei"], layer["__cWid"])
    return Stored(stored.number_grid(name, numbers), layered=True)


def _grid(name: str, rows: Any) -> Grid:
    if not isinstance(rows, list) or not rows or isinstance(rows[0], dict):
        raise InputError(
            f'{name}: the JSON that is read is a list of rows, an object with one as "tiles", '
            "a Tiled map or an LDtk project, and this is none of them"
        )
    check_extent(name, 0, len(rows))
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | list) or not all(map(_is_cell, row if isinstance(row, list) else ())):
            fault = "is neither a string nor a list of characters or whole numbers"
            raise InputError(f"{name}: row {number} {fault}")
        check_extent(name, len(row), 0)
    if any(len(str(cell)) > 1 for row in rows if isinstance(row, list) for cell in row):
        lines = [",".join(map(str, row)) for row in rows]
        return replace(raw_grid(name, lines, range(len(lines))), stored=True)
    return stored.text_grid(name, [row if isinstance(row, str) else "".join(map(str, row)) for row in rows])


def _is_cell(cell: object) -> bool:
    return type(cell) is int or (isinstance(cell, str) and len(cell) == 1)


def _end(name: str, fields: dict[str, Any], key: str) -> list[Pos]:
    if fields.get(key) is None:
        return []
    if at := re.fullmatch(r'\["?(-?\d{1,9})(?:\.0)?"?, "?(-?\d{1,9})(?:\.0)?"?\]', json.dumps(fields[key])):
        return [(int(at[1]), int(at[2]))]
    raise InputError(f'{name}: "{key}" must be [x, y], two whole numbers')
