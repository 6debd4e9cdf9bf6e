"""Building a floor's vaults and the sites of its works."""

from dataclasses import dataclass, field
from typing import Final

from game.boards.flood import flood
from game.core import terrain as tile
from game.core.geometry import Pos
from game.engine.state.catalog import Catalog
from game.engine.state.works import Vault, Works
from game.floors.area import Area
from game.floors.draft import Draft
from game.floors.survey import within

# Its rim is open, so every way that it covers stays a way. A plate that is solid is only the capital P.
_VAULT: Final = (
    ".........",
    ".#####pp.",
    ".#vvv+pP.",
    ".#vvv#pp.",
    ".#####...",
    ".........",
)
_WIDTH, _HEIGHT = len(_VAULT[0]), len(_VAULT)
_TRIES: Final = 6  # Of these places for a vault, the one that needs least digging is taken.
FROM_START: Final = 12  # Steps.
NEAR_LOCK: Final = 6, 18  # Steps from a lock to the sites of its key.
_GAPS: Final = 9, 6, 3, 1  # Tiles between sites: the first for which there is room.


@dataclass
class Building:
    """A vault as it stands. Its `inside` begins with the tile farthest from the door."""

    corner: Pos
    front: Pos = (0, 0)
    inside: list[Pos] = field(default_factory=list)

    def tiles(self) -> list[Pos]:
        return [(self.corner[0] + x, self.corner[1] + y) for y in range(_HEIGHT) for x in range(_WIDTH)]


def build_vault(draft: Draft, catalog: Catalog, lock: Vault) -> Building | None:
    corner = _corner(draft)
    if corner is None:
        return None
    building, mirrored = Building(corner), draft.rng.chance(0.5)
    plate = catalog.terrain[catalog.tiles[lock.plate or "floor"]]
    names = {
        "#": lock.walls,
        "v": lock.floor,
        "+": lock.door,
        "P": plate.id,
        "p": "" if plate.solid else plate.id,
    }
    for y, row in enumerate(_VAULT):
        for x, glyph in enumerate(row):
            at = corner[0] + (_WIDTH - 1 - x if mirrored else x), corner[1] + y
            draft.lay(at, catalog.tiles[names.get(glyph) or "floor"])
            building.inside += [at] * (glyph == "v")
            building.front = at if row[x - 1] == "+" else building.front
    draft.reserve(*corner, _WIDTH, _HEIGHT)
    draft.light(corner[0] - 1, corner[1] - 1, _WIDTH + 2, _HEIGHT + 2)
    return building


def _corner(draft: Draft) -> Pos | None:
    across, down = _WIDTH // 2, _HEIGHT // 2
    middles = within(draft.from_start(), FROM_START)
    middles &= middles.rectangle(across + 1, down + 1, draft.width - across - 2, draft.height - down - 1)
    middles -= middles.box(draft.goal, across + 4, down + 4) | middles.box(draft.start, across + 3, down + 3)
    for at in draft.reserved.positions()[::_WIDTH]:
        middles -= middles.box((at[0] + across, at[1]), _WIDTH + 2, down + 2)
    tries = [middle for _ in range(_TRIES) if (middle := draft.pick(middles))]
    open_ = draft.open()
    best = max(tries, key=lambda at: (open_ & open_.box(at, across, down)).count(), default=None)
    return best and (best[0] - across, best[1] - down)


class Surveyor:
    """It chooses sites that are far apart, and clears the ground round each so that none blocks a way."""

    def __init__(self, draft: Draft, catalog: Catalog) -> None:
        self.draft, self.catalog = draft, catalog
        self.sites: dict[str, list[Pos]] = {}  # By terrain. Works that name the same one share it.
        free = draft.plain() & within(draft.from_start(), FROM_START)
        free &= free.rectangle(2, 2, draft.width - 3, draft.height - 3) & _clear_of(draft.reserved)
        self._roomy = draft.plain().surrounded()
        self._free = [free.away_from(draft.goal, 2) for _ in _GAPS]

    def settle(self, works: Works, near: Pos | None = None) -> None:
        least, most = works.alarm or NEAR_LOCK
        region = within(flood(self.draft.ground(), {near: 0}, most), least, most) if near else None
        for name, count in works.sites.items():
            sites = self.sites.setdefault(name, [])
            while len(sites) < count and (at := self._choose(region) or self._choose(None)):
                self._build(at, name)
                sites.append(at)

    def _choose(self, region: Area | None) -> Pos | None:
        for free in self._free:
            wanted = free & region if region else free
            if at := self.draft.pick(wanted & self._roomy or wanted):
                return at
        return None

    def _build(self, at: Pos, name: str) -> None:
        draft, (x, y) = self.draft, at
        for near in (draft.rock() & draft.reserved.box(at, 1, 1)).positions():
            draft.lay(near, tile.FLOOR)
        draft.lay(at, self.catalog.tiles[name])
        draft.light(x - 2, y - 2, 5, 5)
        self._free = [free.away_from(at, max(2, gap)) for free, gap in zip(self._free, _GAPS, strict=True)]

    def reserve(self) -> None:
        """Keep hazards and items off the ground where the work is done."""
        for x, y in (at for sites in self.sites.values() for at in sites):
            self.draft.reserve(x - 1, y - 1, 3, 3)


def _clear_of(area: Area) -> Area:
    """Return the tiles that are not in an area or beside it."""
    return (area.inside() - area).surrounded()
