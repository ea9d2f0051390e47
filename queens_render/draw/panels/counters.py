"""Attempts, backtracks and solutions, in digits of equal width so that nothing jitters."""

from functools import cache, lru_cache
from string import digits

from PIL import Image

from queens_render.draw.panels.base import Blend, Panel, View
from queens_render.draw.stage import Stage, Style
from queens_render.draw.text import CENTRE, largest_size, line_height
from queens_render.frames import Box, Colour, Sprite
from queens_render.timeline.shots import Shot

_NAMES = ("attempts", "backtracks", "solutions")
_LABEL, _NUMBER, _GAP = 30, 66, 36


def row_height(style: Style) -> int:
    return line_height(style.text(_LABEL)) + round(style.text(_NUMBER) * 1.1)


def least_width(stage: Stage) -> int:
    """The width that one counter needs."""
    style, size = stage.style, stage.style.smallest
    labels = max(style.pen().width(style.words.say(name), size) for name in _NAMES)
    return max(labels, sum(_pitches(style, _widest_number(stage), size))) + style.px(_GAP)


def _widest_number(stage: Stage) -> str:
    """Five digits at the least, so that all pictures of a small search have digits of one size."""
    places = max(5, len(str(stage.subject.most_attempts)))
    return stage.style.words.number(10**places - 1)


def _pitches(style: Style, number: str, size: int) -> list[int]:
    pen = style.pen("bold")
    digit = max(pen.width(digit, size) for digit in digits)
    return [digit if sign.isdigit() else pen.width(sign, size) for sign in number]


class CountersPanel(Panel):
    """Side by side in a low box, or one above the other, and larger, in a tall one."""

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        style = self.style
        if box.height >= 3 * row_height(style):
            height = box.height // 3
            zoom = min(1.15, 0.85 * height / row_height(style))
            corners = [(box.x, box.y + index * height) for index in range(3)]
            width = box.width
        else:
            zoom, width = 1.0, box.width // 3 - style.px(_GAP)
            corners = [(box.x + index * (box.width // 3), box.y) for index in range(3)]
        labels = [self.words.say(name) for name in _NAMES]
        self._label_size = style.pen().fit(labels, width, style.text(_LABEL * zoom))
        widest = _widest_number(stage)
        self._size = largest_size(
            style.smallest,
            style.text(_NUMBER * zoom),
            lambda size: sum(_pitches(style, widest, size)) <= 0.93 * width,
        )
        self._labels = [Box(x, y, width, line_height(self._label_size)) for x, y in corners]
        self._colours = (self.theme.text, self.theme.text, self.theme.solution)
        self._digit = cache(self._paint_digit)
        self._places = cache(self._find_places)
        self._number = lru_cache(maxsize=8)(self._view_number)

    def backdrop(self, image: Image.Image) -> None:
        for name, box in zip(_NAMES, self._labels, strict=True):
            label = self.words.say(name)
            self.style.pen().write(image, label, box, self._label_size, self.theme.muted)

    def view(self, shot: Shot) -> View:
        position, number = shot.position, self._number
        return (
            number(0, position.attempts)
            | number(1, position.backtracks)
            | number(2, position.solutions)
        )

    def _view_number(self, index: int, value: int) -> dict[Box, Sprite]:
        colour, places = self._colours[index], self._places(index, len(str(value)))
        signs = zip(places, self.words.number(value), strict=True)
        return {box: self._digit(sign, colour) for box, sign in signs}

    def _find_places(self, index: int, length: int) -> list[Box]:
        label, places = self._labels[index], []
        x = label.x
        for pitch in _pitches(self.style, self.words.number(10**length - 1), self._size):
            places.append(Box(x, label.bottom, pitch, self._height))
            x += pitch
        return places

    @property
    def _height(self) -> int:
        return round(self._size * 1.1)

    def _paint_digit(self, sign: str, colour: Colour) -> Sprite:
        box = Box(0, 0, _pitches(self.style, sign, self._size)[0], self._height)
        image = self.style.blank(box.size)
        raised = box._replace(height=self._size)  # leaves room for the comma's tail
        self.style.pen("bold").write(image, sign, raised, self._size, colour, CENTRE)
        return Sprite(image)

    def blends(self) -> list[Blend]:
        return [(ink, self.theme.background) for ink in (self.theme.muted, *self._colours)]
