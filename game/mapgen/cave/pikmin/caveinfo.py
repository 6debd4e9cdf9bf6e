"""Cave files: for each floor, its settings, creatures, treasures, gates and dwellers of alcoves."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.mapgen.cave.basics.floor import MAX_COUNT, MAX_ROOMS, Entry, Plan
from game.mapgen.cave.basics.pieces import PLANT
from game.mapgen.cave.pikmin.folder import DataFolder
from game.mapgen.cave.pikmin.tokens import Tokens
from game.mapgen.cave.pikmin.units import TILES_PER_CELL, read_pieces

_FLOWERS: Final = ("pom", "bluepom", "redpom", "yellowpom", "blackpom", "whitepom", "randpom")
_COUNTS: Final = {"{f002}": MAX_COUNT, "{f003}": MAX_COUNT, "{f004}": MAX_COUNT, "{f005}": MAX_ROOMS}
_NUMBERS: Final = ("{f006}", "{f007}", "{f014}")


@dataclass
class _Settings:
    numbers: dict[str, float] = field(default_factory=dict)
    piece_list: str = ""

    def __getitem__(self, key: str) -> float:
        return self.numbers.get(f"{{{key}}}", 0.0)


def load_floor(folder: DataFolder, name: str) -> Plan:
    """Return the floor with a name like SH6, ch12-1 or forest_4.txt:6."""
    path, wanted = folder.floor(name)
    tokens = folder.read(path)
    floors = count_floors(tokens)
    if not 1 <= wanted <= floors:
        raise InputError(f"{tokens.name} has no floor {wanted}; its floors go from 1 to {floors}")
    for earlier in range(1, wanted):
        for _ in range(5):
            tokens.open(f"a block of floor {earlier}")

    settings = _settings(tokens)
    if not settings.piece_list:
        raise tokens.error(f"floor {wanted} names no piece list; add {{f008}} to its settings")
    pieces = folder.piece_list(settings.piece_list)
    if pieces is None:
        raise tokens.error(f"the piece list {quoted(settings.piece_list)} is not in units/ or unitfiles/")
    creatures = _block(tokens, "creatures", _creature)
    treasures = _block(tokens, "treasures", _treasure)
    gates = _block(tokens, "gates", _gate)
    dwellers = _block(tokens, "alcove dwellers", _dweller) if tokens.has_block() else []
    return Plan(
        name=printable(f"{path.name}:{wanted}"),
        tiles_per_cell=TILES_PER_CELL,
        rooms=int(settings["f005"]),
        corridor_chance=settings["f006"],
        cap_chance=settings["f014"] / 100,
        max_creatures=int(settings["f002"]),
        max_treasures=int(settings["f003"]),
        max_gates=int(settings["f004"]),
        creatures=creatures,
        treasures=treasures,
        gates=gates,
        dwellers=dwellers,
        pieces=read_pieces(pieces, folder),
        hole=wanted < floors,
        geyser=wanted == floors or settings["f007"] == 1,
        challenge=folder.is_challenge(path),
        held={each.name: held for each in (*creatures, *dwellers) if (held := split_name(each.name)[1])},
        imported=True,
        source="\0".join(folder.texts),
    )


def count_floors(tokens: Tokens) -> int:
    """Read a cave file as far as its first floor."""
    tokens.open("the header")
    tokens.skip_to("}", "the } of the header")
    return tokens.whole("the count of floors", 1, 999)


def whole_cave(folder: DataFolder, name: str) -> list[str]:
    """Return the names of all the floors of the cave `name`, or none if that is not a cave's name."""
    path = folder.cave(name)
    if path is None:
        return []
    joint = "" if name.strip().isalpha() else "-" if name.strip().isalnum() else ":"
    return [f"{name.strip()}{joint}{floor + 1}" for floor in range(count_floors(folder.read(path)))]


def split_name(name: str) -> tuple[str, str]:
    """`Chappy_key` is a Chappy that holds the key, but `Wakame_s` is only a small plant."""
    parts = re.fullmatch(r"(.*?(?:_[sl])?)(?:_(.+))?", name, re.DOTALL | re.IGNORECASE)
    return (parts[1], parts[2] or "") if parts else (name, "")


def _settings(tokens: Tokens) -> _Settings:
    settings = _Settings()
    tokens.open("the floor's settings")
    while tokens.peek() != "}" and (key := tokens.word("a setting or {_eof}").lower()) != "{_eof}":
        if not key.startswith("{"):
            raise tokens.error(f"expected a key like {{f005}}, not {quoted(key)}")
        if key in _COUNTS or key in _NUMBERS or key == "{f008}":
            tokens.word(f"the size of {key}")
        if key in _COUNTS:
            settings.numbers[key] = tokens.whole(key, 0, _COUNTS[key])
        elif key in _NUMBERS:
            settings.numbers[key] = tokens.number(key)
        elif key == "{f008}":
            settings.piece_list = tokens.word("the piece list's file")
        else:
            while tokens.peek()[:1] not in "{}":  # Mods add keys of their own, with any number of values.
                tokens.word("a value")
    return settings


def _block(tokens: Tokens, what: str, read: Callable[[Tokens], Entry]) -> list[Entry]:
    tokens.open(f"the {what}")
    return [read(tokens) for _ in range(tokens.whole(f"the count of {what}", 0, MAX_COUNT))]


def _named_number(tokens: Tokens, what: str) -> tuple[str, int]:
    """The number is ten times a minimum, plus a weight."""
    name = tokens.word(f"the name of {what}")
    return name, tokens.whole(f"the number after {quoted(name)}", 0, MAX_COUNT)


def _landed(name: str) -> str:
    """Return a name without the `$` and digit that say that it falls from above."""
    return re.sub(r"^\$[0-9]?", "", name)


def _creature(tokens: Tokens) -> Entry:
    name, number = _named_number(tokens, "a creature")
    group = tokens.whole(f"the group of {quoted(name)}", 0, 999)
    minimum, weight = (number, 0) if group == PLANT else divmod(number, 10)
    return Entry(_landed(name), minimum, weight, group)


def _treasure(tokens: Tokens) -> Entry:
    name, number = _named_number(tokens, "a treasure")
    return Entry(name, *divmod(number, 10))


def _gate(tokens: Tokens) -> Entry:
    name = tokens.word("the name of a gate")
    tokens.word("a gate's life")
    return Entry(name, 0, tokens.whole("a gate's weight", 0, MAX_COUNT))


def _dweller(tokens: Tokens) -> Entry:
    tokens.whole("the 0 before an alcove dweller", 0, 0)
    name, number = _named_number(tokens, "an alcove dweller")
    pair = tokens.whole(f"the type of {quoted(name)}", 0, 9) == 0
    flower = _landed(name).partition("_")[0].lower() in _FLOWERS
    return Entry(_landed(name), *divmod(number, 10), pair=pair, falling=name.startswith("$"), flower=flower)
