"""A picture as data: tiles of marks. Of a stage, only a mark's `draw` touches pixels.

The marks for words are in text.py, and those for small boards in board.py.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple, Protocol

import numpy as np
from PIL import Image, ImageDraw

from queens_render.draw import shapes
from queens_render.draw.shapes import Point
from queens_render.draw.sprites import Box, Colour, Size
from queens_render.words.own_code import Listing

Ink = Colour | int  # a number is for drawing on a mask
OPAQUE = 255
Parts = Mapping[str, Sequence[Box]]  # by names such as "c3", "row 2", "code loop" or "item 1"

_FINE = 3  # a wedge or a curve is drawn this much larger, to smooth it


class Mark(Protocol):
    """One thing that is drawn. It is a value: equal marks give equal pixels."""

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        """Draws the mark, whose coordinates count from that point of the image."""


class Tile(NamedTuple):
    """Marks that change together, in coordinates from the corner of their box.

    A tile needs no marks if it only names or describes what others show. What is slow to work out
    is a function, since most frames are neither pointed at nor described.
    """

    box: Box
    marks: tuple[Mark, ...] = ()
    parts: tuple[str, ...] = ()  # what a pointer calls it
    name: str = ""  # what a description calls it while it is pointed at
    details: Callable[[], Parts] | None = None  # the parts inside it, such as a board's squares
    describe: Callable[[], str] | None = None  # makes it a region, with these words as alt text
    code: Listing | None = None  # if it shows one


def paint(image: Image.Image, marks: Iterable[Mark]) -> Image.Image:
    """Draws marks on an image, and returns it."""
    for mark in marks:
        mark.draw(image, 0, 0)
    return image


class Shifted(NamedTuple):
    """Marks that are drawn further across and down than their own coordinates say."""

    marks: tuple[Mark, ...]
    across: int
    down: int

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        for mark in self.marks:
            mark.draw(image, x + self.across, y + self.down)


class Fill(NamedTuple):
    """A filled box, whose corners may be rounded."""

    box: Box
    colour: Ink
    radius: int = 0

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        box = self.box.moved(x, y)
        radius = min(self.radius, box.width // 2, box.height // 2)
        if radius:
            for left in (box.x + radius, box.right - radius):
                for top in (box.y + radius, box.bottom - radius):
                    Stamp("disc", (left, top), 2 * radius, self.colour).draw(image, 0, 0)
            image.paste(self.colour, box.inset(radius, 0).corners)
        image.paste(self.colour, box.inset(0, radius).corners)


class Veil(NamedTuple):
    """Dims a box, by mixing a share of some colour into what is drawn there."""

    box: Box
    colour: Colour
    share: float

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        corners = self.box.moved(x, y).corners
        plain = Image.new("RGB", self.box.size, self.colour)
        image.paste(Image.blend(image.crop(corners), plain, self.share), corners)


class Stamp(NamedTuple):
    """One of the named shapes, centred on a point."""

    shape: str
    centre: Point
    side: float
    colour: Ink = OPAQUE

    @property
    def box(self) -> Box:
        side = max(round(self.side), 1)
        x, y = self.centre
        return Box(round(x - side / 2), round(y - side / 2), side, side)

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        left, top, side, _ = self.box
        image.paste(self.colour, (left + x, top + y), shapes.shape(self.shape, side))


def badge(shape: str, centre: Point, side: float, disc: Colour, ink: Colour) -> tuple[Stamp, Stamp]:
    """A shape on a disc."""
    return Stamp("disc", centre, side, disc), Stamp(shape, centre, side, ink)


class Stroke(NamedTuple):
    """A straight line with round ends."""

    start: Point
    end: Point
    width: float
    colour: Ink = OPAQUE

    @property
    def box(self) -> Box:
        (x0, y0), (x1, y1), width, _ = self
        reach = width / 2 + 0.5
        left = floor(min(x0, x1) - reach)
        top = floor(min(y0, y1) - reach)
        return Box(left, top, ceil(max(x0, x1) + reach) - left, ceil(max(y0, y1) + reach) - top)

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        left, top, _, _ = self.box
        image.paste(self.colour, (left + x, top + y), _stroke_mask(self._replace(colour=OPAQUE)))


@lru_cache(maxsize=256)
def _stroke_mask(stroke: Stroke) -> Image.Image:
    """A pixel's coverage follows from its distance to the line."""
    (x0, y0), (x1, y1), width, _ = stroke
    box = stroke.box
    xs = np.arange(box.x, box.right, dtype=np.float32)[None, :] + 0.5 - x0
    ys = np.arange(box.y, box.bottom, dtype=np.float32)[:, None] + 0.5 - y0
    dx = x1 - x0
    dy = y1 - y0
    along = ((xs * dx + ys * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    distance = np.sqrt((xs - along * dx) ** 2 + (ys - along * dy) ** 2)
    reach = width / 2 + 0.5
    return Image.fromarray(((reach - distance).clip(0, 1) * 255).astype(np.uint8))


class Segments(NamedTuple):
    """Lines that are cut off at the edge of a square. Their lengths are shares of its side."""

    square: Box
    lines: tuple[tuple[Point, Point], ...]
    width: float
    colour: Colour

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        mask = shapes.strokes(self.lines, self.width, self.square.width)
        image.paste(self.colour, self.square.moved(x, y).corners, mask)


class Wedge(NamedTuple):
    """A filled triangle, from an apex down to a level base."""

    apex: Point
    left: float
    right: float
    bottom: float
    colour: Ink = OPAQUE

    @property
    def box(self) -> Box:
        x, y = self.apex
        left = min(self.left, x)
        width = ceil(max(self.right, x) - left) + 1
        return Box(floor(left), floor(y), width, ceil(self.bottom - y))

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        left, top, _, _ = self.box
        image.paste(self.colour, (left + x, top + y), _wedge_mask(self))


@lru_cache(maxsize=64)
def _wedge_mask(wedge: Wedge) -> Image.Image:
    box = wedge.box
    mask = Image.new("L", (_FINE * box.width, _FINE * max(box.height, 1)))
    corners = [wedge.apex, (wedge.left, wedge.bottom), (wedge.right, wedge.bottom)]
    fine = [(_FINE * (x - box.x), _FINE * (y - box.y)) for x, y in corners]
    ImageDraw.Draw(mask).polygon(fine, OPAQUE)
    return mask.reduce(_FINE)


_Polylines = tuple[tuple[Point, ...], ...]


class Curve(NamedTuple):
    """A plot's polylines, each with a dot at its start, drawn only as far right as `end`."""

    size: Size
    runs: _Polylines
    width: int
    end: int
    colour: Colour

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        mask = _curve_mask(self.size, self.runs, self.width)
        image.paste(self.colour, (x, y), mask.crop((0, 0, self.end, mask.height)))


@lru_cache(maxsize=4)
def _curve_mask(size: Size, runs: _Polylines, width: int) -> Image.Image:
    mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
    draw = ImageDraw.Draw(mask)
    for run in runs:
        fine = [(x * _FINE, y * _FINE) for x, y in run]
        draw.line(fine, OPAQUE, width * _FINE, joint="curve")
        draw.circle(fine[0], 1.5 * width * _FINE, OPAQUE)
    return mask.reduce(_FINE)


class Polygons(NamedTuple):
    """Filled shapes on a ground of their own. They are smoothed together, so they leave no seam."""

    size: Size
    ground: Colour
    polygons: tuple[tuple[Colour, tuple[Point, ...]], ...]

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        double = Image.new("RGB", (2 * self.size[0], 2 * self.size[1]), self.ground)
        draw = ImageDraw.Draw(double)
        for colour, corners in self.polygons:
            draw.polygon([(2 * across, 2 * down) for across, down in corners], colour)
        image.paste(double.reduce(2), (x, y))
