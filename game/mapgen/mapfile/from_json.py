"""Maps in JSON: what `gen --format json` writes, or a bare list of rows."""

import json
from dataclasses import dataclass
from typing import Any

from game.core.errors import InputError
from game.core.geometry import Pos
from game.mapgen.mapfile.grid import check_extent


@dataclass(frozen=True)
class JsonMap:
    rows: list[str]
    start: Pos | None = None
    goal: Pos | None = None


def read_json(name: str, text: str) -> JsonMap | None:
    """Return None for text that is not JSON, or is a list that keeps its shape better as lines of text."""
    body = text.strip()
    is_object = body.startswith("{")
    if not is_object and not body.startswith("["):
        return None
    try:
        value, end = json.JSONDecoder().raw_decode(body)
    except json.JSONDecodeError as error:
        if not is_object:
            return None
        line = error.lineno + text[: text.index("{")].count("\n")
        raise InputError(f"{name}, line {line}, column {error.colno}: broken JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name}: the JSON nests too deep, or holds too long a number, for a map") from None
    if end < len(body):
        if not is_object:
            return None
        raise InputError(f"{name} holds more than one JSON value; give one map, as `gen --seed` writes it")
    if not is_object:
        return JsonMap(_rows(name, value))
    return JsonMap(_rows(name, value.get("tiles")), _end(name, value, "start"), _end(name, value, "goal"))


def _rows(name: str, rows: object) -> list[str]:
    if not isinstance(rows, list) or not rows:
        raise InputError(f'{name}: a map in JSON needs "tiles", a list of rows')
    check_extent(name, 0, len(rows))
    lines = []
    for number, row in enumerate(rows, 1):
        if not isinstance(row, str | list) or (
            isinstance(row, list)
            and not all(type(cell) in (int, str) and len(str(cell)) == 1 for cell in row)
        ):
            raise InputError(f"{name}: row {number} is neither a string nor a list of single characters")
        check_extent(name, len(row), 0)
        lines.append(row if isinstance(row, str) else "".join(map(str, row)))
    if not any(line.strip() for line in lines):
        raise InputError(f"{name} holds no map")
    return lines


def _end(name: str, fields: dict[str, Any], key: str) -> Pos | None:
    at = fields.get(key)
    if at is None:
        return None
    if not isinstance(at, list) or len(at) != 2 or any(type(number) is not int for number in at):
        raise InputError(f'{name}: "{key}" must be [x, y], two whole numbers')
    return at[0], at[1]
