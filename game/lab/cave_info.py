"""A cave floor's plan, and the caves of a data folder, as JSON values."""

from collections import Counter
from typing import Any

from game.core.errors import InputError
from game.mapgen.cave.basics.floor import Entry, Plan
from game.mapgen.cave.basics.pieces import GROUP_NAMES, KIND_NAMES, Piece
from game.mapgen.cave.generator import PARAMETERS
from game.mapgen.cave.pikmin.caveinfo import count_floors
from game.mapgen.cave.pikmin.folder import DataFolder


def floor_record(plan: Plan) -> dict[str, Any]:
    def creature(entry: Entry) -> dict[str, object]:
        return {**_counts(entry), "holds": plan.held.get(entry.name)}

    return {
        "name": plan.name,
        "mode": plan.mode,
        **{name: getattr(plan, name) for name in (*PARAMETERS, "hole", "geyser")},
        "creatures": [{**creature(each), "group": _group(each.group)} for each in plan.creatures],
        "treasures": [_counts(each) for each in plan.treasures],
        "gates": [{"name": each.name, "weight": each.weight} for each in plan.gates],
        "dwellers": [
            {**creature(each), "pair": each.pair, "falling": each.falling} for each in plan.dwellers
        ],
        "pieces": [_piece(piece) for piece in plan.pieces],
    }


def cave_records(data: str, encoding: str | None) -> list[dict[str, Any]]:
    """`floors` is None for a file that is not a cave's, as real folders have."""
    folder, records = DataFolder(data, encoding), []
    for path in folder.cave_files():
        try:
            floors = count_floors(folder.read(path))
        except InputError:
            floors = None
        names = [name for name, named in folder.short_names.items() if named == path]
        mode = "challenge" if folder.is_challenge(path) else "story"
        records.append({"file": path.name, "floors": floors, "mode": mode, "names": names})
    return records


def _counts(entry: Entry) -> dict[str, object]:
    return {"name": entry.name, "minimum": entry.minimum, "weight": entry.weight}


def _group(number: int) -> str:
    return GROUP_NAMES[number] if number < len(GROUP_NAMES) else "unused"


def _piece(piece: Piece) -> dict[str, object]:
    return {
        "name": piece.name,
        "kind": "alcove" if piece.alcove else KIND_NAMES[piece.kind],
        "width": piece.width,
        "height": piece.height,
        "connectors": len(piece.connectors),
        "spots": dict(Counter(_group(group) for group in sorted(spot.group for spot in piece.spots))),
    }
