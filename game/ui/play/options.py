"""What a player can choose about playing, as the screens see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import punctuation

from game.core.geometry import DIRECTION_NAMES, DIRECTIONS, Pos
from game.engine.state.catalog import HeroAction
from game.ui.inputs import RUN_KEYS, STEP_KEYS

# Each action, its usual key, and what the help says of it.
ACTIONS: dict[str, tuple[str, str]] = {
    "wait": (".", "wait a turn"),
    "explore": ("o", "explore"),
    "tool": ("t", "aim your first ability"),
    "fight": ("a", "strike, or let them come"),
    "stairs": (">", "go to and take the stairs"),
    "rest": ("r", "rest: trade oil for health"),
    "inventory": ("i", "throw or use an item"),
    "again": ("f", "throw the same again"),
    "take": ("g", "take up gear underfoot"),
    "close": ("c", "close doors"),
    "boards": ("tab", "lay a board on the map"),
    "preview": ("p", "preview a move"),
    "look": ("x", "look; Enter travels there"),
    "hero": ("@", "your hero and relics"),
    "bestiary": ("m", "monsters"),
    "history": ("v", "past messages"),
    "hints": ("T", "hints on or off"),
    "help": ("?", "help"),
    "quit": ("S", "save and quit"),
}

# These take their usual keys only if the player has no other use for them.
YIELDING: dict[str, tuple[str, str]] = {
    "second": ("w", "aim your second ability"),
    "third": ("e", "aim your third ability"),
    "floor": ("z", "see the whole floor"),
}
SLOTS = ("tool", "second", "third")

# All that config.toml can give a key. A direction's is as well as the usual ones.
BINDABLE = {action: key for action, (key, _) in ACTIONS.items()} | dict.fromkeys(
    (*YIELDING, "fill", *DIRECTION_NAMES), ""
)
_ARROWS, _LETTERS = ("up", "down", "left", "right"), "hjklyubn"


@dataclass
class Options:
    hints: bool = True
    animation: bool = True
    suggestions: bool = False
    keys: dict[str, str] = field(
        default_factory=lambda: {action: key for action, (key, _) in ACTIONS.items()}
    )
    steps: dict[str, Pos] = field(default_factory=STEP_KEYS.copy)
    runs: dict[str, Pos] = field(default_factory=RUN_KEYS.copy)

    def suggests(self, depth: int) -> bool:
        """Does the cursor go to good aims for the tool?"""
        return self.suggestions or (self.hints and depth == 1)

    def bind(self, action: str, key: str) -> None:
        if action not in DIRECTION_NAMES:
            self.keys[action] = key
            self.steps.pop(key, None)
            self.runs.pop(key, None)
            return
        self.steps[key] = DIRECTIONS[DIRECTION_NAMES.index(action)]
        if key.upper() != key and key.upper() not in self.keys.values():
            self.runs[key.upper() if len(key) == 1 else f"shift+{key}"] = self.steps[key]

    def adopt(self, actions: Iterable[HeroAction]) -> None:
        """Give each of an edition's own actions its key, or a spare one if the player has a use for that."""
        wanted = {name: key for name, (key, _) in YIELDING.items()} | {each.id: each.key for each in actions}
        for name, usual in wanted.items():
            if usual and name not in self.keys:
                taken = self.steps | self.runs
                free = (key for key in usual + punctuation if not self.action(key) and key not in taken)
                self.keys[name] = next(free, usual)

    def action(self, key: str) -> str | None:
        spares = {"5": "wait", "center": "wait", "f1": "help", "<": "stairs", ",": "take"}
        spare = None if key in self.steps else spares.get(key)
        return next((action for action, bound in self.keys.items() if bound == key), spare)

    def key(self, action: str) -> str:
        """Return an action's key as it is printed."""
        return _printed(self.keys[action])

    def names(self) -> dict[str, str]:
        """Return what stands for each {name} in a hint or a caption. {Up} is whatever key steps that way."""
        ways = {key.capitalize(): self._stepping(key) for key in _ARROWS}
        return {action: self.key(action) for action in self.keys} | ways | {"moving": self.moving()}

    def moving(self) -> str:
        """Name the keys that move. A set has its usual name only while all of it does what it did."""
        sets = {"arrows": _ARROWS, "keypad": "12346789", _LETTERS: _LETTERS}
        whole = [name for name, keys in sets.items() if all(map(self._is_usual, keys))]
        said = " or ".join(filter(None, [", ".join(whole[:-1]), *whole[-1:]]))
        own = [
            f"{_printed(key)} {name}"
            for way, name in zip(DIRECTIONS, DIRECTION_NAMES, strict=True)
            for key in self.steps
            if self.steps[key] == way
            and (not self._is_usual(key) or (key in set(_LETTERS) and _LETTERS not in whole))
        ]
        return "; ".join(filter(None, [said, ", ".join(own)]))

    def _is_usual(self, key: str) -> bool:
        return self.steps.get(key) == STEP_KEYS.get(key)

    def _stepping(self, usual: str) -> str:
        keys = (key for key in (usual, *reversed(self.steps)) if self.steps.get(key) == STEP_KEYS[usual])
        return _printed(next(keys, "?"))


def _printed(key: str) -> str:
    return "Space" if key == " " else key if len(key) == 1 else key.capitalize()
