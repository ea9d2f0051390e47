"""A drawing that grows: a history of marks that stay, under a few that come and go."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from PIL import Image

from queens_render.draw.marks import Mark, Shifted, Stamp, Stroke, Tile, Wedge
from queens_render.draw.sprites import Box, Colour
from queens_render.draw.text import Label

_SIDE = 64  # of a tile

PlotMark = Stroke | Stamp | Label | Wedge


class Appearance(NamedTuple):
    """An opaque mark that appears at a time and stays, in the colour of its layer."""

    time: int
    layer: int
    mark: PlotMark


class _History:
    """All that ever appears in one tile. It keeps its masks, so that growing costs little."""

    def __init__(self, box: Box, layers: Sequence[Colour], marks: Sequence[Appearance]) -> None:
        self._box = box
        self._layers = layers
        self._marks = marks
        self.times = [each.time for each in marks]
        self._drawn = 0
        self._masks: dict[int, Image.Image] = {}

    def draw(self, image: Image.Image, x: int, y: int, count: int) -> None:
        if count < self._drawn:
            self._drawn = 0
            self._masks = {}
        for _, layer, mark in self._marks[self._drawn : count]:
            if layer not in self._masks:
                self._masks[layer] = Image.new("L", self._box.size)
            mark.draw(self._masks[layer], -self._box.x, -self._box.y)
        self._drawn = count
        for layer, mask in sorted(self._masks.items()):
            image.paste(self._layers[layer], (x, y), mask)


class _SoFar(NamedTuple):
    """The first marks of a history, as one mark."""

    history: _History
    marks: int

    def draw(self, image: Image.Image, x: int, y: int) -> None:
        self.history.draw(image, x, y, self.marks)


class Plot:
    """Cuts a growing drawing into small tiles, so that few of them change from step to step."""

    def __init__(self, box: Box, layers: Sequence[Colour], history: Iterable[Appearance]) -> None:
        self._box = box
        by_tile = defaultdict(list)
        for each in sorted(history, key=attrgetter("time")):
            for tile in self._under(each.mark):
                by_tile[tile].append(each)
        self._histories = {tile: _History(tile, layers, marks) for tile, marks in by_tile.items()}

    def tiles(self, time: int, live: Iterable[PlotMark]) -> Iterator[Tile]:
        """The history up to a time, with the live marks on top."""
        on_top = defaultdict(list)
        for mark in live:
            for box in self._under(mark):
                on_top[box].append(mark)
        for box in self._histories | on_top:
            marks: tuple[Mark, ...] = ()
            history = self._histories.get(box)
            if history and (count := bisect_right(history.times, time)):
                marks = (_SoFar(history, count),)
            if box in on_top:
                marks += (Shifted(tuple(on_top[box]), -box.x, -box.y),)
            if marks:
                yield Tile(box, marks)

    def _under(self, mark: PlotMark) -> Iterator[Box]:
        """The boxes of the tiles that a mark may touch."""
        area = self._box
        box = mark.box

        def starts(low: int, high: int, origin: int, end: int) -> range:
            return range(max(origin, low - (low - origin) % _SIDE), min(high, end), _SIDE)

        for y in starts(box.y, box.bottom, area.y, area.bottom):
            for x in starts(box.x, box.right, area.x, area.right):
                yield Box(x, y, min(_SIDE, area.right - x), min(_SIDE, area.bottom - y))
