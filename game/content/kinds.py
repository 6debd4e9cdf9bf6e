"""The shape of each entry in the assets. An entry's `id` is the name of its table."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=10_000)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Cost: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Glyph: TypeAlias = Annotated[str, Meta(min_length=1, max_length=1)]

# What a monster can want. Each is a function in rules/minds/wants.py.
Want: TypeAlias = Literal[
    "flee", "shun", "hunt", "flank", "range", "ambush", "guard", "prey", "tend",
    "bait", "coin", "loot", "hoard", "home", "patrol",
]  # fmt: skip
# A monster's own rules, each with one number. docs/modding.md says what the number means.
Knack: TypeAlias = Literal[
    "flees", "mends", "smells", "knows", "flits", "echoes", "shoots", "pulls", "spits", "smashes", "sweeps",
    "charges", "shrieks", "heals", "spawns", "ripens", "steals", "drinks", "shoves", "swarms", "splits",
    "bursts", "spills", "kindles",
]  # fmt: skip
Perk: TypeAlias = Literal[
    "might", "armour", "health", "noise", "lamp", "sense", "shroud", "sneak", "brace", "thorns", "leech",
    "aim", "lasting", "thrift", "scentless", "surefoot", "fireproof",
]  # fmt: skip
Effect: TypeAlias = Literal[
    "lure", "cover", "wall", "dig", "freeze", "afflict", "sleep", "noise", "missile", "blast", "swap",
    "leap", "heal", "reveal",
]  # fmt: skip
Status: TypeAlias = Literal["confused", "afraid", "musky", "provoked", "reloading", "winded", "ripening"]


class Kind(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    name: str


class Terrain(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    ascii: Glyph
    color: str
    rule: str = ""
    cost: Cost = 1  # On a board; 0 cannot be entered.
    solid: bool = False  # Has corners, and nothing can be thrown onto it.
    opaque: bool = False
    damage: Count = 0
    delay: Count = 0  # Turns lost on entering.
    noise: Count = 0
    blows: Count = 0  # To break it.
    burns: bool = False
    leaves: str = ""  # What it is once entered or broken.


class Gait(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """A way of moving. Boards are shared only within one."""

    id: str
    costs: dict[str, Cost] = {}
    only: tuple[str, ...] = ()
    ignores: tuple[str, ...] = ()  # Crossed as if it were floor.
    moves: Literal[4, 8] = 8
    digs: bool = False


class Breed(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    color: str
    rule: str
    side: str
    hp: Positive
    damage: Count
    wants: Annotated[tuple[Want, ...], Meta(min_length=1)]
    verb: str = "hits"
    armour: Count = 0
    gait: str = "walk"
    pace: Literal["still", "slow", "even", "fast"] = "even"
    sight: Annotated[int, Meta(ge=0, le=20)] = 8
    hearing: Annotated[int, Meta(ge=0, le=20)] = 0
    sleeps: Percent = 40
    pack: tuple[Positive, Positive] = (1, 1)
    knacks: dict[Knack, Positive] = {}
    foes: tuple[str, ...] = ()  # Breeds or sides that its prey board leads to.
    brood: str = ""  # What it spawns or ripens into.
    becomes: str = ""  # What stands in its place when it falls.
    drops: str = ""


class Item(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    color: str
    rule: str
    use: Literal["throw", "apply", "weapon", "armour", "gain", "quest"]
    weight: Count = 0  # How often it is found; 0 is only where a floor asks for it.
    depth: Positive = 1  # The first floor that it is found on.
    board: bool = False  # Does it change a board?
    effect: Effect | None = None
    style: Literal["plain", "reach", "cleave", "knock", "lunge", "whirl"] = "plain"
    power: Count = 0
    radius: Annotated[int, Meta(ge=0, le=12)] = 0
    reach: Annotated[int, Meta(ge=1, le=20)] = 7
    turns: Count = 0
    terrain: str = ""
    status: Status | None = None
    draws: Literal["hunt", "bait"] = "hunt"  # Which board a lure is a goal on.
    oil: Count = 0
    perks: dict[Perk, int] = {}
    lands: bool = False  # Lies where it was thrown, to be picked up again.


class Boon(Kind, frozen=True, kw_only=True):
    rule: str
    perks: dict[Perk, int] = {}
    supplies: tuple[str, ...] = ()  # Given on arriving at each floor.
    most: Positive = 1


class Calling(Kind, frozen=True, kw_only=True):
    """A hero to play as."""

    rule: str
    hp: Positive
    weapon: str
    armour: str
    pack: dict[str, Positive] = {}
    perks: dict[Perk, int] = {}
    supplies: tuple[str, ...] = ()


class Act(Kind, frozen=True, kw_only=True):
    easy: Annotated[dict[str, Positive], Meta(min_length=1)]  # Breeds, by weight.
    hard: Annotated[dict[str, Positive], Meta(min_length=1)]
    odd: Annotated[dict[str, Positive], Meta(min_length=1)]
    patches: dict[str, Count] = {}  # Terrain, by patches a floor.
    traps: Count = 0
    lit: Percent = 50


class Surprise(Kind, frozen=True, kw_only=True):
    """A set piece, drawn in ASCII and stamped on a floor."""

    rumour: str
    picture: str
    legend: dict[Glyph, str] = {}  # A breed, an item, or "prize".
    ground: dict[Glyph, str] = {}  # The terrain under a letter, where that is not floor.
    asleep: bool = False


class FloorPlan(Kind, frozen=True, kw_only=True):
    act: str
    generator: Literal["rooms", "maze", "cave"]
    size: tuple[Positive, Positive] | None = None
    kit: str | None = None
    settings: dict[str, str] = {}
    easy: Count = 0  # Packs of each table. A cave takes as many of its own spots as it can.
    hard: Count = 0
    odd: Count = 0
    finds: Count = 0
    staples: tuple[str, ...] = ()
    surprise: str = ""
    last: bool = False


class Tuning(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The numbers that belong to no one kind."""

    oil_start: Positive
    oil_most: Positive
    rest_oil: Count
    rest_heal: Positive
    lamp: Positive
    step_noise: Count
    fight_noise: Count
    scent_turns: Positive
    patience: Positive
    haunt: str
    haunt_turns: Positive
    alarm_turns: Positive
