"""The three marker arrays, and the cells that a step reads, sets or clears."""

from functools import cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from queens_render.draw import shapes
from queens_render.draw.panels.base import Blend, View
from queens_render.draw.panels.card import Card
from queens_render.draw.stage import Stage, Style
from queens_render.draw.text import CENTRE, LEFT, largest_size, line_height
from queens_render.draw.theme import mix
from queens_render.frames import Box, Sprite
from queens_render.timeline.shots import Shot

_TOUCH = ("place", "reject", "lift")


class Array(NamedTuple):
    name: str
    name_box: Box
    formula: str
    formula_box: Box
    first_index: int
    cells: list[Box]


def _heights(size: int) -> tuple[int, int, int]:
    """Of an array's name, its cells and its indices."""
    return line_height(size), round(size * 1.5), ceil(size * 1.25)


def _headings(stage: Stage) -> list[tuple[str, str, int]]:
    """Each array's name, its index formula and its first index."""
    words, origin = stage.style.words, stage.style.words.origin
    diagonal = words.say("diagonal")
    return [
        (words.say("column"), "col", origin),
        (f"{diagonal} /", "row + col", 2 * origin),
        (f"{diagonal} \\", f"row - col + {stage.subject.n - 1 + origin}", origin),
    ]


def _fits(stage: Stage, width: int, size: int) -> bool:
    pen, (name, formula, _) = stage.style.pen("code"), _headings(stage)[-1]
    cells = (2 * stage.subject.n - 1) * (pen.width("0", size) + _gap(stage.style))
    return max(cells, pen.width(f"{name} [{formula} = 00]", size) + 2) <= width


def _gap(style: Style) -> int:
    return style.px(3)


class ArraysPanel(Card):
    stretch = 2

    @staticmethod
    def inner_height(stage: Stage, width: int) -> int | None:
        size = stage.style.smallest
        return 3 * sum(_heights(size)) if _fits(stage, width, size) else None

    def __init__(self, stage: Stage, box: Box) -> None:
        super().__init__(stage, box)
        style, inner, n = self.style, self.inner, self.subject.n

        def fits(size: int) -> bool:
            return _fits(stage, inner.width, size) and 3.1 * sum(_heights(size)) <= inner.height

        size = largest_size(style.smallest, style.text(34), fits)
        self._text_size, (name_height, height, self._index_height) = size, _heights(size)
        self._pitch = pitch = min(inner.width // (2 * n - 1), 5 * size)
        band = min(inner.height // 3, 2 * sum(_heights(size)))
        top = inner.y + (inner.height - 2 * band - sum(_heights(size))) // 2
        self.arrays = []
        for index, (name, formula, first) in enumerate(_headings(stage)):
            line = Box(inner.x, top + index * band, inner.width, name_height)
            cells = [
                Box(inner.x + cell * pitch, line.bottom, pitch - _gap(style), height)
                for cell in range(2 * n - 1 if index else n)
            ]
            name_box = line._replace(width=style.pen("code").width(name + " ", size))
            self.arrays.append(
                Array(name, name_box, formula, line.after(name_box.width), first, cells)
            )
        self._cell = cache(self._paint_cell)

    def backdrop(self, image: Image.Image) -> None:
        super().backdrop(image)
        pen, size = self.style.pen("code"), self.style.smallest
        for array in self.arrays:
            pen.write(image, array.name, array.name_box, self._text_size, self.theme.text)
            width = pen.width(str(array.first_index + len(array.cells) - 1), size)
            every = next(step for step in (1, 2, 5, 10) if step * self._pitch >= width + size // 4)
            for index, cell in enumerate(array.cells, array.first_index):
                if index % every == 0:
                    box = Box(
                        cell.x + (cell.width - width) // 2, cell.bottom, width, self._index_height
                    )
                    pen.write(image, str(index), box, size, self.theme.muted, CENTRE)

    def view(self, shot: Shot) -> View:
        markers, square = shot.position.markers(), shot.position.square
        touched = markers.indices(*square) if square and shot.scene in _TOUCH else (None,) * 3
        view = {}
        for array, marks, at in zip(
            self.arrays, (markers.columns, markers.rising, markers.falling), touched, strict=True
        ):
            for index, (box, queen) in enumerate(zip(array.cells, marks, strict=True)):
                view[box] = self._cell(queen is not None, shot.scene if index == at else "")
            value = "" if at is None else f" = {at + array.first_index}"
            box, text = array.formula_box, f"[{array.formula}{value}]"
            view[box] = self.text(text, box.size, self._text_size, self.theme.muted, "code", LEFT)
        return view

    def _paint_cell(self, marked: bool, touched_by: str) -> Sprite:
        style, theme = self.style, self.theme
        box = Box(0, 0, *self.arrays[0].cells[0].size)
        if marked:
            fill, ink = (theme.rejected if touched_by == "reject" else theme.safe), theme.background
        elif touched_by == "lift":
            fill, ink = theme.highlight, theme.text
        else:
            fill, ink = theme.background, theme.text
        if touched_by:
            edge, line = theme.text, min(style.px(4), max(1, box.width // 8))
        else:
            edge, line = (fill if marked else mix(theme.card, theme.faint, 0.8)), style.px(1)
        image, radius = style.blank(box.size, theme.card), min(style.px(7), box.width // 4)
        shapes.rounded(image, box, radius, edge)
        shapes.rounded(image, box.inset(line, line), max(0, radius - line), fill)
        size = max(self._text_size, min(round(1.2 * self._text_size), box.width * 4 // 5))
        style.pen("code").write(image, str(int(marked)), box, size, ink, CENTRE)
        return Sprite(image)

    def blends(self) -> list[Blend]:
        theme = self.theme
        on_cells = [(theme.text, theme.highlight), (theme.safe, theme.background)]
        return [*super().blends(), *on_cells, (theme.faint, theme.card)]
