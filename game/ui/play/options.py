"""What a player can choose about playing, as the screens see it."""

from dataclasses import dataclass, field

# Each action, its usual key, and what the help says of it.
ACTIONS: dict[str, tuple[str, str]] = {
    "wait": (".", "wait a turn"),
    "explore": ("o", "explore"),
    "stairs": (">", "go to and take the stairs"),
    "rest": ("r", "rest: trade oil for health"),
    "pack": ("i", "pack: throw or use"),
    "again": ("f", "throw the same again"),
    "take": ("g", "take up gear underfoot"),
    "close": ("c", "close doors"),
    "boards": ("tab", "lay a board on the map"),
    "preview": ("p", "preview a move"),
    "look": ("x", "look; Enter travels there"),
    "hero": ("@", "your hero and boons"),
    "bestiary": ("m", "monsters"),
    "history": ("v", "past messages"),
    "hints": ("T", "hints on or off"),
    "help": ("?", "help"),
    "quit": ("S", "save and quit"),
}


@dataclass
class Options:
    hints: bool = True
    animation: bool = True
    keys: dict[str, str] = field(
        default_factory=lambda: {action: key for action, (key, _) in ACTIONS.items()}
    )

    def action(self, key: str) -> str | None:
        spares = {"5": "wait", "center": "wait", "f1": "help", "<": "stairs", ",": "take"}
        return next((action for action, bound in self.keys.items() if bound == key), spares.get(key))

    def key(self, action: str) -> str:
        """Return an action's key as it is printed."""
        key = self.keys[action]
        return "Space" if key == " " else key if len(key) == 1 else key.capitalize()
