"""The floors of one seed's run, as JSON values."""

from typing import Any

from game.engine.state.catalog import Catalog
from game.floors.generator import FloorGenerator


def floor_records(catalog: Catalog, seed: int, depths: range | None = None) -> list[dict[str, Any]]:
    """Each monster and item is `[kind, x, y]`, and each works and lock an id, as in `gen floor`."""
    records = []
    for depth in depths or range(1, len(catalog.floors) + 1):
        ways = catalog.ways(seed, depth)
        for way, plan in enumerate(ways):
            layout = FloorGenerator(catalog, depth, way).build(seed)
            things, deal = layout.things(), layout.deal
            held = {
                f"{group}s": [[thing.name, *thing.at] for thing in things if thing.group == group]
                for group in ("monster", "item")
            }
            record: dict[str, Any] = {
                "depth": depth,
                "name": plan.name,
                "generator": plan.generator,
                **held,
                "stairs": way + 1,
            }
            if catalog.works:
                record |= {
                    "works": [each.id for each in deal.works],
                    "locks": [each.id for each in deal.locks],
                }
            records.append(record)
    return records
