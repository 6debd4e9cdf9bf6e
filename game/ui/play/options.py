"""What a player can choose about playing, as the screens see it."""

from dataclasses import dataclass, field

from game.core.geometry import DIRECTION_NAMES, DIRECTIONS, Pos
from game.ui.inputs import RUN_KEYS, STEP_KEYS

# Each action, its usual key, and what the help says of it.
ACTIONS: dict[str, tuple[str, str]] = {
    "wait": (".", "wait a turn"),
    "explore": ("o", "explore"),
    "tool": ("t", "aim your tool"),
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

# All that config.toml can give a key. A direction's is as well as the usual ones.
BINDABLE = {action: key for action, (key, _) in ACTIONS.items()} | dict.fromkeys(DIRECTION_NAMES, "")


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
        if action in ACTIONS:
            self.keys[action] = key
            self.steps.pop(key, None)
            self.runs.pop(key, None)
            return
        self.steps[key] = DIRECTIONS[DIRECTION_NAMES.index(action)]
        if key.upper() != key and key.upper() not in self.keys.values():
            self.runs[key.upper() if len(key) == 1 else f"shift+{key}"] = self.steps[key]

    def action(self, key: str) -> str | None:
        spares = {"5": "wait", "center": "wait", "f1": "help", "<": "stairs", ",": "take"}
        spare = None if key in self.steps else spares.get(key)
        return next((action for action, bound in self.keys.items() if bound == key), spare)

    def key(self, action: str) -> str:
        """Return an action's key as it is printed."""
        key = self.keys[action]
        return "Space" if key == " " else key if len(key) == 1 else key.capitalize()
