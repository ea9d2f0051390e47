"""Antialiased masks of the project's shapes, described on a unit square."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from queens_render.draw.sprites import Box

Point = tuple[float, float]

# The queen: the tips of her crown, the valleys between them, and the rounded bar under it.
_TIPS = [(0.16, 0.33), (0.32, 0.24), (0.5, 0.2), (0.68, 0.24), (0.84, 0.33)]
_VALLEYS = [(0.315, 0.485), (0.425, 0.435), (0.575, 0.435), (0.685, 0.485)]
_BASE = (0.235, 0.745, 0.765, 0.85, 0.035)
# Edges a little steeper than a plain average look sharper, and compress better.
_CRISP = [max(0, min(255, round(127.5 + 1.6 * (level - 127.5)))) for level in range(256)]


class _Sketch:
    """Draws on a unit square, several times too large, and averages it down."""

    def __init__(self, side: int) -> None:
        self._factor = max(2, min(8, 1024 // side))
        self._scale = side * self._factor
        self.image = Image.new("L", (self._scale, self._scale))
        self._draw = ImageDraw.Draw(self.image)

    def _points(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def disc(self, x: float, y: float, radius: float, ink: int = 255) -> None:
        left = (x - radius) * self._scale
        top = (y - radius) * self._scale
        across = 2 * radius
        span = max(across * self._scale - 1, 0)
        self._draw.ellipse((left, top, left + span, top + span), ink)

    def polygon(self, points: Iterable[Point]) -> None:
        self._draw.polygon(self._points(points), 255)

    def stroke(self, points: list[Point], width: float) -> None:
        self._draw.line(self._points(points), 255, max(1, round(width * self._scale)))
        for x, y in points:
            self.disc(x, y, width / 2)

    def bar(self, left: float, top: float, right: float, bottom: float, radius: float) -> None:
        corners = self._points([(left, top), (right, bottom)])
        self._draw.rounded_rectangle(corners, radius * self._scale, 255)

    def hollow(self, width: float) -> None:
        """Leave only an outline of what has been drawn."""
        core = self.image.filter(ImageFilter.GaussianBlur(width * self._scale))
        self.image = ImageChops.subtract(self.image, core.point([0] * 215 + [255] * 41))

    def mask(self) -> Image.Image:
        return self.image.reduce(self._factor).point(_CRISP)


def _crown(sketch: _Sketch) -> None:
    crown: list[Point] = []
    for index, (x, y) in enumerate(_TIPS):
        crown += [(x - 0.008, y), (x + 0.008, y), *_VALLEYS[index : index + 1]]
        sketch.disc(x, y, 0.054)
    sketch.polygon([*crown, (0.745, 0.6), (0.71, 0.705), (0.29, 0.705), (0.255, 0.6)])


def _queen(sketch: _Sketch) -> None:
    _crown(sketch)
    sketch.bar(*_BASE)


def _queen_outline(sketch: _Sketch, width: float = 0.026) -> None:
    """Outline a queen's silhouette alone, because the gap above her base would clog."""
    _crown(sketch)
    sketch.bar(0.29, 0.69, 0.71, 0.8, 0)
    sketch.bar(*_BASE)
    sketch.hollow(width)


def _cross(sketch: _Sketch, reach: float = 0.18, width: float = 0.125) -> None:
    for slope in (reach, -reach):
        sketch.stroke([(0.5 - reach, 0.5 - slope), (0.5 + reach, 0.5 + slope)], width)


def _back(sketch: _Sketch) -> None:
    sketch.stroke([(0.5, 0.74), (0.5, 0.28)], 0.115)
    sketch.stroke([(0.31, 0.46), (0.5, 0.27), (0.69, 0.46)], 0.115)


def _forward(sketch: _Sketch) -> None:
    for x in (0.25, 0.52):
        sketch.polygon([(x, 0.3), (x + 0.29, 0.5), (x, 0.7)])


def _star(sketch: _Sketch) -> None:
    right = [(0.585, 0.4), (0.805, 0.415), (0.635, 0.56), (0.69, 0.775)]
    sketch.polygon([(0.5, 0.19), *right, (0.5, 0.655), *((1 - x, y) for x, y in right[::-1])])


def _lock(sketch: _Sketch) -> None:
    sketch.disc(0.5, 0.39, 0.17)
    sketch.disc(0.5, 0.39, 0.09, ink=0)
    sketch.bar(0.28, 0.44, 0.72, 0.75, 0.05)


def _question(sketch: _Sketch) -> None:
    hook = [(0.37, 0.37), (0.41, 0.28), (0.5, 0.25), (0.6, 0.28), (0.63, 0.38), (0.57, 0.46)]
    sketch.stroke([*hook, (0.5, 0.52), (0.5, 0.58)], 0.1)
    sketch.disc(0.5, 0.75, 0.065)


def _ring(sketch: _Sketch, hole: float = 0.455) -> None:
    sketch.disc(0.5, 0.5, 0.5)
    sketch.disc(0.5, 0.5, hole, ink=0)


_SHAPES: dict[str, Callable[[_Sketch], None]] = {
    "queen": _queen,
    "queen_outline": _queen_outline,
    "small_outline": lambda sketch: _queen_outline(sketch, 0.04),
    "text_queen": lambda sketch: _queen_outline(sketch, 0.034),
    "thin_cross": lambda sketch: _cross(sketch, 0.38, 0.15),
    "disc": lambda sketch: sketch.disc(0.5, 0.5, 0.5),
    "ring": _ring,
    "thick_ring": lambda sketch: _ring(sketch, 0.36),
    "wedge": lambda sketch: sketch.polygon([(0.5, 0), (1, 1), (0, 1)]),
    "cross": _cross,
    "full_cross": lambda sketch: _cross(sketch, 0.38, 0.2),
    "tick": lambda sketch: sketch.stroke([(0.28, 0.52), (0.44, 0.68), (0.73, 0.35)], 0.115),
    "back": _back,
    "forward": _forward,
    "question": _question,
    "star": _star,
    "lock": _lock,
    "play": lambda sketch: sketch.polygon([(0.38, 0.27), (0.76, 0.5), (0.38, 0.73)]),
    "stop": lambda sketch: sketch.bar(0.32, 0.32, 0.68, 0.68, 0.04),
}


@lru_cache(maxsize=64)
def shape(name: str, side: int) -> Image.Image:
    """The mask of a named shape, `side` pixels square."""
    sketch = _Sketch(max(side, 1))
    _SHAPES[name](sketch)
    return sketch.mask()


def strokes(lines: Iterable[tuple[Point, Point]], width: float, side: int) -> Image.Image:
    """The mask of some lines on the unit square, `side` pixels square."""
    sketch = _Sketch(side)
    for line in lines:
        sketch.stroke(list(line), width)
    return sketch.mask()


def edges(box: Box, width: int) -> list[Box]:
    """The four strips that line the inside of a box."""
    side = box.height - 2 * width
    return [
        Box(box.x, box.y, box.width, width),
        Box(box.x, box.bottom - width, box.width, width),
        Box(box.x, box.y + width, width, side),
        Box(box.right - width, box.y + width, width, side),
    ]
