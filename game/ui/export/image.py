"""Slides as a PNG or a GIF: text in the game's font, round maps of square tiles."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Final, cast

from PIL import Image

from game.ui.console import Console
from game.ui.export.slides import SIDE_COLUMNS, Slide
from game.ui.export.stamps import paint
from game.ui.font import load_font
from game.ui.glyphs import ascii_glyph
from game.ui.png import console_pixels
from game.ui.style import Rgb, Style
from game.ui.widgets import Box, Line, fill, paragraphs, whole, wrapped, write, write_lines

_PNG_SCALE: Final = 2
_LEAST_COLUMNS: Final = 80
_LEAST_PANE_COLUMNS: Final = 30
_MOST_CAPTION_ROWS: Final = 8
_LAST_SECONDS: Final = 2.0  # The pause before a GIF begins again.
_SAMPLES: Final = 8


class Sheet:
    """A layout, in cells of the font, that has room for each of some slides."""

    def __init__(self, title: str, slides: Sequence[Slide], style: Style) -> None:
        self.title, self.style, font = title, style, load_font()
        self.cell = font.tile_width, font.tile_height
        panes = [(pane, slide.tile) for slide in slides for pane in slide.panes]
        count, sides = len(slides[0].panes), [len(each.side) for each in slides if each.side is not None]
        side = SIDE_COLUMNS + 2 if sides else 0
        widest = max(-(-pane.picture.width * tile // self.cell[0]) for pane, tile in panes)
        self.pane_width = max(widest + 2, _LEAST_PANE_COLUMNS, -(-(_LEAST_COLUMNS - side) // count))
        self.width = count * self.pane_width + side
        tallest = max(-(-pane.picture.height * tile // self.cell[1]) for pane, tile in panes)
        self.map_rows = max(tallest + 1, max(sides, default=0) + 1)
        self.top = 3 if any(pane.label for pane, _ in panes) else 1
        notes = max(len(paragraphs(pane.notes, self.pane_width - 2)) for pane, _ in panes)
        self.foot = self.top + self.map_rows + notes + bool(notes)
        captions = max(len(wrapped(slide.caption, self.width - 2)) for slide in slides)
        self.height = self.foot + 1 + min(_MOST_CAPTION_ROWS, captions) + 1

    def draw(self, slide: Slide, scale: int, smooth: bool) -> Image.Image:
        image = Image.fromarray(console_pixels(self._text(slide)))
        image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
        across, down = self.cell[0] * scale, self.cell[1] * scale
        for number, pane in enumerate(slide.panes):
            tiles = paint(pane.picture, slide.tile, scale, smooth)
            left = number * self.pane_width * across + (self.pane_width * across - tiles.width) // 2
            image.paste(tiles, (left, self.top * down + (self.map_rows * down - tiles.height) // 2))
        return image

    def _text(self, slide: Slide) -> Console:
        style, console = self.style, Console(self.width, self.height)
        fill(console, whole(console), style)
        for y in (0, self.foot):
            fill(console, Box(0, y, self.width, 1), style, "panel")
        left = self.width - 1 - len(slide.status)
        write(console, 1, 0, [(self.title, "white")], style, left - 3)
        write(console, left, 0, [(slide.status, "dim")], style)
        for number, pane in enumerate(slide.panes):
            box = Box(
                number * self.pane_width + 1, self.top + self.map_rows, self.pane_width - 2, self.height
            )
            label: Line = [(pane.label.center(box.width), "accent")] if pane.label else []
            write(console, box.x, self.top - 1, label, style, box.width)
            write_lines(console, box, paragraphs(pane.notes, box.width), style)
        if slide.side is not None:
            box = Box(self.width - SIDE_COLUMNS - 2, 1, SIDE_COLUMNS + 2, self.foot - 1)
            fill(console, box, style, "panel")
            write_lines(console, Box(box.x + 1, 2, SIDE_COLUMNS, box.height - 1), slide.side, style)
        write(console, 1, self.foot, slide.legend, style)
        caption = Box(1, self.foot + 1, self.width - 2, _MOST_CAPTION_ROWS)
        write_lines(console, caption, wrapped(slide.caption, caption.width), style)
        for code in set(console.ch[console.ch > ord("~")].tolist()):
            if code not in load_font():
                console.ch[console.ch == code] = ord(ascii_glyph(chr(code)))
        return console


def png_of(title: str, slide: Slide, style: Style) -> bytes:
    Sheet(title, [slide], style).draw(slide, _PNG_SCALE, smooth=True).save(file := BytesIO(), "PNG")
    return file.getvalue()


def gif_of(title: str, slides: Sequence[Slide], style: Style) -> bytes:
    sheet, seconds = Sheet(title, slides, style), [slide.seconds for slide in slides[:-1]]
    return animation(
        lambda index: sheet.draw(slides[index], 1, smooth=False), [*seconds, _LAST_SECONDS], style
    )


def animation(frame: Callable[[int], Image.Image], seconds: Sequence[float], style: Style) -> bytes:
    """Return a GIF. All frames share one palette, so that nothing flickers and only changes are stored."""
    count, colors = len(seconds), {bytes(color) for color in style.palette.values()}
    for index in [*range(0, count, -(-count // _SAMPLES)), count - 1]:
        colors |= {bytes(cast(Rgb, color)) for _, color in frame(index).getcolors(1 << 16) or ()}
    # Each colour counts once, or the few pixels of a monster would lose theirs to the ground's.
    swatch = Image.frombytes("RGB", (len(colors), 1), b"".join(sorted(colors)))
    palette = swatch.quantize(255, Image.Quantize.MAXCOVERAGE)
    frames = (frame(index).quantize(palette=palette, dither=Image.Dither.NONE) for index in range(count))
    times = [round(1000 * each) for each in seconds]
    next(frames).save(file := BytesIO(), "GIF", save_all=True, append_images=frames, duration=times, loop=0)
    return file.getvalue()
