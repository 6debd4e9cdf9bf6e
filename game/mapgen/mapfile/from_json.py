"""Maps in JSON: what `gen --format json` writes, a bare list of rows, or a map from Tiled."""

import json
import re
from dataclasses import dataclass
from typing import Any, Final

from game.core.errors import InputError
from game.core.geometry import MAX_SIDE, Pos
from game.mapgen.mapfile.grid import check_extent

_MAX_LISTS: Final = 5_000_000  # Walls, blocks and the positions of a route are each a list.


@dataclass(frozen=True)
class JsonMap:
    rows: list[str]
    table: bool  # Its rows are cells with commas between, because some number has several digits.
    start: Pos | None = None
    goal: Pos | None = None


def read_json(name: str, text: str) -> JsonMap | None:
    """Return None for text that is not JSON."""
    opening = re.search(r'^[ \t]*(\{\s*["}])', text[:4096], re.MULTILINE)  # Perhaps under a title or a fence.
    if opening is None and not text.lstrip().startswith("["):
        return None
    # Before parsing, which would take a gigabyte for a file of empty lists.
    if text.count("[") + text.count("{") > (_MAX_LISTS if opening else MAX_SIDE + 1):
        raise InputError(f"{name}: the JSON holds more lists than a map of {MAX_SIDE}x{MAX_SIDE} does")
    try:
        value, end = json.JSONDecoder().raw_decode(text, opening.start(1) if opening else text.index("["))
    except json.JSONDecodeError as error:
        if opening is None:
            return None
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: broken JSON: {error.msg}"
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: the JSON nests too deep, or holds too long a number, for a map") from None
    if opening is None:
        return None if text[end:].strip() else JsonMap(*_rows(name, value))
    if "{" in text[end:]:
        raise InputError(f"{name} holds more than one JSON object; give one map, as `gen --seed` writes it")
    rows = _tiled_rows(name, value["layers"]) if "layers" in value else value.get("tiles")
    return JsonMap(*_rows(name, rows), _end(name, value, "start"), _end(name, value, "goal"))


def _tiled_rows(name: str, layers: object) -> list[object]:
    tiled = (
        [layer for layer in layers if isinstance(layer, dict) and "data" in layer]
        if isinstance(layers, list)
        else []
    )
    if len(tiled) != 1:
        raise InputError(f"{name} has {len(tiled)} layers of tiles; export the one with the walls as CSV")
    data, width = tiled[0]["data"], tiled[0].get("width")
    if not isinstance(data, list) or type(width) is not int or width < 1 or len(data) % width:
        raise InputError(f"{name}: the layer is not a plain list of numbers; export it as CSV")
    check_extent(name, width, len(data) // width)
    return [data[first : first + width] for first in range(0, len(data), width)]


def _rows(name: str, rows: object) -> tuple[list[str], bool]:
    if not isinstance(rows, list) or not rows:
        raise InputError(f'{name}: a map in JSON needs "tiles", a list of rows')
    check_extent(name, 0, len(rows))
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | list) or not all(map(_is_cell, row if isinstance(row, list) else ())):
            raise InputError(
                f"{name}: row {number} is neither a string nor a list of characters or whole numbers"
            )
        check_extent(name, len(row), 0)
    table = any(len(str(cell)) > 1 for row in rows if isinstance(row, list) for cell in row)
    lines = [
        row if isinstance(row, str) and not table else ("," if table else "").join(map(str, row))
        for row in rows
    ]
    if not any(line.strip() for line in lines):
        raise InputError(f"{name} holds no map")
    return lines, table


def _is_cell(cell: object) -> bool:
    return type(cell) is int or (isinstance(cell, str) and len(cell) == 1)


def _end(name: str, fields: dict[str, Any], key: str) -> Pos | None:
    at = fields.get(key)
    if at is None:
        return None
    numbers = (
        [re.fullmatch(r"(-?[0-9]{1,9})(\.0)?", str(number)) for number in at[:3]]
        if isinstance(at, list)
        else []
    )
    if len(numbers) != 2 or not (numbers[0] and numbers[1]):
        raise InputError(f'{name}: "{key}" must be [x, y], two whole numbers')
    return int(numbers[0][1]), int(numbers[1][1])
