"""A title card, or a heading over a few lines that come one at a time."""

from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.parts import Figure, Parts, Text, number_items
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, line_height
from queens_render.film.profile import Timed
from queens_render.film.scene import Scene, Shot
from queens_render.scenes.figure import (
    Drawing,
    FigureStage,
)

# Sizes at 1080p.
_TITLE = 110
_HEADING = 84
_LINE = 62
_BULLET = 90


def text_film(lines: Sequence[str], style: Style, profile: Timed) -> Scene[int]:
    """The style's title over some lines. A shot's subject is how many of them are shown."""
    untitled = replace(style, title="")  # the drawing writes the title itself, and larger
    drawing = _List(untitled, style.title, lines) if lines else _Card(untitled, style.title)
    shots = [
        Shot(shown, profile.ticks(style.words.reading_seconds(line)))
        for shown, line in enumerate(lines, 1)
    ]
    return Scene(shots or [Shot(0)], FigureStage([drawing]), question=Shot(0))


class _Card(Drawing[int]):
    """The title under three queens."""

    def __init__(self, style: Style, title: str) -> None:
        super().__init__(style)
        self._title = title

    def paint(self, shown: int) -> Image.Image:
        image = self.style.blank(self.box.size)
        width, height = image.size
        side = min(height // 3, width // 4)
        inks = (self.theme.safe, self.theme.rejected, self.theme.solution)
        for place, ink in enumerate(inks, -1):
            shapes.stamp(image, "queen", (width / 2 + place * side, 0.3 * height), side, ink)
        for text in self.texts(shown):
            _write(image, self, text)
        return image

    def figures(self, shown: int) -> list[Figure]:
        """The queens are an ornament, and need no description."""
        return [Figure(self.box._replace(height=self.box.height // 2), "")]

    def texts(self, shown: int) -> list[Text]:
        style = self.style
        box = self.box.below(self.box.height // 2).inset(style.px(60), style.px(20))
        return _title_texts(style, self._title, box, _TITLE, CENTRE)


class _List(Drawing[int]):
    """Any heading over the lines so far, each with a queen as its bullet."""

    def __init__(self, style: Style, title: str, lines: Sequence[str]) -> None:
        super().__init__(style)
        self._title = title
        self._lines = lines
        page = self.box.inset(style.px(90), style.px(24))
        self._head = page._replace(height=page.height // 4 if title else 0)
        body = page.below(self._head.height)
        height = min(body.height // len(lines), 3 * line_height(style.text(_LINE)) * 4 // 5)
        first = body._replace(height=height)
        self._rows = [first.moved(0, row * height) for row in range(len(lines))]

    def paint(self, shown: int) -> Image.Image:
        image = self.style.blank(self.box.size)
        bullet = self.style.px(_BULLET)
        for text in self.texts(shown):
            if text.role == "bullet":
                x = self._head.x - self.box.x + bullet / 2
                y = text.box.y - self.box.y + text.box.height / 2
                shapes.stamp(image, "queen", (x, y), min(bullet, 1.4 * text.size), self.theme.safe)
            _write(image, self, text)
        return image

    def parts(self, shown: int) -> Parts:
        return number_items([row.inset(-self.style.px(20), 0)] for row in self._rows[:shown])

    def figures(self, shown: int) -> list[Figure]:
        return []

    def texts(self, shown: int) -> list[Text]:
        style = self.style
        boxes = [row.after(style.px(_BULLET) + style.px(24)) for row in self._rows]
        size = min(style.pen().flow(line, boxes[0], style.text(_LINE))[1] for line in self._lines)
        pairs = zip(self._lines[:shown], boxes, strict=False)
        bullets = [Text("bullet", line, box, size, self.theme.text) for line, box in pairs]
        return [*_title_texts(style, self._title, self._head, _HEADING, LEFT), *bullets]


def _title_texts(style: Style, title: str, box: Box, largest: int, align: float) -> list[Text]:
    """The title at the largest size that fits the box, or nothing if it is empty."""
    if not title:
        return []
    _, size = style.pen("bold").flow(title, box, style.text(largest))
    return [Text("title", title, box, size, style.theme.text, align)]


def _write(image: Image.Image, drawing: Drawing[int], text: Text) -> None:
    """Write a text, whose box is on the page, on a drawing's image."""
    pen = drawing.style.pen("bold" if text.role == "title" else "plain")
    box = text.box.moved(-drawing.box.x, -drawing.box.y)
    lines = pen.wrap(text.text, box.width, text.size)
    pen.write_lines(image, lines, box, text.size, text.colour, text.align)
