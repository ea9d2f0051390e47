"""A title card, or a heading over a few lines that come one at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from queens_render.draw.marks import Mark, Stamp, Tile
from queens_render.draw.panels import Panel
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style
from queens_render.draw.text import CENTRE, LEFT, Paragraph, line_height
from queens_render.film.profile import Timed
from queens_render.film.scene import PageStage, Scene, Shot, total_ticks
from queens_render.scenes.figure import (
    page_area,
)

# Sizes at 1080p.
_TITLE = 110
_HEADING = 84
_LINE = 62
_BULLET = 90


def text_film(lines: Sequence[str], style: Style, profile: Timed) -> Scene[int]:
    """The style's title over some lines. A shot's subject is how many of them are shown."""
    untitled = replace(style, title="")  # the panel writes the title itself, and larger
    panel = _List(untitled, style.title, lines) if lines else _TitleCard(untitled, style.title)
    shots = [
        Shot(shown, profile.ticks(style.words.reading_seconds(line)))
        for shown, line in enumerate(lines, 1)
    ]
    whole = Shot(len(lines), max(total_ticks(shots), 1))
    return Scene(shots or [whole], PageStage(untitled, [panel]), question=whole)


class _TitleCard(Panel[Shot[int]]):
    """The title under three queens."""

    def __init__(self, style: Style, title: str) -> None:
        super().__init__(style, page_area(style))
        self._title = title

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        style = self.style
        width, height = self.box.size
        side = min(height // 3, width // 4)
        inks = (self.theme.safe, self.theme.rejected, self.theme.solution)
        queens = tuple(
            Stamp("queen", (width / 2 + place * side, 0.3 * height), side, ink)
            for place, ink in enumerate(inks, -1)
        )
        box = self.box.at_origin.below(height // 2).inset(style.px(60), style.px(20))
        title = _title(style, self._title, box, _TITLE, CENTRE)
        yield Tile(self.box._replace(height=height // 2), describe=lambda: "")  # an ornament
        yield Tile(self.box, queens + title)


class _List(Panel[Shot[int]]):
    """Any heading over the lines so far, each with a queen as its bullet."""

    def __init__(self, style: Style, title: str, lines: Sequence[str]) -> None:
        super().__init__(style, page_area(style))
        self._title = title
        self._lines = lines
        page = self.box.at_origin.inset(style.px(90), style.px(24))
        self._head = page._replace(height=page.height // 4 if title else 0)
        body = page.below(self._head.height)
        height = min(body.height // len(lines), 3 * line_height(style.text(_LINE)) * 4 // 5)
        first = body._replace(height=height)
        self._rows = [first.moved(0, row * height) for row in range(len(lines))]

    def tiles(self, shot: Shot[int]) -> Iterator[Tile]:
        style = self.style
        pen = style.pen()
        bullet = style.px(_BULLET)
        boxes = [row.after(bullet + style.px(24)) for row in self._rows]
        size = min(pen.flow(line, boxes[0], style.text(_LINE))[1] for line in self._lines)
        marks: tuple[Mark, ...] = _title(style, self._title, self._head, _HEADING, LEFT)
        for index, line in enumerate(self._lines[: shot.subject]):
            row = self._rows[index]
            centre = (row.x + bullet / 2, row.y + row.height / 2)
            marks += (
                Stamp("queen", centre, min(bullet, 1.4 * size), self.theme.safe),
                pen.paragraph(line, boxes[index], size, self.theme.text, role="bullet"),
            )
            item = row.inset(-style.px(20), 0).moved(self.box.x, self.box.y)
            yield Tile(item, (), (f"item {index + 1}",), line)
        yield Tile(self.box, marks)


def _title(style: Style, title: str, box: Box, largest: int, align: float) -> tuple[Paragraph, ...]:
    """The title at the largest size that fits the box, or nothing if it is empty."""
    if not title:
        return ()
    pen = style.pen("bold")
    _, size = pen.flow(title, box, style.text(largest))
    return (pen.paragraph(title, box, size, style.theme.text, align, "title"),)
