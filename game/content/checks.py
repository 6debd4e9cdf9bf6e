"""Checking content against itself, so that whatever loads also plays."""

from collections.abc import Collection, Iterable
from unicodedata import east_asian_width

from msgspec.structs import fields

from game.content.sources import Tables
from game.core import terrain as tile
from game.core.errors import unknown
from game.engine.state.catalog import PRIZE, Breed, Catalog, HeroClass, Item, Relic, Terrain
from game.engine.state.costs import AIR, HANDS, UNKNOWN
from game.engine.state.mechanic import Mechanic, Trait
from game.engine.state.vocabulary import ACTIONS
from game.engine.state.works import ANY, LANDMARKS, TABLES, Vault, Works
from game.mechanics.monsters.sums import term_names

# Every palette gives these.
COLORS = (
    *("white", "grey", "red", "orange", "yellow", "green", "cyan", "blue", "violet", "pink", "brown"),
    *("accent", "dim", "wall", "floor", "road", "door", "water", "grass"),
)


class Checker:
    def __init__(self, catalog: Catalog, tables: Tables) -> None:
        self.catalog, self.tables = catalog, tables
        self.names: dict[str, Collection[str]] = {
            "monster": catalog.breeds,
            "group or monster": [*catalog.groups, *catalog.breeds],
            "monster or side": sorted({"hero", *(b.side for b in catalog.breeds.values()), *catalog.breeds}),
            "monster or item": [*catalog.breeds, *catalog.items, PRIZE],
            "item": catalog.items,
            "item with an effect": [item.id for item in catalog.items.values() if item.effect],
            "tool": [item.id for item in catalog.items.values() if item.use == "tool"],
            "term": term_names(catalog),
            "terrain": catalog.tiles,
            "status": [name for name, status in catalog.statuses.items() if not status.numbs],
            "gait": catalog.gaits,
            "hero": catalog.heroes,
            "act": catalog.acts,
            "set piece": catalog.set_pieces,
            "nook": catalog.nooks,
            "errand": catalog.errands,
            "works": catalog.works,
            "lock": [*catalog.locks, ANY],
            "group, monster or table": [*catalog.groups, *catalog.breeds, *TABLES],
            "action": ACTIONS,
            "colour": COLORS,
            "perk": [*catalog.stats, *catalog.perk_traits],
        }
        self.place = "", ""  # The kind of file and the entry being checked.

    def check(self) -> None:
        for name, breed in self.catalog.breeds.items():
            self.place = "monsters", name
            self.monster(breed)
        for name, item in self.catalog.items.items():
            self.place = "items", name
            self.item(item)
        for name, action in self.catalog.actions.items():
            self.place = "actions", name
            self.need("effect", action.effect, "it needs an `effect`")
            self._mechanics("effect", [action.effect])
            self.need("", name not in self.catalog.items, "an item has this id")
        taken = [kind for rule in self.catalog.rules.values() for kind in rule.kinds]
        for name, boon in self.catalog.relics.items():
            self.place = "boons", name
            self._worn(boon)
            self.need(
                "",
                name not in self.catalog.items and " " not in name and name not in taken,
                "it needs another id",
            )
            self.refer_each("supplies", "item", boon.supplies)
            self.refer("heroes", "hero", boon.heroes)
            self.need("mastery", boon.family or not boon.mastery, "a mastery needs a `family`")
        for tier in self.catalog.tiers:
            self.place = "tiers", tier.id
            self._worn(tier)
        for name, hero in self.catalog.heroes.items():
            self.place = "heroes", name
            self._hero(hero)
        self._ground()
        self._places()
        self._living()

    def need(self, key: str, holds: object, otherwise: str) -> None:
        if not holds:
            raise self.tables.files[self.place[0]][self.place[1]].error(key, otherwise)

    def doubt(self, key: str, holds: object, otherwise: str) -> None:
        """As `need`, for what has always loaded and so must not be refused."""
        if not holds:
            self.tables.files[self.place[0]][self.place[1]].note(key, otherwise)

    def refer(self, key: str, what: str, names: Iterable[str]) -> None:
        for name in names:
            if name and name not in self.names[what]:
                self.need(key, False, str(unknown(what, name, self.names[what])))

    def refer_each(self, key: str, what: str, names: Collection[str]) -> None:
        """As `refer`, for a list, in which an empty name does not mean that there is none."""
        self.need(key, "" not in names, f"`{key}` has an empty name in it")
        self.refer(key, what, names)

    def _mechanics(self, key: str, mechanics: Iterable[Mechanic | None]) -> None:
        for mechanic in filter(None, mechanics):
            for field, what in mechanic.refers.items():
                name = getattr(mechanic, field)
                self.need(
                    key, name or field in _optional(mechanic), f"{mechanic.type_name()} needs `{field}`"
                )
                self.refer(key, what, name if isinstance(name, dict | tuple) else [name])

    def _looks(self, kind: Breed | Item | Terrain) -> None:
        self.refer("color", "colour", [kind.color])
        narrow = east_asian_width(kind.glyph) not in ("W", "F")
        self.doubt("glyph", narrow, "its `glyph` is two cells wide, so a stand-in is drawn")

    def monster(self, breed: Breed) -> None:
        self._looks(breed)
        self.refer("gait", "gait", [breed.gait])
        self.need("gait", breed.gait, "it needs a `gait`")
        self.refer("becomes", "monster", [breed.becomes])
        self.refer("foes", "monster or side", breed.foes)
        self.refer("drops", "item", [breed.drops])
        self.need("desires", breed.desires, "it needs at least one of `desires`")
        self.doubt(
            "desires",
            "home" not in [desire.type_name() for desire in breed.desires[:-1]],
            "`home` always applies, so the desires after it never do; put it last",
        )
        self.need("pack", breed.pack[0] <= breed.pack[1], "`pack` is [least, most]")
        self.need("foes", {breed.id, breed.side}.isdisjoint(breed.foes), "it is one of its own `foes`")
        for key in ("desires", "abilities", "traits"):
            self._mechanics(key, getattr(breed, key))
            for mechanic in getattr(breed, key):
                self.need(key, not mechanic.objection(breed), mechanic.objection(breed))
        self._monsters_traits(breed.traits)

    def _monsters_traits(self, traits: Collection[Trait]) -> None:
        for trait in traits:
            self.need("traits", trait.on_monsters, f"only a hero can have the trait {trait.type_name()}")

    def _worn(self, kind: Item | Relic | HeroClass) -> None:
        self.refer("perks", "perk", kind.perks)
        self._mechanics("traits", kind.traits)
        for trait in kind.traits:
            self.need("traits", trait.on_heroes, f"only a monster can have the trait {trait.type_name()}")

    def item(self, item: Item) -> None:
        self._worn(item)
        self._mechanics("effect", [item.effect])
        self._looks(item)
        used, gear = item.use in ("throw", "apply", "tool", "token"), item.use in ("weapon", "armour")
        self.need("use", item.effect or not used, "it needs an `effect`")
        self.need("effect", used or not item.effect, "only what is thrown or applied has an `effect`")
        self.need(
            "traits",
            gear or item.use == "tool" or not item.traits,
            "only gear or a tool has `traits` or a `style`",
        )
        self.refer("honed", "tool", [item.honed])
        self.need(
            "perks",
            gear or item.use in ("gain", "tool") or not item.perks,
            "only gear, a tool or a gain gives `perks`",
        )
        if item.effect and item.use == "apply":
            self.need("use", not item.effect.needs_aim, f'{item.effect.type_name()} needs use = "throw"')

    def _hero(self, hero: HeroClass) -> None:
        self._worn(hero)
        self.need("gait", hero.gait == HANDS, f'a hero\'s gait is "{HANDS}"')
        self.need("desires", not (hero.desires or hero.abilities), "the player decides for a hero")
        for key, use in (("weapon", "weapon"), ("wears", "armour"), ("tool", "tool")):
            self.refer(key, "item", [name := getattr(hero, key)])
            fits = self.catalog.items[name].use == use if name else key == "tool"
            self.need(key, fits, f'its `{key}` must be an item with use = "{use}"')
        self.refer_each("kit", "tool", hero.kit)
        self.refer_each("inventory", "item", hero.inventory)
        self.refer_each("supplies", "item", hero.supplies)

    def _ground(self) -> None:
        glyphs = self.catalog.tile_glyphs()
        for code, kind in enumerate(self.catalog.terrain):
            self.place = "terrain", kind.id
            self.need("", code < UNKNOWN, f"there are more than the limit of {UNKNOWN} terrains")
            if code < len(tile.NAMES):
                self.need(
                    "", kind.id == tile.NAMES[code], f"the first entries must be {', '.join(tile.NAMES)}"
                )
            owner = self.catalog.terrain[glyphs[kind.ascii]]
            self.doubt(
                "ascii",
                owner is kind or self.tables.files["terrain"][kind.id].sources["ascii"].is_bundled(),
                f"{kind.ascii} is already the `ascii` of {owner.id}, so no scene or set piece can show this",
            )
            for key in ("leaves", "fades_to", "looks_like", "skirt"):
                self.refer(key, "terrain", [getattr(kind, key)])
            self._looks(kind)
            self._mechanics("machine", [kind.machine])
        for name, gait in self.catalog.gaits.items():
            self.place = "gaits", name
            for key in ("costs", "only", "ignores"):
                self.refer(key, "terrain", getattr(gait, key))
        self.place = "tuning", ""
        for rule in self.catalog.rules.values():
            self._mechanics(next(iter(rule.refers), ""), [rule])
        self.refer("", "gait", [HANDS, AIR])

    def _places(self) -> None:
        for name, group in self.catalog.groups.items():
            self.place = "groups", name
            self.refer("members", "monster", group.members)
            self.need("members", sum(group.members.values()) <= 20, "a group has at most 20 members")
        for name, act in self.catalog.acts.items():
            self.place = "acts", name
            for key in ("easy", "hard", "odd"):
                self.refer(key, "group or monster", getattr(act, key))
            self.refer("captains", "monster", act.captains)
            self.need("led", set(act.led) <= set(TABLES), f"`led` takes only {', '.join(TABLES)}")
            self.refer("patches", "terrain", act.patches)
            self.refer("set_pieces", "set piece", act.set_pieces)
            self.refer("hazards", "terrain", act.hazards)
            self.refer("nooks", "nook", act.nooks)
        for name, nook in self.catalog.nooks.items():
            self.place = "nooks", name
            for key in ("door", "ground", "key"):
                self.refer(key, "terrain", [getattr(nook, key)])
            self.refer("holds", "monster or item", nook.holds)
            self.refer("dweller", "monster", [nook.dweller])
        for name, piece in self.catalog.set_pieces.items():
            self.place = "set_pieces", name
            self.refer("legend", "monster or item", piece.legend.values())
            self.refer("ground", "terrain", piece.ground.values())
            rows = piece.picture.split()
            self.names["character"] = [*self.catalog.tile_glyphs(), *piece.legend]
            self.refer("picture", "character", "".join(rows))
            self.need("picture", len({len(row) for row in rows}) == 1, "its rows differ in length")
            rim = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
            self.need("picture", "#" not in rim, "its rim must be open, or it could cut a floor in two")
        for plan in self.catalog.plans.values():
            self.place = "floors", plan.id
            self.refer("act", "act", [plan.act or "''"])
            self._mechanics("objective", [plan.objective])
            self.need(
                "objective", plan.depths or not plan.objective, "a floor with an objective needs `depths`"
            )
            self.need("hand", plan.generator == "cave" or not plan.hand, "only a cave has a `hand`")
            self.refer("guests", "group or monster", plan.guests)
            self.refer("ground", "terrain", plan.ground)
            self.refer("fixtures", "terrain", plan.fixtures)
            self.refer("reprisal", "group or monster", [plan.reprisal])
            self.refer_each("reward", "item", plan.reward)
            self.refer_each("staples", "item", plan.staples)
            self.refer_each("hoard", "item", plan.hoard)
            self.refer_each("works", "works", plan.works)
            self.refer("lock", "lock", [plan.lock])
            self.refer("set_piece", "set piece", [plan.set_piece])
            self.need(
                "last",
                plan.last == (plan is self.catalog.floors[-1] or len(self.catalog.floors) in plan.depths),
                "`last` is for the last floor alone",
            )

    def _living(self) -> None:
        catalog = self.catalog
        self.names["place"] = [*LANDMARKS, *catalog.tiles, *catalog.items, *self.names["monster or side"]]
        for name, errand in catalog.errands.items():
            self.place = "errands", name
            for stop in errand.stops:
                self.refer("stops", "place", [stop.to])
                self.refer("stops", "item", [stop.takes])
                self.refer_each("stops", "item", stop.yields)
                visits = stop.to in self.names["monster or side"] or stop.does in ("", "leave")
                self.need("stops", visits, f"a stop that `does` {stop.does} must go `to` a monster or a side")
                remakes = stop.to in catalog.tiles or not stop.makes
                self.need("stops", remakes, "a stop that `makes` must go `to` a terrain")
                self.refer("stops", "terrain", [stop.makes])
                self.need(
                    "stops", stop.takes or not stop.yields, "a stop that `yields` must say what it `takes`"
                )
        for name, quirk in catalog.quirks.items():
            self.place = "quirks", name
            self.refer("gait", "gait", [quirk.gait])
            self._mechanics("desires", quirk.desires)
            self._mechanics("traits", quirk.traits)
            self._monsters_traits(quirk.traits)
        for kind, entries in (("works", catalog.works), ("locks", catalog.locks)):
            for name, works in entries.items():
                self.place = kind, name
                self._works(works)

    def _works(self, works: Works) -> None:
        self.refer_each("sites", "terrain", works.sites)
        self.refer("acts", "act", works.acts)
        self.names["site"] = [*works.sites, "lock", "vault", "start", "stairs"]
        for member in works.members:
            self.refer("members", "group, monster or table", [member.who])
            self.refer("members", "errand", [member.errand])
            if member.errand and (breed := self.catalog.breeds.get(member.who)):
                runs = "home" in [desire.type_name() for desire in breed.desires]
                self.doubt("members", runs, f"the {member.who} runs no errand without the desire `home`")
            self.refer("members", "site", [member.at, member.lair])
            self.refer_each("members", "item", member.carries)
        for key in ("door", "walls", "floor", "plate") if isinstance(works, Vault) else ():
            self.refer(key, "terrain", [getattr(works, key)])


def _optional(mechanic: Mechanic) -> tuple[str, ...]:
    return tuple(field.name for field in fields(mechanic) if not field.required)
