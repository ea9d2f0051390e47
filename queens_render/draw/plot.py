"""A drawing that grows: a history of strokes that stay, under a few that come and go."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from queens_render.draw.shapes import Point, shape
from queens_render.draw.sprites import Box, Colour, Sprite
from queens_render.draw.text import CENTRE, Pen, line_height

_TILE = 64


class Line(NamedTuple):
    start: Point
    end: Point
    width: float


class Stamp(NamedTuple):
    """One of the named shapes, centred on a point."""

    shape: str
    centre: Point
    side: int


class Label(NamedTuple):
    text: str
    centre: Point
    size: int
    pen: Pen


class Wedge(NamedTuple):
    """A filled triangle, from an apex down to a level base."""

    apex: Point
    left: float
    right: float
    bottom: float


Stroke = Line | Stamp | Label | Wedge
Inked = tuple[Colour, Stroke]


class Entry(NamedTuple):
    """A stroke that appears at a time and stays, in the colour of its layer."""

    time: int
    layer: int
    stroke: Stroke


@lru_cache(maxsize=256)
def _raster(stroke: Stroke) -> tuple[Image.Image, Box]:
    """A stroke's mask, and the box of the picture where it goes."""
    if isinstance(stroke, Line):
        return _raster_line(stroke)
    if isinstance(stroke, Wedge):
        return _raster_wedge(stroke)
    if isinstance(stroke, Stamp):
        mask = shape(stroke.shape, stroke.side)
    else:
        text, _, size, pen = stroke
        mask = Image.new("L", (pen.width(text, size) + 2, line_height(size)))
        pen.write(mask, text, Box(0, 0, *mask.size), size, 255, CENTRE)
    x, y = stroke.centre
    return mask, Box(round(x - mask.width / 2), round(y - mask.height / 2), *mask.size)


def _raster_wedge(wedge: Wedge) -> tuple[Image.Image, Box]:
    (x, y), left, right, bottom = wedge
    box = Box(
        floor(min(left, x)), floor(y), ceil(max(right, x) - min(left, x)) + 1, ceil(bottom - y)
    )
    mask = Image.new("L", (3 * box.width, 3 * max(box.height, 1)))
    corners = [(x, y), (left, bottom), (right, bottom)]
    ImageDraw.Draw(mask).polygon([(3 * (a - box.x), 3 * (b - box.y)) for a, b in corners], 255)
    return mask.reduce(3), box


def _raster_line(line: Line) -> tuple[Image.Image, Box]:
    """A line's mask and box. A pixel's coverage follows from its distance to the line."""
    (x0, y0), (x1, y1), width = line
    reach = width / 2 + 0.5
    left = floor(min(x0, x1) - reach)
    top = floor(min(y0, y1) - reach)
    xs = np.arange(left, ceil(max(x0, x1) + reach), dtype=np.float32)[None, :] + 0.5 - x0
    ys = np.arange(top, ceil(max(y0, y1) + reach), dtype=np.float32)[:, None] + 0.5 - y0
    dx = x1 - x0
    dy = y1 - y0
    along = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    distance = np.sqrt((xs - along * dx) ** 2 + (ys - along * dy) ** 2)
    mask = Image.fromarray(((reach - distance).clip(0, 1) * 255).astype(np.uint8))
    return mask, Box(left, top, *mask.size)


class Plot:
    """Draws a history of strokes in tiles, and repaints only the tiles that change.

    Its state depends only on the time and the live strokes; what it remembers saves work.
    """

    def __init__(
        self, box: Box, ground: Colour, layers: Sequence[Colour], history: Sequence[Entry]
    ) -> None:
        self._box = box
        self._ground = ground
        self._layers = layers
        self._history = sorted(history, key=lambda entry: entry.time)
        self._rewind()

    def _rewind(self) -> None:
        self._drawn = 0
        self._coverage: dict[Box, dict[int, Image.Image]] = {}
        self._live: dict[Box, list[Inked]] = {}
        self._state: dict[Box, Sprite] = {}

    def state(self, time: int, live: Sequence[Inked]) -> dict[Box, Sprite]:
        """The sprites of the tiles, with the history up to a time and the live strokes on top."""
        due = bisect_right(self._history, time, key=lambda entry: entry.time)
        if due < self._drawn:
            self._rewind()
        stale = set()
        for _, layer, stroke in self._history[self._drawn : due]:
            for tile in self._tiles(stroke):
                masks = self._coverage.setdefault(tile, {})
                if layer not in masks:
                    masks[layer] = Image.new("L", tile.size)
                _draw(masks[layer], tile, 255, stroke)
                stale.add(tile)
        self._drawn = due
        before = self._live
        self._live = {}
        for inked in live:
            for tile in self._tiles(inked[1]):
                self._live.setdefault(tile, []).append(inked)
        stale.update(
            tile for tile in before | self._live if before.get(tile) != self._live.get(tile)
        )
        self._state = self._state | {tile: self._paint(tile) for tile in sorted(stale)}
        return self._state

    def _tiles(self, stroke: Stroke) -> Iterator[Box]:
        """The tiles that a stroke's box touches."""
        area = self._box
        box = _raster(stroke)[1]

        def starts(low: int, high: int, origin: int, end: int) -> range:
            return range(max(origin, low - (low - origin) % _TILE), min(high, end), _TILE)

        for y in starts(box.y, box.bottom, area.y, area.bottom):
            for x in starts(box.x, box.right, area.x, area.right):
                yield Box(x, y, min(_TILE, area.right - x), min(_TILE, area.bottom - y))

    def _paint(self, tile: Box) -> Sprite:
        image = Image.new("RGB", tile.size, self._ground)
        for layer, mask in sorted(self._coverage.get(tile, {}).items()):
            image.paste(self._layers[layer], mask=mask)
        for colour, stroke in self._live.get(tile, ()):
            _draw(image, tile, colour, stroke)
        return Sprite(image)


def paint(image: Image.Image, ink: Colour, stroke: Stroke) -> None:
    """Draw one stroke straight onto an image."""
    _draw(image, Box(0, 0, *image.size), ink, stroke)


def _draw(image: Image.Image, tile: Box, ink: Colour | int, stroke: Stroke) -> None:
    mask, box = _raster(stroke)
    image.paste(ink, (box.x - tile.x, box.y - tile.y), mask)
