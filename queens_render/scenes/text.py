"""Shows a title card, or a heading over a few lines that come one at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels import PaintedPanel, Panel
from queens_render.draw.parts import Figure, Parts, Text, items
from queens_render.draw.sprites import Box, Size
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, line_height
from queens_render.film.profile import Timed
from queens_render.film.scene import PageStage, Scene, Shot, subject_of
from queens_render.scenes.builder import SceneBuilder, wide_style

_TITLE = 110
_HEADING = 84
_LINE = 62
_BULLET = 90


class TextBuilder(SceneBuilder):
    def film(self, profile: Timed) -> Scene[int]:
        lines = self.keys.get("lines", ())
        stage = TextStage(wide_style(self.options, self.n, profile.surface), lines)
        shots = [
            Shot(shown, profile.ticks(self.words.reading_seconds(line)))
            for shown, line in enumerate(lines, 1)
        ]
        return Scene(shots or [Shot(0)], stage, question=Shot(0))


class TextStage(PageStage[int]):
    """Draws a text card. A shot's subject is how many of the lines are shown."""

    def __init__(self, style: Style, lines: Sequence[str]) -> None:
        super().__init__(replace(style, title=""))  # the title is part of the picture here
        self._titled = style
        self._lines = lines

    def own_panels(self) -> list[Panel[Shot[int]]]:
        if self._lines:
            return [_List(self._titled, self.area, self._lines)]
        return [_Card(self._titled, self.area)]


class _Card(PaintedPanel[Shot[int]]):
    """Shows the title under three queens."""

    def __init__(self, style: Style, box: Box) -> None:
        super().__init__(style, box, lambda _: _card(style, box.size), subject_of)

    def figures(self, shot: Shot[int]) -> list[Figure]:
        """The queens are an ornament, and need no description."""
        return [Figure(self.box._replace(height=self.box.height // 2), "")]

    def texts(self, shot: Shot[int]) -> list[Text]:
        return _card_title(self.style, self.box)


class _List(PaintedPanel[Shot[int]]):
    """Shows any heading over the lines so far."""

    def __init__(self, style: Style, box: Box, lines: Sequence[str]) -> None:
        super().__init__(style, box, partial(_list, style, box.size, lines), subject_of)
        self._lines = lines

    def parts(self, shot: Shot[int]) -> Parts:
        _, rows = _boxes(self.style, self.box, len(self._lines))
        return items(row.inset(-self.style.px(20), 0) for row in rows[: shot.subject])

    def figures(self, shot: Shot[int]) -> list[Figure]:
        return []

    def texts(self, shot: Shot[int]) -> list[Text]:
        return _list_texts(self.style, self.box, self._lines, shot.subject)


def _title(style: Style, box: Box, largest: int, align: float) -> list[Text]:
    if not style.title:
        return []
    _, size = style.pen("bold").flow(style.title, box, style.text(largest))
    return [Text("title", style.title, box, size, style.theme.text, align)]


def _card_title(style: Style, area: Box) -> list[Text]:
    box = area.below(area.height // 2).inset(style.px(60), style.px(20))
    return _title(style, box, _TITLE, CENTRE)


def _write(image: Image.Image, style: Style, text: Text) -> None:
    pen = style.pen("bold" if text.role == "title" else "plain")
    lines = pen.wrap(text.text, text.box.width, text.size)
    pen.write_lines(image, lines, text.box, text.size, text.colour, text.align)


def _card(style: Style, size: Size) -> Image.Image:
    """Draws the title under three queens."""
    image = style.blank(size)
    page = Box(0, 0, *size)
    theme = style.theme
    side = min(page.height // 3, page.width // 4)
    for place, ink in enumerate((theme.safe, theme.rejected, theme.solution), -1):
        shapes.stamp(image, "queen", (page.width / 2 + place * side, 0.3 * page.height), side, ink)
    for text in _card_title(style, page):
        _write(image, style, text)
    return image


def _boxes(style: Style, area: Box, count: int) -> tuple[Box, list[Box]]:
    """The box of a list's heading, and of each of its lines with its bullet."""
    page = area.inset(style.px(90), style.px(24))
    head = page._replace(height=page.height // 4 if style.title else 0)
    body = page.below(head.height)
    height = min(body.height // count, 3 * line_height(style.text(_LINE)) * 4 // 5)
    return head, [body._replace(y=body.y + row * height, height=height) for row in range(count)]


def _indent(style: Style) -> int:
    return style.px(_BULLET) + style.px(24)


def _list_texts(style: Style, area: Box, lines: Sequence[str], shown: int) -> list[Text]:
    """Any heading, and the first `shown` lines."""
    head, rows = _boxes(style, area, len(lines))
    boxes = [row.after(_indent(style)) for row in rows]
    size = min(style.pen().flow(line, boxes[0], style.text(_LINE))[1] for line in lines)
    pairs = zip(lines[:shown], boxes, strict=False)
    bullets = [Text("bullet", line, box, size, style.theme.text) for line, box in pairs]
    return [*_title(style, head, _HEADING, LEFT), *bullets]


def _list(style: Style, size: Size, lines: Sequence[str], shown: int) -> Image.Image:
    """Draws any heading over the first `shown` lines, each with a queen as its bullet."""
    image = style.blank(size)
    bullet = style.px(_BULLET)
    for text in _list_texts(style, Box(0, 0, *size), lines, shown):
        if text.role == "bullet":
            centre = (text.box.x - _indent(style) + bullet / 2, text.box.y + text.box.height / 2)
            shapes.stamp(image, "queen", centre, min(bullet, 1.4 * text.size), style.theme.safe)
        _write(image, style, text)
    return image
