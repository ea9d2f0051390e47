"""The card of the three marker arrays, with the cells that a step reads, sets or clears."""

from collections.abc import Iterator
from functools import cache, cached_property
from math import ceil
from typing import NamedTuple

from queens_render.draw.board import cell_parts, index_labels
from queens_render.draw.marks import Fill, Mark, Parts, Tile
from queens_render.draw.sprites import Box
from queens_render.draw.style import Style, mix
from queens_render.draw.text import CENTRE, LEFT, largest_size, line_height
from queens_render.puzzle.board import Markers
from queens_render.scenes.steps.card import Card
from queens_render.scenes.steps.view import SearchShot, event_shown, shown_position
from queens_render.timeline.clip import Clip
from queens_render.words.arrays import VALUES, Arrays
from queens_render.words.descriptions import describe, describe_set_cells, join_list, join_sentences

_CELL_GAP = 3


class _ArrayBoxes(NamedTuple):
    """One marker array as it is laid out on the card: its labels, and a box for each cell."""

    name: str
    name_box: Box
    formula: str
    formula_box: Box
    indices: tuple[str, ...]
    cells: list[Box]


def _heights(size: int) -> tuple[int, int, int]:
    """Return the heights of an array's name, its cells and its indices at a text size."""
    return line_height(size), round(size * 1.5), ceil(size * 1.25)


def _fits(style: Style, width: int, size: int) -> bool:
    """Return whether the longest array and its heading fit a width at a text size."""
    pen = style.pen("code")
    name, formula, _ = Arrays(style.words, style.words.axis).each[-1]
    cells = (2 * style.n - 1) * (pen.width("0", size) + style.px(_CELL_GAP))
    return max(cells, pen.width(f"{name}[{formula} = 00]", size) + 2) <= width


class ArraysPanel(Card):
    """The card that shows which columns (or rows) and diagonals hold a queen."""

    key = "arrays"
    stretch = 2

    @staticmethod
    def inner_height(style: Style, clip: Clip, width: int) -> int | None:
        size = style.smallest
        return 3 * sum(_heights(size)) if _fits(style, width, size) else None

    @staticmethod
    def objection(clip: Clip) -> str | None:
        if clip.final.sets_boards:
            return "this solver sets whole boards, and marks no lines"
        return None

    def __init__(self, style: Style, clip: Clip, box: Box) -> None:
        super().__init__(style, clip, box)
        inner = self.inner
        n = style.n

        def fits(size: int) -> bool:
            return _fits(style, inner.width, size) and 3.1 * sum(_heights(size)) <= inner.height

        size = largest_size(style.smallest, style.text(34), fits)
        self._text_size = size
        name_height, height, self._index_height = _heights(size)
        pitch = min(inner.width // (2 * n - 1), 5 * size)
        band = min(inner.height // 3, 2 * sum(_heights(size)))
        top = inner.y + (inner.height - 2 * band - sum(_heights(size))) // 2
        self._named = Arrays(style.words, clip.final.axis)
        self.arrays = []
        for index, (name, formula, indices) in enumerate(self._named.each):
            line = Box(inner.x, top + index * band, inner.width, name_height)
            cells = [
                Box(inner.x + cell * pitch, line.bottom, pitch - style.px(_CELL_GAP), height)
                for cell in range(2 * n - 1 if index else n)
            ]
            name_box = line._replace(width=style.pen("code").width(name, size))
            self.arrays.append(
                _ArrayBoxes(name, name_box, formula, line.after(name_box.width), indices, cells)
            )
        self._cell = cache(self._cell_tile)

    @cached_property
    def _cell_parts(self) -> Parts:
        return cell_parts(self._named, [array.cells for array in self.arrays])

    def backdrop(self) -> Iterator[Mark]:
        yield from super().backdrop()
        pen = self.style.pen("code")
        for array in self.arrays:
            yield pen.label(array.name, array.name_box, self._text_size, self.theme.text)
            under = [
                cell._replace(y=cell.bottom, height=self._index_height) for cell in array.cells
            ]
            yield from index_labels(self.style, array.indices, under, self.style.smallest)

    def _contents(self, shot: SearchShot) -> tuple[Markers, str, tuple[int | None, ...]]:
        """Return the arrays' contents, the kind of the step, and the cell of each that it uses."""
        position = shown_position(self.clip, shot)
        kind = event_shown(self.clip, shot)
        markers = position.markers()
        square = position.square
        if square and shot.subject.is_pending and kind != "reject":
            undo = markers.clear if kind == "place" else markers.set
            undo(*square)
            kind = kind if shot.subject.line == "test" else ""
        touched: tuple[int | None, ...] = (None, None, None)
        if square and kind in ("place", "reject", "lift"):
            touched = self._named.cells_of(square)
        return markers, kind, touched

    def describe(self, shot: SearchShot) -> str:
        words = self.words
        markers, _, touched = self._contents(shot)
        arrays = self._named.each
        true = [
            array.cell(index)
            for array, queens in zip(arrays, self._named.holders(markers), strict=True)
            for index, queen in enumerate(queens)
            if queen
        ]
        used = [each.cell(at) for each, at in zip(arrays, touched, strict=True) if at is not None]
        return join_sentences(
            describe_set_cells(words, true),
            describe(words, "arrays_used", cells=join_list(words, used)) if used else "",
        )

    def tiles(self, shot: SearchShot) -> Iterator[Tile]:
        yield self.whole(shot)._replace(details=lambda: self._cell_parts)
        markers, kind, touched = self._contents(shot)
        holders = self._named.holders(markers)
        for array, queens, at in zip(self.arrays, holders, touched, strict=True):
            for index, (box, queen) in enumerate(zip(array.cells, queens, strict=True)):
                yield self._cell(box, queen is not None, kind if index == at else "")
            value = "" if at is None else f" = {array.indices[at]}"
            box = array.formula_box
            text = f"[{array.formula}{value}]"
            yield self.text(text, box, self._text_size, self.theme.muted, LEFT, "code")

    def _cell_tile(self, place: Box, is_set: bool, touched_by: str) -> Tile:
        """One cell. `touched_by` is the kind of step that uses it now, or "" if none does."""
        style = self.style
        theme = self.theme
        box = place.at_origin
        ink = theme.background if is_set else theme.text
        if is_set:
            fill = theme.rejected if touched_by == "reject" else theme.safe
        else:
            fill = theme.highlight if touched_by == "lift" else theme.background
        if touched_by:
            edge = theme.text
            line = min(style.px(4), max(1, box.width // 8))
        else:
            edge = fill if is_set else mix(theme.card, theme.faint, 0.8)
            line = style.px(1)
        radius = min(style.px(7), box.width // 4)
        size = max(self._text_size, min(round(1.2 * self._text_size), box.width * 4 // 5))
        marks = (
            Fill(box, edge, radius),
            Fill(box.inset(line, line), fill, max(0, radius - line)),
            style.pen("code").label(VALUES[is_set], box, size, ink, CENTRE),
        )
        return Tile(place, marks)
