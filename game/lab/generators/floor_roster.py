"""What can lie on a floor of the game when it is made, from the content alone."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import astuple

from game.engine.state.catalog import Catalog, FloorPlan
from game.engine.state.works import ANY


def roster(catalog: Catalog, plan: FloorPlan, depth: int) -> set[str]:
    """Return names that include every monster and item that the floor can have, and may include more.

    It takes every word of the plan, and of whatever may be dealt to it, and of each entry that those
    name in turn. So a new field in the content needs no new rule here.
    """
    names = {item.id for item in catalog.items.values() if item.weight and item.depth <= depth}
    tables: list[Mapping[str, object]] = [catalog.acts, catalog.groups, catalog.set_pieces, catalog.nooks]
    tables += [catalog.works, catalog.locks, catalog.errands]
    waiting, seen = set(_words(plan)), set[str]()
    waiting |= {name for name, works in catalog.works.items() if (plan.deals or plan.alarm) and works.dealt}
    waiting |= set(catalog.locks if plan.lock == ANY or plan.nests else ())
    while waiting:
        seen.add(word := waiting.pop())
        waiting |= {each for table in tables for each in _words(table.get(word))} - seen
    return names | seen


def _words(value: object) -> Iterator[str]:
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = tuple(value.items())
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _words(each)
