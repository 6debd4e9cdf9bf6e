"""Slides as one web page, which needs nothing else. Its script only places what is drawn here."""

import html
import json
import zlib
from base64 import b64encode
from collections.abc import Iterable
from io import BytesIO
from string import Template
from typing import Any, Final

import numpy as np
from PIL import Image

from game.core.files import assets
from game.ui.export.slides import Pane, Slide
from game.ui.export.stamps import Stamp, stamp_image, stamp_pixels, stamps_of
from game.ui.map.picture import Picture
from game.ui.style import Style

_SCALE: Final = 2
_ATLAS_COLUMNS: Final = 32


class _Maps:
    """Every distinct map of a page. Each is a colour for every tile, and a list of stamps."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.colors: dict[int, int] = {}
        self.stamps: dict[Stamp, int] = {}
        self.tile = 1
        self._added: dict[Picture, int] = {}  # A lesson gives many pictures more than once.

    def add(self, picture: Picture) -> int:
        if picture not in self._added:
            self._added[picture] = self._number(picture)
        return self._added[picture]

    def _number(self, picture: Picture) -> int:
        distinct, which = np.unique(
            picture.back[..., :3].astype(np.int32) @ [1 << 16, 1 << 8, 1], return_inverse=True
        )
        colors = np.array([self.colors.setdefault(color, len(self.colors)) for color in distinct.tolist()])
        stamps = [0] * (picture.width * picture.height)
        for x, y, stamp in stamps_of(picture, self.tile):
            stamps[y * picture.width + x] = self.stamps.setdefault(stamp, len(self.stamps) + 1)
        text = json.dumps([picture.width, colors[which.ravel()].tolist(), stamps], separators=(",", ":"))
        return self.numbers.setdefault(text, len(self.numbers))

    def atlas(self) -> bytes:
        side = stamp_pixels(self.tile) * _SCALE
        image = Image.new("RGBA", (side * _ATLAS_COLUMNS, side * (len(self.stamps) // _ATLAS_COLUMNS + 1)))
        for stamp, number in self.stamps.items():
            row, column = divmod(number, _ATLAS_COLUMNS)
            image.paste(stamp_image(stamp, self.tile, _SCALE, True), (column * side, row * side))
        image.save(file := BytesIO(), "PNG")
        return file.getvalue()


def page_of(title: str, slides: Iterable[Slide], style: Style) -> bytes:
    """All text but the title travels as data, and the script sets it as text, never as markup."""
    maps = _Maps()
    records = [_record(slide, maps) for slide in slides]
    show = {
        "slides": records,
        "maps": list(maps.numbers),  # Each is parsed only when it is drawn.
        "colors": [f"#{color:06x}" for color in maps.colors],
        "inks": {name: "#" + bytes(color).hex() for name, color in style.palette.items()},
        "tile": maps.tile * _SCALE,
        "stamp": stamp_pixels(maps.tile) * _SCALE,
        "columns": _ATLAS_COLUMNS,
    }
    folder = assets() / "export"
    page = Template((folder / "player.html").read_text(encoding="utf-8")).substitute(
        {name: "#" + bytes(style[name]).hex() for name in ("back", "panel", "edge", "text", "dim", "accent")},
        title=html.escape(title),
        atlas=b64encode(maps.atlas()).decode(),
        show=b64encode(zlib.compress(json.dumps(show, separators=(",", ":")).encode())).decode(),
        script=(folder / "player.js").read_text(encoding="utf-8"),
    )
    return page.encode(errors="replace")


def _record(slide: Slide, maps: _Maps) -> dict[str, Any]:
    maps.tile, first = slide.tile, slide.panes[0].picture

    def panes(each: list[Pane]) -> list[dict[str, Any]]:
        return [
            {"map": maps.add(p.picture), "label": p.label, "notes": p.notes, "focus": p.focus} for p in each
        ]

    methods = slide.methods or {"": {"": [] if slide.layers else slide.panes}}
    return {
        "status": slide.status,
        "caption": slide.caption,
        "seconds": slide.seconds,
        "legend": slide.legend,
        "methods": {
            name: {view: panes(each) for view, each in views.items()} for name, views in methods.items()
        },
        "layers": [
            {"legend": legend, "views": {view: maps.add(picture) for view, picture in views.items()}}
            for views, legend in slide.layers
        ],
        "minds": [
            mind._asdict() | {"at": (mind.at[0] - first.left, mind.at[1] - first.top)} for mind in slide.minds
        ],
        **{key: getattr(slide, key) for key in ("news", "hint", "chosen", "view", "method")},
    }
