"""The game's floors. The lab and `gen floor` come here too, so they show exactly what is played."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, cast

import numpy as np
from msgspec.structs import replace

from game.core import terrain as tile
from game.core.errors import InputError, quoted
from game.core.geometry import Pos
from game.core.rng import Rng, stream
from game.core.terrain import Tiles
from game.engine.state.catalog import Catalog, FloorPlan
from game.engine.state.costs import flag_bytes
from game.engine.state.land import Land
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.works import Deal, dealt, hazards_of
from game.engine.state.world import Floor
from game.floors.area import area_of
from game.floors.dress import dress_maze, dress_rooms, grow_skirts, move_goal_away, scatter, stamp
from game.floors.forks import set_hazards, strew
from game.floors.frame import framed
from game.floors.living.furnish import Settlement
from game.floors.loops import open_loops
from game.floors.nooks import cut_nooks
from game.floors.populate import Populace, Sites
from game.mapgen.layout import Generator, Layout, Report, Step, Thing
from game.mapgen.rooms.generator import RoomsLayout, rooms_generator

if TYPE_CHECKING:
    from game.mapgen.cave.generator import CaveGenerator

VERSION = 1
MOST_FURNISHINGS = 10  # A floor whose objective cannot be met is furnished again.
MAX_PLAYED_SIDE = 512  # A turn floods the whole floor, and should not keep the player waiting.


@dataclass(eq=False)
class FloorLayout(Layout):
    floor: Floor
    deal: Deal

    @property
    def outline(self) -> Tiles:
        catalog, kinds = self.floor.land.catalog, np.arange(256, dtype=np.uint8)
        for name in self._built():
            ground = catalog.terrain[number := catalog.tiles[name]]
            kinds[number] = tile.GATE if ground.locked else tile.WALL if ground.solid else number
        for lock in self.deal.locks:
            kinds[catalog.tiles[lock.floor]] = tile.FLOOR
        return kinds[self.tiles]

    def _built(self) -> list[str]:
        sites = [site for works in (*self.deal.works, *self.deal.locks) for site in works.sites]
        vaults = [name for lock in self.deal.locks for name in (lock.door, lock.plate, lock.walls) if name]
        return list(dict.fromkeys(sites + vaults))

    def landmarks(self) -> list[Thing]:
        land, walls = self.floor.land, {lock.walls for lock in self.deal.locks}
        built = [
            land.catalog.terrain[land.catalog.tiles[name]] for name in self._built() if name not in walls
        ]
        return [
            Thing("gate" if ground.locked else "site", ground.id, at)
            for ground in built
            if ground.solid
            for at in self._where(land.catalog.tiles[ground.id])
        ]

    def things(self) -> list[Thing]:
        floor = self.floor
        return [
            *(Thing("item", name, at) for at, name in floor.items.items()),
            *(Thing("monster", monster.breed.id, at) for at, monster in floor.monsters.items()),
            *(Thing("trap", "trap", at) for at in self._where(tile.TRAP)),
            *(Thing("trap", "trap", (x, y)) for _, x, y in self.hazards()),
            *(Thing("gate", "gate", at) for at in self._where(tile.GATE)),
        ]

    def hazards(self) -> list[tuple[str, int, int]]:
        land = self.floor.land
        hazards = area_of(land.flat.translate(flag_bytes(land.catalog, "hazard")), land.width)
        return [(land.kind(at).id, *at) for at in hazards.positions()]

    def _where(self, terrain: int) -> list[Pos]:
        return area_of((self.tiles == terrain).tobytes(), self.width).positions()

    def own_fields(self) -> dict[str, object]:
        floor = self.floor
        return {
            "depth": floor.depth,
            "monsters": [(monster.breed.id, *at) for at, monster in floor.monsters.items()],
            "items": [(name, *at) for at, name in floor.items.items()],
            "traps": self._where(tile.TRAP),
            "gates": self._where(tile.GATE),
            "grass": self._where(tile.GRASS),
            "webs": self._where(tile.WEB),
            "mud": self._where(tile.MUD),
            **({"name": floor.land.catalog.plans[floor.plan].name} if floor.plan else {}),
            **({"hazards": hazards} if (hazards := self.hazards()) else {}),
            **(self._living() if floor.land.catalog.works else {}),
        }

    def _living(self) -> dict[str, object]:
        terrain = self.floor.land.catalog.terrain
        return {
            "works": [works.id for works in self.deal.works],
            "locks": [lock.id for lock in self.deal.locks],
            "terrain": [terrain[number].id for number in sorted(set(self.floor.land.flat))],
        }

    def own_metrics(self) -> dict[str, int]:
        monsters = self.floor.monsters.values()
        return {
            "monsters": len(monsters),
            "sleepers": sum(monster.mood is ASLEEP for monster in monsters),
            "archers": sum(any(a.shoots for a in monster.breed.abilities) for monster in monsters),
            "items": len(self.floor.items),
            "traps": int(np.count_nonzero(self.tiles == tile.TRAP)),
        }


@dataclass(frozen=True)
class FloorGenerator:
    catalog: Catalog
    depth: int
    way: int = 0  # Which of the stairs leads to it. Where there is only one, both do.

    def plan(self, seed: int) -> FloorPlan:
        ways = self.catalog.ways(seed, self.depth)
        return ways[self.way % len(ways)]

    def build(self, seed: int, report: Report | None = None) -> FloorLayout:
        plan = self.plan(seed)
        generator, seeds = layouts(self.catalog, plan.id), stream(seed, _label("layout", plan), self.depth)
        if plan.generator == "cave":
            from game.floors.caves import fitted

            generator, layout_seed = fitted(cast("CaveGenerator", generator), plan, seeds)
        else:
            layout_seed = seeds.word()
        layout = generator.build(layout_seed, report)
        dice = stream(seed, _label("floor", plan), self.depth)
        for _ in range(MOST_FURNISHINGS):
            floor = _furnish(self.catalog, layout, dice, seed, self.depth, plan)
            if not (plan.objective and plan.objective.obstacle(floor)):
                break
        if report:
            report(Step("Doors, pools, traps and the stairs make it a floor of the game.", floor.land.tiles))
        deal = dealt(self.catalog, seed, self.depth, plan)
        tiles: Tiles = np.ndarray((floor.land.height, floor.land.width), np.uint8, bytearray(floor.land.flat))
        return FloorLayout("floor", VERSION, seed, tiles, floor.start, floor.stairs, floor, deal)


def _label(purpose: str, plan: FloorPlan) -> str:
    """The two floors of one depth must not draw the same numbers."""
    return f"{purpose} {plan.id}" if plan.depths else purpose


def floor_generator(
    catalog: Catalog,
    depth: int,
    size: tuple[int, int] | None = None,
    settings: Mapping[str, str] | None = None,
) -> FloorGenerator:
    others = dict(settings or {})
    stairs = others.pop("stairs", "1")
    if size or others:
        raise InputError(
            "a floor depends on seed, depth and `--set stairs=` alone; --size and other settings are for the "
            "other generators"
        )
    if stairs not in ("1", "2"):
        raise InputError(f"stairs is 1 or 2, and not {quoted(stairs)}")
    catalog.plan(depth)
    return FloorGenerator(catalog, depth, int(stairs) - 1)


def floor_from_layout(catalog: Catalog, layout: Layout, seed: int, depth: int = 1) -> Floor:
    """Populate any layout as a floor of that depth, keeping its walls, its start and its goal."""
    if isinstance(layout, FloorLayout):
        return layout.floor
    if max(layout.width, layout.height) > MAX_PLAYED_SIDE:
        raise InputError(
            f"the map is {layout.width}x{layout.height}; the largest with monsters on it is "
            f"{MAX_PLAYED_SIDE}x{MAX_PLAYED_SIDE}"
        )
    dice = stream(seed, _label("floor", catalog.plan(depth)), depth)
    return _furnish(catalog, layout, dice, seed, depth, None)


@cache
def layouts(catalog: Catalog, name: str) -> Generator:
    plan = catalog.plans[name]
    if plan.generator == "rooms":
        return rooms_generator(plan.size, plan.settings)
    if plan.generator == "maze":
        from game.mapgen.maze.generator import maze_generator

        return maze_generator(plan.size, plan.settings)
    return _caves(catalog, plan.kit, tuple(plan.settings.items()))


@cache
def _caves(catalog: Catalog, kit: str | None, settings: tuple[tuple[str, str], ...]) -> Generator:
    """The floors of one catalog share a kit, so that it is read once."""
    from game.mapgen.cave.generator import cave_generator

    return cave_generator(kit=kit, settings=dict(settings))


def _furnish(
    catalog: Catalog, layout: Layout, dice: Rng, seed: int, depth: int, own: FloorPlan | None
) -> Floor:
    """`own` is the plan that the layout was made for. Someone else's layout is not remodelled."""
    plan = own or catalog.plan(depth)
    tight = bool(own and own.size) and layout.generator == "cave"
    draft = framed(dice, layout.tiles.tobytes(), layout.width, layout.start, layout.goal, tight)
    act, sites = catalog.acts[plan.act], Sites()
    if layout.generator == "cave":
        from game.floors.caves import cave_sites

        sites = cave_sites(draft, layout)
    elif isinstance(layout, RoomsLayout):
        dress_rooms(draft, layout.rooms, act, pillars=own is not None)
    elif own:
        dress_maze(draft)
    if own and (isinstance(layout, RoomsLayout) or plan.hazards):
        move_goal_away(draft)
    if plan.last:
        draft.goal = draft.start
    if plan.set_piece and (own or plan.last):
        stamp(draft, catalog, catalog.set_pieces[plan.set_piece], far=plan.last or bool(plan.objective))
    elif own and act.set_pieces and layout.generator != "cave":
        name = list(act.set_pieces)[draft.rng.weighted(list(act.set_pieces.values()))]
        stamp(draft, catalog, catalog.set_pieces[name], far=False)
    deal = dealt(catalog, seed, depth, plan) if own else Deal()
    settlement = Settlement(catalog, plan, deal, draft) if deal.works or deal.locks else None
    if own and (settlement or layout.generator != "cave"):  # A small cave's corridors stay as they were made.
        open_loops(draft, plan.loops)
    if settlement:
        settlement.build_sites()
    fixtures = [name for name, number in plan.fixtures.items() for _ in range(number)]
    if own and plan.nooks and not plan.last:  # A cave's dead ends are where its generator has put things.
        fixtures += cut_nooks(draft, catalog, act, seed, depth, dead_ends=layout.generator != "cave")
    kinds = plan.ground or hazards_of(act, seed)
    hazards = set_hazards(draft, catalog, fixtures, kinds, plan.hazards)
    if plan.strewn:  # What found no narrows goes in the open.
        hazards += strew(draft, catalog, kinds, plan.strewn + max(0, plan.hazards - len(hazards)))
    grow_skirts(draft, catalog, hazards)
    scatter(draft, catalog, act, patches=own is not None and layout.generator != "cave")
    draft.lay(draft.goal, tile.STAIRS)
    floor = Floor(depth, Land(draft.flat(), draft.width, catalog), draft.start, draft.goal, draft.lit())
    floor.generator, floor.plan = layout.generator, plan.id if own and plan.depths else ""
    if plan.works and not own:  # Works would remodel the map, so it has packs in their place.
        plan = replace(plan, easy=plan.easy + plan.deals + 1, hard=plan.hard + 1)
    Populace(catalog, plan, draft, floor, sites).settle()
    if settlement:
        settlement.people(floor, seed)
    return floor
