"""How screens should look on this display: its palette, glyph set and depth of colour."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

import msgspec

from game.core.errors import unknown
from game.core.files import assets
from game.core.tables import checked, read_toml

Rgb: TypeAlias = tuple[int, int, int]
Colors: TypeAlias = Literal["true", "256", "16", "none"]

DEFAULT_PALETTE = "lamplight"


class _PaletteFile(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    colors: dict[str, Annotated[str, msgspec.Meta(pattern="^#[0-9a-fA-F]{6}$")]]


@dataclass(frozen=True, eq=False)
class Style:
    palette: dict[str, Rgb]
    ascii: bool = False
    colors: Colors = "true"
    desktop: bool = True  # There is a shell to name commands for and to quit to, and pictures can be written.

    def __getitem__(self, name: str) -> Rgb:
        return self.palette[name]

    @property
    def shades(self) -> bool:
        """Are there colours enough for a background to show a value?"""
        return self.colors in ("true", "256")

    def in_full(self) -> "Style":
        """Return the same palette for a file, which has every glyph and colour."""
        return Style(self.palette)

    def glyph(self, fancy: str, plain: str) -> str:
        return plain if self.ascii else fancy


def palette_names() -> list[str]:
    return sorted(path.stem for path in (assets() / "palettes").glob("*.toml"))


def load_palette(name: str = DEFAULT_PALETTE) -> dict[str, Rgb]:
    """Return a palette's colours by name. What it leaves out comes from the default one."""
    if name not in palette_names():
        raise unknown("palette", name, palette_names())
    path = assets() / "palettes" / f"{name}.toml"
    palette = {} if name == DEFAULT_PALETTE else load_palette()
    for role, code in checked(read_toml(path), _PaletteFile, path.name).colors.items():
        red, green, blue = bytes.fromhex(code[1:])
        palette[role] = red, green, blue
    return palette


def blend(start: Rgb, end: Rgb, share: float) -> Rgb:
    """Return the colour that share of the way from one to the other."""
    return (
        int(start[0] + (end[0] - start[0]) * share),
        int(start[1] + (end[1] - start[1]) * share),
        int(start[2] + (end[2] - start[2]) * share),
    )
